"""What the reader is told while Python is on its way, and when it cannot come."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.reader import PATIENCE_MS
from tests.browser.test_table import PHONE
from tiengow.course.practice import progress
from tiengow.course.syllabus import SHORT_PATH
from tiengow.site.publish import offline
from tiengow.site.publish.runtime import PARTS

pytestmark = pytest.mark.own_python

FRONT = "book/index.html"
FILTERS_PAGE = {"status": 200, "content_type": "text/html", "body": "<h1>Not allowed</h1>"}


def test_a_download_shows_its_progress_and_offers_to_try_again_only_when_it_has_stalled(reader):
    reader.context.clock.install()
    let_it_come = reader.hold_back_python()
    note = reader.open("book/drills.html", live=False).locator(".tg-loading:visible")
    expect(note).to_contain_text(re.compile(r"Loading the game…[23]\d%"))  # all but the WebAssembly
    reader.context.clock.fast_forward(9000)
    expect(reader.page.get_by_role("button", name="Try again")).to_have_count(0)
    assert reader.faults() == []
    reader.context.clock.fast_forward(12_000)
    expect(note.get_by_role("button", name="Try again")).to_be_in_viewport()
    let_it_come()
    expect(note).to_have_count(0)


def test_the_course_shows_the_failure_in_view_and_the_readers_progress(new_reader, site):
    reader = new_reader(site, **PHONE)
    levels = [level for stage in SHORT_PATH.stages for level in stage.levels]
    for level in levels[:3]:
        reader.context.add_init_script(f"localStorage.setItem('tiengow/1/{progress.key_of(level)}', '3')")
    reader.context.route("**/wasm-*.bin", lambda route: route.fulfill(status=503))
    page = reader.open("book/course.html", live=False)
    expect(page.locator(".tg-status")).to_contain_text("status 503")
    expect(page.locator(".tg-status")).to_be_in_viewport(ratio=1)
    expect(page.locator(".tg-meter")).to_have_text(f"3 of {len(levels)} levels")
    expect(page.locator(".tg-part .tg-beads [data-done]")).to_have_count(3)
    reader.context.unroute_all()
    page.locator(".tg-retry").click()
    reader.wait_until_live()
    expect(page.locator(".tg-meter")).to_have_text(f"3 of {len(levels)} levels · 9 stars")


@pytest.mark.parametrize(
    ("answer", "words"),
    [({"status": 403}, "with status 403"), (FILTERS_PAGE, "with a web page"), (None, "did not come")],
    ids=["refused", "replaced", "cut"],
)
def test_what_a_filter_does_is_told_and_the_offline_file_offered(new_reader, site, answer, words):
    reader = new_reader(site)
    reader.context.route("**/*.bin", lambda route: route.fulfill(**answer) if answer else route.abort())
    status = reader.open("book/calculator.html", live=False).locator(".tg-status")
    expect(status).to_contain_text(re.compile(rf"\.bin {words}"))
    link = status.locator(f"a[href*='{offline.NAME}']:not([download])")
    expect(link).to_be_visible()
    if answer is FILTERS_PAGE:  # the link is the same each time
        reader.follow(link)
        expect(reader.page.locator("[data-activity=Calculator][data-state=live]")).to_be_visible()


def test_a_page_opened_from_a_folder_offers_the_offline_file(new_reader, site_folder):
    status = new_reader(f"{site_folder.as_uri()}/").open(FRONT, live=False).locator(".tg-status")
    expect(status).to_contain_text("from a folder")
    expect(status.locator("a")).to_have_text(["Open the offline file", "Download it"])


def test_with_webassembly_off_that_is_said(new_reader, site):
    reader = new_reader(site)
    reader.context.add_init_script("delete window.WebAssembly")
    status = reader.open(FRONT, live=False).locator(".tg-status")
    expect(status).to_contain_text("WebAssembly turned off")


def test_a_page_that_is_older_than_the_site_asks_to_be_reloaded(new_reader, site):
    reader = new_reader(site)
    reader.context.route("**/*.bin", lambda route: route.fulfill(status=404))
    expect(reader.open(FRONT, live=False).locator(".tg-status button")).to_have_text("Reload")


def test_a_lost_connection_is_told_and_its_return_answers_the_tap_that_waited(new_reader, site):
    reader = new_reader(site)
    held = []
    reader.context.route("**/wasm-*.bin", lambda route: held.append(route))
    page = reader.open("book/drills.html", live=False)
    page.locator("[data-action=kind]").last.click()
    while not held:
        page.wait_for_timeout(50)
    reader.context.set_offline(True)
    held[0].abort()
    expect(page.locator(".tg-status")).to_contain_text("did not come")
    reader.context.unroute_all()
    reader.context.set_offline(False)
    expect(page.locator("[data-state=live] [data-action=kind]").last).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize(
    ("answer", "words"),
    [({"status": 404}, "status 404"), ({"body": "class {", "content_type": "text/javascript"}, "SyntaxError")],
)
def test_a_script_that_is_gone_or_too_new_says_so(new_reader, site, answer, words):
    reader = new_reader(site, **PHONE)
    reader.context.route("**/book-*.js", lambda route: route.fulfill(**answer))
    note = reader.open(FRONT, live=False).get_by_role("alert")
    expect(note).to_contain_text(words)
    expect(note).to_be_in_viewport(ratio=1)
    reader.context.unroute_all()
    note.get_by_role("button", name="Reload").click()
    expect(reader.activity("Taster")).to_have_attribute("data-state", "live")


def test_with_javascript_off_a_page_with_buttons_says_so(new_reader, site):
    reader = new_reader(site, java_script_enabled=False)
    assert "JavaScript has not run" in reader.open(FRONT, live=False).locator(".tg-loading:visible").inner_text()
    assert reader.open("book/rules.html", live=False).locator(".tg-loading").count() == 0


def test_a_tap_on_the_note_reaches_nothing_beneath_it(reader):
    reader.dress(360)
    reader.hold_back_python()
    note = reader.open("book/drills.html", live=False).locator(".tg-loading:visible")
    assert note.evaluate("""note => {
        const {x, y, height} = note.getBoundingClientRect();
        return note.contains(document.elementFromPoint(x + 30, y + height / 2));
    }""")


def test_python_starts_without_the_other_parts_and_a_step_that_needs_one_waits_for_it(new_reader, site):
    reader = new_reader(site)
    reader.context.route(re.compile("/(table|figures|classroom|labs)-"), lambda route: route.fulfill(status=503))
    page = reader.open(FRONT)
    reader.follow("nav.bd-links a[href='play.html']")
    expect(page.locator(".tg-status")).to_contain_text(re.compile(r"table-\w+\.bin with status 503"))
    expect(page.locator(".tg-status").get_by_role("link", name="Open the offline file")).to_be_visible()
    reader.context.unroute_all()
    page.locator(".tg-retry").click()
    expect(reader.activity("Table")).to_have_attribute("data-state", "live")


def test_a_place_that_needs_another_part_outlasts_a_reload(reader):
    page = reader.open("book/drills.html")
    reader.click("[data-action=kind][data-value=moves]")
    question = page.inner_text(".tg-view")
    reader.reload()
    assert page.inner_text(".tg-view") == question


def test_a_return_visit_downloads_and_unpacks_nothing(reader):
    page = reader.open(FRONT)
    kept = "caches.keys().then(async ([name]) => name && (await (await caches.open(name)).keys()).length)"
    while page.evaluate(kept) != len(["wasm", "stdlib", "tiengow", *PARTS]):
        assert page.evaluate("performance.now()") < PATIENCE_MS
        page.wait_for_timeout(100)
    reader.asked.clear()
    reader.open("book/play.html")
    assert [address for address in reader.asked if address.endswith(".bin")] == []


def test_a_lab_with_no_activity_offers_the_offline_file_too_until_python_starts_again(new_reader, site):
    reader = new_reader(site)
    reader.context.route("**/wasm-*.bin", lambda route: route.fulfill(status=403))
    page = reader.open("notebooks/labs/odds.html", live=False)
    page.locator(".tg-run").first.click()
    offer = page.get_by_role("link", name="Open the offline file")
    expect(offer).to_be_visible()
    reader.context.unroute_all()
    page.locator(".tg-run").first.click()
    expect(page.locator(".tg-cell-bar [role=status]").first).to_have_text("Done.")
    expect(offer).to_have_count(0)
