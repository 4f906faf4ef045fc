"""How soon a page is live, how much it transfers, and how soon it answers a click.

Build the book, then: python benchmarks/page.py [PAGE.html ...]
"""

import argparse
import gzip
import statistics
import sys
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Browser, sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.browser.reader import Reader, find_chromium
from tiengow._publish.serve import Server

# Times are taken in the page, from the start of navigation, so the driver's own delays are not counted.
WATCH = """new MutationObserver(() => {
    const states = [...document.querySelectorAll('.tg-activity')].map(root => root.dataset.state);
    if (states.length && states.every(state => state === 'live')) window.liveAt ??= performance.now();
}).observe(document, {subtree: true, attributeFilter: ['data-state']})"""

# From the click until the answer is drawn and laid out, going round the first activity's buttons.
CLICKS = """async count => {
    const root = document.querySelector('.tg-activity'), times = [];
    for (let turn = 0; turn < count; turn++) {
        const buttons = root.querySelectorAll('button[data-action]:enabled');
        await new Promise(resolve => setTimeout(resolve, 50));
        const start = performance.now();
        buttons[turn % buttons.length]?.click();
        if (!root.hasAttribute('data-busy')) continue;
        await new Promise(resolve => new MutationObserver((_, observer) => {
            if (!root.hasAttribute('data-busy')) resolve(observer.disconnect());
        }).observe(root, {attributeFilter: ['data-busy']}));
        root.getBoundingClientRect();
        times.push(performance.now() - start);
    }
    return times;
}"""


class CountingServer(Server):
    """Notes every file asked for, by the page or by its worker."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.asked: set[str] = set()

    def finish_request(self, request, client_address) -> None:
        handler, asked = self.RequestHandlerClass, self.asked

        class Counting(handler.func):
            def do_GET(self) -> None:
                asked.add(urlsplit(self.path).path.lstrip("/"))
                super().do_GET()

        Counting(request, client_address, self, **handler.keywords)


def measure(browser: Browser, site: Path, name: str, runs: int) -> str:
    live, clicks = [], []
    with CountingServer(site) as server:
        for _ in range(runs):
            reader = Reader(browser, server.url)
            reader.context.add_init_script(WATCH)
            page = reader.open(name)
            live.append(page.evaluate("liveAt") / 1000)
            clicks += page.evaluate(CLICKS, 20)
            reader.close()
    size = sum(len(gzip.compress((site / path).read_bytes(), 6)) for path in server.asked) / 1e6
    answer = f"{statistics.median(clicks):.0f} ms | {statistics.quantiles(clicks, n=20)[-1]:.0f} ms" if clicks else "|"
    return f"| {name} | {statistics.median(live):.1f} s | {max(live):.1f} s | {size:.2f} MB | {answer} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", default=["book/index.html"])
    parser.add_argument("--site", type=Path, default=Path("_build/html"))
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright))
        print(f"Chromium {browser.version}, loopback, a cold cache for each of {args.runs} runs\n")
        print("| Page | Live, median | Live, slowest | Gzipped | Click, median | Click, 95th percentile |")
        print("|---|---|---|---|---|---|")
        for name in args.pages:
            print(measure(browser, args.site, name, args.runs), flush=True)


if __name__ == "__main__":
    main()
