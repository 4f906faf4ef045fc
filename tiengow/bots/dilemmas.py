"""Choices that come up again and again. The strategy chapter measures them, and lets the reader try them."""

from collections.abc import Callable
from typing import NamedTuple

from tiengow.bots.learned_policy import LearnedPolicy
from tiengow.bots.model import model_of
from tiengow.bots.reasons import count_threatening_tiles
from tiengow.core.tiles import SIX, THREE, Tile
from tiengow.core.tricks import Move
from tiengow.core.view import View


class Dilemma(NamedTuple):
    """Two moves to compare, and facts about the position by which to sort the results."""

    first: Move
    second: Move
    facts: dict[str, object]


def learned_move(view: View) -> Move:
    """Return the move that the expert would make without searching."""
    return LearnedPolicy.of(model_of(view.ranking)).move(view)


def duck_dilemma(view: View) -> Dilemma | None:
    """Return the choice between beating a single cheaply and discarding the least useful tile, if the seat has it."""
    moves = view.legal_moves()
    if not view.trick or view.trick.size > 1 or len(view.hand) < 2 or moves[0].verb != "play":
        return None
    model = model_of(view.ranking)
    hand, unseen, winners = model.masks_of(view)
    winner = model.weakest(winners)
    rest = LearnedPolicy.of(model).discard(hand, hand, 1, unseen, view.stacks, view.seat)
    cost = "a spare tile"
    if hand & ~winner.disjoint != winner.bit:
        cost = "a set"
    elif [winner] == [single for single in model.groups_in(hand & model.singles) if not single.beaters & unseen]:
        cost = "only winner"
    facts = {"tiles": len(view.hand), "stack": view.stacks[view.seat] > 0, "cost": cost}
    return Dilemma(Move("play", winner.combination.tiles), Move("discard", model.faces_of(hand ^ rest)), facts)


def suit_dilemma(view: View) -> Dilemma | None:
    """Return the choice between keeping a civil and a military tile for the last trick, if the seat has it.

    The seat must have a stack, one tile of each suit, and no way to win this trick.
    """
    if not view.trick or view.trick.size > 1 or len(view.hand) != 2 or not view.stacks[view.seat]:
        return None
    civil, military = view.hand
    if civil.suit == military.suit or view.legal_moves()[0].verb == "play":
        return None
    facts: dict[str, object] = {"civil": _count_threats(view, civil), "military": _count_threats(view, military)}
    return Dilemma(Move("discard", military), Move("discard", civil), facts)


def low_finish_dilemma(view: View) -> Dilemma | None:
    """Return the choice between saving the 2-1 for last and leading it now, if the seat has it.

    The seat must be on lead with only the 2-1 and a sure winner that makes no set with it.
    """
    if (
        view.trick
        or len(view.hand) != 2
        or THREE not in view.hand
        or SIX in view.hand
        or _count_threats(view, view.hand[0])
    ):
        return None
    rivals = len(view.stacks) - view.stacks.count(0) - 1
    facts: dict[str, object] = {"rivals": rivals, "six": SIX in view.unseen}
    return Dilemma(Move("play", view.hand[0]), Move("play", THREE), facts)


DILEMMAS: dict[str, Callable[[View], Dilemma | None]] = {
    "duck": duck_dilemma,
    "suit": suit_dilemma,
    "low finish": low_finish_dilemma,
}


def _count_threats(view: View, tile: Tile) -> int:
    """Count the unseen tiles that beat this one."""
    return count_threatening_tiles(view, view.threats(view.ranking.combinations[tile,]))
