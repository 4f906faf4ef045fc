"""Pasted text or a file, read once as a table: its cells, its headings, and a suggestion for its columns."""

import csv
import io
import re
from functools import lru_cache
from itertools import zip_longest
from statistics import multimode
from typing import NamedTuple

from tiengow._classroom import columns
from tiengow._classroom.columns import SUITS, Cells, Columns
from tiengow._classroom.counts import WrittenCounts, is_count, read_line
from tiengow._classroom.tally import MAX_PAIRS
from tiengow._core.errors import NotationError

MAX_TEXT, MAX_LINE, MAX_COLUMNS = 50_000, 2_000, 30

_FULL_WIDTH = {0xFEE0 + code: code for code in range(0x21, 0x7F) if chr(code) != ","}
_PUNCTUATION = str.maketrans("−–—“”", '---""', "\ufeff\u200b\u200e\u200f\u202a\u202c\x1a\0")
_CHAT_STAMP = re.compile(
    r"^\[\d[\d/.:,， apm-]{8,28}\] *|^\d[\d/.]{5,9}[,，]? \d\d?:\d\d(?:\s?[ap]m)? - ", re.IGNORECASE
)
_SUMMARY = re.compile(
    r"class|all|overall|altogether|(sub)?totals?|sums?|averages?|avg|mean|median|mode|expected|percent(age)?|number|"
    r"highest|lowest|maximum|minimum|range|stdev|deviation|eg|example|sample|"
    r"(全班|共|[總总合小][計计數数和共]|平均[值數数]?|最[多少高低]|[組组人][數数]|中位[數数]|例子?|[示範范]例)+"
)
_BESIDE_A_SUMMARY = re.compile(
    r"\b(the|grand|whole|sub|of|for|per|pairs?|civil|military|throws|count|score|standard)\b|\."
)


class Row(NamedTuple):
    """A row with its line's number. One that stands outside the columns has been read as a `written` line."""

    line: int
    cells: Cells
    written: WrittenCounts | None = None
    above: bool = False
    """Whether it stands above the headings, where a title does."""

    @property
    def text(self) -> str:
        """Its cells in a line."""
        return ", ".join(filter(None, self.cells))


class Spreadsheet(NamedTuple):
    """The rows, without the `headings`."""

    rows: list[Row]
    headings: Cells
    suggested: Columns


def is_summary(name: str) -> bool:
    """Whether a name is that of a total, a statistic or an example, and so of no pair."""
    words = re.findall(r"[^\W\d]+", _BESIDE_A_SUMMARY.sub("", name.casefold()))
    return bool(words) and all(map(_SUMMARY.fullmatch, words)) and not re.search(r"(class|number) ?\d", name.casefold())


def military_first(text: str) -> bool:
    """Whether some words name the suits in the other order than a written line's."""
    return bool(re.search("milit|武", re.split("civil|文", text.casefold())[0]))


@lru_cache(maxsize=2)
def read(text: str, each: int) -> Spreadsheet:
    """The table in a text. `each` is the throws that a pair was asked for."""
    rows = _upright(_rows(text))
    found = {at: headings for at, row in enumerate(rows) if (headings := _headings(row, first=not at))}
    if all(len(headings) == 1 and rows[at + 1 :] and rows[at + 1].cells[1:] for at, headings in found.items()):
        return _without_headings(rows, each)  # one word above wider rows is a title
    top = max(found, key=lambda at: len({columns.meaning(cell)[0] for cell in found[at]} - {""}))
    headings = found[top]
    above = [row._replace(written=read_line(row.text) or WrittenCounts(row.text), above=True) for row in rows[:top]]
    # A long table may repeat its headings.
    below = [_spread(row, headings) for at, row in enumerate(rows) if at > top and found.get(at) != headings]
    return Spreadsheet(above + below, headings, columns.from_headings(headings, _figured(below), each))


def _rows(text: str) -> list[Row]:
    if len(text) > MAX_TEXT:
        raise NotationError(f"That is {len(text):,} characters, and the limit is {MAX_TEXT:,}.")
    lines = text.translate(_FULL_WIDTH).translate(_PUNCTUATION).splitlines()
    lines = [_plain_commas(_CHAT_STAMP.sub("", line)) for line in lines]
    if (longest := max(map(len, lines), default=0)) > MAX_LINE:
        raise NotationError(f"A line has {longest:,} characters, and the limit is {MAX_LINE:,}.")
    # Bars may be tally marks. A quote that is never closed is no quote, or it would swallow the lines after it.
    signs = "\t;," if "||" in text else "\t;,|"
    delimiter = max(signs, key=lambda sign: sum(sign in re.sub('"[^"]*"', "", line) for line in lines))
    text = "\n".join(lines)
    source = io.StringIO(text.replace('"', "") if text.count('"') % 2 else text)
    reader, rows = csv.reader(source, delimiter=delimiter, skipinitialspace=True), []
    for cells in reader:
        if not re.fullmatch(r"[\s,;\"=_:`+-]*|sep=.?", "".join(cells)):
            rows.append(Row(reader.line_num, tuple(re.sub(r"\s", " ", cell).strip() for cell in cells)))
    if len(rows) > MAX_PAIRS:
        raise NotationError(f"That is {len(rows):,} rows, and the limit is {MAX_PAIRS}.")
    return rows


def _plain_commas(line: str) -> str:
    """Chinese commas divide cells before a figure, or in a line with no other divider. Otherwise they join names."""
    for comma in "，、":
        if not re.search("[\t;,]", line):
            line = line.replace(comma, ",")
    return line if "\t" in line else re.sub(r"，(?= *\d)", ",", line)


def _upright(rows: list[Row]) -> list[Row]:
    """A table that has a column for each pair, turned so that each has a row."""
    split = [row.cells if row.cells[1:] else tuple(row.cells[0].split()) for row in rows]
    named = [at for at, cells in enumerate(split) if len(cells[0]) > 2 * cells[0].isascii() and _names_suit(cells[0])]
    if len(named) != 2 or named[1] != named[0] + 1 or not all(_all_counts(split[at][1:]) for at in named):
        return rows
    first, last = named
    if first and len(split[first - 1]) == len(split[first]) > 2:
        first -= 1
    turned = [Row(rows[first].line, cells) for cells in zip_longest(*split[first : last + 1], fillvalue="")]
    return [*rows[:first], *(row for row in turned if row.text), *rows[last + 1 :]]


def _names_suit(cell: str) -> bool:
    return columns.meaning(cell)[0] in SUITS


def _all_counts(cells: Cells) -> bool:
    return any(cells) and all(map(is_count, filter(None, cells)))


def _headings(row: Row, *, first: bool) -> Cells | None:
    """The headings, if the row has no counts and names a suit."""
    cells = row.cells if row.cells[1:] else tuple(re.split(" {2,}", row.cells[0]))
    plain = [columns.OUT_OF.sub("", cell) for cell in cells if cell]
    if any(is_count(cell) or (_names_suit(cell) and re.search(r"\d", cell)) for cell in plain):
        return None
    if not cells[1:]:  # typed with spaces: each heading takes the words that follow it, as in "Civil throws"
        cells = tuple(re.findall(r"\S+(?: (?:throws|count|\(.*?\)|/ ?\d+))*", cells[0], re.IGNORECASE))
        if not all(columns.meaning(cell)[0] for cell in cells):
            return None  # a sentence
    line = read_line(", ".join(plain))
    if (line and line.say) or not (first or len(cells) - cells.count("") > 1):
        return None
    return cells if any(map(_names_suit, cells)) else None


def _spread(row: Row, headings: Cells) -> Row:
    """A row that was typed with spaces, set out under the headings."""
    if row.cells[1:] or not (line := read_line(row.text)):
        return row
    if not line.numbers:
        return row._replace(written=line)
    roles = [columns.meaning(heading)[0] for heading in headings]
    if line.name and len(line.numbers) == len(roles) and set(roles) <= set(SUITS):  # the names have no heading
        return row._replace(written=WrittenCounts(line.name, say=tuple(zip(roles, line.numbers, strict=True))))
    cells = (line.name, *line.numbers) if line.name else line.numbers
    return row._replace(cells=cells) if len(cells) == len(headings) else row


def _without_headings(rows: list[Row], each: int) -> Spreadsheet:
    lines = [read_line(row.text) for row in rows]
    figured = [row.cells for row in rows if any(map(is_count, row.cells))]
    width = max(map(len, figured), default=0)
    # "Pair 3: 9, 11" has two cells but is no table, and nor is "9 civil, 11 military".
    is_table = width > 1 and all(
        not (line and line.say) and len(row.cells) == width and not (width == 2 and _ends_in_count(row.cells[0]))
        for row, line in zip(rows, lines, strict=True)
        if row.cells in figured or not line or line.numbers or line.say
    )
    worded = [row for row, line in zip(rows, lines, strict=True) if line and not (line.numbers or line.say)]
    rows = [row if is_table and row.cells[1:] else _lined_up(row, line) for row, line in zip(rows, lines, strict=True)]
    figured = _figured(rows)
    width = max(multimode(map(len, figured)), default=0)
    suggested = columns.from_figures(figured, width, each)
    # Words above the counts may be headings that this does not know, so they may mean another order.
    first = next((row.line for row in rows if row.cells in figured), 0)
    for row in reversed([row for row in worded if row.line < first]):
        if is_table and len(row.cells) == width and all(row.cells[1:]):
            rest = [other for other in rows if other is not row]
            return Spreadsheet(rest, row.cells, suggested._replace(sure=False))
        words = row.cells[0].split()
        if military_first(row.text) or (words[1:] and len(words) <= width and columns.meaning(words[0])[0] == "name"):
            suggested = suggested._replace(sure=False)
    return Spreadsheet(rows, (), suggested)


def _ends_in_count(cell: str) -> bool:
    line = read_line(cell)
    return bool(line and line.numbers and not is_count(cell))


def _lined_up(row: Row, line: WrittenCounts | None) -> Row:
    """A written line as a name and then its numbers, so that all such lines share their columns."""
    if len(row.cells) > 2 and not is_count(row.cells[0]) and _all_counts(row.cells[1:]):
        return row
    if line is None:
        return row._replace(cells=(row.text,))
    return row._replace(cells=(line.name, *line.numbers)) if line.numbers else row._replace(written=line)


def _figured(rows: list[Row]) -> list[Cells]:
    """The rows that show what the columns hold."""
    cells = [row.cells for row in rows if not row.written and not any(map(is_summary, row.cells[:2]))]
    return [each for each in cells if any(map(is_count, each))]
