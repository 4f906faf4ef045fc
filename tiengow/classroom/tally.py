"""A class's civil and military throws: each pair's counts as they were typed, and what they come to."""

from collections.abc import Sequence
from itertools import accumulate
from math import exp, lgamma, log
from typing import NamedTuple

from tiengow import dice
from tiengow.classroom.counts import MAX_THROWS, count
from tiengow.core.errors import NotationError
from tiengow.core.words import counted

EACH = 20
"""How many throws the tally sheet asks of a pair."""
MAX_PAIRS = 500


class Pair(NamedTuple):
    """One row of the grid, as it was typed."""

    name: str = ""
    civil: str = ""
    military: str = ""
    throws: tuple[tuple[str, int], ...] = ()
    """How often each throw came up, if they were listed."""

    def counts(self, each: int) -> tuple[int, int] | None:
        """Its civil and military throws; None if it has neither. One count alone is taken out of `each`."""
        civil, military = (count(text) if text.strip() else None for text in (self.civil, self.military))
        if civil is not None and military is not None:
            return (civil, military) if civil + military else None
        given = military if civil is None else civil
        if given is None:
            return None
        if given > each:
            raise NotationError(f"{given} is more than the pair’s {each} throws.")
        return (each - given, given) if civil is None else (given, each - given)


class Tally:
    """What some pairs come to. `faults` and `oddities` are by a pair's place; with a fault there is no total."""

    def __init__(self, pairs: Sequence[Pair], each: int) -> None:
        self.pairs = pairs
        self.counts: dict[int, tuple[int, int]] = {}
        self.faults: dict[int, str] = {}
        self.oddities: dict[int, str] = {}
        self.civil = self.total = 0
        names = set()
        for at, pair in enumerate(pairs):
            try:
                counts = pair.counts(each)
            except NotationError as error:
                self.faults[at] = str(error)
                continue
            if counts is None:
                continue
            if self.total + sum(counts) > MAX_THROWS:
                self.faults[at] = f"That brings the class over the limit of {MAX_THROWS:,} throws."
                continue
            self.civil += counts[0]
            self.total += sum(counts)
            self.counts[at] = counts
            name = " ".join(pair.name.casefold().split())
            if name and name in names:
                self.oddities[at] = "That name is here twice."
            elif sum(counts) != each:
                self.oddities[at] = f"That is {counted(sum(counts), 'throw')}, not {each}."
            names.add(name)

    def name(self, at: int) -> str:
        """What to call the pair at this place."""
        name = self.pairs[at].name.strip()
        return f"Pair {name or at + 1}" if name.isdecimal() or not name else name


def usual_range(throws: int) -> tuple[int, int]:
    """The counts of civil throws that fair dice stay within at least 19 times in 20, by the binomial distribution."""
    civil = float(dice.suit_chance("civil"))
    chances = (
        exp(
            lgamma(throws + 1) - lgamma(k + 1) - lgamma(throws - k + 1) + k * log(civil) + (throws - k) * log(1 - civil)
        )
        for k in range(throws + 1)
    )
    so_far = list(accumulate(chances))
    return sum(chance <= 0.025 for chance in so_far), sum(chance < 0.975 for chance in so_far)
