"""Turning Heaven and Nine."""

import doctest

import pytest

import tiengow as tg
from tiengow import turning


def wall(top):
    rest = list(tg.SET)
    for tile in tg.tiles(top):
        rest.remove(tile)
    return [*tg.tiles(top), *rest]


@pytest.mark.parametrize(
    ("top", "winner"), [("5-5 1-1", 1), ("4-2 4-3", 1), ("1-1 5-5", 0), ("2-1 6-6", 0), ("6-3 5-4", 0), ("2-2 2-2", 0)]
)
def test_only_a_higher_tile_of_the_same_suit_takes_both_and_the_lead(top, winner):
    game = turning.Game(wall=wall(top))
    assert game.turn(0).winner == game.leader == winner
    assert (game.won[winner], game.won[1 - winner]) == (tg.tiles(top), ())
    assert game.piles == (2, 4, 4, 4, 4, 4, 4, 4)


def test_the_new_leader_turns_the_top_tile():
    game = turning.Game(wall=wall("5-5 1-1 4-4 2-1"))
    game.turn(0)
    assert game.turn(0)[:4] == (1, tg.tile("4-4"), tg.tile("2-1"), 1)
    assert game.red_pips == (0, 11)


@pytest.mark.parametrize("seed", range(5))
def test_every_tile_is_won_and_fewer_red_pips_pays_the_difference(seed):
    game = turning.Game(seed)
    totals = game.play_out()
    (mine, theirs) = game.red_pips
    assert sorted(game.won[0] + game.won[1]) == list(tg.SET)
    assert mine + theirs == 64 and totals == (mine - theirs, theirs - mine)
    assert turning.Game(seed, leader=1).play_out() == totals[::-1]


def test_a_seed_always_gives_the_same_game():
    assert doctest.testmod(turning) == (0, 2)
    assert turning.Game(1).turn() != turning.Game(2).turn()


def test_mistakes_are_named_and_change_nothing():
    game = turning.Game(1)
    game.turn(3), game.turn(3)
    for pile, words in ((3, "empty"), (8, "0 to 7"), (-1, "0 to 7"), ("3", "whole number")):
        with pytest.raises(tg.TienGowError, match=words):
            game.turn(pile)
    with pytest.raises(tg.IllegalMove, match="28 tiles"):
        _ = game.totals
    assert len(game.turns) == 2
    game.play_out()
    with pytest.raises(tg.IllegalMove, match="Every tile"):
        game.turn()


@pytest.mark.parametrize(("given", "words"), [("6-6", "not 1"), ([*tg.SET[:-1], "6-6"], "appears 3 times")])
def test_a_wall_is_one_whole_set(given, words):
    with pytest.raises(tg.NotationError, match=words):
        turning.Game(wall=given)
