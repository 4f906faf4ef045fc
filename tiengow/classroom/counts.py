"""A count in figures or tally marks, and the few forms of a line that gives one pair's counts."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from tiengow.core.errors import NotationError, quote
from tiengow.core.tiles import face

MAX_THROWS = 100_000

_FIVES = "卌正𝍸𝍶"
_MARKS = rf"[{_FIVES}|/\\Il𝍷丨│ ]+"
_DICE = r"([1-6])-([1-6])"
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        r"(?P<civil>[^,]+), ?(?P<military>[^,]+)",
        r"(?P<civil>\d+) civil,? (?P<military>\d+) military",
        r"(?P<military>\d+) military,? (?P<civil>\d+) civil",
        r"c(?P<civil>\d+),? m(?P<military>\d+)",
        r"m(?P<military>\d+),? c(?P<civil>\d+)",
        r"(?P<civil>\d+) out of (?P<total>\d+)",
    )
]
# The colon of a time of day ends no name.
_NAMED = re.compile(r"(?P<name>[^,:]+)(?:,|(?<!\d):|:(?!\d)) ?(?P<counts>.+)")


class WrittenCounts(NamedTuple):
    """What a line or a table's row says of one pair. None is for what it does not give."""

    name: str = ""
    civil: str | None = None
    military: str | None = None
    total: str | None = None
    throws: tuple[tuple[str, int], ...] = ()


def count(text: str) -> int:
    """A whole number, in figures or tally marks."""
    text = unicodedata.normalize("NFKC", text).strip()
    if re.fullmatch(_MARKS, text):
        return sum(5 if mark in _FIVES else 1 for mark in text.replace(" ", ""))
    figures = re.fullmatch(r"(\d{1,12})(?:[.,]00?)?", text)
    if not figures:
        raise NotationError(f"{quote(text)} is not a whole number of throws." if text else "A count is missing.")
    if int(figures[1]) > MAX_THROWS:
        raise NotationError(f"{text} is over the limit of {MAX_THROWS:,} throws.")
    return int(figures[1])


def is_count(text: str) -> bool:
    """Whether `count` can read it."""
    try:
        count(text)
    except NotationError:
        return False
    return True


def read_line(text: str) -> WrittenCounts | None:
    """A line's counts, which may follow a name and a comma or colon. None unless the whole line is in a known form."""
    line = " ".join(re.sub("[;\t]", ",", unicodedata.normalize("NFKC", text)).split())
    if counts := _counts(line):
        return counts
    named = _NAMED.fullmatch(line)
    if named and _is_name(named["name"]) and (counts := _counts(named["counts"])):
        return counts._replace(name=named["name"].strip())
    return None


def _is_name(text: str) -> bool:
    """A number may be one more count, and a suit may change the meaning of those that follow."""
    return any(map(str.isalpha, text)) and not is_count(text) and not re.search("civil|milit", text, re.IGNORECASE)


def _counts(text: str) -> WrittenCounts | None:
    words = text.casefold().replace(",", " ").split()
    if words and set(words) <= {"c", "m"}:
        return WrittenCounts(civil=str(words.count("c")), military=str(words.count("m")))
    if words and all(re.fullmatch(_DICE, word) for word in words):
        throws = [face(int(one), int(other)) for one, other in re.findall(_DICE, text)]
        suits = Counter(throw.suit for throw in throws)
        listed = tuple(Counter(map(str, throws)).items())
        return WrittenCounts(civil=str(suits["civil"]), military=str(suits["military"]), throws=listed)
    for form in _FORMS:
        found = form.fullmatch(text)
        if found and all(map(is_count, found.groups())):
            said = found.groupdict()
            return WrittenCounts("", said["civil"], said.get("military"), said.get("total"))
    return None
