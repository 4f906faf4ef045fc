import re

import tiengow as tg
from tests.table.sitter import Sitter
from tiengow.activities import Table
from tiengow.activities._play.table import narration


def test_a_hand_is_shown_in_its_own_games_order():
    shown = re.findall(r'data-action="pick" data-value="\d+ (\d-\d)"', Table("daaluu").html())
    pips = [tg.tile(each).pips for each in shown]
    assert len(pips) == 16 and pips == sorted(pips, reverse=True)


def test_only_a_game_with_a_banker_shows_one():
    assert "banker" in Table().html()
    assert "banker" not in Table("daaluu").html() and "You are the dealer" in Table("daaluu").html()


def test_house_rules_are_mentioned_before_the_first_lead():
    assert "House rules apply" in Table("must_beat=yes").html()
    assert "House rules apply" not in Table("pan-1610, players=3").html()


def test_a_led_civil_supreme_is_not_said_to_fall_to_any_higher_pair():
    for rules, why in (("hong-kong", "Only a higher civil pair can beat it."), ("civil_supreme=yes", "")):
        game = tg.Game(["51 51", "66 66", "11 11", "44 44"], rules=rules, stacks=[6, 0, 0, 0])
        game.play("51 51")
        assert narration.latest(game, ()).why == why


def test_a_table_of_cards_speaks_of_cards():
    game = tg.Game(["4-4 6-3", "6-6 6-2", "1-1 5-2", "3-1 4-1"], stacks=[6, 0, 0, 0], names=["You", "", "", ""])
    sitter = Sitter(face="red-civil").open(game).choose("4-4").press("move", "play")
    assert "You lead Man (Q♥♦)." in sitter.words
