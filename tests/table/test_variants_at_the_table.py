import re

import pytest

import tiengow as tg
from tests.markup import words
from tests.table.sitter import Sitter
from tiengow.activities import Table
from tiengow.activities.play.table import narration
from tiengow.draw.text import transcript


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
        assert narration.latest(game, None).reason == why


def test_a_table_of_cards_speaks_of_cards():
    game = tg.Game(["4-4 6-3", "6-6 6-2", "1-1 5-2", "3-1 4-1"], stacks=[6, 0, 0, 0], names=["You", "", "", ""])
    sitter = Sitter(face="red-civil").open(game).choose("4-4").press("move", "play")
    assert "You lead Man (Q♥♦)." in sitter.words


@pytest.mark.parametrize("rules", ["pan-1610", "bone-tiles", "daaluu"])
def test_a_hand_that_ends_level_says_why_it_was_won(rules):
    size = tg.Rules.named(rules).variant_spec.hand_size
    stacks = [size // 2 - 2, size // 2 - 2, 1, 0]
    game = tg.Game(["6-6 6-1 6-1", "6-5 6-5 2-2", "5-1 5-1 3-1", "4-1 3-2 2-1"], rules=rules, stacks=stacks)
    game.play("6-6"), game.discard("2-2"), game.discard("3-1"), game.discard("2-1")
    game.play("6-1"), game.play("6-5"), game.discard("5-1"), game.discard("4-1")
    game.play("6-5"), game.discard("5-1"), game.discard("3-2"), game.discard("6-1")
    assert f"South wins the hand with {size // 2} stacks, the most." in transcript(game)
    game = tg.Game(["6-6", "6-5", "5-1", "4-1"], rules=rules, stacks=[size // 2 - 1, size // 2, 0, 0])
    game.play("6-6"), game.discard("6-5"), game.discard("5-1"), game.discard("4-1")
    why = f"wins the hand, level on {size // 2} stacks: a tie goes to the later trick."
    sitter = Sitter().open(game)
    assert f"East {why}" in sitter.words and f"East {why}" in sitter.press("settle").words


def test_round_one_screen_everyone_is_asked_before_bagchens_first_lead():
    for seed in range(12):
        game = tg.Game.deal(seed, "bagchen", banker=0, names=["Ann", "Bo", "Cy", "Di"])
        sitter = Sitter().open(game)
        asked = []
        while sitter.table.turns.is_opening_choice:
            asked.append(re.search(r"Pass the screen to (\w+)", sitter.words)[1])
            moves = sitter.press("show").game.legal_moves()
            sitter.make(moves[-1] if len(asked) == 1 and moves[-1].verb == "seek" else moves[0])
        sought = ["Bo", "Cy", "Di"] if sitter.game.history[0].verb == "seek" else []
        assert asked == ["Ann", *sought, "Bo", "Cy", "Di"]


def test_a_last_resort_is_told_and_its_tiles_are_drawn():
    hands = ["6-5 6-4 4-1", "6-6 6-6 1-1", "4-4 4-4 3-1", "5-5 5-5 2-2"]
    for you, told in ((0, "you show your hand"), (1, "Last resort: Lok shows 6-5 6-4 4-1")):
        names = ["You" if seat == you else "" for seat in range(4)]
        game = tg.Game(hands, rules="bagchen", stacks=[6, 3, 2, 2], throws="3-3 6-3", names=names)
        sitter = Sitter().open(game)
        assert f"{told}. The dice give 6-3, so the lead must be an earth single." in sitter.words
        assert "Hands laid face up" in sitter.words


def test_whoever_may_answer_a_search_is_told_whose_it_is_and_whoever_lost_a_tile_is_told_why():
    second_searches = losses = 0
    for seed in range(40):
        sitter = Sitter("bagchen", seed=seed)
        while sitter.table.turns.is_opening_choice:
            game = sitter.table.turns.named_game
            said = words(re.search('class="tg-talk">.*?class="tg-rack"', sitter.html)[0])
            moves = game.legal_moves()
            if moves[-1].verb == "answer":
                seeks = [play for play in game.opening if play.verb == "seek"]
                assert f"{game.names[seeks[-1].seat]} shows {seeks[-1].tiles}, and seeks its mate. You may" in said
                second_searches += len(seeks) > 1
            sitter.make(moves[-1] if moves[-1].tiles else moves[0])
        swaps = sitter.game.view(0).swaps
        for won, given in zip(swaps[::2], swaps[1::2], strict=True):
            if won.giver == sitter.table.turns.seat:
                assert f"wins the throw for the pair, takes your {won.tile} and gives you {given.tile}." in sitter.words
                losses += 1
    assert second_searches > 2 and losses > 2


def test_two_people_at_one_screen_cannot_share_a_name():
    sitter = Sitter().deal(**{"people": "2", "name-0": "Sam", "name-1": "sam "})
    assert "Two players are called Sam" in sitter.words and len(sitter.table.saved.people) == 1
