"""The Chinese edition, and the switch between it and English."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.first_hand import PLAY_THE_FIRST_HAND
from tests.browser.hosts import Host, wait_until_saved
from tests.browser.reader import PATIENCE_MS
from tests.chinese import english_in
from tiengow.translations import editions

STORED = "Object.fromEntries(Object.entries(localStorage).filter(([key]) => key.startsWith('tiengow/1/')))"
# All that the page ever shows or speaks, but for the switch, and records and code, which are typed alike everywhere.
LISTEN = """
window.heard = new Set();
const hear = () => {
    heard.add(document.title);
    for (const each of document.querySelectorAll("body *")) {
        if (each.closest("script, style, pre, code, .tg-licences, .tg-switch, .tg-names fieldset")) continue;
        for (const node of each.childNodes) if (node.data && node.data !== "English") heard.add(node.wholeText ?? "");
        for (const name of ["aria-label", "title", "placeholder", "data-rank"]) heard.add(each.attributes[name]?.value);
    }
};
hear();
new MutationObserver(hear).observe(document, {subtree: true, childList: true, characterData: true});
"""
TAPPABLE = (
    "[...document.querySelectorAll('.tg-view [data-action]')].map((each) => [each.dataset.value, each.ariaPressed])"
)


def listen(page):
    page.evaluate(f"() => {{{LISTEN}}}")


def english_met(page):
    return english_in(*page.evaluate("[...heard].filter(Boolean)"))


def switch(reader):
    reader.follow(".tg-switch > a")
    reader.page.wait_for_load_state()
    reader.wait_until_live()
    reader.page.wait_for_function("performance.now() > 500")  # or the next click is half of a double tap


def play_on(reader, moves):
    page = reader.page
    while moves and not page.locator("[data-action=settle]").count():
        if page.locator("[data-action=step]").count():
            reader.click("[data-action=step]")
        else:
            reader.click("[data-action=hint]")
            reader.click("[data-action=move][data-primary]")
            moves -= 1


def test_a_hand_is_played_and_scored_in_chinese_and_a_switch_in_mid_hand_loses_nothing(reader):
    reader.dress(360)
    page = reader.open("zh-hant/index.html")
    listen(page)
    page.locator(".sd-card").first.click()
    page.wait_for_url("**/zh-hant/play.html")
    reader.wait_until_live()
    reader.click("[data-action=menu]")
    page.select_option("[name=pace]", "tap")
    page.fill("[name=code]", "3")
    reader.click("form[data-action=deal] button")
    play_on(reader, 2)
    while page.locator("[data-action=step]").count():
        reader.click("[data-action=step]")
    reader.click("[data-action=hint]")
    place = page.evaluate(TAPPABLE)
    stored = page.evaluate(STORED)
    words = page.locator(".tg-view").inner_text()
    assert english_met(page) == set()

    switch(reader)
    assert page.url == f"{reader.site}book/play.html"
    assert (page.evaluate(TAPPABLE), page.evaluate(STORED)) == (place, stored)
    assert re.findall("[\u3400-\u9fff]", page.locator(".tg-view").inner_text().replace("莊", "")) == []
    switch(reader)
    assert page.locator(".tg-view").inner_text() == words

    listen(page)
    play_on(reader, 8)
    reader.click("[data-action=settle]")
    expect(page.locator(".tg-view")).to_contain_text("贏了這一局")
    reader.click("[data-action=review]")
    expect(page.locator(".tg-view .tg-prompt")).to_contain_text("次決定")
    reader.click("[data-action=settle]")
    reader.follow(".tg-view a")
    reader.wait_until_live()
    assert page.url.startswith(f"{reader.site}zh-hant/replay.html#hand.1.")
    reader.click("[data-action=next]")
    assert english_met(page) == set()
    link = page.url.partition("#")[2]
    switch(reader)
    assert page.url == f"{reader.site}book/replay.html#{link}"
    expect(page.locator(".tg-view")).to_contain_text("Move 1 of")


def test_a_score_sheet_is_shared_with_its_half_entered_hand_and_back_finds_the_latest(reader):
    page = reader.open("zh-hant/calculator.html")
    listen(page)
    reader.click("[data-key=set-up] summary")
    page.fill("[name=name0]", "嫲嫲")
    for seat in "00001123":
        reader.click(f"[data-action=more][data-value='{seat}']")
    for action in ("winner", "add", "more"):
        reader.click(f"[data-action={action}]")
    assert english_met(page) == set()
    switch(reader)
    expect(page.locator(".tg-calc-tally")).to_contain_text(re.compile(r"嫲嫲\s*\+16"))
    reader.click("[data-action=more]")
    page.go_back()
    reader.wait_until_live()
    expect(page.locator(".tg-calc-counter b").first).to_have_text("2")
    expect(page.locator(".tg-view .tg-prompt")).to_contain_text("第 2 局")


def test_a_page_kept_for_back_shows_what_was_entered_in_its_twin_before_it_takes_a_tap(reader):
    places = "Object.entries(sessionStorage).filter(([key]) => key.startsWith('tiengow/place/'))"
    # A page that is kept for Back is frozen, so the twin's saves must not wake this one.
    reader.page.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    page = reader.open("zh-hant/calculator.html")
    reader.click("[data-action=more]")
    page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', {persisted: true}))")
    # Playwright keeps no page for Back, so the twin has a tab of its own, and its place is carried over.
    twin = reader.context.new_page()
    twin.goto(f"{reader.site}book/calculator.html")
    twin.wait_for_selector("[data-state=live]")
    twin.locator("[data-action=more]").first.click()
    expect(twin.locator(".tg-calc-counter b").first).to_have_text("2")
    sheet = "localStorage['tiengow/1/calculator']"
    page.wait_for_function(f"saved => {sheet} === saved", arg=twin.evaluate(sheet))
    shown = page.evaluate(
        """(places) => {
            for (const place of places) sessionStorage.setItem(...place);
            dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}));
            document.querySelector('[data-action=more]').click();
            return document.querySelector('.tg-calc-counter b').textContent;
        }""",
        twin.evaluate(places),
    )
    assert shown == "2"
    reader.wait_until_live()
    expect(page.locator(".tg-calc-counter b").first).to_have_text("3")
    expect(page.locator(".tg-view .tg-prompt")).to_contain_text("第 1 局")
    expect(page.locator(".tg-status")).to_have_count(1)


@pytest.mark.parametrize("after_ms, ends_on", [(300, "zh-hant/rules.html"), (900, "book/rules.html")])
def test_a_double_tap_on_the_switch_counts_once(reader, after_ms, ends_on):
    reader.context.add_init_script(f"Object.defineProperty(MouseEvent.prototype, 'timeStamp', {{value: {after_ms}}})")
    page = reader.open("book/rules.html")
    switch(reader)
    page.locator(".tg-switch > a").click()
    page.wait_for_load_state()
    assert page.url == reader.site + ends_on


@pytest.mark.own_python
def test_the_first_hand_is_played_and_scored_before_python_has_come(reader):
    let_it_come = reader.hold_back_python()
    page = reader.open("book/first-hand.html", live=False)
    page.locator("[data-action=begin]").click()
    expect(page.locator("[data-mark=hint]")).to_be_visible()
    reader.follow(".tg-switch > a")
    expect(page.locator(".tg-view")).to_contain_text("點按")
    listen(page)
    page.evaluate(PLAY_THE_FIRST_HAND)
    expect(page.locator(".tg-view")).to_contain_text("你已打完一局")
    expect(page.locator(".tg-view a[href$='course.html']")).to_contain_text("英文")
    expect(page.locator(".tg-loading:has(progress)")).to_contain_text(re.compile("正在載入|沒有收到"))
    let_it_come()
    assert english_met(page) == set()
    reader.follow("a.navbar-brand")
    expect(page.locator(".tg-start")).to_have_text("繼續")
    switch(reader)
    expect(page.locator(".tg-start")).to_have_attribute("href", "../book/first-hand.html")


def test_no_page_has_english_and_each_says_who_translated_it_and_which_links_leave(reader):
    for name in [*editions.PAGES, "search"]:
        page = reader.open(f"zh-hant/{name.split('/')[-1]}.html", live=False)
        listen(page)
        assert (english_met(page), page.locator("html").get_attribute("lang")) == (set(), "zh-Hant"), name
        assert "*" not in page.locator("article").text_content(), name
        expect(page.locator("article .tg-unchecked")).to_contain_text("模型翻譯")
        links = page.locator("a[href]:not(.tg-switch *)").evaluate_all("all => all.map((a) => [a.href, a.textContent])")
        assert [link for link in links if ("/zh-hant/" in link[0]) == ("英文）" in link[1])] == [], name
        assert page.locator(".tg-switch a").evaluate("link => link.href") == f"{reader.site}{name}.html"


def test_the_switch_keeps_the_section_and_leads_elsewhere_to_the_front_page(reader):
    reader.dress(320)
    page = reader.open("book/card.html")
    reader.follow(".left-prev")
    assert reader.sideways_scroll() == 0
    assert page.locator(".bd-header-article").bounding_box()["height"] < 60
    page.evaluate("location.hash = 'the-deal'")
    page.evaluate("document.getElementById('the-banker').scrollIntoView({behavior: 'instant'})")
    switch(reader)
    expect(page.locator("#the-banker > h3")).to_be_in_viewport()
    reader.open("book/charts.html#two-tiles")
    switch(reader)
    assert page.url == f"{reader.site}zh-hant/index.html"
    expect(page.locator(".tg-offer")).to_contain_text("只有英文版")
    reader.follow(".tg-offer button")
    assert page.url == f"{reader.site}book/charts.html#two-tiles"


def test_a_score_that_has_not_been_touched_stays_on_show_through_a_switch(reader):
    page = reader.open("book/calculator.html")
    reader.click("[data-action=more]")
    page.evaluate("sessionStorage.clear()")
    reader.reload()
    let_it_come = reader.hold_back_python()
    reader.follow(".tg-switch > a")
    expect(page.locator(".tg-calc-counter b").first).to_have_text("1")
    let_it_come()
    expect(page.locator(".tg-view .tg-prompt")).to_contain_text("第 1 局")


@pytest.mark.parametrize("asked, offers", [("zh-HK", 1), ("yue", 1), ("en-HK", 0)])
def test_chinese_is_offered_once_to_a_browser_that_prefers_it(new_reader, site, asked, offers):
    reader = new_reader(site, locale=asked)
    page = reader.open("book/rules.html")
    assert (page.url, page.locator(".tg-offer").count()) == (f"{site}book/rules.html", offers)
    if offers:
        assert reader.faults(".tg-offer") == []
        reader.follow(".tg-offer a")
        assert page.url == f"{site}zh-hant/rules.html"
    assert reader.open("book/card.html").locator(".tg-offer").count() == 0


def test_the_chosen_language_meets_a_reader_who_comes_back_but_a_link_in_the_book_is_obeyed(reader):
    page = reader.open("book/rules.html")
    switch(reader)
    for address, found in [("", "index.html"), ("book/rules.html#scoring", "rules.html#scoring")]:
        page.goto(reader.site + address, wait_until="commit")
        page.wait_for_url(f"{reader.site}zh-hant/{found}")
    reader.follow("nav.bd-links a[href$='book/index.html']")
    reader.reload()
    assert page.url == f"{reader.site}book/index.html"
    page.goto(f"{reader.site}book/card.html", referer=f"{reader.site}zh-hant/card.html")  # English, in a new tab
    assert page.locator("html").get_attribute("lang") == "en"
    reader.open("zh-hant/card.html")
    switch(reader)
    assert reader.open("book/rules.html").url == f"{reader.site}book/rules.html"
    assert reader.open("zh-hant/rules.html").url == f"{reader.site}zh-hant/rules.html"


def test_a_link_that_is_copied_from_a_chinese_page_is_chinese_and_the_copy_is_confirmed_once_it_is_made(reader):
    reader.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page = reader.open("zh-hant/house-rules.html")
    reader.click("[data-action=copy][data-value=calculator]")
    expect(page.locator(".tg-house-result .tg-note")).to_have_text("已複製。")
    assert page.evaluate("navigator.clipboard.readText()").startswith(f"{reader.site}zh-hant/calculator.html#rules")
    reader.open("zh-hant/play.html")
    reader.click("[data-action=menu]")
    page.locator("details:has([data-action=share]) > summary").click()
    reader.click("[data-action=share]")
    expect(page.locator(".tg-view .tg-note.tg-right")).to_be_in_viewport()
    assert page.evaluate("navigator.clipboard.readText()").startswith(f"{reader.site}zh-hant/play.html#deal")


def test_search_finds_a_rule_in_the_edition(reader):
    headings = {
        "例牌": "例牌",
        "幺結": "么結",
        "鵝": "鵝牌 3-1",
        "庄家": "莊家",
        "甚麼是歸本": "歸本",
        "怎樣墊牌": "墊牌",
        "1-2": "三雞 2-1",
        "三個人可以玩嗎": "兩個人或三個人可以玩嗎？",
    }
    page = reader.open("zh-hant/rules.html")
    page.locator(".search-button__button:visible").first.click()
    box = page.locator("dialog[open] input")
    for query, heading in headings.items():
        box.fill(query)
        box.press("Enter")
        expect(page.locator("#search-results > p")).to_contain_text(query)
        expect(page.locator("#search-results a").first).to_have_text(heading)
        assert page.url.startswith(f"{reader.site}zh-hant/search.html")
        box = page.locator("article [name=q]")


def test_a_book_that_was_saved_in_english_works_in_chinese_with_no_signal(new_reader, site_folder):
    with Host(site_folder) as server:
        reader = new_reader(server.url, service_workers="allow")
        page = reader.open("book/play.html")
        wait_until_saved(reader)
        devtools = reader.context.new_cdp_session(page)
        devtools.send("Network.clearBrowserCache")
    switch(reader)
    expect(page.locator(".tg-saved")).to_contain_text("沒有網絡也能用")
    assert json.loads(devtools.send("Page.getAppManifest")["data"])["start_url"] == "../zh-hant/index.html"
    reader.open("zh-hant/calculator.html")
    reader.click("[data-action=more]")
    expect(page.locator(".tg-voice")).to_contain_text("東家：1 棟。")
    expect(reader.open("zh-hant/search.html?q=至尊").locator("#search-results li").first).to_be_visible()
    expect(reader.open("zh-hant/handouts/rule-card-two-languages.html").locator("body")).to_contain_text("Heaven")
    expect(reader.open("zh-hant/mistyped.html").locator("body")).to_contain_text("尚未儲存")


@pytest.mark.own_python
def test_trouble_is_told_in_chinese_and_can_be_got_over(new_reader, site):
    reader = new_reader(site)
    reader.context.route("**/zh-hant-words-*", lambda route: route.abort())
    page = reader.open("zh-hant/play.html", live=False)
    listen(page)
    expect(page.locator(".tg-status")).to_contain_text("無法載入遊戲", timeout=PATIENCE_MS)
    reader.context.unroute_all()
    page.evaluate("document.querySelector('.tg-retry')?.click()")  # unless it has tried again by itself
    expect(page.locator(".tg-activity")).to_have_attribute("data-state", "live")
    assert english_met(page) == set()


def test_the_offline_file_plays_and_scores_in_chinese(new_reader, site_folder):
    reader = new_reader((site_folder / "zh-hant").as_uri() + "/")
    page = reader.open("tiengow-offline.html")
    listen(page)
    reader.click("[data-action=begin]")
    reader.click("[aria-controls=score-calculator]")
    reader.click("[data-action=more]")
    expect(reader.activity("Calculator")).to_contain_text("東家：1 棟。")
    assert (english_met(page), reader.errors, reader.outside) == (set(), [], [])


@pytest.mark.parametrize("card, sides", [("hong-kong", 1), ("starter", 1), ("pagat", 1), ("two-languages", 2)])
def test_a_card_prints_on_one_sheet(reader, card, sides):
    page = reader.open(f"zh-hant/handouts/rule-card-{card}.html")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == sides
    reader.dress(360)
    assert (reader.sideways_scroll(), reader.faults()) == (0, [])
