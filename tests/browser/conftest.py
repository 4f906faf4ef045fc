"""Fixtures for tests in Chromium. Set TIENGOW_SITE to a built `_build/html` to save building the book."""

import os
import re
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.reader import PATIENCE_MS, Reader, find_chromium
from tiengow.site.publish.build import build
from tiengow.site.publish.serve import Server

expect.set_options(timeout=PATIENCE_MS / 3)

# Most pages live for a few seconds. Optimising their code and tidying their memory take more work than they save.
V8_FLAGS = (
    "--no-wasm-tier-up --no-wasm-dynamic-tiering --wasm-lazy-validation "
    "--no-maglev --single-threaded-gc --no-memory-reducer"
)
# Every profile would start processes for an address bar that nobody sees, and for a page that is never opened.
UNUSED_FEATURES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess"


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.browser)


def launch(playwright, chromium):
    """Chromium, spared work that no page can observe."""
    # It heeds only the last --disable-features, so ask what Playwright's own says.
    with playwright.chromium.launch(executable_path=chromium) as plain:
        command = plain.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"]
    disabled = ",".join([*re.findall(r"--disable-features=(\S+)", command), UNUSED_FEATURES])
    flags = ["--disable-gpu", f"--js-flags={V8_FLAGS}", f"--disable-features={disabled}"]
    return playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = find_chromium(playwright)
        if chromium is None:
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up(
                "NO CHROMIUM, SO NOTHING WAS TESTED IN A BROWSER. Install it, or run `playwright install chromium`."
            )
        browser = launch(playwright, chromium)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def site_folder(browser, tmp_path_factory) -> Path:
    """The built book."""
    built = os.environ.get("TIENGOW_SITE")
    return Path(built).absolute() if built else build(tmp_path_factory.mktemp("book"))


@pytest.fixture(scope="session")
def site(site_folder):
    """The book's address: under a sub-path, as on GitHub Pages."""
    with Server(site_folder, prefix="/some/where/") as server:
        yield server.url


@pytest.fixture
def new_reader(browser):
    """`new_reader(site, **options)` makes a Reader; the options are those of Playwright's `new_context`."""
    with ExitStack() as stack:

        def make(site: str, **options) -> Reader:
            reader = Reader(browser, site, **options)
            stack.callback(reader.close)
            return reader

        yield make


@pytest.fixture
def reader(new_reader, site):
    """A new reader of the book. The test fails if the console shows an error, or a request leaves the site."""
    reader = new_reader(site)
    yield reader
    assert reader.errors == []
    assert reader.outside == []
    asked = " ".join(reader.asked)
    assert "/labs/" in asked or "/library-" not in asked, "An activity wants a module that the runtime leaves out."
