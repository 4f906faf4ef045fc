"""Edits that release 1.0.0 stored under a cell's code open under its id."""

import json
import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.test_hand_in import TOUR
from tests.project import ROOT

RELEASED = json.loads((ROOT / "tests/samples/lab-edits-1.json").read_text(encoding="utf-8"))
CELL = ".tag_id-4adb06da"


def store_as_released(page):
    items = {key.replace("/notebooks/labs/tour.html", urlsplit(page.url).path): code for key, code in RELEASED.items()}
    page.evaluate("items => Object.assign(localStorage, items)", items)
    page.reload()


def stored(page, version):
    items = page.evaluate("({ ...localStorage })")
    return sorted(code for key, code in items.items() if key.startswith(f"tiengow/cells-{version}/"))


def test_every_version_opens_even_after_the_cells_code_has_been_mended(reader):
    def mend(route):
        page = route.fetch().text()
        route.fulfill(body=re.sub(r"(?s)(tag_id-4adb06da.*?<pre>)", r"\1# mended\n", page), content_type="text/html")

    reader.context.route("**/tour.html", mend)
    page = reader.open(TOUR, live=False)
    cell = page.locator(CELL)
    expect(cell.locator(".cell_input")).to_contain_text("# mended")
    store_as_released(page)
    assert stored(page, 1) == []
    assert stored(page, 2) == sorted(RELEASED.values())
    expect(cell.locator("textarea")).to_have_value("mine = '我的'")
    for number in range(10, 0, -1):
        cell.get_by_role("button", name="Earlier code").press("Enter")
        expect(cell.locator("textarea")).to_have_value(f"earlier = {number}")


def test_a_reset_holds_even_if_an_old_tab_writes_again(reader):
    page = reader.open(TOUR, live=False)
    store_as_released(page)
    page.locator(CELL).get_by_role("button", name="Reset", exact=True).click()
    page.reload()
    expect(page.locator(f"{CELL} textarea")).to_have_count(0)
    store_as_released(page)
    expect(page.locator(f"{CELL} textarea")).to_have_count(0)
    assert set(stored(page, 2)) == set(RELEASED.values())


def test_a_browser_that_will_not_store_keeps_the_old_edits_and_shows_them(reader):
    page = reader.open(TOUR, live=False)
    page.add_init_script("""
        const setItem = Storage.prototype.setItem;
        Storage.prototype.setItem = function (key, value) {
            if (key.startsWith("tiengow/cells-2/")) throw new DOMException("Full", "QuotaExceededError");
            setItem.call(this, key, value);
        };""")
    store_as_released(page)
    expect(page.locator(f"{CELL} textarea")).to_have_value("mine = '我的'")
    assert stored(page, 1) == sorted(RELEASED.values())
