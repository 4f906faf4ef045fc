"""What one move has that another lacks, in words. Each is a fact that the view proves."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from tiengow.bots import reasons
from tiengow.core.combinations import Combination
from tiengow.core.language import N_, gettext, translated
from tiengow.core.referee import is_barred, needs_a_stack
from tiengow.core.tiles import without
from tiengow.core.tricks import Move
from tiengow.core.view import View
from tiengow.core.words import sentences

if TYPE_CHECKING:
    from tiengow.bots.coach import Hint

_MERITS = {
    "bonus": N_("{better} plays for a bonus. {worse} does not."),
    "first stack": N_("{better} makes sure of your first stack. {worse} does not."),
    "sure": N_("{better} makes sure of the trick. {worse} does not."),
    "tries": N_("{better} tries for the trick. {worse} gives it up."),
    "finish": N_("{better} saves {tiles} for last, where it scores more if it wins. {worse} does not."),
    "set": N_("{better} keeps {tiles} for later. {worse} does not."),
    "winner": N_("{better} keeps {tiles}, a sure winner if you lead it. {worse} does not."),
    "stacks": N_("{better} plays for more stacks at once. {worse} plays for fewer."),
    "way back": N_("{better} asks for a suit in which you keep a sure winner. {worse} does not."),
    "suits": N_("{better} leaves you a tile of each suit. {worse} does not."),
}


def verdict(view: View, hint: "Hint", move: Move) -> str:
    """Return sentences that say how one of a hint's moves compares with its best, and why."""
    if hint.is_mistake(move):
        cost = f"{hint.cost(move):.1f}"
        return sentences(gettext("This costs about {points} points.", points=cost), contrast(view, hint.move, move))
    if move != hint.move:
        return sentences(gettext("A close call: this move is about as good as the best."), reasons.reason(view, move))
    rival = gettext("Another move is about as good.") if hint.close else ""
    return sentences(reasons.reason(view, move), rival)


def contrast(view: View, better: Move, worse: Move) -> str:
    """Return sentences on the weightiest thing that one move has and another lacks. If there is none, they say so."""
    if any(move.verb not in ("play", "discard") for move in (better, worse)):
        return reasons.reason(view, better)
    moves = {"better": _doing(view, better), "worse": _doing(view, worse)}
    shared = [(merit, kept and (kept.kind, kept.rank)) for merit, kept in _merits(view, worse, better)]
    for merit, kept in _merits(view, better, worse):
        if (merit, kept and (kept.kind, kept.rank)) not in shared:  # an equal is as good
            template = _MERITS[merit]
            return translated(template, tiles=kept and kept.phrase, **moves)
    kept = reasons.strongest_spared(view, better, worse)
    other = reasons.strongest_spared(view, worse, better)
    if kept and other and kept.size == other.size == 1 and (view.trick or kept.kind == other.kind):
        few, many = (reasons.count_threatening_tiles(view, view.threats(single)) for single in (kept, other))
        if few < many:
            text = N_("{better} keeps {kept}, which fewer unseen tiles beat: {few}, against {many} for {other}.")
            return translated(text, better=moves["better"], kept=kept.phrase, other=other.phrase, few=few, many=many)
    if better.verb == worse.verb == "play" and set() < _threats(view, better) < _threats(view, worse):
        return gettext("{better} is harder to beat. {worse} is open to more replies.", **moves)
    return gettext("There is no simple reason: this is the coach’s judgement, from experience.")


def _doing(view: View, move: Move) -> str:
    """Return a move as the subject of a sentence."""
    if move.verb == "discard":
        return gettext("Discarding {tiles}", tiles=reasons.tiles_phrase(view, move.tiles))
    played = view.ranking.find(move.tiles).phrase
    return gettext("Playing {tiles}", tiles=played) if view.trick else gettext("Leading {tiles}", tiles=played)


def _threats(view: View, play: Move) -> set[Combination]:
    """Return what may yet beat a play."""
    threats = reasons.beating(view, view.ranking.find(play.tiles), view.unseen)
    return set(threats) if reasons.anyone_may_beat(view) else set()


def _merits(view: View, move: Move, other: Move) -> Iterator[tuple[str, Combination | None]]:
    """Yield what can be said for a move, the weightiest first: a key of `_MERITS`, and any tiles that it names."""
    ranking = view.ranking
    stacks = view.stacks[view.seat]
    rest = without(view.hand, move.tiles)
    kept = sorted(ranking.held_in(rest), key=partial(reasons.strength, view), reverse=True)
    played = ranking.find(move.tiles) if move.verb == "play" else None
    is_sure = played and not _threats(view, move)
    if not played and is_barred(view.rules, len(rest), stacks):  # early death makes the last tile worthless
        return
    if played and ranking.bonus(view.trick.lead if view.trick else played, played, not rest):
        yield "bonus", None
    if is_sure and rest and needs_a_stack(view.rules, stacks):
        yield "first stack", None
    for held in kept:
        if held.tiles == rest and ranking.finish(held, held):
            yield "finish", held
    if is_sure and (view.trick or len(rest) <= 2):
        yield "sure", None
    if played and other.verb == "discard":
        yield "tries", None
    winners = [held for held in kept if not view.threats(held)]
    for held in kept:
        if held.size > 1 or held in winners:
            yield "set" if held.size > 1 else "winner", held
    if len(move.tiles) > len(other.tiles):
        yield "stacks", None
    if is_sure:
        yield "sure", None
    if played and not view.trick and any(held.kind == played.kind and held.size == 1 for held in winners):
        yield "way back", None
    if len({held.kind for held in kept if held.size == 1}) > 1:
        yield "suits", None
