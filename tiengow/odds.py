"""Exact odds of the hand that you are dealt, counted from the set of 32 tiles.

>>> holding("4-2 2-1")
Fraction(7, 124)
"""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from math import comb

from tiengow.core.errors import RulesError, one_of, quote, whole_number
from tiengow.core.instant_wins import INSTANT_WINS
from tiengow.core.notation import TilesLike, tiles
from tiengow.core.rules import Rules
from tiengow.core.tiles import FACES, SET, Tile, sorted_tiles

__all__ = ["distribution", "hands", "holding", "instant_win"]

_SIZE = Rules().variant_spec.hand_size

# For each instant win: the trait of a tile that it depends on, and how many tiles of a hand may share one value.
_ANY = range(_SIZE + 1)
_TRAITS: dict[str, tuple[Callable[[Tile], object], Iterable[int]]] = {
    "one-red": (lambda tile: tile.red_pips, _ANY),
    "no-red": (lambda tile: tile.red_pips, _ANY),
    "seven-military": (lambda tile: tile.suit, _ANY),
    "eight-military": (lambda tile: tile.suit, _ANY),
    "four-pairs": (lambda tile: (tile.suit, tile.rank), (0, 2)),
}


def hands(size: int = _SIZE, *, by_face: bool = False) -> int:
    """Count the possible hands. `by_face` does not tell twins apart; those hands are not equally likely."""
    return _count(size, lambda tile, taken: 1 if by_face else _ways(tile, taken)).total()


def holding(wanted: TilesLike, size: int = _SIZE) -> Fraction:
    """Return the chance that a hand has all these tiles, whatever else it has."""
    held = tiles(wanted)
    if surplus := Rules().ranking().surplus(held):
        raise RulesError(surplus)
    needed = Counter(held)
    found = _count(size, lambda tile, taken: _ways(tile, taken) if taken >= needed[tile] else 0)
    return Fraction(found.total(), hands(size))


def distribution(score: Callable[[Tile], int], size: int = _SIZE) -> dict[int, Fraction]:
    """Return the chance of each total, when every tile in a hand scores a whole number up to 100. True counts as 1."""
    if not callable(score):
        raise RulesError(f"Give a function of one tile, such as lambda tile: tile.pips, not {quote(score)}.")
    found = _count(size, _ways, {tile: _checked_score(tile, score(tile)) for tile in FACES})
    return {total: Fraction(found[total], found.total()) for total in sorted(found)}


def instant_win(name: str) -> Fraction:
    """Return the chance of being dealt one of the instant wins of `Rules`. Eight military tiles also count as seven."""
    trait, counts = _TRAITS[one_of("The instant win", name, INSTANT_WINS)]
    # The engine judges one hand of each sort, which stands for all those with the same traits.
    sorts: list[tuple[list[Tile], int]] = [([], 1)]
    for value in dict.fromkeys(map(trait, SET)):
        alike = [tile for tile in SET if trait(tile) == value]
        sorts = [
            (hand + alike[:taken], ways * comb(len(alike), taken))
            for hand, ways in sorts
            for taken in counts
            if taken <= min(len(alike), _SIZE - len(hand))
        ]
    wins = INSTANT_WINS[name].test
    return Fraction(sum(ways for hand, ways in sorts if len(hand) == _SIZE and wins(sorted_tiles(hand))), hands())


def _ways(tile: Tile, taken: int) -> int:
    """Count the ways to take so many tiles of one face from the set."""
    return comb(SET.count(tile), taken)


def _count(size: int, ways_to_take: Callable[[Tile, int], int], scores: dict[Tile, int] | None = None) -> Counter[int]:
    """Count the hands of a size that have each total of `scores`, by adding one face at a time."""
    whole_number("The size of a hand", size, 0, len(SET))
    found = Counter({(0, 0): 1})  # by the tiles held so far, and their total
    for tile in FACES:
        score = scores[tile] if scores else 0
        extended: Counter[tuple[int, int]] = Counter()
        for taken in range(SET.count(tile) + 1):
            more = ways_to_take(tile, taken)
            for (held, total), ways in found.items():
                if held + taken <= size:
                    extended[held + taken, total + taken * score] += ways * more
        found = extended
    return Counter({total: ways for (held, total), ways in found.items() if held == size})


def _checked_score(tile: Tile, score: object) -> int:
    return whole_number(f"The score of {tile}", int(score) if isinstance(score, bool) else score, -100, 100)
