"""The drill of best moves. An item is a seed for a fresh position, or one of the reader's own mistakes as a link."""

from functools import lru_cache
from itertools import count

from tiengow import bots
from tiengow.bots.contrasts import verdict
from tiengow.core.errors import TienGowError
from tiengow.core.game import Game, renamed
from tiengow.core.rules import Rules
from tiengow.core.seats import WINDS
from tiengow.core.tricks import Move
from tiengow.core.view import View
from tiengow.course.tasks.level import Judgement
from tiengow.course.tasks.playing import OneMove
from tiengow.messages import options
from tiengow.sharing import links

WORTH_DRILLING = 1.5
"""The points that a mistake must cost."""


def item_of(position: Game) -> str:
    """Return the item that stands for one of the reader's own positions."""
    return links.pack("hand", renamed(position, WINDS).to_record())


@lru_cache(maxsize=64)
def own_position(item: str) -> Game | None:
    """Return the position that `item_of` was given, or None if the item is not one of those."""
    try:
        game = Game.from_record(links.unpack("hand", item) or "")
    except TienGowError:
        return None
    return game if bots.has_master(game.rules) and not game.is_over else None


def _position(item: str) -> Game:
    """Return an item's position. A fresh one is from a hand among masters, where a simple player would go wrong."""
    if own := own_position(item):
        return own
    steady = bots.named("steady")
    deals = count()
    game = Game.deal(item)
    while True:
        view = game.view(game.to_play)
        hint = bots.hint(view)
        plain = steady(view)
        if len(game.tricks) >= int(item) % 5 and hint.is_mistake(plain) and hint.cost(plain) > WORTH_DRILLING:
            return game
        game.apply(hint.move)
        if game.is_over:
            game = Game.deal(f"{item}/{next(deals)}")


def goal_and_task(item: str) -> tuple[str, OneMove]:
    """Return the question, with whatever else bears on the answer, and the task that judges a move."""
    game = _position(item)
    rules = "" if game.rules == Rules() else f" {options.title(game.rules)}."
    term = f" The banker has banked {game.term} hands in a row." if game.term > 1 else ""
    return f"Make your best move.{rules}{term}", OneMove(game, _best)  # type: ignore[arg-type]


def _best(view: View, move: Move) -> Judgement:
    """The aim of making the master's move, or one that is close to it."""
    hint = bots.hint(view)
    return Judgement(not hint.is_mistake(move), verdict(view, hint, move))
