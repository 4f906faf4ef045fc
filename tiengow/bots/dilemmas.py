"""Choices that come up again and again. The strategy chapter measures them, and lets the reader try them."""

from collections.abc import Callable
from typing import NamedTuple

from tiengow.bots.coach import hint
from tiengow.bots.reasons import count_threatening_tiles
from tiengow.core.tiles import SIX, THREE, Tile
from tiengow.core.tricks import Move
from tiengow.core.view import View


class Dilemma(NamedTuple):
    """Two moves to compare, and the rows of the chapter's results that the comparison counts towards."""

    first: Move
    second: Move
    rows: list[tuple[object, ...]]


def duck_dilemma(view: View) -> Dilemma | None:
    """Return the choice between beating a single cheaply and the coach's best discard, if the seat has it."""
    moves = view.legal_moves()
    if not view.trick or view.trick.size > 1 or len(view.hand) < 2 or moves[0].verb != "play":
        return None
    *_, cheapest = (move for move in moves if move.verb == "play")
    duck = hint(view, among=[move for move in moves if move.verb == "discard"]).move
    (winner,) = cheapest.tiles
    cost = "a spare tile"
    if any(held.size > 1 and winner in held.tiles for held in view.combinations()):
        cost = "a set"
    elif [winner] == [tile for tile in view.hand if not _count_threats(view, tile)]:
        cost = "only winner"
    stack = "stack" if view.stacks[view.seat] else "no stack"
    return Dilemma(cheapest, duck, [("duck by tiles", stack, len(view.hand)), ("duck by cost", stack, cost)])


def suit_dilemma(view: View) -> Dilemma | None:
    """Return the choice between keeping a civil and a military tile for the last trick, if the seat has it.

    The seat must have a stack, one tile of each suit, and no way to win this trick.
    """
    if not view.trick or view.trick.size > 1 or len(view.hand) != 2 or not view.stacks[view.seat]:
        return None
    civil, military = view.hand
    if civil.suit == military.suit or view.legal_moves()[0].verb == "play":
        return None
    to_civil, to_military = (_count_threats(view, tile) for tile in view.hand)
    lead = max(-3, min(3, to_military - to_civil))
    rows: list[tuple[object, ...]] = [("suit", "fewer threats to civil", lead)]
    rows.append(("suit sure", not to_civil, not to_military))
    return Dilemma(Move("discard", military), Move("discard", civil), rows)


def low_finish_dilemma(view: View) -> Dilemma | None:
    """Return the choice between saving the 2-1 for last and leading it now, if the seat has it.

    The seat must be on lead with only the 2-1 and a sure winner that makes no set with it.
    """
    other = view.hand[0]
    if view.trick or view.hand[1:] != (THREE,) or other is SIX or _count_threats(view, other):
        return None
    rivals = len(view.stacks) - view.stacks.count(0) - 1
    row = "low finish", "six" if SIX in view.unseen else "no six", rivals
    return Dilemma(Move("play", other), Move("play", THREE), [row])


DILEMMAS: dict[str, Callable[[View], Dilemma | None]] = {
    "duck": duck_dilemma,
    "suit": suit_dilemma,
    "low finish": low_finish_dilemma,
}


def _count_threats(view: View, tile: Tile) -> int:
    """Count the unseen tiles that beat this one."""
    return count_threatening_tiles(view, view.threats(view.ranking.combinations[tile,]))
