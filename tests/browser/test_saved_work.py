"""Before Python is up, no page shows, or takes input for, a state that is not the reader's."""

import pytest
from playwright.sync_api import expect

import tiengow as tg
from tests.browser.test_prepared import STORED
from tests.tab import Tab
from tiengow.course.practice import progress
from tiengow.course.syllabus import SHORT_PATH
from tiengow.sharing import links
from tiengow.site.publish import offline

CALCULATOR = "book/calculator.html"
PLAY = "book/play.html"
COUNT = ".tg-calc-counter b"
MORE = "[data-action=more]"
LEVEL = progress.key_of(SHORT_PATH.stages[-1].levels[0])
DEAL = links.pack("deal", tg.Game.deal(3, names=["You", "", "", ""]).to_record())


def store(reader, items):
    """As another tab would, so that any page that is open hears of it."""
    other = reader.context.new_page()
    other.goto(reader.site + "handouts/score-sheet.html")  # the lightest page of the site
    other.evaluate("items => Object.assign(localStorage, items)", {f"tiengow/1/{key}": items[key] for key in items})
    other.close()


def sheet(taps):
    tab = Tab("Calculator")
    for _ in range(taps):
        tab.press("more")
    return tab.store


def match():
    return Tab("Table", name="play").send("deal", code="8").press("pick").send("move", "play").store


def expect_withheld(activity, words="Your saved work will open here"):
    expect(activity.locator(".tg-view :visible")).to_have_count(0)
    assert words in activity.evaluate("root => getComputedStyle(root, '::before').content")


@pytest.mark.parametrize(
    ("address", "words"), [(CALCULATOR, "Your saved work"), ("zh-hant/calculator.html", "你儲存的內容")]
)
def test_a_new_tab_hides_the_empty_sheet_from_the_first_paint_and_takes_no_input(reader, address, words):
    store(reader, sheet(2))
    scripts = []
    reader.context.route("**/book-*.js", lambda route: scripts.append(route))
    let_it_come = reader.hold_back_python()
    page = reader.page
    calculator = reader.activity("Calculator")
    page.goto(reader.site + address, wait_until="commit")
    page.wait_for_selector(".prev-next-footer", state="attached")
    expect_withheld(calculator, words)
    before = page.evaluate(STORED)
    scripts[0].continue_()
    calculator.and_(page.locator("[tabindex]")).click()
    page.locator(MORE).first.dispatch_event("click")
    expect_withheld(calculator, words)
    assert reader.faults() == []
    let_it_come()
    expect(page.locator(f"{COUNT}:visible").first).to_have_text("2")
    assert page.evaluate(STORED) == before


@pytest.mark.own_python
def test_a_saved_match_takes_no_shortcut_and_is_not_replaced_by_the_stock_deal_if_python_fails(new_reader, site):
    reader = new_reader(site)
    store(reader, match())
    reader.context.route("**/wasm-*.bin", lambda route: route.fulfill(status=503))
    page = reader.open(PLAY, live=False)
    table = reader.activity("Table")
    table.press("m")
    expect(page.locator(".tg-status")).to_contain_text("could not be loaded")
    expect_withheld(table)
    reader.context.unroute_all()
    reader.click(".tg-retry")
    expect(page.locator(".tg-board")).to_be_visible()


@pytest.mark.parametrize(
    ("address", "name", "key"),
    [
        ("book/first-hand.html", "FirstHand", "first-hand/1"),
        ("book/teaching/tally.html", "ClassTally", "class-tally"),
        ("book/teaching/the-tiles.html", "Seating", "seating"),
        ("book/homework.html", "Homework", "homework/any"),
        ("book/drills.html", "Drill", "missed/names/any"),
        ("notebooks/house-rules.html", "HouseRules", "house-rules"),
    ],
)
def test_an_activity_waits_for_its_own_work_and_for_nothing_else(reader, address, name, key):
    store(reader, {"setting/names": "traditional", "table-help": "off", LEVEL: "3", **match(), **sheet(1)})
    reader.hold_back_python()
    reader.open(address, live=False)
    expect(reader.activity(name).locator(".tg-view")).to_be_visible()
    store(reader, {key: "1"})
    expect_withheld(reader.activity(name))
    reader.page.reload()
    expect_withheld(reader.activity(name))


def test_a_tabs_own_view_is_shown_after_a_reload_until_another_tab_overtakes_it(reader):
    page = reader.open(CALCULATOR)
    reader.click(MORE)
    reader.open("book/rules.html")
    let_it_come = reader.hold_back_python()
    store(reader, {LEVEL: "3"})
    reader.open(CALCULATOR, live=False)
    expect(page.locator(f"{COUNT}:visible").first).to_have_text("1")
    page.locator(MORE).first.click()
    reader.open("book/rules.html")
    store(reader, sheet(4))
    reader.open(CALCULATOR, live=False)
    expect_withheld(reader.activity("Calculator"))
    let_it_come()
    expect(page.locator(f"{COUNT}:visible").first).to_have_text("4")


def test_taps_and_typing_that_wait_are_dropped_when_another_tab_changes_their_sheet(reader):
    let_it_come = reader.hold_back_python()
    page = reader.open(CALCULATOR, live=False)
    page.locator(".tg-view input[type=text]").first.evaluate(
        "field => { field.value = 'Stray'; field.dispatchEvent(new Event('input', {bubbles: true})) }"
    )
    for _ in range(3):
        page.locator(MORE).first.click()
    expect(page.locator(f"{MORE}[data-heard]")).to_have_count(1)
    store(reader, sheet(2))
    expect_withheld(reader.activity("Calculator"))
    before = page.evaluate(STORED)
    let_it_come()
    expect(page.locator(f"{COUNT}:visible").first).to_have_text("2")
    expect(page.locator(".tg-view input[type=text]").first).not_to_have_value("Stray")
    assert page.evaluate(STORED) == before


@pytest.mark.parametrize("taps_first", [False, True])
def test_the_stock_deal_takes_no_taps_for_a_link(reader, taps_first):
    let_it_come = reader.hold_back_python()
    if taps_first:
        reader.open(PLAY, live=False).locator("[data-action=menu]").click()
    page = reader.open(f"{PLAY}#{DEAL}", live=False)
    expect_withheld(reader.activity("Table"), "Your link will open here")
    reader.activity("Table").press("m")
    let_it_come()
    expect(page.locator(".tg-board")).to_be_visible()
    assert "table/play" in str(page.evaluate(STORED))


def test_what_was_typed_beside_saved_work_comes_back_with_it(reader):
    store(reader, {"homework/any": "1"})
    page = reader.open("book/homework.html")
    page.fill(".tg-view [name=link]", "half a link")
    let_it_come = reader.hold_back_python()
    for _ in range(2):
        page.reload()
        expect_withheld(reader.activity("Homework"))
    let_it_come()
    expect(page.locator(".tg-view [name=link]")).to_have_value("half a link")


def test_the_course_shows_its_path_but_not_in_place_of_a_stage(reader):
    store(reader, {LEVEL: "3"})
    reader.hold_back_python()
    page = reader.open("book/course.html", live=False)
    expect(page.locator(".tg-beads [data-done]:visible")).to_have_count(1)
    reader.open("book/course.html#pairs", live=False)
    expect_withheld(reader.activity("Course"), "Your link")


def test_the_offline_file_hides_the_stock_deal(new_reader, site_folder):
    reader = new_reader((site_folder / offline.NAME).as_uri())
    reader.open("").evaluate("items => tiengowStore.write(items)", Tab("Table").send("deal", code="8").store)
    reader.context.add_init_script("if (location.search !== '?with-python') Worker.prototype.postMessage = () => {}")
    reader.page.reload()
    expect(reader.activity("DiceTable").locator(".tg-view")).to_be_visible()
    reader.open("#play", live=False)
    expect_withheld(reader.activity("Table"))
    reader.open("#projector/deal", live=False)
    expect_withheld(reader.activity("Projector"), "Your link")
    reader.open("?with-python#play")
    expect(reader.activity("Table").locator(".tg-board")).to_be_visible()
