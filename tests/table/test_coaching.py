import pytest

import tiengow as tg
from tests.table.sitter import Sitter


@pytest.fixture
def blundered():
    """A reader who threw Heaven away instead of taking a first stack, at the settlement."""
    hands = ["6-6 6-6", "6-5 6-4", "6-1 5-1", "2-2 3-3"]
    sitter = Sitter().open(tg.Game(hands, stacks=[0, 2, 2, 2], leader=3, names=["You", "", "", ""])).wait()
    return sitter.choose("6-6").press("move", "discard").play().press("settle")


@pytest.mark.parametrize("rules", ["hong-kong", "daaluu"])
def test_a_hint_gives_a_move_its_value_and_its_reason(rules):
    sitter = Sitter(rules).play(turns=3)
    hint = tg.bots.hint(sitter.game.view(0))
    worth = f"{abs(hint.value):.1f} ± {hint.error:.1f} points"
    for said in (sitter.press("hint").words, sitter.effects.say):
        assert hint.reason in said and worth not in said
    assert worth in sitter.press("worth").words and worth in sitter.effects.say
    assert sitter.table.turns.chosen_tiles == hint.move.tiles
    assert f'data-value="{hint.move.verb}" data-primary' in sitter.html


def test_a_review_that_must_search_weighs_one_decision_at_each_event():
    sitter = Sitter("bone-tiles").play().press("settle").press("review", 0)
    count = len(tg.bots.decisions(sitter.game, 0))
    for done in range(count):
        assert f"{done} of {count}" in sitter.words
        sitter.send(sitter.effects.later[0])
    assert sitter.effects.later is None and "Trick" in sitter.words
    costs = [mistake.cost for mistake in sitter.table._review.mistakes]
    assert costs == sorted(costs, reverse=True)


def test_a_hong_kong_review_comes_at_once_and_any_trick_can_be_tried_again():
    sitter = Sitter().play().press("settle").press("review", 0)
    assert sitter.effects.later is None and "Your expected score" in sitter.words
    played = sitter.game
    index = tg.bots.decisions(played, 0)[2]
    assert sitter.press("replay-from", index).game == played.copy(index)


def test_a_review_keeps_hindsight_apart(blundered):
    (mistake,) = tg.bots.review(blundered.game, 0)
    judged, _, hindsight = blundered.press("review", 0).wait().words.partition("In hindsight.")
    assert f"cost {mistake.cost:.1f}" in judged and mistake.reason in judged
    assert f"gained about {mistake.hindsight:.1f} points" in hindsight


def test_leaving_a_review_stops_it(blundered):
    assert blundered.press("review", 0).press("settle").send("weigh").effects.later is None
    assert blundered.offers("next")


def test_a_second_try_does_not_disturb_the_match(blundered):
    saved = dict(blundered.store)
    lost = blundered.game.result.totals[0]
    blundered.press("review", 0).wait().press("retry", 0)
    assert not blundered.offers("undo")
    blundered.choose("6-6").press("move", "play").play("steady").press("settle")
    assert f"This time +{blundered.game.result.totals[0]}; the first time, −{-lost}." in blundered.words
    blundered.press("leave").press("settle")
    assert blundered.store == saved and blundered.game.result.totals[0] == lost


def test_there_is_no_review_while_tiles_are_hidden():
    assert "Play the hand out first" in Sitter().play(turns=2).send("review", 1).words
