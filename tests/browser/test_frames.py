"""The book in a frame of another site, which refuses all that it can."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import HTML, Host

pytestmark = pytest.mark.own_python

STRICT = "allow-scripts allow-same-origin"
REFUSE_STORAGE = """if (top !== window) {
    for (const name of ["localStorage", "sessionStorage"]) {
        const get = () => { throw new DOMException("No", "SecurityError") };
        Object.defineProperty(window, name, {configurable: true, get});
    }
}"""
CLAIMS = re.compile(r"copied|saved as|is saved|works with no signal", re.IGNORECASE)


@pytest.fixture
def framed(new_reader, site, tmp_path):
    """`framed(address, sandbox)` gives a reader on a phone, and the frame."""
    with Host(tmp_path) as school:

        def open_in_frame(address, sandbox=STRICT):
            html = f'<body style=margin:0><iframe sandbox="{sandbox}" src="{site}{address}" width="356" height="730">'
            school.answer = lambda name: (200, HTML, html.encode())
            reader = new_reader(school.url, viewport={"width": 360, "height": 740}, service_workers="allow")
            reader.context.add_init_script(REFUSE_STORAGE)
            return reader, reader.open("course", live=False).frame_locator("iframe")

        yield open_in_frame


def search(frame, query):
    frame.locator(".search-button__button:visible").first.click()
    frame.locator("dialog[open] [name=q]").fill(query)
    frame.locator("dialog[open] [name=q]").press("Enter")


def test_the_menu_search_forms_and_activities_work(framed):
    reader, frame = framed("book/rules.html")
    expect(frame.get_by_text("This browser is not saving: its storage")).to_be_in_viewport()
    search(frame, "can I pass")
    expect(frame.locator("#search-results li").first).to_contain_text("Can I pass?")
    frame.locator("article [name=q]").fill("6-5")
    frame.locator("article").get_by_role("button", name="Search").click()
    expect(frame.locator("#search-results li").first).to_contain_text("Tiger's Head 6-5")
    frame.locator(".primary-toggle").click()
    frame.locator("dialog[open] a[href='book/play.html']").click()
    expect(frame.locator(".tg-activity")).to_have_attribute("data-state", "live")
    frame.locator("[data-action=menu]").click()
    frame.locator("[name=code]").fill("our class")
    frame.get_by_role("button", name="Deal a new match").click()
    expect(frame.locator(".tg-status")).to_contain_text("not saving")
    frame.locator("[data-action=menu]").click()
    expect(frame.locator(".tg-view")).to_contain_text("deal code our class")
    expect(frame.locator(".tg-status")).to_contain_text("not saving")
    assert reader.errors == []


def test_no_copy_or_download_is_claimed_and_their_text_is_given(framed):
    _, frame = framed("book/play.html")
    frame.locator("[data-state=live] [data-action=menu]").click()
    frame.get_by_text("Share or save").click()
    frame.locator("[data-action=share]").click()
    expect(frame.locator(".tg-status textarea")).to_have_value(re.compile("book/play.html#deal"))
    expect(frame.locator("body")).not_to_contain_text(CLAIMS, use_inner_text=True)
    frame.locator("[data-action=save][data-value=hand]").click()
    note = frame.get_by_role("alert")
    expect(note).to_contain_text("If tien-gow-hand.txt did not download")
    expect(note.locator("textarea")).to_have_value(re.compile("tien ?gow", re.IGNORECASE))
    expect(frame.locator("body")).not_to_contain_text(CLAIMS, use_inner_text=True)
    note.get_by_role("link", name="Open in its own tab").click()
    expect(frame.get_by_role("alert").locator("textarea")).to_have_value(re.compile("book/play.html"))


def test_a_lab_and_a_handout_offer_their_own_tab_which_opens_where_the_reader_is(framed, site):
    reader, frame = framed("notebooks/labs/tour.html", f"{STRICT} allow-popups")
    frame.get_by_role("button", name="Download my work").first.click()
    expect(frame.get_by_role("alert")).to_contain_text("If tour.ipynb did not download")
    expect(frame.locator(".tg-hand-in").first).not_to_contain_text(CLAIMS)
    frame.locator(".primary-toggle").click()
    frame.locator("dialog[open] a[href$='teaching/handouts.html']").click()
    frame.locator("[data-state=live] [data-action=print]").click()
    expect(frame.get_by_role("alert")).to_contain_text("If nothing happens")
    frame.get_by_role("alert").get_by_role("button", name="Close").click()
    frame.locator("article a[download]").first.click()
    expect(frame.get_by_role("alert")).to_contain_text("If nothing happens")
    with reader.context.expect_page() as opened:
        frame.locator("article a[href*='/handouts/']:not([download])").first.click()
    opened.value.wait_for_url("**/handouts/**")
    with reader.context.expect_page() as opened:
        frame.locator(".tg-framed a").click()
    opened.value.wait_for_url(f"{site}book/teaching/handouts.html")
    expect(opened.value.locator(".tg-framed")).to_have_count(0)


def test_a_frame_with_no_origin_says_what_it_saw_and_the_offline_file_works_in_it(framed):
    _, frame = framed("book/index.html", "allow-scripts")
    expect(frame.locator(".tg-status")).to_contain_text("SecurityError")
    expect(frame.locator(".tg-framed a")).to_be_visible()
    frame.get_by_role("link", name="Open the offline file").click()
    expect(frame.get_by_role("alert")).to_contain_text("not the one that you came from")
    expect(frame.locator("[data-activity=DiceTable]")).to_have_attribute("data-state", "live")
