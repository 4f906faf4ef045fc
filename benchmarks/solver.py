"""How long the solver takes to value every move: `python benchmarks/solver.py [whole deals]`."""

import sys
from collections import Counter
from random import Random
from statistics import median, quantiles
from time import process_time

import tiengow as tg


def ending(seed: int, tiles: int) -> tg.Game:
    """A seeded deal, played at random until a trick starts with exactly so many tiles each."""
    rng = Random(seed)
    while True:
        game = tg.Game.deal(seed)
        while game.trick or len(game.hands[0]) > tiles:
            game.apply(rng.choice(game.legal_moves()))
        if len(game.hands[0]) == tiles:
            return game


def measure(title: str, tiles: int, count: int) -> list[float]:
    """Solve for each place in turn, from the leader to the last to play."""
    times = []
    answers = Counter[str]()
    for seed in range(count):
        game = ending(seed, tiles)
        start = process_time()
        solution = tg.bots.solve(game, (game.to_play + seed) % 4)
        times.append(process_time() - start)
        answers["unfinished" if "unknown" in solution.values.values() else solution.value] += 1
    spread = f"median {median(times):.3f} s, 95th percentile {quantiles(times, n=20)[-1]:.3f} s"
    print(f"{title}: {spread}, slowest {max(times):.2f} s; {dict(answers)}")
    return times


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    endings = measure(f"{5 * count} five-tile endings", 5, 5 * count)
    deals = measure(f"{count} whole deals", 8, count)
    sys.exit(0 if quantiles(endings, n=20)[-1] <= 0.2 and median(deals) <= 2 else "Slower than the targets.")
