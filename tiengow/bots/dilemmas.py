"""Choices that come up again and again. The strategy chapter measures them, and lets the reader try them."""

from collections.abc import Callable
from typing import NamedTuple

from tiengow.bots.learned_policy import LearnedPolicy
from tiengow.bots.model import model_of
from tiengow.bots.reasons import threatening_tiles
from tiengow.core.tiles import SIX, THREE, Tile
from tiengow.core.tricks import Move
from tiengow.core.view import View


class Dilemma(NamedTuple):
    """Two moves to compare, and facts about the position by which to sort the results."""

    first: Move
    second: Move
    facts: dict[str, object]


def practised(view: View) -> Move:
    """The expert's habit: the move that it would make without searching."""
    return LearnedPolicy.of(model_of(view.ranking)).move(view)


def duck(view: View) -> Dilemma | None:
    """Beat a single as cheaply as possible, or discard the least useful tile?"""
    moves = view.legal_moves()
    if not view.trick or view.trick.size > 1 or len(view.hand) < 2 or moves[0].verb != "play":
        return None
    model = model_of(view.ranking)
    hand, unseen, winners = model.masks_of(view)
    winner = model.weakest(winners)
    kept = LearnedPolicy.of(model).discard(hand, hand, 1, unseen, view.stacks, view.seat)
    cost = "a spare tile"
    if hand & ~winner.disjoint != winner.bit:
        cost = "a set"
    elif [winner] == [single for single in model.groups_in(hand & model.singles) if not single.beaters & unseen]:
        cost = "only winner"
    facts = {"tiles": len(view.hand), "stack": view.stacks[view.seat] > 0, "cost": cost}
    return Dilemma(Move("play", winner.combination.tiles), Move("discard", model.faces_of(hand ^ kept)), facts)


def suit(view: View) -> Dilemma | None:
    """With a stack, one tile of each suit and no way to win this trick: keep the civil, or the military?"""
    if not view.trick or view.trick.size > 1 or len(view.hand) != 2 or not view.stacks[view.seat]:
        return None
    civil, military = view.hand
    if civil.suit == military.suit or view.legal_moves()[0].verb == "play":
        return None
    facts: dict[str, object] = {"civil": _threats(view, civil), "military": _threats(view, military)}
    return Dilemma(Move("discard", military), Move("discard", civil), facts)


def low_finish(view: View) -> Dilemma | None:
    """On lead with the 2-1 and a sure winner that makes no set with it: save the 2-1 for last, or lead it now?"""
    if view.trick or len(view.hand) != 2 or THREE not in view.hand or SIX in view.hand or _threats(view, view.hand[0]):
        return None
    rivals = len(view.stacks) - view.stacks.count(0) - 1
    facts: dict[str, object] = {"rivals": rivals, "six": SIX in view.unseen}
    return Dilemma(Move("play", view.hand[0]), Move("play", THREE), facts)


DILEMMAS: dict[str, Callable[[View], Dilemma | None]] = {"duck": duck, "suit": suit, "low finish": low_finish}


def _threats(view: View, tile: Tile) -> int:
    """How many unseen tiles beat this one."""
    return threatening_tiles(view, view.threats(view.ranking.combinations[tile,]))
