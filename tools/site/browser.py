"""Launch the Chromium-based browser that tests and prints the site."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from playwright.sync_api import Browser, Error, Page, Playwright, sync_playwright

from ..timeouts import TIMEOUT_MILLISECONDS

EXECUTABLES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]
NO_BROWSER_MESSAGE = (
    "No browser could be started or installed. Install Chrome or Chromium, or run "
    "`.venv/bin/playwright install --with-deps chromium`, and try again."
)


class NoBrowserError(RuntimeError):
    """No Chromium-based browser can be launched."""


def launch_browser(playwright: Playwright) -> Browser:
    paths = filter(None, map(shutil.which, EXECUTABLES))
    candidates: list[dict[str, Any]] = [{"executable_path": path} for path in paths]
    # With no options, Playwright launches the build that it downloaded.
    candidates += [{"channel": "chrome"}, {"channel": "msedge"}, {}]
    for options in candidates:
        with suppress(Error):
            return playwright.chromium.launch(timeout=TIMEOUT_MILLISECONDS, **options)
    raise NoBrowserError(NO_BROWSER_MESSAGE)


@contextmanager
def open_browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield launch_browser(playwright)


@contextmanager
def open_page(browser: Browser, **context_options: Any) -> Iterator[Page]:
    """Yield a page in a new context, with the shared timeout for actions and navigation."""
    with browser.new_context(**context_options) as context:
        context.set_default_timeout(TIMEOUT_MILLISECONDS)
        yield context.new_page()
