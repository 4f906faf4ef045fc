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
    """A sentence about the player called `name`: from `to_you` if that is the reader, and else from `template`."""
    return translated(to_you if name is YOU else template, name=name, **fields)


def marked_names(names: Iterable[str]) -> tuple[str, ...]:
    """Names as they were written, with the reader's seat and any that goes by its wind marked as such."""
    return tuple(_MARKED.get(name, name) for name in names)


def checked_seat(role: str, seat: object, players: int) -> int:
    """Return `seat` if the table has it."""
    if isinstance(seat, str) and seat.title() in WINDS[:players]:
        raise RulesError(f"{role} is given by number, and {seat.title()} is {WINDS.index(seat.title())}.")
    return whole_number(role, seat, 0, players - 1)


def round_from(seat: int, players: int) -> list[int]:
    """Every seat in playing order, starting with this one."""
    return [(seat + step) % players for step in range(players)]


def checked_names(names: Iterable[str] | None, players: int) -> tuple[str, ...]:
    """One name a seat, each on one line. A blank name becomes the seat's wind."""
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
        if any((sign < " " and not sign.isspace()) or "\ud800" <= sign <= "\udfff" for sign in name):
            raise NotationError(gettext("The name {name} has a character that cannot be shown.", name=quote(name)))
    # A record's lines lose these marks at their ends, so a name must not end in one.
    return marked_names(
        " ".join(name.split()).rstrip("\ufeff\u200b ") or wind for name, wind in zip(given, WINDS, strict=False)
    )
