"""What the guide explains. Each idea looks at the position, and gives its words only where they are true and needed."""

from collections.abc import Callable
from typing import TypeAlias

from tiengow.core import kinds
from tiengow.core.combinations import Combination
from tiengow.core.language import gettext
from tiengow.core.referee import needs_a_stack
from tiengow.core.tiles import SUPREME, holds
from tiengow.core.view import View
from tiengow.core.words import sentences

Idea: TypeAlias = Callable[[View], str]
_LATE = 5
"""With this many tiles left, it is time to think of the last trick."""


def suits(view: View) -> str:
    """Explain the two suits, when the reader can beat a military tile."""
    if not (view.trick and view.trick.lead.kind == kinds.MILITARY_SINGLE and _winners(view)):
        return ""
    return gettext(
        "There are two suits, civil and military, and only the suit led can win. "
        "This {best} is military, where more spots (pips) win.",
        best=view.trick.best.name,
    )


def stacks(view: View) -> str:
    """Explain stacks, when the reader has just won a trick of single tiles."""
    if view.trick or not view.tricks or view.tricks[-1].size > 1:
        return ""
    return gettext("The trick is yours! Its four tiles make a stack, and you lead next. Save your best tiles.")


def rank_by_name(view: View) -> str:
    """Explain civil rank, when the reader can win with a civil tile that has fewer pips."""
    if not (view.trick and view.trick.lead.kind == kinds.CIVIL_SINGLE):
        return ""
    best = view.trick.best
    fewer = [winner for winner in _winners(view) if winner.tiles[0].pips < best.tiles[0].pips]
    if not fewer:
        return ""
    return gettext(
        "Civil tiles rank by name, not by pips: {mine} beats {best}. Tap Ranks to see the order.",
        mine=fewer[-1].phrase,
        best=best.phrase,
    )


def early_death(view: View) -> str:
    """Explain early death, late in the hand."""
    if len(view.hand) > _LATE:
        return ""
    rule = gettext("A player with no stack cannot win a last trick of one tile. That is early death.")
    is_safe = not needs_a_stack(view.rules, view.stacks[view.seat])
    return sentences(rule, gettext("You are safe from it.") if is_safe else gettext("You have no stack yet."))


def beat_or_discard(view: View) -> str:
    """Explain discarding, when the reader cannot beat a single tile."""
    if not view.trick or view.trick.size > 1 or len(view.hand) == 1 or _winners(view):
        return ""
    return gettext("You cannot beat {best}, so discard: give any tile, face down.", best=view.trick.best.phrase)


def pair(view: View) -> str:
    """Explain pairs, when a civil pair has been led."""
    if not (view.trick and view.trick.lead.kind == kinds.CIVIL_PAIR):
        return ""
    return gettext(
        "Two identical tiles may be led as a pair, for two stacks. Everyone gives two. Only a higher civil pair wins."
    )


def last_trick(view: View) -> str:
    """Explain the last trick, when the reader has come to it with a stack."""
    if len(view.hand) > 1 or needs_a_stack(view.rules, view.stacks[view.seat]):
        return ""
    return gettext("The last trick! Whoever takes it wins the hand, however many stacks the others have.")


def triple(view: View) -> str:
    """Explain triples, when one has been led."""
    if not (view.trick and view.trick.size == 3):
        return ""
    return gettext(
        "Heaven goes with the Nines, Earth with the Eights, Man with the Sevens, Harmony with the Fives. "
        "Three of one such family make a triple."
    )


def own_kind(view: View) -> str:
    """Explain that only its own kind beats a set, when a mixed pair has been led."""
    if not (view.trick and view.trick.lead.kind == kinds.MIXED_PAIR):
        return ""
    rule = gettext("A set falls only to a higher set of its own kind. This is a mixed pair.")
    if not _winners(view):
        return rule
    return sentences(rule, gettext("While help is on, ★ marks your tiles that can win."))


def supreme(view: View) -> str:
    """Explain the Supreme, when the reader can lead it."""
    if view.trick or not holds(view.hand, SUPREME):
        return ""
    return gettext("Nothing beats the Supreme when it is led. As a reply it beats nothing, so now is its time.")


def bonus(view: View) -> str:
    """Explain the bonus for a quadruple, when the reader can lead one before the last trick."""
    held = [combination for combination in view.combinations() if combination.kind == kinds.QUADRUPLE]
    if view.trick or not held or len(view.hand) == len(held[0].tiles):
        return ""
    return gettext(
        "You hold a whole family: {set}. Win any trick but the last with it, and everyone pays you a bonus.",
        set=held[0].phrase,
    )


def finish(view: View) -> str:
    """Explain the Supreme's finish, when the reader holds it and leads late in the hand."""
    if view.trick or not holds(view.hand, SUPREME) or len(view.hand) > _LATE:
        return ""
    rule = gettext(
        "To finish is to win the last trick. Finish with the Supreme, and each loser owes {times} times as much.",
        times=view.rules.supreme_finish,
    )
    if [trick.lead.kind for trick in view.tricks] != [kinds.QUADRUPLE]:  # after any other start, this advice may lose
        return rule
    return sentences(rule, gettext("So save it, and lead your lowest civil tile now."))


def _winners(view: View) -> list[Combination]:
    """Return the combinations that the reader can play face up."""
    return [view.ranking.find(move.tiles) for move in view.legal_moves() if move.verb == "play"]
