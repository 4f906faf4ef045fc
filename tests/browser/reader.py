"""A reader with a browser, for tests and benchmarks."""

import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from playwright.sync_api import Browser, BrowserContext, Error, Locator, Page, Playwright, expect

from tiengow.site.publish.npm import Package

AXE = Package(
    "axe-core", "4.14.1", "FHfa+lmNjQZfJz1q8wKqIDwC6DExcHt/pkjNQb09a3NPjCKg2rhu5qb2S4r76ASyFNNtuFooJpZe37OgudVGtQ=="
)
PATIENCE_MS = 90_000
_SETTLED = "!document.querySelector('.tg-activity[data-recipe]:is([data-state=starting], [data-busy]):not([hidden] *)')"
# A rule's impact is that of all its faults, so the lesser rules could add nothing to `Reader.faults`.
_AXE_RUN = """async within => {
    const lesser = axe._audit.rules.filter(rule => ["minor", "moderate"].includes(rule.impact));
    const rules = Object.fromEntries(lesser.map(rule => [rule.id, {enabled: false}]));
    return (await axe.run(within, {rules, resultTypes: ["violations"], selectors: false, preload: false})).violations;
}"""
# The bar that shows while Python is awaited would have the page painted sixty times a second.
_HOLD_THE_BUSY_BAR_STILL = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(".tg-activity[data-busy]::after { animation: none !important }");
    document.adoptedStyleSheets.push(sheet);
}"""


def find_chromium(playwright: Playwright) -> str | None:
    """`TIENGOW_CHROMIUM`, the system's Chromium or Chrome, or Playwright's own."""
    names = [os.environ.get("TIENGOW_CHROMIUM", ""), "chromium", "google-chrome", "chromium-browser"]
    return next(filter(None, map(shutil.which, [*names, playwright.chromium.executable_path])), None)


@cache
def _axe_source() -> str:
    return AXE.files("axe.min.js")["axe.min.js"].decode()


class Reader:
    """One browser profile, with empty storage and a cold cache. It notes errors, and requests that leave the site."""

    def __init__(self, browser: Browser, site: str, **options: object) -> None:
        self.site = site
        self.errors: list[str] = []
        self.outside: list[str] = []
        self.asked: list[str] = []
        usual = {"viewport": {"width": 1280, "height": 900}, "service_workers": "block"}  # or it saves the whole book
        self.context: BrowserContext = browser.new_context(**{**usual, **options})
        self.context.set_default_timeout(PATIENCE_MS / 3)
        self.context.on(
            "console", lambda line: line.type == "error" and self.errors.append(f"{line.text} {line.location['url']}")
        )
        self.context.on("weberror", lambda error: self.errors.append(str(error.error)))
        self.context.on("request", self._note_request)
        self.context.add_init_script(_HOLD_THE_BUSY_BAR_STILL)
        self.page: Page = self.context.new_page()

    def _note_request(self, request) -> None:
        self.asked.append(request.url)
        if not request.url.startswith((self.site, "data:", "blob:")):
            self.outside.append(request.url)

    def open(self, address: str, *, live: bool = True) -> Page:
        """Go to a page, such as "book/index.html", and wait until its activities are live."""
        self.page.goto(self.site + address)
        if live:
            self.wait_until_live()
        return self.page

    def hold_back_python(self) -> Callable[[], None]:
        """Keep Python from arriving, until the function that this returns is called."""
        held = []
        self.context.route("**/wasm-*.bin", lambda route: held.append(route))

        def let_it_come() -> None:
            self.context.unroute_all()
            for route in held:
                with suppress(Error):  # it may belong to a page that has gone
                    route.continue_()
            self.wait_until_live()

        return let_it_come

    def follow(self, link: str | Locator) -> None:
        """Click a link to another page, and wait until that is on show."""
        title = self.page.title()
        (self.page.locator(link) if isinstance(link, str) else link).first.click()
        expect(self.page).not_to_have_title(title)

    def reload(self) -> None:
        self.page.reload()
        self.wait_until_live()

    def settle(self) -> None:
        """Wait until every event so far has been answered. Timers are not waited for."""
        self.page.wait_for_function(_SETTLED, timeout=PATIENCE_MS)

    def wait_until_live(self) -> None:
        self.settle()
        failed = self.page.locator(".tg-activity[data-state=failed]")
        assert not failed.count(), (failed.locator(".tg-status").all_inner_texts(), self.errors)

    def activity(self, name: str) -> Locator:
        """The first activity of a class."""
        return self.page.locator(f".tg-activity[data-activity={name}]").first

    def click(self, target: str | Locator) -> None:
        """Click the first match, and wait for Python's answer."""
        (self.page.locator(target) if isinstance(target, str) else target).first.click()
        self.settle()

    def dress(self, width: int, scheme: str = "light") -> None:
        """Change the window's width, and between "light" and "dark"."""
        self.page.set_viewport_size({"width": width, "height": 740 if width < 600 else 900})
        self.page.emulate_media(color_scheme=scheme)
        self.page.wait_for_function(f"(document.documentElement.dataset.theme ?? '{scheme}') === '{scheme}'")
        self.page.evaluate("""async () => {
            await new Promise(requestAnimationFrame);
            for (const animation of document.getAnimations()) try { animation.finish() } catch {}
        }""")

    def sideways_scroll(self) -> int:
        """By how many pixels the page is wider than the window."""
        return self.page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")

    def in_sight(self, target: Locator) -> None:
        """Wait until something lies wholly on the screen, and clear of the header."""
        clear = """element => {
            const {top, bottom} = element.getBoundingClientRect();
            const header = document.querySelector(".bd-header-article").getBoundingClientRect();
            return top >= header.bottom && bottom <= innerHeight;
        }"""
        self.page.wait_for_function(clear, arg=target.element_handle(), timeout=5000)

    def faults(self, within: str = "html") -> list[str]:
        """The serious and critical faults that axe-core finds."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(_axe_source())
        found = self.page.evaluate(_AXE_RUN, within)
        return [
            f"{fault['id']}: {node['html'][:140]} ({' '.join(node['failureSummary'].split())[:260]})"
            for fault in found
            if fault["impact"] in ("serious", "critical")
            for node in fault["nodes"]
        ]

    def screenshot(self, path: Path) -> None:
        self.page.screenshot(path=path, full_page=True)

    def close(self) -> None:
        self.context.close()
