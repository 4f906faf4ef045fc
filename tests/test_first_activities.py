import re

import pytest

import tiengow as tg
from tests import markup
from tiengow.activities import BankersEdge, DiceTable, RankOrder, Taster, ThrowGrid, TileExplorer, WhoWins


def words(activity):
    return markup.words(activity.html())


def test_the_taster_explains_each_duel():
    taster = Taster()
    said = []
    for _ in range(4):
        said.append(words(taster.send("guess", "0")))
        taster.send("next")
    assert "second tile wins. Plum Flower (5-5) ranks below Earth" in said[0]
    assert all("first tile wins" in each for each in said[1:])
    assert "never beats the other" in said[2] and "earlier play stands" in said[3]
    assert taster.html() == Taster().html()


def test_the_grid_counts_a_throw_and_its_mirror_once():
    grid = ThrowGrid().send("pick", "5-2").send("pick", "2-5")
    assert grid.html().count("tg-marked") == 2 and "1 throw met" in words(grid) and "1/18" in words(grid)
    for tile in tg.FACES:
        grid.send("pick", str(tile))
    assert "You have met every throw" in words(grid)


def test_the_dice_table_shows_the_engines_game():
    table = DiceTable(players=8, seed=4).send("start")
    game = tg.dice.Game(8, seed=4)
    for _ in range(60):
        assert game.throw().text in words(table.send("throw"))
    shown = re.findall(r"(−?\+?\d+) points?", words(table))[:8]
    assert tuple(int(each.replace("−", "-")) for each in shown) == game.totals


def test_the_edge_is_hidden_until_a_guess():
    edge = BankersEdge()
    assert "11/960" not in edge.html()
    assert "tg-wrong" in edge.send("guess", "others").html() and "The banker, by exactly 11/960" in words(edge)
    assert "Rounds 400" in words(edge.send("run").send("run"))
    assert "173/1440" in words(edge.send("tie", "banker")) and "Rounds 0" in words(edge)


@pytest.mark.parametrize(
    ("query", "shown", "faces"),
    [
        ("goose", "Harmony 3-1", 1),
        ("板", "Bench 2-2", 1),
        ("nines", "Nine 6-3", 2),
        ("heavan", "Did you mean Heaven", 0),
    ],
)
def test_the_explorer_finds_a_tile(query, shown, faces):
    explorer = TileExplorer().send("search", query)
    assert shown in words(explorer) and explorer.html().count('data-action="pick"') == faces


def test_a_search_stays_text():
    assert "<img" not in TileExplorer().send("search", '"><img src=x>').html()


def test_putting_a_suit_in_order_takes_equals_either_way():
    order = RankOrder().send("pick", "6-2")
    assert "Eight (6-2) ranks below Nine" in order.effects.say and 'data-mark="hint"' in order.html()
    for pips in ["5-4", "6-3", "5-3", "6-2", "5-2", "4-3", "4-2", "3-2", "4-1", "2-1"]:
        assert "tg-wrong" not in order.send("pick", pips).html()
    assert "That is the military suit" in words(order)


def test_a_trick_can_be_tapped_typed_and_taken_back():
    trick = WhoWins().send("pick", "1-1").send("pick", "6-1")
    assert "do not make a set" in trick.send("lead").problem
    trick.send("back").send("type", tiles="Earth, 6-2")
    assert "everyone gives 2" in trick.send("type", tiles="Heaven").problem
    assert "the set has only 1" in trick.send("pick", "6-2").problem
    trick.send("pick", "6-6").send("pick", "6-6").send("type", tiles="42 21").send("type", tiles="44 52")
    assert "East takes 2 stacks" in words(trick) and "only when it is led" in words(trick)
    assert "Choose North’s 2 tiles" in words(trick.send("back"))


def test_the_taster_ends_by_leading_to_the_first_hand():
    taster = tg.activities.Taster()
    taster.site = "https://example.org/"
    for _ in range(3):
        assert "first-hand" not in taster.send("guess", "0").html()
        taster.send("next")
    assert 'book/first-hand.html" class="tg-button tg-primary"' in taster.send("guess", "0").html()


def test_the_dice_table_offers_each_tie_rule_and_keeps_the_score():
    table = tg.activities.DiceTable(seed=1)
    assert all(f'<option value="{tie}"' in table.html() for tie in tg.dice.TIES)
    for _ in range(9):
        table.send("throw")
    totals = table._game.totals
    assert (table.send("tie", "banker")._game.tie, table._game.totals) == ("banker", totals)
    assert table.send("tie", "toss").problem


def test_a_quiz_keeps_its_way_on_while_other_answers_are_read():
    quiz = tg.activities.HistoryQuiz()
    quiz.send("answer", "Legend").send("answer", "Record")
    assert 'data-action="next"' in quiz.html() and not quiz.send("next").problem


def test_turning_shows_its_last_turn():
    turning = tg.activities.Turning().send("rest")
    assert "tg-turned" in turning.html() and turning._game.turns[-1].text in turning.effects.say
