"""The replies that are shipped for the taps that come before Python."""

import html
import json
import re
from collections import deque
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.browser.first_hand import PLAY_THE_FIRST_HAND
from tests.browser.test_table import DOUBLE_TAP_MS, PHONE
from tests.tab import SITE
from tiengow.site.publish import offline
from tiengow.site.worker.page import Page

STORED = "Object.fromEntries(Object.entries(localStorage).filter(([key]) => key.startsWith('tiengow/1/')))"


def shipped(site_folder, folders=("book", "notebooks")):
    """Each page's opening activity, with its replies if it has any."""
    pages = (path for folder in folders for path in (site_folder / folder).rglob("*.html"))
    for page in sorted(path for path in pages if path.name != offline.NAME):
        if found := re.search('(?:data-replies="([^"]*)" )?data-recipe="([^"]*)"', page.read_text(encoding="utf-8")):
            yield page.stem, html.unescape(found[2]), found[1] and json.loads((site_folder / found[1]).read_bytes())


@pytest.mark.parametrize("language, folders", [("en", ["book", "notebooks"]), ("zh-Hant", ["zh-hant"])])
def test_each_shipped_reply_is_the_one_that_python_gives(site_folder, language, folders):
    entropies = count(1000, 7919)
    checked = {}

    def ask(recipe, **event):
        event |= {"slot": 0, "recipe": recipe, "site": SITE, "language": language}
        return json.loads(Page().handle(json.dumps(event)))

    for name, recipe, file in shipped(site_folder, folders):
        waiting = deque([(0, None, {}, [])] if file else [])
        reached = {0}
        while waiting:
            state, snapshot, store, taps = waiting.popleft()
            for key, place in file["states"][state].items():
                (action, value, fields) = json.loads(key)
                reply = file["replies"][place]
                tap = {"action": action, "value": value, "fields": dict(fields), "entropy": next(entropies)}
                real = ask(recipe, snapshot=snapshot, store=store, **tap)
                view = "".join(file["pieces"][piece] for piece in reply["html"]).replace(file["site"], SITE)
                assert view == real["html"], (name, key)
                assert reply["effects"] == {kind: effect for kind, effect in real["effects"].items() if effect}
                assert all(reply[part] == real[part] for part in ("changes", "refused", "address")), (name, key)
                checked[name] = checked.get(name, 0) + 1
                if reply["to"] in reached:
                    continue
                reached.add(reply["to"])
                after = {key: text for key, text in (store | real["changes"]).items() if text is not None}
                waiting.append((reply["to"], real["snapshot"], after, [*taps, tap]))
                if len(reached) % 40 == 3:  # Python, given the taps, takes over at the same place
                    taken_over = ask(recipe, taps=[*taps, tap], store=after, action="")
                    assert (taken_over["html"], taken_over["changes"]) == (view, {}), (name, key)
        assert not file or len(reached) == len(file["states"])
    assert checked["first-hand"] > 1000
    assert {"calculator", "replay", "house-rules"} <= set(checked)
    assert language != "en" or {"index", "course", "throws", "singles", "who-wins", "scoring"} <= set(checked)


def test_the_taster_is_covered_whole(site_folder):
    file = next(file for name, _, file in shipped(site_folder) if name == "index")
    for reply in file["replies"]:
        view = "".join(file["pieces"][piece] for piece in reply["html"])
        buttons = [tag for tag in re.findall("<button[^>]* data-action=[^>]*>", view) if " disabled" not in tag]
        assert len(file["states"][reply["to"]]) == len(buttons)


@pytest.mark.own_python
def test_the_first_hand_is_played_and_scored_with_no_python_which_then_takes_over_unseen(new_reader, site):
    reader = new_reader(site, **PHONE)
    let_it_come = reader.hold_back_python()
    page = reader.open("book/index.html", live=False)
    reader.follow(".tg-start")
    page.evaluate(PLAY_THE_FIRST_HAND)
    expect(page.locator(".tg-scored")).to_contain_text("+8")
    expect(reader.activity("FirstHand")).to_have_attribute("data-state", "starting")
    before = page.evaluate(STORED), page.inner_html(".tg-view"), page.evaluate("scrollY")
    let_it_come()
    assert (page.evaluate(STORED), page.inner_html(".tg-view"), page.evaluate("scrollY")) == before
    assert before[0]
    reader.click("[data-action=next]")
    expect(page.locator(".tg-voice")).to_contain_text("Supreme")
    order = [re.search("replies|worker|wasm|$", address)[0] for address in reader.asked]
    assert order.index("replies") < order.index("worker") < order.index("wasm")
    assert reader.errors == reader.outside == []


def test_a_wrong_turn_and_a_reload_are_answered_and_a_stray_tap_waits(reader):
    let_it_come = reader.hold_back_python()
    page = reader.open("book/first-hand.html", live=False)

    def tap(selector):
        page.wait_for_timeout(DOUBLE_TAP_MS)
        page.locator(selector).first.click()

    tap("[data-action=begin]")
    page.wait_for_selector("[data-action=move]")
    tap("[data-action=pick]:not([data-mark=hint])")
    tap("[data-action=move]:enabled")
    told = page.locator(".tg-view:has([data-action=rejoin]) .tg-guide").inner_text()
    page.reload()
    expect(page.locator(".tg-guide")).to_have_text(told, use_inner_text=True)
    tap("[data-action=rejoin]")
    expect(page.locator("[data-action=rejoin]")).to_have_count(0)
    tap("[data-action=ranks]")
    tap("[data-action=pick]")
    expect(page.locator("[data-action=pick][data-heard]")).to_have_count(1)
    expect(page.locator(".tg-loading:visible")).to_be_in_viewport(ratio=1)
    let_it_come()
    expect(page.locator("[data-action=pick]").first).to_have_attribute("aria-pressed", "true")


def test_where_a_setting_changes_the_replies_a_tap_waits_for_python(reader):
    reader.context.add_init_script("localStorage.setItem('tiengow/1/table-help', 'off')")
    reader.hold_back_python()
    page = reader.open("book/first-hand.html", live=False)
    page.locator("[data-action=begin]").click()
    expect(page.locator(".tg-loading:visible")).to_contain_text("Got it")
    expect(page.locator("[data-action=begin]")).to_have_attribute("data-heard", "1")


def test_a_stage_of_the_course_opens_and_back_leaves_it_with_no_python(reader):
    let_it_come = reader.hold_back_python()
    page = reader.open("book/course.html", live=False)
    page.locator("[data-action=continue]").click()
    expect(page.locator(".tg-level")).to_be_visible()
    page.go_back()
    expect(page.locator(".tg-banner")).to_be_visible()
    let_it_come()
    page.go_forward()
    expect(page.locator(".tg-level")).to_be_visible()


def test_taps_that_wait_outlast_a_reload_and_a_page_turn_and_count_once(reader):
    let_it_come = reader.hold_back_python()
    page = reader.open("book/calculator.html", live=False)
    more = page.locator("[data-action=more]").first
    for _ in range(7):
        more.click()
    waiting = more.get_attribute("data-heard")
    page.reload()
    expect(more).to_have_attribute("data-heard", waiting)
    reader.follow("a.right-next")
    let_it_come()
    page.go_back()
    reader.wait_until_live()
    for _ in range(2):
        expect(page.locator(".tg-activity[data-state=live] .tg-calc-counter b").first).to_have_text("7")
        reader.reload()


def test_a_double_tap_does_not_follow_a_link_that_has_moved_under_it(new_reader, site):
    page = new_reader(site, **PHONE).open("book/index.html")
    turning = page.evaluate("""() => {
        const touch = {bubbles: true, cancelable: true, pointerType: "touch"};
        for (const target of [".tg-activity button", ".sd-card a"]) {
            document.querySelector(target).dispatchEvent(new PointerEvent("click", touch));
        }
        return document.documentElement.hasAttribute("data-tg-turning");
    }""")
    page.wait_for_timeout(DOUBLE_TAP_MS)
    assert not turning and page.url.endswith("index.html")
