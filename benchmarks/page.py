"""A newcomer's first visit on a slow link, beside the same visit to a released commit.

Build the book, then: python benchmarks/page.py [--released COMMIT] [--runs N] [--mbit 1.6 --ms 150]
"""

import argparse
import io
import os
import statistics
import subprocess
import sys
import tarfile
from collections import defaultdict
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page, Playwright, sync_playwright
from slow_link import SlowServer

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from tests.browser.first_hand import PLAY_THE_FIRST_HAND  # noqa: E402
from tests.browser.reader import find_chromium  # noqa: E402

RELEASED = "ba5c02b"
PAGES = 20
PHONE = {"viewport": {"width": 360, "height": 740}}
PATIENCE_MS = 180_000

# Times are taken in the page, so the driver's own delays are not counted. A finger taps as soon as a tap is heeded.
FIRST_TAP = """if (location.pathname.endsWith("%s")) (function tap() {
    const root = document.querySelector(".tg-activity[tabindex]");
    if (!root || !performance.getEntriesByName("first-contentful-paint").length) return setTimeout(tap, 10);
    root.querySelector("button[data-action]:enabled:not([aria-pressed=true])").click();
    const view = root.querySelector(".tg-view"), words = view.textContent;
    const look = () => view.textContent === words ? setTimeout(look, 10) : (window.answeredAt = performance.now());
    look();
})()"""
# The clock is the same from one document to the next, so this times a full load too.
WATCH = """addEventListener("click", ({ target }) => {
    if (target.closest("a")) sessionStorage.clickedAt = Date.now(), sessionStorage.removeItem("liveAt");
}, true);
new MutationObserver(() => {
    const states = [...document.querySelectorAll(".tg-activity")].map((root) => root.dataset.state);
    if (states.length && states.every((state) => state === "live")) sessionStorage.liveAt ??= Date.now();
}).observe(document, {subtree: true, attributeFilter: ["data-state"]})"""


def released_site(commit: str) -> Path:
    """The book as that commit builds it."""
    folder = ROOT / "_build" / f"released-{commit}"
    if not (folder / "_build" / "html").exists():
        with tarfile.open(fileobj=io.BytesIO(subprocess.check_output(["git", "archive", commit], cwd=ROOT))) as source:
            source.extractall(folder, filter="data")
        environment = {**os.environ, "PYTHONPATH": str(folder)}
        subprocess.run([sys.executable, "-m", "tiengow", "build"], cwd=folder, env=environment, check=True)
    return folder / "_build" / "html"


def launch(playwright: Playwright) -> Browser:
    """A browser with nothing cached, and with the back/forward cache on, as readers have it."""
    chromium = find_chromium(playwright)
    return playwright.chromium.launch(executable_path=chromium, ignore_default_args=["--disable-back-forward-cache"])


def new_page(browser: Browser) -> Page:
    page = browser.new_page(**PHONE)
    page.set_default_timeout(PATIENCE_MS)
    page.add_init_script(WATCH)
    return page


def renderers_memory(browser: Browser) -> float:
    """Megabytes that the largest of the pages' processes has to itself."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return (
        max(psutil.Process(info["id"]).memory_full_info().uss for info in processes if info["type"] == "renderer") / 1e6
    )


def front_page(browser: Browser, server: SlowServer) -> dict[str, float]:
    """The first tap, the wait for Python, and then twenty pages by the Next link."""
    page = new_page(browser)
    server.sent = 0
    page.add_init_script(FIRST_TAP % "/book/index.html")
    page.goto(f"{server.url}book/index.html", wait_until="commit")
    page.wait_for_function("sessionStorage.liveAt && window.answeredAt", polling=20)
    figures = {
        "First tap answered, s": page.evaluate("answeredAt") / 1000,
        "Python live, s": page.evaluate("sessionStorage.liveAt - performance.timeOrigin") / 1000,
        "Sent until then, MB": server.sent / 1e6,
    }
    turns = []
    for _ in range(PAGES):
        address = page.locator("a.right-next").evaluate("link => (link.click(), link.href)")
        page.wait_for_url(address)
        page.wait_for_function("a => document.querySelector('a.right-next').href !== a", arg=address)
        if page.locator(".tg-activity").count():
            page.wait_for_function("sessionStorage.liveAt", polling=20)
            turns.append(page.evaluate("sessionStorage.liveAt - sessionStorage.clickedAt") / 1000)
        page.wait_for_timeout(500)
    figures["The next page live, s"] = turns[0]
    figures[f"Each of {PAGES} pages live, median, s"] = statistics.median(turns)
    figures[f"Each of {PAGES} pages live, slowest, s"] = max(turns)
    figures[f"Memory after {PAGES} pages, MB"] = renderers_memory(browser)
    return figures


def first_hand(browser: Browser, server: SlowServer) -> dict[str, float]:
    """From the front page's button to a scored hand, tapping faster than anyone reads."""
    page = new_page(browser)
    page.goto(f"{server.url}book/index.html")
    if not page.locator("a.tg-start[href*=first-hand]").count():
        return {}
    page.locator("a.tg-start").click()
    page.wait_for_selector("[data-activity=FirstHand][tabindex]")
    waits = page.evaluate(PLAY_THE_FIRST_HAND)
    return {
        "First hand: its first tap waits, s": waits[0] / 1000,
        "First hand: longest later wait, s": max(waits[1:]) / 1000,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", type=Path, default=ROOT / "_build" / "html")
    parser.add_argument("--released", default=RELEASED, help='a commit to compare with, or ""')
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--mbit", type=float, default=1.6)
    parser.add_argument("--ms", type=float, default=150)
    args = parser.parse_args()
    sites = {"This build": args.site} | ({args.released: released_site(args.released)} if args.released else {})
    figures: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    with sync_playwright() as playwright:
        for name, site in sites.items():
            with SlowServer(site, args.mbit * 1e6, args.ms / 1000) as server:
                for visit in (front_page, first_hand) * args.runs:
                    with launch(playwright) as browser:
                        version = browser.version
                        for what, figure in visit(browser, server).items():
                            figures[what][name].append(figure)
    print(f"Chromium {version}, {args.mbit} Mbit/s, {args.ms:.0f} ms, cold cache: median (worst) of {args.runs} runs\n")
    print("| | " + " | ".join(sites) + " |\n|---" + "|---" * len(sites) + "|")
    for what, found in figures.items():
        cells = [
            f"{statistics.median(found[name]):.3g} ({max(found[name]):.3g})" if found[name] else "–" for name in sites
        ]
        print(f"| {what} | " + " | ".join(cells) + " |")


if __name__ == "__main__":
    main()
