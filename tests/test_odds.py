"""Exact counts of hands, against published figures and against plain enumeration."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

import tiengow as tg
from tiengow import odds


def test_the_number_of_hands():
    assert (odds.hands(), odds.hands(by_face=True)) == (10_518_300, 868_605)
    assert odds.holding("4-2 2-1") == Fraction(7, 124)


def test_instant_wins():
    counts = {name: odds.instant_win(name) * odds.hands() for name in tg.Rules.named("hong-kong-full").instant_wins}
    expected = {"one-red": 12_012, "seven-military": 2_640 + 45, "no-red": 1_287, "eight-military": 45}
    assert counts == {**expected, "four-pairs": 1_365}


def test_hands_by_suit():
    military = odds.distribution(lambda tile: tile.suit == "military")
    assert [military[count] * odds.hands() for count in (0, 1, 7, 8)] == [319_770, 1_705_440, 2_640, 45]
    assert sum(military.values()) == 1


def test_small_hands_agree_with_listing_them_all():
    every = list(combinations(tg.SET, 3))
    assert (odds.hands(3), odds.hands(3, by_face=True)) == (len(every), len(set(every)))
    pips = Counter(sum(tile.pips for tile in hand) for hand in every)
    assert odds.distribution(lambda tile: tile.pips, 3) == {at: Fraction(n, len(every)) for at, n in pips.items()}
    for wanted in ["6-6", "6-6 6-6", "6-6 5-4", "6-6 6-6 5-4 6-3"]:
        found = sum(Counter(tg.tiles(wanted)) <= Counter(hand) for hand in every)
        assert odds.holding(wanted, 3) == Fraction(found, len(every))


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: odds.holding("6-6 6-6 6-6"), "has only 2"),
        (lambda: odds.hands(33), "size of a hand"),
        (lambda: odds.distribution("pips"), "function of one tile"),
        (lambda: odds.distribution(lambda tile: 0.5), "whole number"),
        (lambda: odds.instant_win("one red"), "one-red"),
    ],
)
def test_a_bad_question_is_named(ask, cause):
    with pytest.raises(tg.TienGowError, match=cause):
        ask()
