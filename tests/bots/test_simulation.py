"""Simulation is seeded, gives plain rows, and its intervals mean what they say."""

import json
from random import Random, choice

import pytest

import tiengow as tg
from tiengow.bots import BotError, estimate, simulate


def test_a_row_is_plain_and_its_deal_can_be_played_again():
    rows = simulate(5, seed=3, columns=lambda game: {"record": game.to_record()})
    assert json.loads(json.dumps(rows)) == rows
    for row in rows:
        game = tg.Game.from_record(row["record"])
        assert game.start.hands == tg.Game.deal(row["deal"]).hands
        assert (row["winner"], row["banker_points"]) == (game.result.winner, game.result.totals[game.banker])


def test_a_seed_decides_everything_even_for_a_bot_that_uses_random():
    def bot(view):
        return choice(view.legal_moves())

    assert simulate(9, bot, seed=1) == simulate(9, bot, seed=1) != simulate(9, bot, seed=2)


def test_progress_is_reported_and_a_bot_that_errs_is_named():
    seen = []
    simulate(3, None, progress=lambda *counts: seen.append(counts))
    assert seen == [(1, 3), (2, 3), (3, 3)]

    def sulk(view):
        return None

    with pytest.raises(BotError, match="sulk"):
        simulate(3, sulk)


@pytest.mark.parametrize(("draw", "truth"), [(lambda rng: rng.random() < 0.06, 0.06), (Random.random, 0.5)])
def test_about_nineteen_intervals_in_twenty_cover_the_truth(draw, truth):
    rng = Random(0)
    assert 365 <= sum(truth in estimate(draw(rng) for _ in range(150)) for _ in range(400)) <= 393


def test_a_share_never_seen_still_has_room_above_it():
    never = estimate([False] * 100)
    assert 0 in never
    assert never.high == pytest.approx(0.037, abs=0.001)


@pytest.mark.parametrize("values", [[], [1], ["1", "2"], [None, 1], 7])
def test_what_cannot_be_averaged_is_refused(values):
    with pytest.raises(tg.RulesError, match="at least two|must be a number"):
        estimate(values)


def test_each_seat_may_have_a_bot_of_its_own():
    seats = ["master", "steady", lambda view: view.legal_moves()[0], "greedy"]
    rows = simulate(6, seats, processes=1)
    assert rows == simulate(6, seats, processes=2)
    for row in rows:
        totals = tg.bots.play_out(tg.Game.deal(row["deal"]), seats).result.totals
        assert tuple(row[f"points_{seat}"] for seat in range(4)) == totals
    with pytest.raises(tg.RulesError, match="a list of 4 bots"):
        simulate(6, seats[:3])


def test_a_position_is_played_out_in_a_copy():
    game = tg.Game.deal(2)
    game.apply(game.legal_moves()[0])
    finished = tg.bots.play_out(game)
    assert finished.is_over and finished.copy(1) == game and tg.bots.play_out(finished) == finished
    with pytest.raises(BotError, match="lambda.*moved illegally"):
        tg.bots.play_out(game, lambda view: tg.Move("play"))
