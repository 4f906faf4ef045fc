from collections import Counter

import pytest

from tiengow.activities import Wall
from tiengow.activities.wall import WAYS


@pytest.mark.parametrize(("throw", "first"), [("1-1", 3), ("2-1", 0), ("3-1", 1), ("4-1", 2), ("6-6", 1)])
def test_the_count_starts_opposite_the_banker(throw, first):
    assert Wall(throw).first == first


@pytest.mark.parametrize(
    ("way", "top_layer"),
    [
        ("Along the row", "00112233"),
        ("Twice round", "01230123"),
        ("Every other pile", "01012323"),
        ("By layers", "00000000"),
        ("Middle first", "32100123"),
        ("Ends first", "01233210"),
    ],
)
def test_each_way_gives_everyone_eight(way, top_layer):
    turn = WAYS[way].turn
    assert "".join(str(turn(pile, 0)) for pile in range(8)) == top_layer
    assert Counter(turn(pile, layer) for pile in range(8) for layer in range(4)) == dict.fromkeys(range(4), 8)


@pytest.mark.parametrize(
    ("guess", "words"),
    [("1", "Yes."), ("2", "The thrower is 1"), ("3", "goes counter-clockwise"), ("0", "Count again")],
)
def test_each_slip_has_its_own_reason(guess, words):
    assert words in Wall("4-4").send("guess", guess).html()


def test_a_new_throw_asks_again():
    wall = Wall().send("guess", "0")
    assert "data-turn" in wall.html()
    assert "data-turn" not in wall.send("throw").html()
    assert len({wall.send("throw").first for _ in range(40)}) == 4
