"""Seats are numbered from 0 in playing order, and called by the winds unless they are given names."""

from collections.abc import Iterable
from itertools import islice

from tiengow.core.errors import NotationError, RulesError, quote, whole_number
from tiengow.core.language import N_, Translatable, gettext, translated

WINDS: tuple[str, ...] = (N_("East"), N_("South"), N_("West"), N_("North"))
MAX_NAME = 40


class _You(Translatable):
    """Stands in place of a name for the seat that is spoken to."""

    def __reduce__(self) -> str:
        return "YOU"


YOU = _You("You")
"""Test for it with `is`. Its text is only how a record, or a list of names, writes it."""
YOU.render = N_("You").render
_MARKED = {name: name for name in (YOU, *WINDS)}


def about(name: str, template: str, to_you: str, /, **fields: object) -> str:
    """Return a sentence about a player: from the template `to_you` for the reader, and from `template` for others."""
    return translated(to_you if name is YOU else template, name=name, **fields)


def marked_names(names: Iterable[str]) -> tuple[str, ...]:
    """Return the names, with "You" and the winds replaced by the constants that are translated when shown."""
    return tuple(_MARKED.get(name, name) for name in names)


def checked_seat(role: str, seat: object, players: int) -> int:
    """Return `seat` if the table has it, or else raise a RulesError that calls it `role`."""
    if isinstance(seat, str) and seat.title() in WINDS[:players]:
        raise RulesError(f"{role} is given by number, and {seat.title()} is {WINDS.index(seat.title())}.")
    return whole_number(role, seat, 0, players - 1)


def round_from(seat: int, players: int) -> list[int]:
    """Return every seat in playing order, starting with this one."""
    return [(seat + step) % players for step in range(players)]


def checked_names(names: Iterable[str] | None, players: int) -> tuple[str, ...]:
    """Return one checked name for each seat, with its spacing tidied. A blank name becomes the seat's wind."""
    if names is None:
        return WINDS[:players]
    given = list(islice(names, players + 1)) if isinstance(names, Iterable) and not isinstance(names, str) else []
    if len(given) != players:
        raise NotationError(f"Give a list of {players} names, one for each seat.")
    for name in given:
        if not isinstance(name, str) or len(name) > MAX_NAME:
            raise NotationError(
                gettext("A name is text of up to {most} characters, not {name}.", most=MAX_NAME, name=quote(name))
            )
        if any((char < " " and not char.isspace()) or "\ud800" <= char <= "\udfff" for char in name):
            raise NotationError(gettext("The name {name} has a character that cannot be shown.", name=quote(name)))
    # A record's lines lose these marks at their ends, so a name must not end in one.
    return marked_names(
        " ".join(name.split()).rstrip("\ufeff\u200b ") or wind for name, wind in zip(given, WINDS, strict=False)
    )
