"""Reading a class's counts from pasted text or a file: a table with headings, or one pair to a line.

A column's role is "name", "civil", "military", "total", or "" if it is not used.
"""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from tiengow.classroom.tally import MAX_PAIRS, Pair, Tally, parse_count
from tiengow.core.errors import NotationError
from tiengow.core.tiles import face

MAX_TEXT = 50_000
MAX_LINE = 2_000
MAX_COLUMNS = 100
SUITS = {"civil", "military"}
ROLES = {"name": "Pair", "civil": "Civil", "military": "Military", "total": "Total", "": "Unused"}
"""Each role, and its label."""

Row = tuple[str, ...]

_EXACT_HEADINGS = {
    "pair": "name",
    "name": "name",
    "names": "name",
    "group": "name",
    "組別": "name",
    "姓名": "name",
    "civil": "civil",
    "文": "civil",
    "文子": "civil",
    "military": "military",
    "武": "military",
    "武子": "military",
    "total": "total",
    "合計": "total",
}
_LINE_FORMS = (
    r"(?P<civil>[^,]+), ?(?P<military>[^,]+)",
    r"(?P<civil>\d+) civil,? (?P<military>\d+) military",
    r"(?P<military>\d+) military,? (?P<civil>\d+) civil",
    r"c(?P<civil>\d+),? m(?P<military>\d+)",
    r"m(?P<military>\d+),? c(?P<civil>\d+)",
    r"(?P<civil>\d+) out of (?P<total>\d+)",
)
_THROW = "([1-6])-([1-6])"


class PastedTable(NamedTuple):
    """A pasted table. Its `rows` are those that are not empty, without the `headings`."""

    rows: list[Row]
    headings: Row = ()
    rows_above: int = 0
    """How many of the rows stand above exact headings."""

    @property
    def width(self) -> int:
        """How many columns it has."""
        return max(map(len, [self.headings, *self.rows[self.rows_above :]]))

    def suggested_roles(self) -> list[str]:
        """Return each column's role, as its heading gives it. Of two columns with one role, the first has it."""
        named = _roles_named(self.headings) + [""] * (self.width - len(self.headings))
        roles = [role if named.index(role) == column else "" for column, role in enumerate(named)]
        # Two suits check each other. Beside one alone, any other column may be the second, or the throws.
        if named.count("civil") == named.count("military") == 1 or all(roles):
            return roles
        return ["" if role in SUITS else role for role in roles]

    def is_title(self, place: int) -> bool:
        """Return whether a row stands above the headings, and holds no count and no heading."""
        row = self.rows[place]
        return place < self.rows_above and not (_has_count(row) or _count_headings(row) or _parse_line(row))

    def why_doubtful(self, place: int) -> str:
        """Return why a row may not be a pair's, whatever its counts are, or an empty string."""
        row = self.rows[place]
        if place < self.rows_above:
            return "It stands above the headings."
        if "total" in _roles_named(row):
            return "It may be the other rows’ total."
        if 0 < len(self.headings) < len(row):
            return "It has more cells than there are headings."
        if "\n" in "".join(row):
            return "A quotation mark makes it run over several lines."
        return ""


@dataclass
class ParsedRow:
    """A pasted row, whether it is ticked to be counted, and its `pair`, which is None if it cannot be read."""

    cells: Row
    ticked: bool
    pair: Pair | None = None
    problem: str = ""
    """What the teacher must settle before the row is added."""


@dataclass
class Paste:
    """A table that is not yet in the grid, with the teacher's choices about it."""

    text: str = ""
    chosen_roles: Sequence[str] = ()
    ticks: dict[int, bool] = field(default_factory=dict)
    """By a row's place: False if it is left out, and True if it is counted in spite of a doubt."""

    @property
    def table(self) -> PastedTable:
        """The text, split into rows."""
        return read_table(self.text)

    @property
    def roles(self) -> Sequence[str]:
        """Each column's role: as chosen, or else as its heading suggests."""
        return self.chosen_roles if len(self.chosen_roles) == self.table.width else self.table.suggested_roles()

    def choose_roles(self, chosen: list[str]) -> None:
        """Give each column a role. A column that had it takes the other's old role in exchange."""
        roles = list(self.roles)
        for column, role in enumerate(chosen):
            if role != self.roles[column]:
                if role and role in roles:
                    roles[roles.index(role)] = roles[column]
                roles[column] = role
        self.chosen_roles = tuple(roles)

    def is_ticked(self, place: int) -> bool:
        """Return whether a row is to be counted. Every row but a title starts ticked."""
        return self.ticks.get(place, not self.table.is_title(place))

    def toggle(self, place: int) -> None:
        """Untick a row, or tick it. Ticking a row again does not settle its problem."""
        if self.is_ticked(place):
            self.ticks[place] = False
        elif self.table.is_title(place):
            self.ticks[place] = True
        else:
            del self.ticks[place]

    def parse_rows(self, throws_each: int) -> list[ParsedRow]:
        """Return each row with the pair that it gives, and any problem that the teacher must settle."""
        parsed_rows = []
        for place, row in enumerate(self.table.rows):
            parsed = ParsedRow(row, self.is_ticked(place))
            try:
                parsed.pair = _parse_pair(self._fields(row), throws_each)
            except NotationError as error:
                parsed.problem = str(error)
            parsed_rows.append(parsed)
        tally = Tally([parsed.pair if parsed.ticked and parsed.pair else Pair() for parsed in parsed_rows], throws_each)
        for place, parsed in enumerate(parsed_rows):
            if not (parsed.pair and self.ticks.get(place)):
                parsed.problem = self.table.why_doubtful(place) or parsed.problem or tally.warnings.get(place, "")
        return parsed_rows

    def pairs(self, throws_each: int) -> list[Pair]:
        """Return the pairs in the ticked rows, or none at all while one of those rows has a problem."""
        ticked = [parsed for parsed in self.parse_rows(throws_each) if parsed.ticked]
        if any(parsed.problem for parsed in ticked):
            return []
        return [parsed.pair for parsed in ticked if parsed.pair]

    def _fields(self, row: Row) -> dict[str, str]:
        """Return a row's text by role. Until a suit has a column, a table with no headings is read line by line."""
        if SUITS.intersection(self.roles):
            return dict(zip_longest(self.roles, row, fillvalue=""))
        fields = _parse_line(row)
        if self.table.headings or not fields:
            raise NotationError("Not read: it is not in a form such as “Ada and Bo, 9, 11”.")
        return fields


@lru_cache(maxsize=2)
def read_table(text: str) -> PastedTable:
    """Split a text into a table, by the separator that gives it exact headings, or else by the commonest one."""
    _check_limit(len(text), MAX_TEXT, "characters")
    lines = text.replace("\ufeff", "").splitlines()
    _check_limit(max(map(len, lines), default=0), MAX_LINE, "characters in a line")
    candidates = filter(None, (_table_with_exact_headings(lines, separator) for separator in "\t;,，| "))
    table = max(candidates, key=lambda table: _count_headings(table.headings), default=None)
    table = table or _table_by_commonest_separator(lines)
    _check_limit(len(table.rows), MAX_PAIRS, "rows")
    _check_limit(table.width, MAX_COLUMNS, "columns")
    return table


def _check_limit(number: int, limit: int, what: str) -> None:
    if number > limit:
        raise NotationError(f"That is {number:,} {what}, and the limit is {limit:,}.")


def _split_rows(lines: list[str], separator: str) -> list[Row]:
    """Read lines as CSV, dropping empty rows, ruled lines, and the empty cells at the end of a row."""
    rows = []
    for row in csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True):
        cells = [cell.strip() for cell in row]
        if "".join(cells).strip("-:="):
            while not cells[-1]:
                cells.pop()
            rows.append(tuple(cells))
    return rows


def _table_with_exact_headings(lines: list[str], separator: str) -> PastedTable | None:
    """Return the table that this separator gives, if one of its rows names a suit and holds no count."""
    rows = _split_rows(lines, separator)
    candidates = [row for row in rows if SUITS.intersection(_roles_named(row)) and not _has_count(row)]
    if separator == " ":  # or a sentence with "civil" in it would do
        candidates = [row for row in candidates if all(_roles_named(row))]
    if not candidates:
        return None
    top = rows.index(max(candidates, key=_count_headings))
    headings = rows.pop(top)
    return PastedTable(rows, headings, top)


def _table_by_commonest_separator(lines: list[str]) -> PastedTable:
    """Return the table that the commonest separator gives. Its headings are any full row above the first count."""
    rows = _split_rows(lines, max("\t;,", key=lambda separator: sum(separator in line for line in lines)))
    first = next((place for place, row in enumerate(rows) if _has_count(row)), 0)
    headings: Row = ()
    if first and len(rows[first - 1]) >= max(2, len(rows[first])) and not _parse_line(rows[first - 1]):
        headings = rows.pop(first - 1)
    return PastedTable(rows, headings)


def _roles_named(row: Row) -> list[str]:
    """Return the role that each cell names exactly, or an empty string for a cell that names none."""
    return [_EXACT_HEADINGS.get(cell.casefold(), "") for cell in row]


def _count_headings(row: Row) -> int:
    """Return how many of the cells name a role exactly."""
    return len(row) - _roles_named(row).count("")


def _has_count(row: Row) -> bool:
    return any(map(_is_count, row))


def _is_count(text: str) -> bool:
    try:
        parse_count(text)
    except NotationError:
        return False
    return True


def _parse_line(row: Row) -> dict[str, str]:
    """Return a row's counts and any name before them, by role. Return nothing unless all is in a known form."""
    line = " ".join(re.sub("[;\t]", ",", unicodedata.normalize("NFKC", ", ".join(row))).split())
    if counts := _parse_counts(line):
        return counts
    # The colon of a time of day ends no name.
    named = re.fullmatch(r"(?P<name>[^,:]+)(?:,|(?<!\d):|:(?!\d)) ?(?P<counts>.+)", line)
    if named and _is_name(named["name"]) and (counts := _parse_counts(named["counts"])):
        return {"name": named["name"], **counts}
    return {}


def _is_name(text: str) -> bool:
    """Return whether a text is surely a name. A number could be a count, and a suit could change their meaning."""
    return any(map(str.isalpha, text)) and not _is_count(text) and not re.search("(?i)civil|milit", text)


def _parse_counts(text: str) -> dict[str, str]:
    """Return the counts in a text by role, or nothing if its form is unknown. Listed dice are kept as "throws"."""
    words = text.casefold().replace(",", " ").split()
    if not words:
        return {}
    if set(words) <= {"c", "m"}:
        return {suit: str(words.count(suit[0])) for suit in SUITS}
    if all(re.fullmatch(_THROW, word) for word in words):
        throws = [face(int(first), int(second)) for first, second in re.findall(_THROW, text)]
        counts = {suit: str(sum(throw.suit == suit for throw in throws)) for suit in SUITS}
        return {**counts, "throws": " ".join(map(str, throws))}
    for form in _LINE_FORMS:
        found = re.fullmatch(form, text, re.IGNORECASE)
        if found and all(map(_is_count, found.groups())):
            return found.groupdict()
    return {}


def _parse_pair(fields: dict[str, str], throws_each: int) -> Pair:
    """Return the pair that a row's fields give. A total must match two counts, or with one count gives the other."""
    counts = [parse_count(fields[suit]) for suit in sorted(SUITS) if suit in fields]
    rest = ""
    if "total" in fields:
        total = parse_count(fields["total"])
        if sum(counts) > total or (len(counts) == 2 and sum(counts) < total):
            raise NotationError(f"Its counts come to {sum(counts)}, but its total is {total}.")
        rest = str(total - counts[0])
    name = " ".join(fields.get("name", "").split())
    throws = Counter(fields.get("throws", "").split())
    pair = Pair(name, fields.get("civil", rest), fields.get("military", rest), tuple(throws.items()))
    if not pair.counts(throws_each):
        raise NotationError("It has no throws.")
    return pair
