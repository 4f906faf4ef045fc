"""The small turns of English that reasons are built from."""

from collections.abc import Iterable


def listing(words: Iterable[object], joiner: str = "or") -> str:
    """Join words as prose does: "a, b or c"."""
    *others, last = map(str, words)
    return f"{', '.join(others)} {joiner} {last}" if others else last


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 stack", "2 stacks"."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def ordinal(place: int) -> str:
    """A place in an order: "1st", "11th", "21st"."""
    ending = "th" if 11 <= place % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"


def sentence(words: str) -> str:
    """Words with a capital first letter."""
    return words[:1].upper() + words[1:]


def a(noun: str) -> str:
    """A noun with "a" or "an"."""
    return f"an {noun}" if noun[0] in "aeiouAEIOU" else f"a {noun}"


def signed(points: int) -> str:
    """Points with a true plus or minus sign."""
    return f"{points:+}".replace("-", "−") if points else "0"
