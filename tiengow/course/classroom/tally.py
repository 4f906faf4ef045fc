"""A class's counts of civil and military throws. Every line is accounted for: counted, set aside, or refused."""

import csv
import re
import unicodedata
from collections import Counter
from contextlib import suppress
from itertools import accumulate, zip_longest
from math import exp, lgamma, log
from typing import NamedTuple

from tiengow import dice
from tiengow._core.errors import NotationError, whole_number
from tiengow._core.tiles import Tile
from tiengow._core.words import counted
from tiengow.course.classroom.counts import MAX_THROWS, Line, count, read_line

EACH = 20
"""How many throws the tally sheet asks of a pair."""
MAX_TEXT, MAX_LINES, MAX_LINE = 50_000, 500, 2_000

_COLUMNS = {
    "share": r"%|percent|share|fraction|proportion|expected|predict",
    "civil": r"\bciv(il)?s?\b|^c$|文",
    "military": r"\bmil(itary)?\b|^m$|武",
    "total": r"\b(totals?|throws|rolls|sum|out of)\b|^n$",
}
_TOTALS = re.compile(
    r"((the|grand|class|whole|sub) ?)*(totals?|sum|all|overall|altogether|class|合計|合计|總計|总计)( pairs| \(.*)?",
    re.IGNORECASE,
)
_AVERAGES = re.compile(r"\W*(average|mean|median|expected|percent(age)?)\b", re.IGNORECASE)
_BLANK = re.compile(r'[\s,;"\-=_:`\x1a]*')
_BROKEN_CELL = re.compile(r'(?<![^,;\t\n])("[^"\n]{1,80})\n([^"\n]{1,80}"[,;\t].*)')
_PUNCTUATION = str.maketrans({"−": "-", "–": "-", "—": "-", "、": ",", "“": '"', "”": '"', "\ufeff": "", "\u200b": ""})


class Row(NamedTuple):
    """One pair's counts. `throws` holds the throws themselves, if they were listed."""

    line: int
    name: str
    civil: int
    military: int
    throws: tuple[Tile, ...] = ()

    @property
    def total(self) -> int:
        """How many throws the pair made."""
        return self.civil + self.military


class Remark(NamedTuple):
    """Something to say of a line. `kind` is "unread", "check" (a doubt) or "aside" (a title, heading or total)."""

    line: int
    text: str
    kind: str
    why: str


class Tally(NamedTuple):
    """The rows that were counted, and remarks on the rest."""

    rows: list[Row]
    remarks: list[Remark]

    @property
    def civil(self) -> int:
        """The class's civil throws."""
        return sum(row.civil for row in self.rows)

    @property
    def total(self) -> int:
        """All the class's throws."""
        return sum(row.total for row in self.rows)


class _Heading(NamedTuple):
    delimiter: str
    roles: list[str]


def read_tally(text: str, each: int = EACH) -> Tally:
    """Read typed or pasted counts. `each` is the throws a pair, for rows that give only one suit."""
    whole_number("The number of throws for each pair", each, 1, MAX_THROWS)
    remarks: list[Remark] = []
    read: list[tuple[int, str, Line]] = []
    heading = None
    for number, line in _upright(_lines(text)):
        if found := _heading(line):
            if not heading:  # whatever stood above the first heading, and gave no full count, was a title
                above = [(at, words) for at, words, said in read if len(said.numbers) == 1 and not said.labelled]
                read = [entry for entry in read if entry[:2] not in above]
                above += [(remark.line, remark.text) for remark in remarks]
                remarks = [Remark(at, words, "aside", "a title") for at, words in above]
            heading = found
            remarks.append(Remark(number, line, "aside", "the headings"))
        elif _AVERAGES.match(line):
            remarks.append(Remark(number, line, "aside", "a summary"))
        else:
            try:
                said = _under(heading, line) if heading else read_line(line)
                if said.numbers or said.labelled or said.throws:
                    read.append((number, line, said))
                elif read or heading:
                    raise NotationError("It has no counts.")
                else:
                    remarks.append(Remark(number, line, "aside", "a title"))
            except NotationError as error:
                remarks.append(Remark(number, line, "unread", str(error)))
    tally = _add_up(read, each)
    if tally.total > MAX_THROWS:
        raise NotationError(f"That is {tally.total:,} throws, and the limit is {MAX_THROWS:,}.")
    return Tally(tally.rows, sorted(remarks + tally.remarks))


def usual_range(throws: int) -> tuple[int, int]:
    """The counts of civil throws that fair dice stay within at least 19 times in 20, by the binomial distribution."""
    civil = float(dice.suit_chance("civil"))
    chances = (
        exp(
            lgamma(throws + 1) - lgamma(k + 1) - lgamma(throws - k + 1) + k * log(civil) + (throws - k) * log(1 - civil)
        )
        for k in range(throws + 1)
    )
    so_far = list(accumulate(chances))
    return sum(chance <= 0.025 for chance in so_far), sum(chance < 0.975 for chance in so_far)


def _lines(text: str) -> list[tuple[int, str]]:
    if len(text) > MAX_TEXT:
        raise NotationError(f"That is {len(text):,} characters, and the limit is {MAX_TEXT:,}.")
    plain = unicodedata.normalize("NFKC", text).translate(_PUNCTUATION)
    # A cell with two lines in it comes in quotes. Its break goes to the end of the row, to keep the line numbers.
    plain = _BROKEN_CELL.sub(r"\1 \2\n", plain.replace("\r\n", "\n"))
    lines = [(at, line.strip(" ")) for at, line in enumerate(plain.splitlines(), 1) if not _BLANK.fullmatch(line)]
    if len(lines) > MAX_LINES:
        raise NotationError(f"That is {len(lines):,} lines, and the limit is {MAX_LINES}.")
    for at, line in lines:
        if len(line) > MAX_LINE:
            raise NotationError(f"Line {at} has {len(line):,} characters, and the limit is {MAX_LINE:,}.")
    return [(at, line) for at, line in lines if not re.fullmatch(r"[|: ]*-[-|:+ ]+", line)]  # a table's ruled line


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return line.split()
    return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]


def _delimiter(line: str) -> str:
    return next((sign for sign in "\t;,|" if sign in line), " ")


def _role(cell: str) -> str:
    found = [role for role, words in _COLUMNS.items() if re.search(words, cell.replace("_", " "), re.IGNORECASE)]
    return "" if not found or found[:2] == ["civil", "military"] else found[0]


def _upright(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """A table that has a column for each pair, turned so that each has a row."""
    table = [_cells(line, _delimiter(line)) for _, line in lines]
    suits = [at for at, cells in enumerate(table) if _role(cells[0]) in ("civil", "military")]
    if len(suits) != 2 or suits[1] - suits[0] > 1 or any(_role(cell) for at in suits for cell in table[at][1:]):
        return lines
    first, width = suits[0], len(table[suits[0]])
    named = first > 0 and len(table[first - 1]) == width and width > 2
    names = table[first - 1] if named else ["Pair", *(f"Pair {at}" for at in range(1, width))]
    columns = zip_longest(names, *(table[at] for at in suits), fillvalue="")
    turned = [(lines[first][0], "\t".join(column)) for column in columns if any(column[1:])]
    return lines[: first - named] + turned + [line for at, line in enumerate(lines) if at > first and at not in suits]


def _heading(line: str) -> _Heading | None:
    roles = [_role(cell) for cell in _cells(line, _delimiter(line))]
    if not {"civil", "military"} & set(roles):
        return None
    with suppress(NotationError):
        said = read_line(re.sub(r"\([^)]*\)|\|", " ", line))
        if said.labelled or said.throws or len(said.numbers) > 1:
            return None
    if _delimiter(line) == " " and (len(roles) > 4 or (len(roles) > 1 and sum(map(bool, roles)) < 2 and roles[0])):
        return None  # a sentence, not a row of headings
    if max(Counter(filter(None, roles)).values()) > 2:
        return None
    return _Heading(_delimiter(line), roles)


def _under(heading: _Heading, line: str) -> Line:
    """A line read by its headings: cell by cell if it is laid out as they are, and otherwise in their order."""
    order = [role for role in heading.roles if role not in ("", "share")]
    cells = _cells(line, heading.delimiter)
    while len(cells) > len(heading.roles) and not cells[-1]:
        cells.pop()
    last = max(at for at, role in enumerate(heading.roles) if role in ("civil", "military"))
    if heading.delimiter != " " and last < len(cells) <= len(heading.roles):
        labelled: dict[str, int] = {}
        for role, cell in zip(heading.roles, cells, strict=False):
            if role in order and cell and labelled.setdefault(role, count(cell)) != count(cell):
                raise NotationError(f"Its two {role} counts differ.")
        names = [cell for role, cell in zip(heading.roles, cells, strict=False) if not role and cell]
        if labelled and (missing := {"civil", "military"}.intersection(order) - set(labelled)):
            raise NotationError(f"Its {min(missing)} count is missing.")
        return Line(next((name for name in names if not name.isdecimal()), "".join(names[:1])), [], labelled)
    said = read_line(line)
    extra = len(said.numbers) - len(order)
    if said.labelled or not said.numbers or extra > (not said.name and not heading.roles[0]):
        return said
    if len(said.numbers) < len({"civil", "military"}.intersection(order)):
        raise NotationError("A count is missing.")
    name = str(said.numbers[0]) if extra > 0 else said.name
    return Line(name, [], dict(zip(order, said.numbers[max(extra, 0) :], strict=False)))


def _add_up(read: list[tuple[int, str, Line]], each: int) -> Tally:
    rows: list[Row] = []
    remarks: list[Remark] = []
    bare = [said.numbers for _, _, said in read if said.numbers and not said.name]
    numbered = len(bare) > 1 and [numbers[0] for numbers in bare[:3]] == [1, 2, 3][: len(bare)] and len(bare[0]) > 1
    one_suit = 2 * sum(len(said.numbers) - (numbered and not said.name) == 1 for _, _, said in read) > len(read)
    totals = []
    for number, line, said in read:
        if numbered and said.numbers[1:] and not said.name and sum(said.numbers) != each:
            said = said._replace(name=str(said.numbers[0]), numbers=said.numbers[1:])
        if _TOTALS.fullmatch(said.name):
            totals.append((number, line, said, len(rows)))
            continue
        try:
            row = Row(number, said.name, *_suits(said, each, one_suit), said.throws)
        except NotationError as error:
            remarks.append(Remark(number, line, "unread", str(error)))
            continue
        if not row.name and len(rows) > 2 and row[2:4] == _sums(rows):
            remarks.append(Remark(number, line, "aside", "the totals, which agree"))
            continue
        name = f"Pair {row.name or len(rows) + 1}" if row.name.isdecimal() or not row.name else row.name
        if said.name and (name, *row[2:4]) in (other[1:4] for other in rows):
            remarks.append(Remark(number, line, "check", f"{name} is here twice. Both rows are counted."))
        elif row.total != each and len(set(row.throws)) != 1:
            remarks.append(Remark(number, line, "check", f"Counted as {counted(row.total, 'throw')}, not {each}."))
        rows.append(row._replace(name=name))
    for number, line, said, above in totals:
        remarks.append(_checked_totals(number, line, said, rows[:above] or rows))
    return Tally(rows, remarks)


def _suits(said: Line, each: int, one_suit: bool) -> tuple[int, int]:
    if said.throws:
        civil = sum(throw.suit == "civil" for throw in said.throws)
        return civil, len(said.throws) - civil
    numbers, known = list(said.numbers), dict(said.labelled)
    if len(numbers) == 1 and not known and not one_suit:
        raise NotationError("It has one count, where the other rows have two. Give civil, then military.")
    if len(numbers) == 3 and not said.name and sum(numbers[1:]) == each != numbers[2]:
        numbers.pop(0)  # the pair's number
    free = [role for role in ("civil", "military", "total") if role not in known]
    if len(numbers) > len(free):
        raise NotationError("It has too many numbers. Give civil, then military, one pair to a line.")
    known |= dict(zip(free, numbers, strict=False))
    if not known.keys() - {"total"}:
        raise NotationError("It has no civil or military count.")
    total = known.get("total", each)
    civil = known.get("civil", total - known.get("military", 0))
    military = known.get("military", total - civil)
    if min(civil, military) < 0:
        raise NotationError(f"{max(civil, military)} is more than the pair's {total} throws.")
    if known.get("total", civil + military) != civil + military:
        raise NotationError(f"{civil} civil and {military} military make {civil + military}, not {total}.")
    if not civil + military:
        raise NotationError("It has no throws.")
    return civil, military


def _sums(rows: list[Row]) -> tuple[int, int]:
    return sum(row.civil for row in rows), sum(row.military for row in rows)


def _checked_totals(number: int, line: str, said: Line, rows: list[Row]) -> Remark:
    civil, military = _sums(rows)
    with suppress(NotationError):
        if _suits(said, civil + military, True) == (civil, military):
            return Remark(number, line, "aside", "the totals, which agree")
    why = f"Taken as the totals, so not counted. The rows add up to {civil} civil and {military} military."
    return Remark(number, line, "check", why)
