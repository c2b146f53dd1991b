"""Serve the built site under a sub-path, and open it in Chromium with other hosts blocked."""

import os
import re
import threading
from collections import Counter
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tools.site.browser import (
    NO_BROWSER_MESSAGE,
    NoBrowserError,
    open_browser,
    open_page,
)
from tools.site.pages import BUILD_DIRECTORY, SITE_DIRECTORY, parse_page
from tools.timeouts import TIMEOUT_MILLISECONDS

expect.set_options(timeout=TIMEOUT_MILLISECONDS)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


class SiteServer(ThreadingHTTPServer):
    # The default of 5 drops some of a browser's parallel connections under load.
    request_queue_size = 128


@pytest.fixture(scope="session")
def site_url():
    assert (SITE_DIRECTORY / "index.html").exists(), "run `make book` first"
    handler = partial(QuietHandler, directory=BUILD_DIRECTORY)
    with SiteServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/html/"
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    try:
        with open_browser() as browser:
            yield browser
    except NoBrowserError:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER_MESSAGE)


def pytest_terminal_summary(terminalreporter):
    skip_counts = Counter(
        report.nodeid.split("[")[0]
        for report in terminalreporter.stats.get("skipped", [])
        if NO_BROWSER_MESSAGE in report.longrepr[2]
    )
    if skip_counts:
        terminalreporter.section("these tests did not run", yellow=True)
        for name, count in sorted(skip_counts.items()):
            terminalreporter.line(f"{name} ({count})")
        terminalreporter.line(NO_BROWSER_MESSAGE)


@pytest.fixture(scope="session")
def get_context(browser):
    """Share a context for each set of options: a new one costs three times a new tab."""
    with ExitStack() as stack:

        @cache
        def get(**options):
            # The blank page keeps the context's window open between tests.
            return stack.enter_context(open_page(browser, **options)).context

        yield get


@pytest.fixture
def visit_page(site_url, get_context):
    """Open a page that records its `errors`, external requests included, and `loaded_urls`."""

    @contextmanager
    def visit(path, width=1280, color_scheme="light", **context_options):
        with get_context(**context_options).new_page() as page:
            page.set_viewport_size({"width": width, "height": 800})
            page.emulate_media(color_scheme=color_scheme)
            page.errors, page.loaded_urls = [], []

            def block_request(route):
                page.errors.append(f"external request: {route.request.url}")
                route.abort()

            def record_response(response):
                (page.loaded_urls if response.ok else page.errors).append(response.url)

            def record_console_error(message):
                if message.type == "error":
                    page.errors.append(message.text)

            # The driver matches a pattern itself, whereas a predicate would make every
            # request wait for Python. Routing also disables the HTTP cache.
            page.route(re.compile(f"^(?!{re.escape(site_url)})"), block_request)
            page.on("response", record_response)
            page.on("pageerror", lambda error: page.errors.append(str(error)))
            page.on("console", record_console_error)
            page.goto(site_url + path)
            try:
                yield page
            finally:
                page.evaluate("localStorage.clear()")

    return visit


@pytest.fixture(scope="session")
def parse_built_page():
    """Parse a page once, given its path relative to the site. Do not modify the result."""
    return cache(lambda path: parse_page(SITE_DIRECTORY / path))
