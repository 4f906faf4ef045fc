"""Why a move is good, in words. Each clause is a fact that the view proves."""

from collections.abc import Iterator
from itertools import islice

from tiengow.core.combinations import Combination
from tiengow.core.language import gettext, ngettext, translated
from tiengow.core.referee import is_barred, needs_a_stack
from tiengow.core.scoring import bonus_points
from tiengow.core.tiles import Tiles, without
from tiengow.core.tricks import Move
from tiengow.core.view import View
from tiengow.core.words import listing, sentences, stack_count

_ROOM = 125
"""Characters. A hint is read on a phone, between the table and the hand, so later clauses may be left out."""
_FEW = 3
"""With more threats than this, what a play would win is not the reason for it."""


def reason(view: View, move: Move) -> str:
    """What a move is for, and then as much as there is room for."""
    words, *later = _clauses(view, move)
    for clause in later:
        if len(longer := sentences(words, clause)) <= _ROOM:
            words = longer
    return words


def contrast(view: View, better: Move, made: Move) -> str:
    """The reason for a move, and what the move that was made gave away."""
    return sentences(*islice(_clauses(view, better), 2), *islice(_drawbacks(view, better, made), 1))


def _is_before_play(view: View, move: Move) -> bool:
    return move.verb in view.rules.family.verbs and move.verb not in view.ranking.face_down_leads


def _clauses(view: View, move: Move) -> Iterator[str]:
    """The first says what the move is for."""
    verbs = view.rules.family.verbs
    if _is_before_play(view, move):
        yield translated(verbs[move.verb].hint, tiles=move.tiles)
        return
    kept = _best_of(view, _held(view, move))
    if move.verb == "discard":
        yield from _discarding(view, move, kept)
        return
    if move.verb != "play":
        yield translated(verbs[move.verb].hint, tiles=_words(view, move.tiles))
    else:
        yield _playing(view, view.ranking.find(move.tiles))
    rest = view.ranking.combinations.get(without(view.hand, move.tiles))
    if rest and move.verb == "play" and view.ranking.finish(rest, rest):
        yield gettext("Save {kept} for last: if it wins, you score more.", kept=rest.phrase)
    elif kept and _is_worth_keeping(view, kept):
        yield _keeping(view, kept, gettext("its twin") if kept.tiles == move.tiles else kept.phrase)


def _discarding(view: View, move: Move, kept: Combination | None) -> Iterator[str]:
    assert view.trick
    given, best = _words(view, move.tiles), view.trick.best
    could_win = [each for each in view.legal_moves() if each.verb == "play"]
    if kept is None:
        if could_win:
            yield gettext("You could win here, but the score is no worse if you discard {tiles}.", tiles=given)
        elif any(each.tiles in view.ranking.beaters(best, view.trick.lead) for each in view.combinations()):
            yield gettext("With no stack you may not win the last trick, so discard {tiles}.", tiles=given)
        else:
            yield gettext("You cannot win this one, and {tiles} is all that you have left to discard.", tiles=given)
        return
    opening = gettext("You could win here, but hold back.") if could_win else gettext("You cannot win this one.")
    if is_barred(view.rules, len(view.hand) - len(move.tiles), view.stacks[view.seat]):
        yield sentences(
            opening, gettext("Discard {tiles}: with no stack, your last tile meets early death.", tiles=given)
        )
        return
    if could_win:  # what is kept must be something that winning would have cost
        spared = _held(view, could_win[-1])
        kept = _best_of(view, [each for each in _held(view, move) if each not in spared]) or kept
    name = gettext("its twin") if kept.tiles == move.tiles else kept.phrase
    yield sentences(opening, gettext("Discard {tiles}, to keep {kept} for later.", tiles=given, kept=name))
    if not view.threats(kept):
        yield gettext("That is a sure winner if you lead it.")


def _playing(view: View, played: Combination) -> str:
    threats = _threats(view, played)
    sure = not threats or not _may_beat(view)
    aim = _aim(view, played, sure=sure, likely=len(threats) <= _FEW)
    fields = {"tiles": played.phrase, "aim": aim, "why": _safety(view, played, threats)}
    return (
        gettext("Play {tiles} {aim}: {why}.", **fields)
        if view.trick
        else gettext("Lead {tiles} {aim}: {why}.", **fields)
    )


def _safety(view: View, played: Combination, threats: list[Combination]) -> str:
    """A clause that says what could beat a play."""
    trick = view.trick
    if trick and len(trick.plays) == len(view.stacks) - 1:
        return gettext("you play last, so the trick is yours")
    if not view.ranking.beaters(played, trick.lead if trick else played):
        return gettext("nothing beats it")
    if not threats:
        return gettext("no unseen tiles can beat it")
    if not _may_beat(view):
        return gettext("nobody after you has a stack, so nobody may beat it")
    return _danger(view, threats)


def _aim(view: View, played: Combination, *, sure: bool, likely: bool) -> str:
    """What a play is for, as a clause that begins with "to"."""
    lead, last = view.trick.lead if view.trick else played, len(played.tiles) == len(view.hand)
    if last and view.rules.family.last_trick_wins:
        prize = gettext("the hand, with extra points") if view.ranking.finish(lead, played) else gettext("the hand")
    elif (bonus := view.ranking.bonus(lead, played, last)) and bonus_points(bonus, view.rules):
        prize = gettext("a bonus from every other player")
    elif not (sure or likely or last or view.trick) and len(played.tiles) == 1:
        return gettext("to be rid of it early")
    elif not (sure or likely or last) and view.trick:
        return gettext("to take the trick or draw out something higher")
    elif needs_a_stack(view.rules, view.stacks[view.seat]):
        prize = gettext("your first stack")
    elif len(played.tiles) > 1 or last:
        prize = stack_count(len(played.tiles))
    else:
        prize = gettext("a stack and the next lead")
    return gettext("to win {prize}", prize=prize) if sure else gettext("to try for {prize}", prize=prize)


def _drawbacks(view: View, better: Move, made: Move) -> Iterator[str]:
    if _is_before_play(view, made):
        return
    given = view.ranking.find(made.tiles).phrase if made.verb == "play" else _words(view, made.tiles)
    if made.verb == "discard":
        move = gettext("Discarding {tiles}", tiles=given)
    else:
        move = gettext("Playing {tiles}", tiles=given) if view.trick else gettext("Leading {tiles}", tiles=given)
    if made.verb == "discard" and better.verb == "play":
        if needs_a_stack(view.rules, view.stacks[view.seat]):
            yield gettext("{move} gave up the trick, and left you without a stack.", move=move)
        else:
            yield gettext("{move} gave up the trick.", move=move)
    left = _held(view, made)
    best = _best_of(view, [each for each in _held(view, better) if each not in left])
    if best and _is_worth_keeping(view, best):
        if made.tiles != best.tiles:
            yield gettext("{move} left you without {lost}.", move=move, lost=best.phrase)
        elif view.threats(best):
            yield gettext("{move} used up a strong play too soon.", move=move)
        else:
            yield gettext("{move} used up a sure winner too soon.", move=move)
    if made.verb == "play" and _may_beat(view) and (threats := _threats(view, view.ranking.find(made.tiles))):
        yield gettext("{move} was open to a reply: {why}.", move=move, why=_danger(view, threats))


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
        return ngettext(
            "{count} unseen tile could beat it", "{count} unseen tiles could beat it", _copies(view, threats)
        )
    ranks = list({each.names: each.phrase for each in threats}.values())
    if len(ranks) < 3:
        return gettext("only {sets} could beat it", sets=listing(ranks))
    return gettext("{count} higher sets could beat it", count=len(ranks))


def _copies(view: View, singles: list[Combination]) -> int:
    return sum(view.unseen.count(each.tiles[0]) for each in singles)


def _held(view: View, move: Move) -> list[Combination]:
    return view.ranking.held_in(without(view.hand, move.tiles))


def _best_of(view: View, held: list[Combination]) -> Combination | None:
    def worth(each: Combination) -> tuple[bool, int, int]:
        threats = len(view.threats(each))
        return not threats, len(each.tiles), -threats

    return max(held, key=worth, default=None)


def _is_worth_keeping(view: View, held: Combination) -> bool:
    return len(held.tiles) > 1 or _copies(view, view.threats(held)) <= 2


def _keeping(view: View, held: Combination, kept: str) -> str:
    if not (threats := view.threats(held)):
        return gettext("You keep {kept}, a sure winner if you lead it.", kept=kept)
    if len(held.tiles) > 1:
        return gettext("You keep {kept} whole.", kept=kept)
    return ngettext(
        "You keep {kept}, which only {count} unseen tile can beat.",
        "You keep {kept}, which only {count} unseen tiles can beat.",
        _copies(view, threats),
        kept=kept,
    )


def _words(view: View, tiles: Tiles) -> str:
    if len(tiles) == 1:
        return view.ranking.find(tiles).phrase
    return listing(tiles, "and")
