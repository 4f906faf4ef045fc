"""The history and family activities, clicked through in the built book."""

import pytest
from playwright.sync_api import expect

from tests.browser.history import TRIALS, skip_to_content, tab_to_and_press, tap, try_out
from tests.browser.test_table import boxes
from tiengow import turning

every_chapter = pytest.mark.parametrize("chapter", sorted({chapter for chapter, *_ in TRIALS.values()}))


def activities_in(chapter):
    return [name for name in TRIALS if TRIALS[name][0] == chapter]


@every_chapter
def test_each_activity_works_on_a_phone_and_is_there_after_a_reload(new_reader, site, chapter):
    reader = new_reader(site, has_touch=True)
    reader.dress(360, "dark")
    reader.open(f"notebooks/history/{chapter}.html")
    for name in activities_in(chapter):
        try_out(reader.activity(name), name, tap)
        controls = boxes(reader.activity(name), "button:visible, summary")
        assert min(min(box["width"], box["height"]) for box in controls) >= 43.9
    assert (reader.sideways_scroll(), reader.faults(".bd-article")) == (0, [])
    reader.reload()
    for name in activities_in(chapter):
        expect(reader.activity(name).locator(".tg-view").get_by_text(TRIALS[name][2])).to_be_visible()
    assert (reader.errors, reader.outside) == ([], [])


@every_chapter
def test_each_activity_works_by_keyboard(reader, chapter):
    skip_to_content(reader.open(f"notebooks/history/{chapter}.html"))
    for name in activities_in(chapter):
        try_out(reader.activity(name), name, tab_to_and_press)
    assert reader.faults(".tg-activity") == []


def test_a_dot_on_the_map_is_as_good_as_its_name_and_no_two_names_overlap(reader):
    reader.dress(320)
    page = reader.open("notebooks/history/timeline.html")
    names = page.locator(".tg-map > button")
    for dot, name in zip(page.locator(".tg-map circle").all(), names.all(), strict=True):
        dot.click(force=True)
        expect(name).to_have_attribute("aria-pressed", "true")
    for name in names.all():
        name.locator("span").click()  # which fails if another lies over it
        expect(name).to_have_attribute("aria-pressed", "true")


def test_search_finds_a_name_that_only_the_timeline_has(reader):
    page = reader.open("search.html?q=Li+Qingzhao", live=False)
    expect(page.locator("#search-results a").first).to_contain_text("Legend and record")


def test_turning_is_played_to_the_engine_s_result(reader):
    reader.open("notebooks/history/dice-to-tiles.html")
    game = turning.Game(7)
    activity = reader.activity("Turning")
    reader.click('[data-action=turn][data-value="2"]')
    assert game.turn(2).text in activity.inner_text()
    reader.click(activity.locator("[data-action=rest]"))
    assert f"{abs(game.play_out()[0])} points" in activity.inner_text()


def test_on_a_phone_turning_shows_its_result_and_then_its_new_piles(reader):
    reader.dress(360)
    reader.open("notebooks/history/dice-to-tiles.html")
    activity = reader.activity("Turning")
    for action in ("rest", "again"):
        button = activity.locator(f"[data-action={action}]")
        button.evaluate("button => button.scrollIntoView({block: 'start', behavior: 'instant'})")
        reader.click(button)
        reader.in_sight(activity.locator(".tg-prompt"))


def test_a_changed_tile_is_judged_by_every_game(reader):
    page = reader.open("notebooks/family/compare.html")
    reader.click('[data-action=change][data-value="3"]')
    reader.click('[data-action=pick][data-value="2-1"]')
    winners = page.locator(".tg-rulings summary b").all_inner_texts()
    assert winners == ["South wins", "South wins", "West wins", "South wins", "South wins"]
