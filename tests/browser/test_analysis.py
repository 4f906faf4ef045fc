"""The analysis board in the page, and the master's weights on their way there."""

import pytest
from playwright.sync_api import expect

import tiengow as tg
from tiengow.draw.advice import points
from tiengow.sharing import links

GAME = tg.bots.play_out(tg.Game.deal(11, banker=0), ["random", "master", "master", "master"])
REPLAY = "book/replay.html"
WEIGHTS = "**/master-*.zip"


def asked_for_weights(reader):
    return sum("/master-" in address for address in reader.asked)


def test_the_page_gives_cpythons_values_and_plays_on_from_a_tapped_trick(reader):
    page = reader.open(f"{REPLAY}#{links.pack('hand', GAME.to_record())}")
    reader.dress(360, "dark")
    index = tg.bots.decisions(GAME, 0)[1]
    reader.click(f".tg-turns [data-value='{index}']")
    values = [points(option.value) for option in tg.bots.hint(GAME.copy(index).view(0)).options]
    assert sorted(page.locator(".tg-values button > b").all_text_contents()) == sorted(values)
    assert reader.sideways_scroll() == 0 and reader.faults(".tg-activity") == []
    reader.click("[data-action=try]")
    reader.reload()
    reader.click("[data-action=hint]")
    expect(page.locator(".tg-advice")).to_be_visible()
    reader.click("[data-action=leave]")
    expect(page.locator(".tg-meter")).to_contain_text(f"Move {index} of")


def test_a_typed_hand_gets_advice_and_is_there_in_a_new_tab(reader):
    page = reader.open(REPLAY)
    reader.click("[data-action=mode][data-value=own]")
    page.fill("[name=hand]", "66 66 33 64 51 54 43 21")
    page.select_option("[name=banker]", "3")
    reader.settle()
    reader.click("text=Get advice")
    page.fill("[name=play]", "65")
    page.keyboard.press("Enter")
    reason = tg.bots.advise("66 66 33 64 51 54 43 21", "65", banker=3).reason
    expect(page.locator(".tg-own-hand .tg-note")).to_have_text(reason)
    assert reader.faults(".tg-activity") == []
    page.locator("[data-action=enter][data-value^=discard]").first.press("Enter")
    reader.settle()
    page.locator("[data-action=face-down]").dblclick()
    reader.settle()
    expect(page.locator(".tg-own-hand .tg-prompt")).to_have_text("What did Across play?")
    for _ in range(2):
        page.locator("[data-action=retract]").press("Enter")
        reader.settle()
    reader.page = reader.context.new_page()
    reader.open(REPLAY)
    reader.click("[data-action=mode][data-value=own]")
    expect(reader.page.locator(".tg-own-hand .tg-note")).to_have_text(reason)


@pytest.mark.own_python
def test_the_weights_are_fetched_only_when_needed_and_again_if_they_do_not_come(new_reader, site):
    reader = new_reader(site)
    page = reader.open("book/play.html")
    assert not asked_for_weights(reader)
    reader.context.route(WEIGHTS, lambda route: route.abort())
    reader.click("[data-action=hint]")
    expect(page.locator(".tg-talk")).to_contain_text("could not be loaded")
    reader.context.unroute(WEIGHTS)
    reader.click("[data-action=hint]")
    expect(page.locator(".tg-advice")).to_be_visible()
    assert asked_for_weights(reader) == 2
