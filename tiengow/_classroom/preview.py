"""What each row of a pasted table comes to under one choice of columns, and where to ask before counting it."""

import re
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from statistics import multimode
from typing import NamedTuple

from tiengow._classroom import columns
from tiengow._classroom.columns import SUITS
from tiengow._classroom.counts import count, is_count
from tiengow._classroom.spreadsheet import Row, Spreadsheet, is_summary, military_first
from tiengow._classroom.tally import Pair, Tally

_A_SUMMARY = "a total, an average or the like"
_PAIR_OR_TOTAL = "Is this a pair, or a total or the like?"
_TOO_MANY_FOR_ONE_SUIT = 15
_THROWS_EACH = re.compile(r"(\d+) ?(?:throws|times|rolls|次)|throws\D{0,16}[,:] ?(\d+)$", re.IGNORECASE)
_GARBLED_COUNT = re.compile(r"[文武]\W?[一二三四五六七八九十]|\b\d+[oOl]\b")
_TITLE = re.compile(
    r"\W*(room|class|year|period|lesson|grade|form|week|date|throws|rolls|pairs|students|number)\b", re.I
)
_ABSENT = re.compile(r"abs(ent)?\.?|away|缺席|-+", re.IGNORECASE)
_ASIDE = re.compile(
    r"\b(e\.g|eg|example|sample|ignore|(not|don.t) count|sorry|oops|correct(ion|ed)|should be|actually|redo|again)\b"
    r"|^例|[範范]例|示[例範范]|例[子如]|更正|不[計计]",
    re.IGNORECASE,
)
_SUMMARY_WORD = re.compile(r"\b(totals?|averages?|avg)\b|[總总合][計计數数]|平均", re.IGNORECASE)


class Reading(NamedTuple):
    """One row: the pair that it gives, whether that is counted, and why it is left out or in doubt."""

    row: Row
    pair: Pair
    counted: bool = True
    why: str = ""
    counts: tuple[int, int] | None = None

    @property
    def in_doubt(self) -> bool:
        """Whether the teacher must say what to do with it."""
        return self.counted and bool(self.why)


def readings(
    sheet: Spreadsheet, roles: Sequence[str], ticks: Mapping[int, bool], each: int, grid: Sequence[Pair] = ()
) -> list[Reading]:
    """Every row, read. `ticks` says which rows the teacher has put in or left out; `grid` is the pairs so far."""
    found = _in_context([_reading(row, sheet.headings, roles, each) for row in sheet.rows], each)
    for at, reading in enumerate(found):
        if ticks.get(at, reading.counted) != reading.counted:
            found[at] = reading._replace(counted=ticks[at], why="" if ticks[at] else "by your choice")
    counted = [at for at, reading in enumerate(found) if reading.counted]
    tally = Tally([*grid, *(found[at].pair for at in counted)], each)
    usual = min(multimode(map(sum, tally.counts.values())) or [each], key=lambda throws: abs(throws - each))
    for place, at in enumerate(counted, len(grid)):
        counts, why = tally.counts.get(place), tally.faults.get(place) or found[at].why
        if place in tally.repeats:
            why = why or tally.oddities[place]
        elif counts and len(found[at].pair.throws) != 1:
            if not usual / 2 <= sum(counts) <= usual * 1.5:
                why = why or f"That is {sum(counts):,} throws, where most pairs have {usual:,}."
            elif not min(counts) and sum(counts) >= _TOO_MANY_FOR_ONE_SUIT:
                why = why or "Every throw is of one suit. Was this pair away?"
        found[at] = found[at]._replace(why=why, counts=counts)
    return found


def _in_context(found: list[Reading], each: int) -> list[Reading]:
    """The rows again, with what only their neighbours can show."""
    filled = [at for at, reading in enumerate(found) if reading.counted]
    if len(filled) > 2 and _adds_up([found[at].pair for at in filled], each):
        last = filled.pop()
        found[last] = found[last]._replace(counted=False, why=_A_SUMMARY)
    names = {reading.pair.name.casefold() for reading in found}
    lone_suits = {(not pair.civil, not pair.military) for row, pair, *_ in found if row.written and not pair.name}
    after_a_summary = False
    for at, (row, pair, counted, why, _) in enumerate(found):
        if why == _A_SUMMARY and filled and at < filled[-1]:
            after_a_summary = at > filled[0]
            if pair.name.casefold() == "sum" and Tally([pair], each).total == each:  # Sum is a name too
                found[at], after_a_summary = Reading(row, pair, why=_PAIR_OR_TOTAL), False
        elif counted and not why:
            if after_a_summary or (pair.name.casefold() in ("max", "min") and names >= {"max", "min"}):
                found[at] = Reading(row, pair, why=_PAIR_OR_TOTAL)
            elif lone_suits >= {(True, False), (False, True)} and not (pair.name or (pair.civil and pair.military)):
                found[at] = Reading(row, pair, why="If a pair has a line for each suit, keep only its civil line.")
    return found


def _reading(row: Row, headings: Sequence[str], roles: Sequence[str], each: int) -> Reading:
    line = row.written
    name, *fields = _fields(row, headings, roles)
    civil, military, total = ("" if _ABSENT.fullmatch(text) else text for text in fields)
    pair = Pair(name, civil, military, line.throws if line else ())
    if is_summary(name) or (not line and is_summary(row.cells[0])):
        return Reading(row, pair, False, _A_SUMMARY)
    said = _THROWS_EACH.search(row.text) if row.above or not (civil or military) else None
    if said and (said[1] or said[2]) != str(each):
        return Reading(
            row, Pair(), why=f"Did each pair throw {said[1] or said[2]} times? If so, put that in the box above."
        )
    if not (civil or military):
        return _without_counts(row, pair, bool(headings))
    why = _PAIR_OR_TOTAL if _SUMMARY_WORD.search(name) else "Is this a pair’s count?" if ": " in name else ""
    if _ASIDE.search(row.text):
        why = "Is this an example or a correction? Leave out any row that should not count."
    if row.above and line and line.numbers:
        if _TITLE.match(name) or not all(is_count(number) and count(number) <= 2 * each for number in line.numbers):
            return Reading(row, pair, False, "a title")
        if not (line.numbers[1:] or re.search(r"[,;] *\d", row.text)):
            why = "Is this a pair, or a title?"
    given = [text for text in (civil, military) if text]
    if all(map(is_count, (*given, total))):
        rest = count(total) - sum(map(count, given))
        if line and civil and not military and count(civil) + count(total) == each and count(civil):
            pair, why = pair._replace(military=total), f"Is that {civil} civil and {total} military?"
        elif rest < 0 or (rest and len(given) == 2):
            why = f"Its counts come to {count(total) - rest}, but its total is {count(total)}."
        elif len(given) == 1:
            pair = pair._replace(civil=civil or str(rest), military=military or str(rest))
    elif not line and len(given) < len(set(SUITS) & set(roles)):
        why = f"It has one count, and columns for two. Is the other what is left of {each}?"
    if line.numbers[3:] if line else any(row.cells[len(roles) :]):
        why = "It has more cells than there are columns."
    return Reading(row, pair, why=why)


def _fields(row: Row, headings: Sequence[str], roles: Sequence[str]) -> list[str]:
    """A row's name, civil, military and total, each of which may be empty."""
    if line := row.written:
        said = {"name": line.name, **dict(line.say or zip((*SUITS, "total"), line.numbers, strict=False))}
    else:
        said = dict(zip(roles, row.cells, strict=False))
        for role, heading in zip_longest(roles, headings, fillvalue=""):
            if role in SUITS:
                fraction = re.fullmatch(r"(\d+) ?/ ?(\d+)", said.get(role, ""))
                said[role], total = fraction.groups() if fraction else (said.get(role, ""), columns.out_of(heading))
                said["total"] = said.get("total") or total
    return [said.get(role, "") for role in ("name", *SUITS, "total")]


def _without_counts(row: Row, pair: Pair, has_headings: bool) -> Reading:
    if (not row.written and len(row.cells) == 1) or _GARBLED_COUNT.search(row.text):
        return Reading(row, Pair("", row.text), why="Its counts cannot be read.")
    if has_headings and military_first(row.text) and re.search("[,;]", row.text):
        return Reading(row, pair, why="These may be the headings of another table. Add each table by itself.")
    return Reading(row, pair, False, "a title" if row.above else "no counts")


def _adds_up(pairs: Sequence[Pair], each: int) -> bool:
    """Whether the last pair is too big to be one, and is the sum of the others."""
    columns = [[pair.civil for pair in pairs], [pair.military for pair in pairs]]
    counts = [list(map(count, column)) for column in columns if all(map(is_count, column))]
    too_big = sum(column[-1] for column in counts) > each
    return too_big and not pairs[-1].throws and all(column[-1] == sum(column[:-1]) for column in counts)
