"""Install a browser if none can be launched. Exit with status 1 if that fails."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress

from .browser import NO_BROWSER_MESSAGE, NoBrowserError, open_browser

SYSTEM_INSTALL_SCRIPTS = [
    "apt-get update -qq && DEBIAN_FRONTEND=noninteractive"
    " apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core",
    "dnf install -y -q chromium",
]


def can_launch_browser() -> bool:
    with suppress(NoBrowserError), open_browser():
        return True
    return False


def generate_install_commands() -> Iterator[list[str]]:
    yield [sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"]
    for script in SYSTEM_INSTALL_SCRIPTS:
        if shutil.which(script.split()[0]):
            # Directly, which works for root, and then with non-interactive sudo.
            yield ["sh", "-c", script]
            yield ["sudo", "-n", "sh", "-c", script]


def main() -> None:
    for command in generate_install_commands():
        if can_launch_browser():
            return
        print("Installing a browser:", *command, flush=True)
        with suppress(OSError):
            subprocess.run(command, stdin=subprocess.DEVNULL)
    if not can_launch_browser():
        sys.exit(NO_BROWSER_MESSAGE)


if __name__ == "__main__":
    main()
