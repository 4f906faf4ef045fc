"""A class list as it was typed, and who sits where."""

import re
from collections import Counter
from typing import Any, NamedTuple, Self

from tiengow.core.errors import NotationError, whole_number
from tiengow.core.seats import WINDS

MAX_CLASS = 400
MAX_TEXT = 100 * MAX_CLASS
_COMMAS = ",;，；、"

Group = dict[str, list[str]]
"""Who has each seat or job. Two who have one seat share its hand; a seat with nobody is played open."""


class ClassList(NamedTuple):
    """A class as the teacher typed it: a number of students, or their names."""

    students: str
    commas: str = ""
    """Whether commas are "within" names or "between" them; empty until the teacher has said."""
    left_out: tuple[str, ...] = ()
    """The unticked rows, by their text, so that they stay out when the list is edited."""

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        """Open a stored list. Version 1 has only `students`."""
        left_out = tuple(map(str, fields.get("left_out", ())))
        return cls(str(fields["students"])[:MAX_TEXT], str(fields.get("commas", "")), left_out)

    @property
    def has_commas(self) -> bool:
        """Whether any line has a comma inside it."""
        return any(comma in row for row in _rows(self.students) for comma in _COMMAS)

    @property
    def is_ambiguous(self) -> bool:
        """Whether the teacher has yet to say what its commas mean."""
        return self.has_commas and not self.commas

    @property
    def rows(self) -> list[tuple[str, bool]]:
        """Each row of the list, and whether it is ticked. Of two rows with one name, one alone may be unticked."""
        text = re.sub(f"[{_COMMAS}]", "\n", self.students) if self.commas == "between" else self.students
        away = Counter(self.left_out)
        rows = []
        for row in _rows(text):
            rows.append((row, away[row] <= 0))
            away[row] -= 1
        return rows

    def left_out_after_toggling(self, place: int) -> tuple[str, ...]:
        """Return what `left_out` becomes when the row at this place is unticked, or ticked again."""
        row, ticked = self.rows[place]
        if ticked:
            return (*self.left_out, row)
        left_out = list(self.left_out)
        left_out.remove(row)
        return tuple(left_out)

    def names(self) -> list[str]:
        """Return the students to seat: the ticked rows, or numbers from 1, or nobody while the list is ambiguous."""
        if re.fullmatch(r"\s*-?\d{1,9}\s*", self.students):
            size = whole_number("The size of the class", int(self.students), 1, MAX_CLASS)
            return [str(number) for number in range(1, size + 1)]
        if self.is_ambiguous:
            return []
        if len(self.rows) < 2:
            raise NotationError("Give the number of students alone, such as 28, or their names with one to a line.")
        names = [row for row, ticked in self.rows if ticked]
        whole_number("The size of the class", len(names), 1, MAX_CLASS)
        return names


def tables(students: list[str], *, scorers: bool = True) -> list[Group]:
    """Seat students at tables of four. With `scorers`, one spare student at a table keeps score; others share."""
    seats = len(WINDS)
    plan = []
    for group in _split(students, seats):
        scorer = {"Keeps score": [group.pop()]} if scorers and len(group) > seats else {}
        plan.append({wind: group[seat::seats] for seat, wind in enumerate(WINDS)} | scorer)
    return plan


def pairs(students: list[str]) -> list[Group]:
    """Pair students for the dice. An odd student joins a pair, and checks the suit."""
    jobs = ("Throws", "Records", "Checks")
    return [{job: [student] for job, student in zip(jobs, group, strict=False)} for group in _split(students, 2)]


def _split(students: list[str], size: int) -> list[list[str]]:
    """Split students into groups of this size, sharing out those who are left over among the groups."""
    count = max(len(students) // size, 1)
    spare = students[count * size :]
    return [students[group * size : (group + 1) * size] + spare[group::count] for group in range(count)]


def _rows(text: str) -> list[str]:
    """Return the lines that are not empty, with single spaces and no commas at their ends."""
    rows = (" ".join(line.split()).strip(" " + _COMMAS) for line in text.splitlines())
    return list(filter(None, rows))
