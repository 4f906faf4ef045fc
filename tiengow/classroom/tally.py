"""A class's civil and military throws: each pair's counts as they were typed, and what they come to."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate
from math import exp, lgamma, log
from typing import NamedTuple

from tiengow import dice
from tiengow.core.errors import NotationError, quote
from tiengow.core.words import counted

THROWS_EACH = 20
"""How many throws the tally sheet asks of a pair."""
MAX_PAIRS = 500
MAX_THROWS = 100_000
CIVIL_CHANCE = dice.suit_chance("civil")

_MARKS_FOR_FIVE = "卌正𝍸𝍶"
_TALLY_MARKS = rf"[{_MARKS_FOR_FIVE}|/\\Il𝍷丨│ ]+"


def parse_count(text: str) -> int:
    """Return the whole number that a text gives in figures or tally marks."""
    text = unicodedata.normalize("NFKC", text).strip()
    if re.fullmatch(_TALLY_MARKS, text):
        return sum(5 if mark in _MARKS_FOR_FIVE else 1 for mark in text.replace(" ", ""))
    figures = re.fullmatch(r"(\d{1,12})(?:[.,]00?)?", text)
    if not figures:
        raise NotationError(f"{quote(text)} is not a whole number of throws." if text else "A count is missing.")
    if int(figures[1]) > MAX_THROWS:
        raise NotationError(f"{text} is over the limit of {MAX_THROWS:,} throws.")
    return int(figures[1])


class Pair(NamedTuple):
    """One pair of students: a row of the grid, as it was typed."""

    name: str = ""
    civil: str = ""
    military: str = ""
    throws: tuple[tuple[str, int], ...] = ()
    """How often each throw came up, if they were listed."""

    def counts(self, throws_each: int) -> tuple[int, ...]:
        """Return the civil and military counts, if there were throws. A missing one is the rest of `throws_each`."""
        given = tuple(parse_count(text) for text in (self.civil, self.military) if text.strip())
        if len(given) != 1:
            return given if any(given) else ()
        (count,) = given
        rest = throws_each - count
        if rest < 0:
            raise NotationError(f"{count} is more than the pair’s {throws_each} throws.")
        return (count, rest) if self.civil.strip() else (rest, count)


class Tally:
    """The total of some pairs' throws. `counts`, `errors` and `warnings` are keyed by a pair's place.

    A pair with an error is left out of the total, and one with a warning is counted.
    """

    def __init__(self, pairs: Sequence[Pair], throws_each: int) -> None:
        self.pairs = pairs
        self.counts: dict[int, tuple[int, ...]] = {}
        self.errors: dict[int, str] = {}
        self.warnings: dict[int, str] = {}
        self.civil = self.total = 0
        names = set()
        for place, pair in enumerate(pairs):
            try:
                counts = pair.counts(throws_each)
            except NotationError as error:
                self.errors[place] = str(error)
                continue
            throws = sum(counts)
            if self.total + throws > MAX_THROWS:
                self.errors[place] = f"That brings the class over the limit of {MAX_THROWS:,} throws."
            elif throws:
                self.civil += counts[0]
                self.total += throws
                self.counts[place] = counts
                name = " ".join(pair.name.casefold().split())
                if name and name in names:
                    self.warnings[place] = "That name is here twice."
                elif throws != throws_each:
                    self.warnings[place] = f"That is {counted(throws, 'throw')}, not {throws_each}."
                names.add(name)

    def name(self, place: int) -> str:
        """Return what to call the pair at this place: its name, or else its number."""
        name = self.pairs[place].name.strip() or str(place + 1)
        return f"Pair {name}" if name.isdecimal() else name


def usual_range(throws: int) -> tuple[int, int]:
    """Return the lowest and highest civil counts that fair dice stay within at least 19 times in 20."""
    log_civil = log(CIVIL_CHANCE)
    log_military = log(1 - CIVIL_CHANCE)

    def chance_of(civil: int) -> float:
        # In logarithms, since the factors overflow a float.
        military = throws - civil
        log_ways = lgamma(throws + 1) - lgamma(civil + 1) - lgamma(military + 1)
        return exp(log_ways + civil * log_civil + military * log_military)

    cumulative = list(accumulate(map(chance_of, range(throws + 1))))
    return bisect_right(cumulative, 0.025), bisect_left(cumulative, 0.975)
