"""Why a move is good, in words. Each clause is a fact that the view proves."""

from collections.abc import Iterator
from itertools import islice

from tiengow._core.combinations import Combination
from tiengow._core.referee import is_barred, needs_a_stack
from tiengow._core.scoring import bonus_points
from tiengow._core.tiles import Tiles, without
from tiengow._core.tricks import Move
from tiengow._core.view import View
from tiengow._core.words import counted, listing

_ROOM = 125
"""Characters. A hint is read on a phone, between the table and the hand, so later clauses may be left out."""
_FEW = 3
"""With more threats than this, what a play would win is not the reason for it."""
_BEFORE_PLAY = {
    "pass": "Pass, and play these tiles as they are.",
    "redeal": "Demand a redeal: you hold no chief or minister.",
    "seek": "Seek the mate of {tile}: you hold it without its partner.",
    "answer": "Answer with {tile}: the higher throw takes both mother and son.",
}


def reason(view: View, move: Move) -> str:
    """What a move does and what it keeps."""
    words, *later = _clauses(view, move)
    for clause in later:
        if len(f"{words} {clause}") <= _ROOM:
            words += f" {clause}"
    return words


def contrast(view: View, better: Move, made: Move) -> str:
    """The reason for a move, and what the move that was made gave away."""
    return " ".join([*islice(_clauses(view, better), 2), *islice(_drawbacks(view, better, made), 1)])


def _clauses(view: View, move: Move) -> Iterator[str]:
    if move.verb in _BEFORE_PLAY:
        yield _BEFORE_PLAY[move.verb].format(tile=move.tiles)
        return
    if move.verb == "discard":
        yield _discarding(view, move)
    elif move.verb != "play":
        yield f"Lead {_words(view, move.tiles)} face down as charity, and offer the lead to the others."
    else:
        yield from _playing(view, view.ranking.find(move.tiles))
    rest = view.ranking.combinations.get(without(view.hand, move.tiles))
    if move.verb == "discard" and _doomed(view, move):
        yield "With no stack, your last tile cannot win: early death."
    elif rest and move.verb == "play" and view.ranking.finish(rest, rest):
        yield f"Save {rest.phrase} for last: if it wins, you score more."
    elif kept := _best_kept(view, move):
        yield f"You keep {'its twin' if kept.tiles == move.tiles else kept.phrase}{_merit(view, kept)}."


def _doomed(view: View, move: Move) -> bool:
    """Whether giving up this trick leaves one tile and no stack."""
    return is_barred(view.rules, len(view.hand) - len(move.tiles), view.stacks[view.seat])


def _discarding(view: View, move: Move) -> str:
    assert view.trick
    given, best = _words(view, move.tiles), view.trick.best
    if any(each.verb == "play" for each in view.legal_moves()):
        return f"You could win here, but hold back: discard {given}."
    if any(each.tiles in view.ranking.beaters(best, view.trick.lead) for each in view.combinations()):
        return f"With no stack you may not win the last trick, so discard {given}."
    return f"You cannot win this one, so discard {given}."


def _playing(view: View, played: Combination) -> Iterator[str]:
    trick, rules = view.trick, view.rules
    lead, last = trick.lead if trick else played, len(played.tiles) == len(view.hand)
    threats = _threats(view, played)
    if trick and len(trick.plays) == len(view.stacks) - 1:
        safety = "you play last, so the trick is yours"
    elif not view.ranking.beaters(played, lead):
        safety = "nothing beats it"
    elif not threats:
        safety = "no unseen tiles can beat it"
    elif not _may_beat(view):
        safety = "nobody after you has a stack, so nobody may beat it"
    else:
        safety = _danger(view, threats)
    riddance = not (trick or last) and len(played.tiles) == 1 and len(threats) > _FEW
    yield f"{'Play' if trick else 'Lead'} {played.phrase}{' to be rid of it' * riddance}: {safety}."
    sure = "It" if not threats or not _may_beat(view) else "If it holds, it"
    bonus = view.ranking.bonus(lead, played, last)
    if last and rules.family.last_trick_wins:
        finish = view.ranking.finish(lead, played)
        yield f"{sure} takes the last trick and wins the hand{', with extra points' * bool(finish)}."
    elif bonus and bonus_points(bonus, rules):
        yield f"{sure} earns a bonus from every other player."
    elif needs_a_stack(rules, view.stacks[view.seat]) and (sure == "It" or len(threats) <= _FEW):
        yield f"{sure} wins your first stack, so your last tile can count."
    elif len(played.tiles) > 1:
        yield f"{sure} wins {counted(len(played.tiles), 'stack')} at once."


def _drawbacks(view: View, better: Move, made: Move) -> Iterator[str]:
    if made.verb in _BEFORE_PLAY:
        return
    doing = "Discarding" if made.verb == "discard" else "Playing" if view.trick else "Leading"
    given = view.ranking.find(made.tiles).phrase if made.verb == "play" else _words(view, made.tiles)
    subject, left = f"{doing} {given}", _held(view, made)
    if made.verb == "discard" and better.verb == "play":
        stackless = needs_a_stack(view.rules, view.stacks[view.seat])
        yield f"{subject} gave up the trick{', and left you without a stack' * stackless}."
    lost = [each for each in _held(view, better) if each not in left]
    if lost and _merit(view, best := max(lost, key=lambda each: _worth(view, each))):
        if made.tiles != best.tiles:
            yield f"{subject} left you without {best.phrase}."
        else:
            yield f"{subject} used up {'a strong play' if view.threats(best) else 'a sure winner'} too soon."
    if made.verb == "play" and _may_beat(view) and (threats := _threats(view, view.ranking.find(made.tiles))):
        yield f"{subject} was open to a reply: {_danger(view, threats)}."


def _threats(view: View, played: Combination) -> list[Combination]:
    beaters = view.ranking.beaters(played, view.trick.lead if view.trick else played)
    return [each for each in view.ranking.held_in(view.unseen) if each.tiles in beaters]


def _may_beat(view: View) -> bool:
    """Whether anyone still to play is allowed to win."""
    gone = [view.seat, *(play.seat for play in (view.trick.plays if view.trick else ()))]
    waiting = (won for seat, won in enumerate(view.stacks) if seat not in gone)
    return not all(is_barred(view.rules, len(view.hand), won) for won in waiting)


def _danger(view: View, threats: list[Combination]) -> str:
    if len(threats[0].tiles) == 1:
        count = sum(view.unseen.count(each.tiles[0]) for each in threats)
        return f"{counted(count, 'unseen tile')} could beat it"
    names = list(dict.fromkeys(each.phrase for each in threats))
    return f"only {listing(names)} could beat it" if len(names) < 3 else f"{len(names)} higher sets could beat it"


def _held(view: View, move: Move) -> list[Combination]:
    return view.ranking.held_in(without(view.hand, move.tiles))


def _best_kept(view: View, move: Move) -> Combination | None:
    best = max(_held(view, move), key=lambda each: _worth(view, each), default=None)
    return best if best and _merit(view, best) else None


def _worth(view: View, held: Combination) -> tuple[bool, int, int]:
    threats = len(view.threats(held))
    return not threats, len(held.tiles), -threats


def _merit(view: View, held: Combination) -> str:
    """What is good about a combination, as the end of a sentence; empty if nothing is."""
    threats = view.threats(held)
    if not threats:
        return ", a sure winner if you lead it"
    if len(held.tiles) > 1:
        return " whole"
    count = sum(view.unseen.count(each.tiles[0]) for each in threats)
    return f", which only {counted(count, 'unseen tile')} can beat" if count <= 2 else ""


def _words(view: View, tiles: Tiles) -> str:
    if len(tiles) == 1:
        return view.ranking.find(tiles).phrase
    return listing(tiles, "and")
