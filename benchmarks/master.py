"""The master's strength, how true its values are, and the speed of experiments. No seed here was used in training.

    python benchmarks/master.py [strength] [house] [others] [calibration] [errors] [simulate] [environment]

With no arguments it runs them all, which takes about an hour on two cores. Most of that is the expert's thinking.
"""

import sys
from math import sqrt
from random import Random
from statistics import fmean, variance
from time import perf_counter

from bots import SEED, contest

import tiengow as tg
from tiengow import bots
from tiengow.bots.running import run_all

HANDS = 2000
STRONG = 5
"""The expected points above which a hand is called strong."""
HOUSE = [("hong-kong", 3), ("hong-kong-full", 1), ("basic", 1), ("hong-kong, must beat", 1)]


def strength():
    contest("master", "expert", HANDS)
    contest("expert", "master", HANDS)


def house():
    for pair in (("master", "expert"), ("expert", "master")):
        for rules, term in HOUSE:
            contest(*pair, HANDS, rules, term)


def others():
    for rival in ("counter", "steady", "greedy"):
        contest("master", rival, HANDS)


def forecasts(number):
    """What the coach said and what then happened: at the first lead, at a random turn, and for a random move there."""
    rng = Random(f"{SEED}/{number}")
    game = bots.play_out(tg.Game.deal(f"{SEED}/{number}"))
    found = []
    # Every seat has a turn in every trick. Choosing by the hand's length would tell the future.
    for kind, trick in (("first lead", 0), ("best move", rng.randrange(8)), ("any move", rng.randrange(8))):
        index = 0 if kind == "first lead" else 4 * trick + rng.randrange(4)
        if index < len(game.history):
            position = game.copy(index)
            seat = position.to_play
            options = bots.hint(position.view(seat)).options
            option = rng.choice(options) if kind == "any move" else options[0]
            result = (game if option is options[0] else bots.play_out(position.after(option.move))).result
            found.append((kind, option.value, result.totals[seat], option.chance, int(result.winner == seat)))
    return found


def calibration(hands=20_000):
    cases = [case for found in run_all(forecasts, hands, None) for case in found]
    for kind in ("first lead", "best move", "any move"):
        rows = [case[1:] for case in cases if case[0] == kind]
        by_points = sorted(rows, key=lambda row: row[0])
        by_chance = sorted(rows, key=lambda row: row[2])
        print(f"{kind}, {len(rows):,} cases: tenth, points said and made, chance said and taken")
        tenths = [slice(tenth * len(rows) // 10, (tenth + 1) * len(rows) // 10) for tenth in range(10)]
        for name, part in [*enumerate(tenths, 1), ("all", slice(None))]:
            made = bots.estimate(row[1] for row in by_points[part])
            points = (
                f"{fmean(row[0] for row in by_points[part]):+.2f} | {made.value:+.2f} ± {made.high - made.value:.2f}"
            )
            chances = " | ".join(f"{fmean(row[column] for row in by_chance[part]):.1%}" for column in (2, 3))
            print(f"| {name} | {points} | {chances} |", flush=True)


def squared_errors(number, deals=150):
    """The squared error of a first lead's value, and of a second lead's gap to it, less the noise of measuring them.

    Before the first lead every deal of the unseen tiles is equally likely, so the truth can be sampled.
    """
    view = tg.Game.deal(f"{SEED}/{number}", banker=0).view(0)
    best, other = bots.hint(view).options[:2]
    games = [bots.sample(view, deal) for deal in range(deals)]
    first, second = ([bots.play_out(game.after(o.move)).result.totals[0] for game in games] for o in (best, other))
    gaps = [one - two for one, two in zip(first, second, strict=True)]
    pairs = ((best.value, first), (best.value - other.value, gaps))
    return best.value, *((said - fmean(found)) ** 2 - variance(found) / deals for said, found in pairs)


def errors(hands=120):
    rows = list(run_all(squared_errors, hands, None))
    for strong in (False, True):
        group = [row for row in rows if (row[0] > STRONG) == strong]
        for column, name in ((1, "value"), (2, "gap")):
            found = bots.estimate(row[column] for row in group)
            low, middle, high = (sqrt(max(square, 0)) for square in (found.low, found.value, found.high))
            hands = f"{len(group)} {'strong' if strong else 'other'} hands"
            print(f"{hands}: the {name} is out by {middle:.1f} ({low:.1f} to {high:.1f}), root mean square")


def simulate():
    for bot in ("steady", "master"):
        started = perf_counter()
        bots.simulate(100_000, bot, seed=SEED, processes=2)
        print(f"100,000 hands of {bot} in two processes: {perf_counter() - started:.0f} s", flush=True)


def environment(hands=1000):
    from tiengow.env import SingleSeat, env

    table = env()
    started = perf_counter()
    for seed in range(hands):
        table.reset(seed)
        for agent in table.agent_iter():
            seen, _, done, _, _ = table.last()
            table.step(None if done else table.action_space(agent).sample(seen["action_mask"]))
    print(f"Four random agents: {hands / (perf_counter() - started):.0f} hands a second")
    for opponent in ("steady", "master"):
        seat = SingleSeat(opponent)
        started = perf_counter()
        for seed in range(hands):
            seen, _ = seat.reset(seed=seed)
            done = False
            while not done:
                seen, _, done, _, _ = seat.step(seat.action_space.sample(seen["action_mask"]))
        print(f"One random agent against {opponent}: {hands / (perf_counter() - started):.0f} hands a second")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (strength, house, others, calibration, errors, simulate, environment)}
    for name in sys.argv[1:] or parts:
        parts[name]()
