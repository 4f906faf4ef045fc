"""Random play through the checked public API, against OpenSpiel's Python dominoes, and memory over many hands.

    python benchmarks/engine.py

OpenSpiel (`pip install open_spiel`) is for this comparison only. Without it, that line is left out.
"""

import gc
import sys
from random import Random
from statistics import median
from time import process_time

import tiengow as tg

ROUNDS = 9
HANDS = 300
MEMORY_HANDS = 100_000


def moves(rng):
    game = tg.Game.deal(rng.getrandbits(40))
    made = 0
    while not game.is_over:
        game.apply(rng.choice(game.legal_moves()))
        made += 1
    assert sum(game.result.totals) == 0
    return made


def views(rng):
    game = tg.Game.deal(rng.getrandbits(40))
    made = 0
    while not game.is_over:
        game.apply(rng.choice(game.view(game.to_play).legal_moves()))
        made += 1
    assert sum(game.result.totals) == 0
    return made


def open_spiel():
    """A function that plays one game, or None. As in our own hands, dealing is timed but is not a decision."""
    try:
        import open_spiel.python.games.block_dominoes  # noqa: F401
        import pyspiel
    except ImportError:
        return None
    rules = pyspiel.load_game("python_block_dominoes")

    def play(rng):
        state = rules.new_initial_state()
        made = 0
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(rng.choice(state.chance_outcomes())[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))
                made += 1
        assert sum(state.returns()) == 0
        return made

    return play


def speed():
    """The contestants take turns, so that a busy machine slows them alike."""
    games = {"legal_moves and apply": moves, "through views": views, "python_block_dominoes": open_spiel()}
    rates = {name: [] for name, play in games.items() if play}
    rng = Random(0)
    for _ in range(ROUNDS):
        for name, found in rates.items():
            started = process_time()
            found.append(sum(games[name](rng) for _ in range(HANDS)) / (process_time() - started))
    for name, found in rates.items():
        rival = rates.get("python_block_dominoes")
        ratio = f" ({median(found) / median(rival):.1f}x)" if rival else ""
        print(f"{name}: {median(found):,.0f} decisions a second{ratio}")


def memory():
    rng = Random(1)
    for hand in range(1, MEMORY_HANDS + 1):
        (views if hand % 10 == 0 else moves)(rng)
        if hand % (MEMORY_HANDS // 5) == 0:
            gc.collect()
            print(f"after {hand:,} hands: {sys.getallocatedblocks():,} blocks in use", flush=True)


if __name__ == "__main__":
    speed()
    if "--speed" not in sys.argv:
        memory()
