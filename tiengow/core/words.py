"""Lists, counts and capitals, for the fields of a sentence."""

from collections.abc import Iterable
from functools import reduce
from typing import Literal

from tiengow.core.language import N_, gettext, ngettext, pgettext, translated


def commas(words: Iterable[object]) -> str:
    """Join words as a plain list does: "a, b, c"."""
    return pgettext("between the items of a list", ", ").join(map(translated, words))


def listing(words: Iterable[object], joiner: Literal["or", "and"] = "or") -> str:
    """Join words as prose does: "a, b or c"."""
    *others, last = words
    if not others:
        return translated(last)
    if joiner == "or":
        return gettext("{others} or {last}", others=commas(others), last=last)
    return gettext("{others} and {last}", others=commas(others), last=last)


def sentences(*parts: str | None) -> str:
    """Join whole sentences as the present language does, leaving out the empty ones."""
    texts = [translated(part) for part in parts if part] or [""]
    return reduce(lambda text, more: pgettext("two sentences", "{first} {second}", first=text, second=more), texts)


def sentence(words: str) -> str:
    """Translate marked words, and give them a capital first letter."""
    words = translated(words)
    return words[:1].upper() + words[1:]


def tile_count(count: int) -> str:
    """Return a count of tiles: "1 tile", "2 tiles"."""
    return ngettext("{count} tile", "{count} tiles", count)


def stack_count(count: int) -> str:
    """Return a count of stacks: "1 stack", "2 stacks"."""
    return ngettext("{count} stack", "{count} stacks", count)


def ordinal(place: int) -> str:
    """Return a place in an order: "1st", "11th", "21st"."""
    digit = 0 if 11 <= place % 100 <= 13 else place % 10
    templates = {1: N_("{place}st"), 2: N_("{place}nd"), 3: N_("{place}rd")}
    return translated(templates.get(digit, N_("{place}th")), place=place)


def number(value: int) -> str:
    """Return a number, with a true minus sign if it has one."""
    return str(value).replace("-", "−")


def signed(points: int) -> str:
    """Points with a true plus or minus sign."""
    return f"+{points}" if points > 0 else number(points)


def named_points(names: Iterable[str], points: Iterable[int]) -> str:
    """Return each player's points after the name: "East +3, South −3"."""
    seats = zip(names, points, strict=True)
    return commas(gettext("{name} {points}", name=name, points=signed(total)) for name, total in seats)


def counted(count: int, noun: str) -> str:
    """Return a number with any English noun, for the pages that are in English only."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def a(noun: str) -> str:
    """Return an English noun with "a" or "an", for the pages that are in English only."""
    return f"an {noun}" if noun[0] in "aeiouAEIOU" else f"a {noun}"
