"""The sampler keeps the view, and the search's quick model agrees with the engine."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

import tiengow as tg
from tiengow import bots
from tiengow.bots.belief import Belief
from tiengow.bots.model import model_of
from tiengow.bots.playout import play_out
from tiengow.bots.position import BitReplay
from tiengow.bots.styles import CounterStyle, SteadyStyle

RULES = [*tg.Rules.names(), "must_beat=yes", "pan-1610, players=2", "pan-1610, players=3, heaven_beats_nine=yes"]


def game_in_bits(game):
    """Return a whole game as the `position`, `hands` and `dealt_elsewhere` that `play_out` takes."""
    replay = BitReplay(game.view(0), (play for trick in game.tricks_so_far for play in trick.plays))
    model = replay.model
    hands = [model.hand_of(replay.assign(seat, hand)) for seat, hand in enumerate(game.hands)]
    return replay.position, hands, [model.hand_of(model.singles ^ dealt) for dealt in replay.assigned]


def played(seed, rules, name="random", **settings):
    game = tg.Game.deal(seed, rules, **settings)
    bot = bots.named(name, seed)
    while not game.is_over:
        game.apply(bot(game.view(game.to_play)))
    return game


@pytest.mark.parametrize("rules", RULES)
def test_a_sample_keeps_the_view(rules):
    for seed in range(4):
        game = played(seed, rules, "greedy" if seed % 2 else "random")
        for moves in (*range(seed, len(game.history), 7), None):
            view = game.copy(moves).view(((moves or 0) + seed) % game.rules.players)
            assert bots.sample(view, seed).view(view.seat) == view


def test_a_sample_heeds_searches_and_passports():
    games = [played(seed, "bagchen", "greedy") for seed in range(30)]
    swapped = [game for game in games if game.view(0).swaps and max(game.stacks) > 7]
    assert len(swapped) > 3
    for game in swapped[:6]:
        view = game.copy(len(game.history) - 3).view(0)
        assert bots.sample(view, 1).view(0) == view


def test_a_sample_keeps_each_hand_that_was_laid_face_up():
    games = [game for seed in range(12) if (game := played(seed, "bagchen", "counter")).open_hands]
    assert len(games) > 3
    for game in games:
        for moves in range(len(game.history) - 16, len(game.history), 3):
            view = game.copy(moves).view(moves % 4)
            assert bots.sample(view, moves).view(view.seat) == view


def test_a_sample_hides_no_instant_win_and_keeps_one_that_was_shown():
    games = [tg.Game.deal(seed, "hong-kong-full") for seed in range(300)]
    assert any(game.is_over for game in games)
    for seed, game in enumerate(games):
        assert bots.sample(game.view(0), seed).view(0) == game.view(0)


def test_a_sample_of_an_ending():
    game = tg.Game(["6-6 2-1", "1-1 4-2", "5-5 6-3", "6-1 6-1"], stacks=[0, 4, 2, 0], leader=2)
    for _ in range(3):
        assert bots.sample(game.view(0), 0).view(0) == game.view(0)
        game.apply(game.legal_moves()[0])


def test_samples_are_even_and_a_discard_proves_nothing():
    game = tg.Game.deal(3, banker=0)
    game.apply(bots.named("steady")(game.view(0)))
    game.apply(game.legal_moves()[-1])
    view = game.view(2)
    strongest = next(iter(view.threats(view.trick.best))).tiles[0]
    copies = Counter()
    for seed in range(400):
        copies.update({seat: hand.count(strongest) for seat, hand in enumerate(bots.sample(view, seed).start.hands)})
    assert copies[1] == pytest.approx(copies[3], rel=0.25)
    assert bots.sample(view, 5) == bots.sample(view, 5) != bots.sample(view, 6)


def test_the_expert_takes_a_discard_as_evidence_but_not_proof():
    hands = [
        "6-6 6-6 1-1 1-1 4-4 4-4 3-1 2-1",
        "3-1 5-5 5-5 3-3 3-3 2-2 2-2 6-5",
        "6-5 6-4 6-4 6-1 6-1 5-1 5-1 4-1",
        "6-3 5-4 6-2 5-3 5-2 4-3 4-2 3-2",
    ]
    game = tg.Game(hands)
    game.play("2-1")
    game.discard("6-5")
    model = model_of(game.ranking)
    worlds = list(islice(Belief(game.view(2)).guesses(Random(0), SteadyStyle(model)), 2000))
    armed = [
        sum(any(tile.suit == "military" for tile in model.faces_of(each.hands[at])) for each in worlds) for at in (1, 3)
    ]
    assert 0 < armed[0] < 0.95 * armed[1]


@pytest.mark.slow
@pytest.mark.parametrize("rules", [*RULES, "civil_supreme=yes, bonus_on_last_trick=yes"])
@pytest.mark.parametrize("name", ["steady", "counter"])
def test_a_playout_scores_as_the_engine_does(rules, name):
    compared = 0
    for seed in range(12 if "bagchen" in rules or "daaluu" in rules else 60):
        game = played(seed, rules, name, term=1 + seed % 3)
        # A playout leaves out Bagchen's passport, so there it is compared from the last lead.
        last_lead = len(game.history) - game.rules.players + 1
        start = game.copy(last_lead if game.rules.variant_spec.leads else seed % 11)
        if game.tricks and not start.is_over:
            at, hands, others = game_in_bits(start)
            style = (SteadyStyle if name == "steady" else CounterStyle)(model_of(start.ranking))
            assert play_out(at, hands, others, [style] * len(hands)) == game.result.totals
            compared += 1
    assert compared > 5
