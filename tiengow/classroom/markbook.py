"""A class's homework, gathered: who did what, and which questions were missed most."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from tiengow.classroom.homework import Assignment, Mark, Work, name_key
from tiengow.core.errors import NotationError
from tiengow.course.tasks.level import Level, Stage
from tiengow.sharing.csv_text import csv_text

MAX_WORKS = 2000
NAMESAKE = "A different student of this name."


class Miss(NamedTuple):
    """A question, and how many of those who tried it slipped."""

    stage: Stage
    level: Level
    slipped: int
    tried: int


class Student(NamedTuple):
    """One student's work at an assignment: the attempt that counts, and the earlier ones, latest first."""

    counted: Work
    earlier: list[Work]


class Markbook:
    """Every attempt that was handed in, by `Work.key` and in order of arrival. Each is held at its furthest text."""

    def __init__(self) -> None:
        self.works: dict[object, Work] = {}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        """Open a stored markbook. Version 1 has two lists of texts, `removed` and `counted`."""
        if fields["version"] == 1:
            goes = [(text, kind == "removed") for kind in ("removed", "counted") for text in fields[kind]]
        else:
            goes = [(go["text"], go["removed"]) for go in fields["goes"]]
        book = cls()
        for text, removed in goes:
            book.update(book.add(Work.from_text(text)), removed=removed)
        return book

    def to_json(self) -> dict[str, Any]:
        """Return the fields to store."""
        return {"goes": [{"text": work.text, "removed": work.removed} for work in self.works.values()]}

    def add(self, work: Work) -> Work:
        """Record a text, and return its attempt as that now stands. Marks only grow, so the furthest text is kept."""
        old = self.works.get(work.key)
        if old:
            furthest = max(old, work, key=_progress)
            work = furthest._replace(namesake=old.namesake or work.namesake, removed=old.removed)
        self.works[work.key] = work
        return work

    def add_all(self, works: list[Work]) -> dict[str, int]:
        """Record some texts, and return how many were new, how many updated an attempt, and how many did neither."""
        before = dict(self.works)
        for work in works:
            self.add(work)
        if len(self.works) > MAX_WORKS:
            raise NotationError(f"This page keeps up to {MAX_WORKS:,} texts. Remove and erase some old ones first.")
        new = len(self.works) - len(before)
        updated = sum(self.works[key] != work for key, work in before.items())
        return {"new": new, "updated": updated, "with nothing new": len(works) - new - updated}

    def update(self, work: Work, **changes: Any) -> None:
        """Change some fields of a recorded attempt."""
        self.works[work.key] = work._replace(**changes)

    def assignments(self) -> list[Assignment]:
        """Return every assignment that has an attempt, oldest first. Removed attempts count as the oldest."""
        removed_first = sorted(self.works.values(), key=lambda work: not work.removed)
        return list(dict.fromkeys(work.assignment for work in removed_first))

    def works_for(self, assignment: Assignment | None) -> list[Work]:
        """Return every attempt at an assignment, removed or not."""
        return [work for work in self.works.values() if work.assignment == assignment]

    def students(self, assignment: Assignment | None) -> list[Student]:
        """Return the students who handed in an assignment, sorted by name.

        Of a student's attempts, those with no time are taken as the earliest, in the order in which they arrived.
        """
        by_student: dict[tuple[str, str], list[Work]] = {}
        for work in reversed(sorted(self.works_for(assignment), key=lambda work: work.worked_at)):
            if not work.removed:
                student = name_key(work.name), work.tag if work.namesake else ""
                by_student.setdefault(student, []).append(work)
        return [Student(latest, earlier) for _, (latest, *earlier) in sorted(by_student.items())]


def most_missed(works: Sequence[Work]) -> list[Miss]:
    """Return the questions of one assignment on which anyone slipped, the worst first."""
    questions = [(stage, level) for stage in works[0].assignment.stages for level in stage.levels]
    misses = []
    for (stage, level), *marks in zip(questions, *(work.every_mark for work in works), strict=True):
        if slipped := sum(mark.slips > 0 for mark in marks):
            misses.append(Miss(stage, level, slipped, tried=len(marks) - marks.count(Mark())))
    return sorted(misses, key=lambda miss: (-miss.slipped, miss.tried))


def to_csv(students: Sequence[Student]) -> str:
    """Return CSV with a row for each student. Its last column has their codes, so the file can be opened again."""
    assignment = students[0].counted.assignment
    questions = [f"{title} {index + 1} slips" for title, count in assignment.outlines for index in range(count)]
    headings = ["Name", "Homework", "Done", "Out of", "Right first time", "Note", *questions, "Code"]
    rows: list[Sequence[object]] = [headings]
    # Earlier attempts are written first, since those with no time have no other order.
    for work, earlier in sorted(students, key=lambda row: (name_key(row.counted.name), not row.counted.namesake)):
        marks = map(_csv_cell, work.every_mark)
        note = NAMESAKE if work.namesake else " ".join(f"Earlier go: {other.score}." for other in earlier)
        codes = " ".join(other.code for other in reversed([work, *earlier]))
        rows.append([work.name, assignment.called, work.done, len(questions), work.clean, note, *marks, codes])
    return csv_text(rows)


def _csv_cell(mark: Mark) -> int | str:
    """Return the slips on a solved question, "unsolved" for one that was only tried, and otherwise nothing."""
    if mark.solved:
        return mark.slips
    return "unsolved" if mark.slips else ""


def _progress(work: Work) -> tuple[int, int, int]:
    """Return a sort key that puts the texts of one attempt in the order in which they were written."""
    return work.done, sum(mark.slips for mark in work.every_mark), work.worked_at
