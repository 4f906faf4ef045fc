"""Advice from one seat's own tiles, and what has gone face up."""

import pytest

import tiengow as tg
from tiengow import bots

HAND = "6-6 6-6 3-3 6-4 5-1 5-4 4-3 2-1"


def as_typed(view):
    return [str(play.tiles) if play.face_up else str(play.move) if play.tiles else "-" for play in view.plays]


@pytest.mark.parametrize("rules", ["hong-kong", "hong-kong-full", "starter", "hong-kong, must beat"])
def test_typing_what_a_seat_saw_gives_that_seats_view(rules):
    for seed in range(6):
        whole = bots.play_out(tg.Game.deal(seed, rules, term=2), "greedy")
        for index in range(seed % 3, len(whole.history), 3):
            view = whole.copy(index).view(0)
            assert bots.own_view(whole.start.hands[0], as_typed(view), banker=whole.banker, term=2, rules=rules) == view


@pytest.mark.parametrize(
    "played", ["6-5 | - | 1-1", "65\r\n－\r\n\r\nEarth\r\n", "play 5-6｜discard｜地", ["6-5", "Pass", "11"]]
)
def test_advice_is_one_call_however_the_plays_are_typed(played):
    hint = bots.advise(HAND, played, banker=1)
    assert hint == bots.hint(bots.own_view(HAND, ["6-5", "-", "1-1"], banker=1))
    assert tg.Move("play", "6-6") in [option.move for option in hint.options]


@pytest.mark.parametrize(
    ("hand", "played", "more", "cause"),
    [
        ("6-6 5-1", "", {}, "all eight tiles.*That is 2"),
        ("6-6 6-6 6-6 6-4 5-1 5-4 4-3 2-1", "", {}, "appears 3 times"),
        (HAND, "1-1", {}, "Trick 1, You: You hold 6-6 6-6.*cannot play 1-1"),
        (HAND, "64 11 44 -", {}, r"cannot play.*Put \| between"),
        (HAND, "64 | 11 | -\n65 | -", {}, "Line 1 ends in the middle of a trick"),
        (HAND, "6-4 | 6-6", {}, "Trick 1, Right: .*appears 3 times"),
        (HAND, "6-4 | 6-1", {}, "Trick 1, Right: .*ranks below"),
        (HAND, "6-4 | discard 6-1", {}, "Trick 1, Right: .*another player"),
        (HAND, "6-4 | 1-1 1-1", {}, "Trick 1, Right: The lead was 1 tile"),
        (HAND, "-", {"banker": 1}, "Trick 1, Right: .*face up"),
        (HAND, "1-1 | -", {"banker": 3}, "Trick 1, You: This play is yours"),
        (HAND, "6-5, -, 1-1", {"banker": 1}, r"Put \| between"),
        (HAND, "6-4", {}, "not your turn"),
        (HAND, "1-1 | discard 5-1 | -", {"banker": 3, "rules": "hong-kong, must beat"}, "Trick 1, You: .*beat must"),
        (HAND, "6-4 | - | - | - | 5-1 | 1-1", {"rules": "hong-kong, must beat"}, "Trick 1, .*No deal fits"),
        ("6-6 6-6 1-1 1-1 4-4 4-4 5-5 5-5", "", {"rules": "hong-kong-full"}, "win at once"),
        (HAND, "", {"rules": "daaluu"}, "only for the Hong Kong game"),
        (HAND, "", {"banker": 4}, "banker"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(hand, played, more, cause):
    with pytest.raises(tg.TienGowError, match=cause):
        bots.advise(hand, played, **more)
