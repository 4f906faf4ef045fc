"""The expert's strength, and its and the master's thinking time, on deals that neither was tuned on.

    python benchmarks/bots.py [steady] [counter] [greedy] [variants] [ladder] [time]

With no arguments it runs them all, which takes about half an hour of one core.
"""

import sys
from statistics import mean, quantiles
from time import process_time

import tiengow as tg
from tiengow import bots

SEED = "benchmark"
RIVALS = {"steady": 2000, "counter": 2000, "greedy": 2000}
VARIANTS = {
    "pan-1610, players=2": 120,
    "pan-1610, players=3": 120,
    "pan-1610": 120,
    "bone-tiles": 120,
    "daaluu": 60,
    "khorol": 60,
    "bagchen": 40,
}


def contest(bot, rival, hands, rules="hong-kong", term=1):
    result = bots.arena(bot, rival, hands=hands, rules=rules, term=term, seed=SEED)
    edge = f"{result.edge:+.2f} ± {result.error:.2f}, wins {result.standings[0].wins:.0%}"
    print(f"{rules}, term {term}: {bot} against {rival}, {result.hands:,} hands: {edge}", flush=True)


def thinking(hands, rules="hong-kong", clock=process_time):
    """Time two bots' choices, leaving out forced moves, and a review. Gives the moves, to compare between Pythons."""
    moves = []
    for name in ("expert", "master") if rules == "hong-kong" else ("expert",):
        bot = bots.named(name, SEED)
        games = [bots.play_out(tg.Game.deal(f"{SEED}/{hand}", rules), "counter") for hand in range(hands)]
        seats = range(4 if name == "master" else 1)
        views = [game.copy(at).view(seat) for game in games for seat in seats for at in bots.decisions(game, seat)]
        moves += report(f"{rules}: {name}'s move", lambda view, bot=bot: str(bot(view)), views, clock)
    report(f"{rules}: a review", lambda game: bots.review(game, 0), games, clock)
    return moves


def report(what, job, inputs, clock):
    """Time a job on each input, after one run that fills the caches, and return what it gave."""
    job(inputs[0])
    results = []
    times = []
    for given in inputs:
        started = clock()
        results.append(job(given))
        times.append(1000 * (clock() - started))
    print(f"{what}, {len(times)} times: mean {mean(times):.3f} ms, 95% within {quantiles(times, n=20)[-1]:.3f} ms")
    return results


if __name__ == "__main__":
    for part in sys.argv[1:] or [*RIVALS, "variants", "ladder", "time"]:
        if part == "variants":
            for rules, hands in VARIANTS.items():
                contest("expert", "greedy", hands, rules)
        elif part == "ladder":
            for bot in ("random", "greedy", "counter"):
                contest(bot, "steady", 2000)
        elif part == "time":
            thinking(40)
        else:
            contest("expert", part, RIVALS[part])
