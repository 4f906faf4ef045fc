"""Telling players' names apart."""

from collections.abc import Iterable

from tiengow.core.language import translated
from tiengow.core.lexicon import fold


def is_ambiguous(name: str, names: Iterable[str]) -> bool:
    """Return whether more than one of `names` reads as `name` does on screen, ignoring case, width and accents."""
    return [fold(translated(other)) for other in names].count(fold(translated(name))) > 1
