"""A newcomer's first visit on a slow link, and Python's start on a fast one, beside the same for released commits.

Build the book, then: python benchmarks/page.py [--released COMMIT...] [--runs N] [--only slow|fast]
"""

import argparse
import io
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import Browser, BrowserContext, Page, Playwright, sync_playwright
from slow_link import SlowServer

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from tests.browser.first_hand import PLAY_THE_FIRST_HAND  # noqa: E402
from tests.browser.reader import find_chromium  # noqa: E402

RELEASED = "ba5c02b"
PAGES = 20
PHONE = {"viewport": {"width": 360, "height": 740}}
PATIENCE_MS = 180_000
FAST_LINK = (100e6, 0.01)
SLOWDOWNS = (1, 4)
RUNNING_SECONDS = 0.005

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


@contextmanager
def slowed(times: int) -> Iterator[None]:
    """Let the browser's processes run for only one part in so many. DevTools' throttle misses workers."""
    stop = threading.Event()

    def pause_and_resume() -> None:
        processes: list[psutil.Process] = []
        listed_at = 0.0
        while times > 1 and not stop.wait(RUNNING_SECONDS):
            began = time.monotonic()
            for process in processes:
                with suppress(psutil.Error):
                    process.suspend()
            paused = processes
            if began > listed_at + 0.1:
                listed_at = began
                with suppress(psutil.Error):
                    processes = [child for child in psutil.Process().children(True) if "chrom" in child.name()]
            time.sleep(max(began + RUNNING_SECONDS * (times - 1) - time.monotonic(), 0))
            for process in paused:
                with suppress(psutil.Error):
                    process.resume()

    thread = threading.Thread(target=pause_and_resume)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def seconds_until_live(profile: BrowserContext, address: str, slowdown: int) -> float:
    page = profile.new_page()
    page.add_init_script(WATCH)
    time.sleep(1)  # the browser's own start is not ours
    with slowed(slowdown):
        page.goto(address, wait_until="commit")
        page.wait_for_function("sessionStorage.liveAt", polling=100)
    return page.evaluate("sessionStorage.liveAt - performance.timeOrigin") / 1000


def starts(playwright: Playwright, server: SlowServer, slowdown: int) -> dict[str, float]:
    """Python's start on a first visit, and after the book has been saved and the browser closed."""
    figures = {}
    with tempfile.TemporaryDirectory() as folder:
        for visit in ("first visit", "return visit"):
            options = {"executable_path": find_chromium(playwright), **PHONE}
            with playwright.chromium.launch_persistent_context(folder, **options) as profile:
                profile.set_default_timeout(PATIENCE_MS)
                seconds = seconds_until_live(profile, f"{server.url}book/index.html", slowdown)
                figures[f"Fast link, processor 1/{slowdown}, {visit}: Python live, s"] = seconds
                profile.pages[-1].wait_for_selector(".tg-saved[data-saved=ready]")
    return figures


def visits(playwright: Playwright, server: SlowServer, args: argparse.Namespace) -> Iterator[dict[str, float]]:
    if args.only != "fast":
        server.bits_a_second = args.mbit * 1e6
        server.delay = args.ms / 1000
        for visit in (front_page, first_hand):
            with launch(playwright) as browser:
                yield visit(browser, server)
    if args.only != "slow":
        server.bits_a_second, server.delay = FAST_LINK
        for slowdown in SLOWDOWNS:
            yield starts(playwright, server, slowdown)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", type=Path, default=ROOT / "_build" / "html")
    parser.add_argument("--released", nargs="*", default=[RELEASED], help="commits to compare with")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", choices=["slow", "fast"])
    parser.add_argument("--mbit", type=float, default=1.6)
    parser.add_argument("--ms", type=float, default=150)
    args = parser.parse_args()
    sites = {"This build": args.site} | {commit: released_site(commit) for commit in args.released}
    figures: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    with sync_playwright() as playwright:
        with launch(playwright) as browser:
            version = browser.version
        for name, site in [*sites.items()] * args.runs:  # in turn, since the machine's speed drifts
            with SlowServer(site) as server:
                for visit in visits(playwright, server, args):
                    for what, figure in visit.items():
                        figures[what][name].append(figure)
    print(f"Chromium {version}, slow link {args.mbit} Mbit/s, {args.ms:.0f} ms: median (worst) of {args.runs} runs\n")
    print("| | " + " | ".join(sites) + " |\n|---" + "|---" * len(sites) + "|")
    for what, found in figures.items():
        cells = [
            f"{statistics.median(found[name]):.3g} ({max(found[name]):.3g})" if found[name] else "–" for name in sites
        ]
        print(f"| {what} | " + " | ".join(cells) + " |")


if __name__ == "__main__":
    main()
