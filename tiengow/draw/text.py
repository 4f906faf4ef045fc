"""Plays and hands told in plain words, for the terminal and for screen readers."""

from collections.abc import Sequence

from tiengow._core.combinations import Ranking
from tiengow._core.game import Game
from tiengow._core.match import Match
from tiengow._core.result import Result
from tiengow._core.scoring import FINISHES, SLAMS
from tiengow._core.seats import WINDS
from tiengow._core.tricks import Play, Trick
from tiengow._core.variants.instant_wins import INSTANT_WINS
from tiengow._core.words import a, counted, listing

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


def replay(game: Game | Match) -> str:
    """A whole hand or match, with every tile shown."""
    if isinstance(game, Match):
        told_hands = [f"=== Hand {number} ===\n{replay(hand)}" for number, hand in enumerate(game.games, 1)]
        return "\n\n".join([*told_hands, f"Match totals: {_totals(game.totals, game.game.names)}"])
    names, width = game.names, max(map(len, game.names))
    term = f" Term {game.term}." if game.rules.family.has_banker else ""
    lines = [f"Rules: {game.rules.to_text()}. {first_player(game)}{term}", ""]
    lines += [f"{name:<{width}}  {hand}" for name, hand in zip(names, game.start.hands, strict=True)]
    if game.opening:
        lines += ["", "Before play", *(f"  {told(play, None, game.ranking, names)}" for play in game.opening)]
    for number, trick in enumerate(filter(None, (*game.tricks, game.trick)), 1):
        lines += ["", f"Trick {number}", *(f"  {told(play, trick, game.ranking, names)}" for play in trick.plays)]
        lines += [] if trick is game.trick else [f"  {taken(trick, names)}"]
    if game.to_play is not None:
        return "\n".join([*lines, "", does(names[game.to_play], "is to play.")])
    lines += ["", ending(game.result, names), *(f"  {payment.describe(names)}" for payment in game.result.payments)]
    return "\n".join([*lines, f"Totals: {_totals(game.result.totals, names)}"])


def _totals(points: Sequence[int], names: Sequence[str]) -> str:
    return ", ".join(f"{name} {total:+}" if total else f"{name} 0" for name, total in zip(names, points, strict=True))
