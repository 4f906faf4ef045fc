"""Pasted text or a file as a table: its rows, its headings, and the columns that those name exactly."""

import csv
import re
from functools import lru_cache
from typing import NamedTuple

from tiengow.classroom.counts import is_count, read_line
from tiengow.classroom.tally import MAX_PAIRS
from tiengow.core.errors import NotationError

MAX_TEXT = 50_000
MAX_LINE = 2_000
MAX_COLUMNS = 100
SUITS = ("civil", "military")

Cells = tuple[str, ...]

_HEADINGS = {
    **dict.fromkeys(("pair", "name", "names", "group", "組別", "姓名"), "name"),
    **dict.fromkeys(("civil", "文", "文子"), "civil"),
    **dict.fromkeys(("military", "武", "武子"), "military"),
    **dict.fromkeys(("total", "合計"), "total"),
}


class Spreadsheet(NamedTuple):
    """The rows that are not empty, without the `headings`."""

    rows: list[Cells]
    headings: Cells = ()
    above: int = 0
    """How many of the rows stand above exact headings."""

    def is_title(self, place: int) -> bool:
        """Whether a row stands above the headings, and holds no count and no heading."""
        row = self.rows[place]
        return place < self.above and not (any(map(is_count, row)) or _exact(row) or read_line(", ".join(row)))

    @property
    def width(self) -> int:
        """How many columns it has."""
        return max(map(len, [self.headings, *self.rows[self.above :]]))

    @property
    def suggested(self) -> tuple[str, ...]:
        """Each column's role, from its heading: "name", "civil", "military", "total", or "" if it is not used."""
        named = roles_of(self.headings) + [""] * (self.width - len(self.headings))
        roles = [role if named.index(role) == place else "" for place, role in enumerate(named)]
        # Two suits check each other. Beside one alone, any other column may be the second, or the throws.
        suits = sorted(role for role in named if role in SUITS)
        if suits == list(SUITS) or all(roles):
            return tuple(roles)
        return tuple("" if role in SUITS else role for role in roles)


@lru_cache(maxsize=2)
def read(text: str) -> Spreadsheet:
    """The table in a text. Its separator is the one that gives it exact headings, or else the commonest."""
    if len(text) > MAX_TEXT:
        raise NotationError(f"That is {len(text):,} characters, and the limit is {MAX_TEXT:,}.")
    lines = text.replace("\ufeff", "").splitlines()
    _check_limit(max(map(len, lines), default=0), MAX_LINE, "characters in a line")
    headed = [sheet for separator in "\t;,，| " if (sheet := _with_exact_headings(lines, separator))]
    if headed:
        sheet = max(headed, key=lambda sheet: _exact(sheet.headings))
    else:
        separator = max("\t;,", key=lambda sign: sum(sign in line for line in lines))
        sheet = _with_other_headings(_rows(lines, separator))
    _check_limit(len(sheet.rows), MAX_PAIRS, "rows")
    _check_limit(sheet.width, MAX_COLUMNS, "columns")
    return sheet


def _check_limit(number: int, limit: int, what: str) -> None:
    if number > limit:
        raise NotationError(f"That is {number:,} {what}, and the limit is {limit:,}.")


def _rows(lines: list[str], separator: str) -> list[Cells]:
    rows = []
    for row in csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True):
        cells = [cell.strip() for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if not re.fullmatch("[-:=]*", "".join(cells)):  # empty, or a ruled line
            rows.append(tuple(cells))
    return rows


def roles_of(headings: Cells) -> list[str]:
    """The role that each cell names exactly, or an empty string."""
    return [_HEADINGS.get(heading.casefold(), "") for heading in headings]


def _exact(headings: Cells) -> int:
    return len(headings) - roles_of(headings).count("")


def _with_exact_headings(lines: list[str], separator: str) -> Spreadsheet | None:
    rows = _rows(lines, separator)
    found = [row for row in rows if set(SUITS) & set(roles_of(row)) and not any(map(is_count, row))]
    if separator == " ":  # or a sentence with "civil" in it would do
        found = [row for row in found if all(roles_of(row))]
    if not found:
        return None
    top = rows.index(max(found, key=_exact))
    headings = rows.pop(top)
    return Spreadsheet(rows, headings, above=top)


def _with_other_headings(rows: list[Cells]) -> Spreadsheet:
    """A full row of words just above the first figures labels the menus. It suggests nothing."""
    first = next((place for place, row in enumerate(rows) if any(map(is_count, row))), 0)
    if first and len(rows[first - 1]) >= max(2, len(rows[first])) and not read_line(", ".join(rows[first - 1])):
        headings = rows.pop(first - 1)
        return Spreadsheet(rows, headings)
    return Spreadsheet(rows)
