"""The judges for the lab on learning by play."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from tiengow import bots
from tiengow.core.errors import quote
from tiengow.core.rules import Rules
from tiengow.core.tiles import HEAVEN, Tile
from tiengow.labs.answers import called, chance, need
from tiengow.labs.positions import ending, views


def _two_actions(answer: object) -> str:
    moves = ending().legal_moves()
    tiles, verbs = len({move.tiles for move in moves}), sum(HEAVEN in move.tiles for move in moves)
    slips = {
        Fraction(1, len(moves)): "That is an even choice among moves. This policy chooses a tile, and then a verb.",
        Fraction(1, tiles): "That is the chance of choosing Heaven. It may still be discarded.",
        Fraction(1, verbs): "That is the chance of the verb. Heaven must be chosen first.",
    }
    why = f"Heaven is one of {tiles} tiles, and then play is one of {verbs} verbs."
    return chance(answer, Fraction(1, tiles * verbs), why, slips)


def _first_tiles(answer: Any) -> str:
    for view in views(Rules(must_beat=True)):
        where = f"Holding {view.hand}, with {f'{view.trick.best.tiles} to beat' if view.trick else 'the lead'}"
        given = called(answer, view, where)
        listed = isinstance(given, list | tuple | set | frozenset) and all(isinstance(each, Tile) for each in given)
        need(listed, f"{where}, you gave {quote(given)}. Give a set of tiles.")
        for tile in dict.fromkeys([*view.hand, *given]):
            need(tile in view.hand, f"{where}, you listed {tile}, which is not in the hand.")
            if move := next((move for move in view.legal_moves() if tile in move.tiles), None):
                need(tile in given, f"{where}, you left out {tile}, but you may {move}.")
            else:
                need(tile not in given, f"{where}, you listed {tile}, but a player who can beat must.")
    return "Every tile that the mask allows leads on to a legal move, so a policy is never stuck."


def _clearly_better(answer: Any) -> str:
    meetings = [("steady", "random"), ("random", "steady"), ("counter", "steady"), ("steady", "counter")]
    for bot, rival in meetings:
        result = bots.arena(bot, rival, hands=40, seed="checker", processes=1, progress=False)
        where = f"For an edge of {result.edge:+.2f} ± {result.error:.2f}"
        given, (low, high) = called(answer, result, where), result.interval
        need(isinstance(given, bool), f"{where}, you gave {quote(given)}. Give True or False.")
        truth = "lies above 0" if low > 0 else "lies below 0" if high < 0 else "covers 0, so it may be luck"
        need(given == (low > 0), f"{where}, you gave {given}, but the interval {truth}.")
    return "The whole interval must lie above 0. One that covers 0 calls for more hands."


LEARNING_EXERCISES: dict[str, Callable[[Any], str]] = {
    "two actions": _two_actions,
    "first tiles": _first_tiles,
    "clearly better": _clearly_better,
}
