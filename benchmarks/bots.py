"""The expert's strength and its thinking time, on deals that were not used to tune it.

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
    "bagchen": 40,
}


def contest(bot, rival, hands, rules="hong-kong"):
    result = bots.arena(bot, rival, hands=hands, rules=rules, seed=SEED)
    edge = f"{result.edge:+.2f} ± {result.error:.2f}, wins {result.standings[0].wins:.0%}"
    print(f"{rules}: {bot} against {rival}, {result.hands:,} hands: {edge}", flush=True)


def thinking(hands, rules="hong-kong", clock=process_time):
    """Time the expert's choices, leaving out forced moves. Gives its moves too, to compare between Pythons."""
    expert = bots.named("expert", SEED)
    steady = bots.named("steady")
    times = []
    moves = []
    for hand in range(hands):
        game = tg.Game.deal(f"{SEED}/{hand}", rules)
        while not game.is_over:
            view = game.view(game.to_play)
            started = clock()
            game.apply(move := (steady if view.seat else expert)(view))
            if not view.seat and len(view.legal_moves()) > 1:
                times.append(clock() - started)
                moves.append(str(move))
    summary = (
        f"mean {mean(times):.3f} s, 95th percentile {quantiles(times, n=20)[-1]:.3f} s, longest {max(times):.3f} s"
    )
    print(f"{rules}: {len(times)} choices, {summary}", flush=True)
    return moves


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
