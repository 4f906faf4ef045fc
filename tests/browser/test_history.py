"""The history and family activities, clicked through in the built book."""

from tiengow import turning


def test_turning_is_played_to_the_engine_s_result(reader):
    reader.open("notebooks/history/dice-to-tiles.html")
    game, activity = turning.Game(7), reader.activity("Turning")
    reader.click('[data-action=turn][data-value="2"]')
    assert game.turn(2).text in activity.inner_text()
    reader.click("[data-action=rest]")
    assert f"{abs(game.play_out()[0])} points" in activity.inner_text()


def test_a_changed_tile_is_judged_by_every_game(reader):
    page = reader.open("notebooks/family/compare.html")
    reader.click('[data-action=change][data-value="3"]')
    reader.click('[data-action=pick][data-value="2-1"]')
    winners = page.locator(".tg-rulings summary b").all_inner_texts()
    assert winners == ["South wins", "South wins", "West wins", "South wins", "South wins"]
