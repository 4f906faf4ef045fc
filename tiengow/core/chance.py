"""Seeded dice and shuffles. Only `random()` is used, since only it is the same in every Python."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeAlias, TypeVar

from tiengow.core.errors import RulesError, quote
from tiengow.core.language import gettext
from tiengow.core.tiles import Tile, face

Seed: TypeAlias = int | str | None
_T = TypeVar("_T")

MAX_SEED = 200


def generator(seed: Seed) -> Random:
    """Return a random generator for a seed. "7" is the same seed as 7, and text ignores case and outer spaces."""
    if isinstance(seed, str) and len(seed) <= MAX_SEED:
        code = seed.strip().casefold()
        return Random(int(code) if code.isdecimal() else code.encode("utf-8", "replace"))
    if seed is None:
        return Random()
    if isinstance(seed, int) and abs(seed) < 10**MAX_SEED:
        return Random(seed if seed >= 0 else str(seed).encode())  # Random would take -7 for 7
    raise RulesError(
        gettext(
            "A seed is a whole number or text of up to {most} characters, not {seed}.", most=MAX_SEED, seed=quote(seed)
        )
    )


def below(rng: Random, limit: int) -> int:
    """Draw a whole number from 0 up to, but not including, `limit`."""
    return int(rng.random() * limit)


def choice(rng: Random, items: Sequence[_T]) -> _T:
    """Draw one of the items."""
    return items[below(rng, len(items))]


def shuffled(rng: Random, items: Iterable[_T]) -> list[_T]:
    """Return the items in random order, by a Fisher-Yates shuffle."""
    order = list(items)
    for last in range(len(order) - 1, 0, -1):
        other = int(rng.random() * (last + 1))
        order[last], order[other] = order[other], order[last]
    return order


def die(rng: Random) -> int:
    """Throw one die."""
    return below(rng, 6) + 1


def throw(rng: Random) -> Tile:
    """Throw two dice, and return the face that they show."""
    return face(die(rng), die(rng))


def first_banker(rng: Random, players: int) -> int:
    """Choose the first banker: everyone throws two dice, the highest total banks, and those who tie throw again."""
    seats = list(range(players))
    while len(seats) > 1:
        totals = [throw(rng).pips for _ in seats]
        seats = [seat for seat, total in zip(seats, totals, strict=True) if total == max(totals)]
    return seats[0]
