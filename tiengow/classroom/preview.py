"""What each row of a pasted table comes to under the teacher's choice of columns, and what must be asked first."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from tiengow.classroom.counts import WrittenCounts, count, read_line
from tiengow.classroom.spreadsheet import SUITS, Cells, Spreadsheet, roles_of
from tiengow.classroom.tally import Pair, Tally
from tiengow.core.errors import NotationError


class Reading(NamedTuple):
    """One row. It has no `pair` if it cannot be read. A ticked row with a `problem` must be settled before Add."""

    cells: Cells
    ticked: bool
    pair: Pair | None = None
    problem: str = ""


def readings(sheet: Spreadsheet, roles: Sequence[str], ticks: Mapping[int, bool], each: int) -> list[Reading]:
    """Every row, read. `ticks` has the rows that the teacher has left out, or has said to count as they are."""
    found = []
    for place, cells in enumerate(sheet.rows):
        ticked = ticks.get(place, not sheet.is_title(place))
        try:
            pair = _pair(_written(cells, roles, bool(sheet.headings)), each)
        except NotationError as error:
            found.append(Reading(cells, ticked, problem=_doubt(sheet, place) or str(error)))
        else:
            found.append(Reading(cells, ticked, pair, "" if ticks.get(place) else _doubt(sheet, place)))
    tally = Tally([reading.pair if reading.ticked and reading.pair else Pair() for reading in found], each)
    for place, oddity in tally.oddities.items():
        if not (ticks.get(place) or found[place].problem):
            found[place] = found[place]._replace(problem=oddity)
    return found


def _written(cells: Cells, roles: Sequence[str], has_headings: bool) -> WrittenCounts:
    """By the columns, once a suit has one. Until then, text with no headings is read a line at a time."""
    if set(SUITS) & set(roles):
        said = dict(zip_longest(roles, cells, fillvalue=""))
        return WrittenCounts(said.get("name", ""), said.get("civil"), said.get("military"), said.get("total"))
    line = None if has_headings else read_line(", ".join(cells))
    if not line:
        raise NotationError("Not read: it is not in a form such as “Ada and Bo, 9, 11”.")
    return line


def _pair(written: WrittenCounts, each: int) -> Pair:
    """With both suits' counts, where a total or a second count says how many throws there were."""
    given = [count(text) for text in (written.civil, written.military) if text is not None]
    total = None if written.total is None else count(written.total)
    if total is not None and (sum(given) > total or (len(given) == 2 and sum(given) < total)):
        raise NotationError(f"Its counts come to {sum(given)}, but its total is {total}.")
    rest = "" if total is None else str(total - given[0])
    pair = Pair(" ".join(written.name.split()), written.civil or rest, written.military or rest, written.throws)
    if pair.counts(each) is None:
        raise NotationError("It has no throws.")
    return pair


def _doubt(sheet: Spreadsheet, place: int) -> str:
    cells = sheet.rows[place]
    if place < sheet.above:
        return "It stands above the headings."
    if "total" in roles_of(cells):
        return "It may be the other rows’ total."
    if sheet.headings and len(cells) > len(sheet.headings):
        return "It has more cells than there are headings."
    if any("\n" in cell for cell in cells):
        return "A quotation mark makes it run over several lines."
    return ""
