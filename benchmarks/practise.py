"""Learn the weights of the expert's playout style, and write them to tiengow/bots/weights.py.

Each round plays hands against a mixed table, replays one decision of each hand with every other move, and
fits the weights to prefer the moves that scored best. It takes about ten minutes.

    python benchmarks/practise.py [ROUNDS]
"""

import sys
import textwrap
from math import prod
from pathlib import Path
from random import Random

import numpy as np

import tiengow as tg
from tiengow.bots import learned_policy
from tiengow.bots.learned_policy import SHAPES, LearnedPolicy
from tiengow.bots.model import model_of
from tiengow.bots.playout import play_out
from tiengow.bots.position import Position
from tiengow.bots.scorer import scorer_of
from tiengow.bots.styles import CarelessStyle, CounterStyle, SteadyStyle
from tiengow.core import chance
from tiengow.core.seats import WINDS

COURSES = {
    "LAST_TRICK": (["hong-kong"] * 7 + ["hong-kong, civil_supreme=yes"], 60_000),
    "MOST_STACKS": (["pan-1610", "pan-1610", "pan-1610, players=3", "bone-tiles", "bone-tiles", "daaluu"], 12_000),
}
"""For each table of weights: the rules to practise under, and the hands in a round."""
SIZE = sum(map(prod, SHAPES.values()))
SCALE = 20
"""Weights are stored as whole numbers, so many to a unit of log odds."""
REMEMBERED_ROUNDS = 5


class Noting(LearnedPolicy):
    """Lists the weights that each move uses."""

    def pick(self, scores):
        self.options = scores
        return 0


class Pupil(LearnedPolicy):
    """Plays as usual, except at one decision."""

    def __init__(self, model, weights):
        super().__init__(model, weights)
        self.noting = Noting(model, [(at,) for at in range(SIZE)])

    def begin(self, script, forced=None):
        """Repeat the moves in `script`, then make the `forced` choice, then play on."""
        self.script = script
        self.forced = forced
        self.made = []

    def _best(self, *facts):
        if len(self.made) < len(self.script):
            move = self.script[len(self.made)][1]
        else:
            move = super()._best(*(facts := (*facts[:5], tuple(facts[5]), facts[6])))
        self.made.append((facts, move))
        return move

    def pick(self, scores):
        forced = self.forced
        self.forced = None
        return super().pick(scores) if forced is None else forced


def lessons(names, weights, hands, rng):
    """Yield, for one decision of each hand, every move's weights and points; and the points of the hand as played."""
    tables = []
    for name in names:
        model = model_of(tg.Rules.from_text(name).ranking())
        rivals = [SteadyStyle(model), CounterStyle(model), CarelessStyle(model), LearnedPolicy(model, weights)]
        tables.append((model, Pupil(model, weights), rivals))
    for number in range(hands):
        model, pupil, rivals = tables[number % len(tables)]
        players = model.ranking.rules.players
        size = model.ranking.rules.variant_spec.hand_size
        wall = chance.shuffled(rng, [group.bit for group in model.groups_in(model.singles)])
        dealt = [sum(wall[seat * size : (seat + 1) * size]) for seat in range(players)]
        held = [model.hand_of(tiles) for tiles in dealt]
        others = [model.hand_of(model.singles ^ tiles) for tiles in dealt]
        banker = chance.below(rng, players)
        nothing = (0,) * players
        deal = tg.Deal((), banker, 1, model.ranking.rules, WINDS, nothing, banker, (), ())
        start = Position(scorer_of(model, deal), nothing, model.everything, banker)
        styles = [pupil, *(chance.choice(rng, rivals) for _ in range(players - 1))]
        pupil.begin([])
        played = play_out(start, held.copy(), others, styles)[0]
        if not (made := pupil.made):
            continue
        at = chance.below(rng, len(made))
        pupil.noting._best(*made[at][0])
        options = {}
        points = {}
        for choice, used in enumerate(pupil.noting.options):
            options.setdefault(used, choice)
        for used, choice in options.items():
            pupil.begin(made[:at], choice)
            points[used] = play_out(start, held.copy(), others, styles)[0]
        yield points, played


def packed(decisions):
    """Arrays for `fit`, from the decisions in which the choice mattered."""
    decisions = [decision for decision in decisions if len(set(decision.values())) > 1]
    moves = [used for decision in decisions for used in decision]
    return (
        np.array([at for used in moves for at in used]),
        np.array([len(used) for used in moves]),
        np.array([len(decision) for decision in decisions]),
        np.array([points for decision in decisions for points in decision.values()], float),
    )


def fit(weights, rounds, steps=80, rate=0.08, decay=4.0):
    """Raise the expected points of a player who picks by the softmax of the scores (Adam)."""
    used, lengths, choices, points = map(np.concatenate, zip(*rounds, strict=True))
    move_starts = np.cumsum(lengths) - lengths
    starts = np.cumsum(choices) - choices
    points = points / np.std(points - np.repeat(np.add.reduceat(points, starts) / choices, choices))
    speed = np.zeros(SIZE)
    spread = np.zeros(SIZE)
    for step in range(1, steps + 1):
        odds = np.exp(np.add.reduceat(weights[used], move_starts))
        share = odds / np.repeat(np.add.reduceat(odds, starts), choices)
        gain = share * (points - np.repeat(np.add.reduceat(share * points, starts), choices))
        slope = np.bincount(used, np.repeat(gain, lengths), SIZE) - decay * weights
        speed = 0.8 * speed + 0.2 * slope
        spread = 0.95 * spread + 0.05 * slope**2
        weights = weights + rate * speed / (1 - 0.8**step) / (np.sqrt(spread / (1 - 0.95**step)) + 1e-9)
    return weights


def learn(names, hands, rounds):
    weights = np.zeros(SIZE)
    remembered = []
    rng = Random(0)
    for number in range(rounds):
        whole = np.rint(weights * SCALE).astype(int).tolist()
        decisions, played = zip(*lessons(names, whole, hands // (4 if number < 2 else 1), rng), strict=True)
        print(f"{names[0]}, round {number}: {np.mean(played):+.2f} a hand", flush=True)
        remembered = [*remembered[1 - REMEMBERED_ROUNDS :], packed(decisions)]
        weights = fit(weights, remembered)
    return np.rint(weights * SCALE).astype(int).tolist()


if __name__ == "__main__":
    text = '"""Weights for `learned_policy`, in the order of its tables. Written by benchmarks/practise.py."""\n'
    for table, (names, hands) in COURSES.items():
        numbers = " ".join(map(str, learn(names, hands, int(sys.argv[1]) if sys.argv[1:] else 8)))
        text += f'\n{table} = """\n{textwrap.fill(numbers, 120)}\n"""\n'
    Path(learned_policy.__file__).with_name("weights.py").write_text(text, encoding="utf-8")
