"""The positions that the exercises are set in."""

from collections.abc import Iterator

from tiengow import bots
from tiengow.core.game import Game
from tiengow.core.rules import Rules
from tiengow.core.view import View
from tiengow.course.puzzle import NAMES


def ending() -> Game:
    """Return the three-tile ending that several exercises use. You are seat 0, and South has led."""
    hands = ["6-6 6-2 5-3", "3-3 6-5 5-2", "5-5 6-1 2-1", "6-6 3-1 6-4"]
    game = Game(hands, stacks=[0, 2, 3, 0], leader=1, names=NAMES)
    game.play("6-5")
    game.play("5-5")
    game.play("3-1")
    return game


def views(rules: Rules | None = None) -> Iterator[View]:
    """Yield the view of the seat to play, at every turn of a few hands."""
    for seed in range(12):
        game = Game.deal(seed, rules)
        bot = bots.named("greedy", seed=seed)
        while not game.is_over:
            view = game.view(game.to_play)
            yield view
            game.apply(bot(view))


def situation(view: View) -> str:
    """Describe a seat's hand and what it has to beat, as the opening of a sentence."""
    task = f"{view.trick.best.tiles} to beat" if view.trick else "the lead"
    return f"Holding {view.hand}, with {task}"
