"""Fixtures for tests in Chromium."""

import os
import re
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.reader import PATIENCE_MS, Reader, find_chromium
from tests.browser.shared_python import SharedPython
from tiengow.site.publish.serve import Server

expect.set_options(timeout=PATIENCE_MS / 3)

# Most pages live for a few seconds. Optimising their code and tidying their memory take more work than they save.
V8_FLAGS = (
    "--no-wasm-tier-up --no-wasm-dynamic-tiering --wasm-lazy-validation "
    "--no-maglev --no-turbofan --min-semi-space-size=16 --single-threaded-gc --no-memory-reducer"
)
# Every profile would start processes for an address bar that nobody sees, and for a page that is never opened.
UNUSED_FEATURES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess"
MISSING_MODULE = "An activity wants a module that the runtime leaves out."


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
        # The headless shell is the same engine without a window, and costs less for each profile.
        shell = None if os.environ.get("TIENGOW_CHROMIUM") else shutil.which("chromium-headless-shell")
        chromium = shell or find_chromium(playwright)
        if chromium is None:
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up(
                "NO CHROMIUM, SO NOTHING WAS TESTED IN A BROWSER. Install it, or run `playwright install chromium`."
            )
        browser = launch(playwright, chromium)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def site(browser, site_folder):
    """The book's address: under a sub-path, as on GitHub Pages."""
    with Server(site_folder, prefix="/some/where/") as server:
        yield server.url


@pytest.fixture(scope="session")
def shared_python(browser):
    python = SharedPython(browser)
    yield python
    python.stop()


@pytest.fixture
def new_reader(browser, shared_python, request):
    """`new_reader(address, **options)` makes a Reader; the options are those of Playwright's `new_context`.

    A reader of the `site` fixture uses the shared Python, unless the test is marked `own_python`.
    """
    shares = "site" in request.fixturenames and not request.node.get_closest_marker("own_python")
    shared_site = request.getfixturevalue("site") if shares else None
    with ExitStack() as stack:

        def make(address: str, **options) -> Reader:
            options.setdefault("reduced_motion", "reduce")  # each frame of an animation is painted by the processor
            reader = Reader(browser, address, **options)
            stack.callback(reader.close)
            if address == shared_site:
                shared_python.serve(reader.context, address)
            return reader

        yield make
    errors = list(shared_python.errors)
    wanted_library = any("/library-" in address for address in shared_python.asked)
    if errors or wanted_library:
        shared_python.stop()  # so that only this test fails
    assert errors == []
    assert not wanted_library, MISSING_MODULE


@pytest.fixture
def reader(new_reader, site, request):
    """A new reader of the book. The test fails if the console shows an error, or a request leaves the site."""
    reader = new_reader(site)
    yield reader
    assert reader.errors == []
    assert reader.outside == []
    asked = " ".join(reader.asked)
    runs_cells = "/labs/" in asked or request.node.get_closest_marker("runs_cells")
    assert runs_cells or "/library-" not in asked, MISSING_MODULE
