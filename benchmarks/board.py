"""The analysis board in Chromium at 360 px: the time from a tap to its answer, and docs/analysis-board.png.

Build the book, then: python benchmarks/board.py
"""

import io
import statistics

from page import ROOT, launch
from PIL import Image
from playwright.sync_api import sync_playwright

import tiengow as tg
from tiengow.sharing import links
from tiengow.site.publish.serve import Server

HANDS = 10
TIMED_TAP = """async (selector) => {
    const root = document.querySelector(".tg-activity");
    const before = root.querySelector(".tg-view").textContent;
    const started = performance.now();
    root.querySelector(selector).click();
    while (root.querySelector(".tg-view").textContent === before) await new Promise(requestAnimationFrame);
    return performance.now() - started;
}"""


def opened(browser, address, scheme="light"):
    page = browser.new_page(viewport={"width": 360, "height": 2000}, color_scheme=scheme, service_workers="block")
    page.goto(address)
    page.wait_for_selector(".tg-activity[data-state=live]")
    return page


def tap(page, action):
    return page.evaluate(TIMED_TAP, f"[data-action={action}]")


def times(browser, site):
    """Each hand is opened in a new page, so its review also fetches and reads the weights."""
    found = {"A review at the table": [], "A step on the board": []}
    for seed in range(HANDS):
        game = tg.bots.play_out(tg.Game.deal(f"board/{seed}", names=["You", "", "", ""]), "greedy")
        link = links.pack("hand", game.to_record())
        with opened(browser, f"{site}book/play.html#{link}") as page:
            tap(page, "settle")
            found["A review at the table"].append(tap(page, "review"))
        with opened(browser, f"{site}book/replay.html#{link}") as page:
            found["A step on the board"] += [tap(page, "next") for _ in game.history]
    for what, taken in found.items():
        print(f"{what}: median {statistics.median(taken):.0f} ms, slowest {max(taken):.0f} ms")


def picture(browser, site):
    shots = []
    for address, scheme in (("book/replay.html", "light"), ("zh-hant/replay.html", "dark")):
        with opened(browser, site + address, scheme) as page:
            shots.append(Image.open(io.BytesIO(page.locator(".tg-activity").screenshot())))
    sheet = Image.new("RGB", (2 * 360 + 16, max(shot.height for shot in shots)), "gray")
    for place, shot in enumerate(shots):
        sheet.paste(shot, (376 * place, 0))
    sheet.quantize(128).save(ROOT / "docs" / "analysis-board.png", optimize=True)


if __name__ == "__main__":
    with Server(ROOT / "_build" / "html") as server, sync_playwright() as playwright, launch(playwright) as browser:
        times(browser, server.url)
        picture(browser, server.url)
