"""Why a move is good, in words. Each clause is a fact that the view proves."""

from collections.abc import Iterator
from functools import partial

from tiengow.core.combinations import Combination
from tiengow.core.language import gettext, ngettext, translated
from tiengow.core.referee import is_barred, needs_a_stack
from tiengow.core.scoring import bonus_points, finish_factor
from tiengow.core.tiles import Tiles, in_words, without
from tiengow.core.tricks import Move
from tiengow.core.view import View
from tiengow.core.words import listing, sentences, stack_count

_MAX_LENGTH = 125
"""Characters. A hint is read on a phone, between the table and the hand, so later clauses may be left out."""
_FEW_THREATS = 3
"""With more threats than this, what a play would win is not the reason for it."""


def reason(view: View, move: Move) -> str:
    """Return sentences that say what a move is for, followed by as many further points as there is room for."""
    words, *later = _clauses(view, move)
    for clause in later:
        longer = sentences(words, clause)
        if len(longer) <= _MAX_LENGTH:
            words = longer
    return words


def _is_before_play(view: View, move: Move) -> bool:
    """Return whether a move answers a question that comes before the first lead."""
    return move.verb in view.rules.variant_spec.verbs and move.verb not in view.ranking.face_down_leads


def _clauses(view: View, move: Move) -> Iterator[str]:
    """Yield sentences on a move, the most important first. The first always says what the move is for."""
    verbs = view.rules.variant_spec.verbs
    if _is_before_play(view, move):
        yield translated(verbs[move.verb].hint, tiles=move.tiles)
        return
    kept = _strongest(view, _held_after(view, move))
    if move.verb == "discard":
        yield from _discard_clauses(view, move, kept)
        return
    if move.verb != "play":
        yield translated(verbs[move.verb].hint, tiles=tiles_phrase(view, move.tiles))
    else:
        yield _play_clause(view, view.ranking.find(move.tiles))
    rest = view.ranking.combinations.get(without(view.hand, move.tiles))
    if rest and move.verb == "play" and view.ranking.finish(rest, rest):
        yield gettext("Save {kept} for last: if it wins, you score more.", kept=rest.phrase)
    elif kept and _is_worth_keeping(view, kept):
        yield _keep_clause(view, kept, _kept_phrase(kept, move))


def _discard_clauses(view: View, move: Move, kept: Combination | None) -> Iterator[str]:
    """Yield sentences on a discard. `kept` is the strongest thing that it leaves in the hand."""
    assert view.trick
    given = tiles_phrase(view, move.tiles)
    could_win = [legal for legal in view.legal_moves() if legal.verb == "play"]
    if kept is None:
        if could_win:
            yield gettext("You could win here, but the score is no worse if you discard {tiles}.", tiles=given)
        elif beating(view, view.trick.best, view.hand):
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
        kept = strongest_spared(view, move, could_win[-1]) or kept
    name = _kept_phrase(kept, move)
    yield sentences(opening, gettext("Discard {tiles}, to keep {kept} for later.", tiles=given, kept=name))
    if not view.threats(kept):
        yield gettext("That is a sure winner if you lead it.")


def _play_clause(view: View, played: Combination) -> str:
    """Return a sentence on what a face-up play is for, and what could beat it."""
    threats = beating(view, played, view.unseen)
    sure = not threats or not anyone_may_beat(view)
    aim = _aim_clause(view, played, sure=sure, likely=len(threats) <= _FEW_THREATS)
    fields = {"tiles": played.phrase, "aim": aim, "why": _safety_clause(view, played, threats)}
    if view.trick:
        return gettext("Play {tiles} {aim}: {why}.", **fields)
    return gettext("Lead {tiles} {aim}: {why}.", **fields)


def _safety_clause(view: View, played: Combination, threats: list[Combination]) -> str:
    """Return a clause that says what could beat a play."""
    trick = view.trick
    if trick and len(trick.plays) == len(view.stacks) - 1:
        return gettext("you play last, so the trick is yours")
    if not view.ranking.beaters(played, trick.lead if trick else played):
        return gettext("nothing beats it")
    if not threats:
        return gettext("no unseen tiles can beat it")
    if not anyone_may_beat(view):
        return gettext("nobody after you has a stack, so nobody may beat it")
    return _danger_clause(view, threats)


def _aim_clause(view: View, played: Combination, *, sure: bool, likely: bool) -> str:
    """Return what a play is for, as a clause that begins with "to"."""
    lead = view.trick.lead if view.trick else played
    last = len(played.tiles) == len(view.hand)
    bonus = view.ranking.bonus(lead, played, last)
    long_shot = not (sure or likely or last)
    if last and view.rules.variant_spec.last_trick_wins:
        is_multiplied = finish_factor(view.ranking.finish(lead, played), view.rules) > 1
        prize = gettext("the hand, with extra points") if is_multiplied else gettext("the hand")
    elif bonus and bonus_points(bonus, view.rules):
        prize = gettext("a bonus from every other player")
    elif long_shot and view.trick:
        return gettext("to take the trick or draw out something higher")
    elif long_shot and len(played.tiles) == 1:
        return gettext("to be rid of it early")
    elif needs_a_stack(view.rules, view.stacks[view.seat]):
        prize = gettext("your first stack")
    elif len(played.tiles) > 1 or last:
        prize = stack_count(len(played.tiles))
    else:
        prize = gettext("a stack and the next lead")
    return gettext("to win {prize}", prize=prize) if sure else gettext("to try for {prize}", prize=prize)


def beating(view: View, best: Combination, tiles: Tiles) -> list[Combination]:
    """Return the combinations among some tiles that would beat a play to this trick."""
    beaters = view.ranking.beaters(best, view.trick.lead if view.trick else best)
    return [held for held in view.ranking.held_in(tiles) if held.tiles in beaters]


def anyone_may_beat(view: View) -> bool:
    """Return whether anyone still to play is allowed to win."""
    gone = [view.seat, *(play.seat for play in (view.trick.plays if view.trick else ()))]
    waiting = (won for seat, won in enumerate(view.stacks) if seat not in gone)
    return not all(is_barred(view.rules, len(view.hand), won) for won in waiting)


def _danger_clause(view: View, threats: list[Combination]) -> str:
    """Return a clause that counts or names the threats to a play."""
    if len(threats[0].tiles) == 1:
        return ngettext(
            "{count} unseen tile could beat it",
            "{count} unseen tiles could beat it",
            count_threatening_tiles(view, threats),
        )
    ranks = list({threat.names: threat.phrase for threat in threats}.values())
    if len(ranks) < 3:
        return gettext("only {sets} could beat it", sets=listing(ranks))
    return gettext("{count} higher sets could beat it", count=len(ranks))


def count_threatening_tiles(view: View, singles: list[Combination]) -> int:
    """Count the unseen tiles that make these singles, each copy included."""
    return sum(view.unseen.count(single.tiles[0]) for single in singles)


def _held_after(view: View, move: Move) -> list[Combination]:
    """Return the combinations that a move leaves in the hand."""
    return view.ranking.held_in(without(view.hand, move.tiles))


def strength(view: View, held: Combination) -> tuple[bool, int, int]:
    """Return a key by which a sure winner is strongest, then a larger set, then one with fewer threats."""
    threats = len(view.threats(held))
    return not threats, len(held.tiles), -threats


def _strongest(view: View, combinations: list[Combination]) -> Combination | None:
    return max(combinations, key=partial(strength, view), default=None)


def strongest_spared(view: View, move: Move, other: Move) -> Combination | None:
    """Return the strongest combination that a move keeps and the other would not."""
    kept_anyway = _held_after(view, other)
    return _strongest(view, [held for held in _held_after(view, move) if held not in kept_anyway])


def _is_worth_keeping(view: View, held: Combination) -> bool:
    """Return whether a combination is a set, or a single that at most two unseen tiles beat."""
    return len(held.tiles) > 1 or count_threatening_tiles(view, view.threats(held)) <= 2


def _kept_phrase(kept: Combination, move: Move) -> str:
    """Name a combination that stays in the hand. One that matches the tiles of the move is called their twin."""
    return gettext("its twin") if kept.tiles == move.tiles else kept.phrase


def _keep_clause(view: View, held: Combination, kept: str) -> str:
    """Return a sentence on why a combination, which is called `kept`, is good to keep."""
    threats = view.threats(held)
    if not threats:
        return gettext("You keep {kept}, a sure winner if you lead it.", kept=kept)
    if len(held.tiles) > 1:
        return gettext("You keep {kept} whole.", kept=kept)
    return ngettext(
        "You keep {kept}, which only {count} unseen tile can beat.",
        "You keep {kept}, which only {count} unseen tiles can beat.",
        count_threatening_tiles(view, threats),
        kept=kept,
    )


def tiles_phrase(view: View, tiles: Tiles) -> str:
    """Name one tile by its name, or several by their pips."""
    if len(tiles) == 1:
        return view.ranking.find(tiles).phrase
    return listing(map(in_words, tiles), "and")
