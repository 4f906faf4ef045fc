"""One error class for each kind of mistake, and the checks that raise them. Raising one changes nothing."""

import reprlib
from collections.abc import Iterable
from types import UnionType
from typing import TypeVar

from tiengow.core.language import N_, gettext, translated
from tiengow.core.words import listing, sentences

_T = TypeVar("_T")


class TienGowError(ValueError):
    """A mistake in what was typed, chosen or played. The message names the cause."""


class NotationError(TienGowError):
    """Tiles, a deal, a record or a link that cannot be read."""

    unknown = ""  # the word that is no tile, if the message advises pips for it


class IllegalMove(TienGowError):
    """A move that the rules forbid. `reason` is a short, stable name for the rule."""

    def __init__(self, message: str, reason: str = "illegal") -> None:
        super().__init__(message)
        self.reason = reason


class RulesError(TienGowError):
    """An option, rule set or number that does not exist or is out of range."""


def quote(value: object) -> str:
    """Return a user's input as an error message shows it, cut short if it is long."""
    if isinstance(value, str):
        return repr(value if len(value) <= 40 else value[:40] + "…")
    if isinstance(value, int) and value.bit_length() > 128:
        return gettext("a huge number")
    return reprlib.repr(value)


def nearest(word: str, known: Iterable[str], likeness: float = 0.65) -> str | None:
    """Return the known word that this one most likely misspells, or None if none is near."""
    from difflib import get_close_matches  # slow to import, and only mistakes need it

    matches = get_close_matches(word[:60], known, n=1, cutoff=likeness)
    return matches[0] if matches else None


def suggestion(word: str, known: Iterable[str]) -> str:
    """Return a sentence that offers the nearest known word, or nothing if none is near."""
    near = nearest(word, known)
    return gettext("Did you mean {word}?", word=repr(near)) if near else ""


def one_of(name: str, value: object, choices: Iterable[str]) -> str:
    """Return `value` if it is one of the choices, or else raise a RulesError that calls it `name`."""
    known = list(choices)
    if not isinstance(value, str) or value not in known:
        near = suggestion(value, known) if isinstance(value, str) else ""
        allowed = listing(map(repr, known))
        text = gettext("{name} must be {allowed}, not {value}.", name=name, allowed=allowed, value=quote(value))
        raise RulesError(sentences(text, near))
    return value


def whole_number(name: str, value: object, lowest: int, highest: int) -> int:
    """Return `value` if it is a whole number in range, or else raise a RulesError that calls it `name`."""
    if isinstance(value, bool) or not isinstance(value, int) or not lowest <= value <= highest:
        text = N_("{name} must be a whole number from {lowest} to {highest}, not {value}.")
        raise RulesError(translated(text, name=name, lowest=lowest, highest=highest, value=quote(value)))
    return value


def of_type(name: str, value: _T, kind: type | UnionType, wanted: str) -> _T:
    """Return `value` if it is of this type, or else raise a RulesError. `wanted` puts the type in words."""
    if not isinstance(value, kind):
        raise RulesError(f"{name} must be {wanted}, not {quote(value)}.")
    return value


def list_of(name: str, items: Iterable[_T], kind: type | UnionType, wanted: str) -> list[_T]:
    """Return the items as a list if each is of this type, or else raise a RulesError. Text is not a list."""
    if isinstance(items, Iterable) and not isinstance(items, str):
        items = list(items)
        if all(isinstance(item, kind) for item in items):
            return items
    raise RulesError(f"{name} must be a list of {wanted}, not {quote(items)}.")
