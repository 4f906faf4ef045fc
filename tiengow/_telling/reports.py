"""Plays and hands told in plain words, for the terminal and for screen readers."""

from collections.abc import Iterable, Sequence

from tiengow._core.combinations import Ranking, Verdict
from tiengow._core.game import Game
from tiengow._core.instant_wins import INSTANT_WINS
from tiengow._core.referee import EARLY_DEATH
from tiengow._core.result import Result
from tiengow._core.scoring import FINISHES, SLAMS
from tiengow._core.seats import WINDS
from tiengow._core.tricks import Play, Trick
from tiengow._core.words import a, counted, listing, sentence, signed

YOU = "You"
"""A player with this name is spoken to: "You lead", not "You leads"."""


def does(name: str, verb: str) -> str:
    """A name and a third-person verb phrase, made to agree."""
    if name != YOU:
        return f"{name} {verb}"
    first, space, rest = verb.partition(" ")
    plain = {"is": "are", "has": "have", "passes": "pass"}.get(first, first.removesuffix("s"))
    return f"{name} {plain}{space}{rest}"


def told(play: Play, trick: Trick | None, ranking: Ranking, names: Sequence[str] = WINDS) -> str:
    """One move as a sentence. `trick` is the one that it belongs to, or None before the first lead."""
    who, verbs = names[play.seat], ranking.rules.family.verbs
    if trick is None or play.verb in verbs:
        tiles = f" ({play.tiles})" if trick and play.tiles else f" {play.tiles}"
        return does(who, f"{verbs[play.verb]}{tiles}".strip()) + "."
    if play.verb == "discard":
        return does(who, f"discards {play.tiles or counted(trick.size, 'tile')}.")
    made = ranking.find(play.tiles)
    phrase = made.phrase if len(play.tiles) == 1 else f"{made.phrase} ({play.tiles})"
    return does(who, f"{'leads' if play.seat == trick.leader else 'beats it with'} {phrase}.")


def taken(trick: Trick, names: Sequence[str] = WINDS) -> str:
    """Who takes a finished trick."""
    return does(names[trick.winner], f"takes {counted(trick.size, 'stack')}.")


def first_player(game: Game) -> str:
    """Who banks, or who deals in a game with no banker."""
    return does(game.names[game.banker], "is the banker." if game.rules.family.has_banker else "is the dealer.")


def ending(result: Result, names: Sequence[str] = WINDS) -> str:
    """How a hand ended, in a sentence."""
    if result.ending == "redeal":
        return "The hand is thrown in, and dealt again."
    if result.claim:
        return does(names[result.winner], f"wins at once by showing {INSTANT_WINS[result.claim].description}.")
    feats = [counted(result.stacks[result.winner], "stack")]
    feats += [a(FINISHES.get(result.finish, result.finish))] if result.finish else []
    feats += [a(SLAMS[result.slam].reason)] if result.slam else []
    feats += [a(result.ending)] if result.ending != "played" else []
    return does(names[result.winner], f"wins the hand with {listing(feats, 'and')}.")


def why_replied(before: Game, play: Play) -> Verdict:
    """Why a reply went face up or face down. The reason for a discard tells of its player's hand."""
    trick, ranking = before.trick, before.ranking
    assert trick
    if play.face_up:
        return ranking.compare(play.tiles, trick.best, trick.lead)
    beaters = ranking.beaters(trick.best, trick.lead)
    held = [each for each in ranking.held_in(before.hands[play.seat]) if each.tiles in beaters]
    if not held:
        return Verdict(False, "cannot", f"Holds nothing that beats {trick.best.phrase}.")
    if before.legal_moves()[0].verb == "discard":
        return Verdict(False, "early-death", EARLY_DEATH)
    return Verdict(False, "duck", f"A duck. {sentence(held[0].phrase)} would have beaten {trick.best.phrase}.")


def scores(points: Iterable[int], names: Sequence[str]) -> str:
    """Each seat's points, in a sentence."""
    return ", ".join(f"{name} {signed(total)}" for name, total in zip(names, points, strict=True)) + "."
