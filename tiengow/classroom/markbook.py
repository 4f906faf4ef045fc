"""A class's homework, gathered: who did what, and which questions were missed most."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tiengow.classroom.homework import Assignment, Mark, Work, name_key
from tiengow.course.tasks.level import Level, Stage
from tiengow.sharing.csv_text import csv_text

NAMESAKE = "A different student of this name."


class Miss(NamedTuple):
    """A question, and how many of those who tried it slipped."""

    stage: Stage
    level: Level
    slipped: int
    tried: int


@dataclass
class Go:
    """The furthest text of one go, and whether the teacher has removed it."""

    work: Work
    removed: bool = False


class Student(NamedTuple):
    """The go that counts, and the earlier ones, latest first."""

    counted: Work
    earlier: list[Work]


class Markbook:
    """Every go at every assignment, in the order in which they first arrived."""

    def __init__(self) -> None:
        self.goes: dict[tuple[Assignment, str, str], Go] = {}

    def add(self, work: Work) -> Go:
        """Take in a text. Marks are only ever added to, so the furthest text of a go is its latest."""
        go = self.goes.setdefault((work.assignment, work.tag, name_key(work.name)), Go(work))
        if go.work != work:
            furthest = max(go.work, work, key=_how_far)
            go.work = furthest._replace(namesake=go.work.namesake or work.namesake)
        return go

    def students(self, assignment: Assignment | None) -> list[Student]:
        """Who handed it in, by name. Goes with no time are the earliest, in the order in which they arrived."""
        works = [go.work for go in self.goes.values() if go.work.assignment == assignment and not go.removed]
        by_student: dict[tuple[str, str], list[Work]] = {}
        for work in reversed(sorted(works, key=lambda work: work.worked_at)):
            student = name_key(work.name), work.tag if work.namesake else ""
            by_student.setdefault(student, []).append(work)
        return [Student(latest, earlier) for _, (latest, *earlier) in sorted(by_student.items())]


def most_missed(works: Sequence[Work]) -> list[Miss]:
    """The questions of one assignment on which anyone slipped, the worst first."""
    questions = [(stage, level) for stage in works[0].assignment.stages for level in stage.levels]
    columns = zip(*(work.every_mark for work in works), strict=True)
    misses = [
        Miss(*question, sum(mark.slips > 0 for mark in marks), len(marks) - marks.count(Mark()))
        for question, marks in zip(questions, columns, strict=True)
    ]
    return sorted((miss for miss in misses if miss.slipped), key=lambda miss: (-miss.slipped, miss.tried))


def to_csv(students: Sequence[Student]) -> str:
    """A row for each student, ending in the code of each of their goes, so that the file can be opened again.

    A question's column has their slips, or "unsolved", or nothing if it was not tried.
    """
    assignment = students[0].counted.assignment
    questions = [f"{stage.title} {at} slips" for stage in assignment.stages for at in range(1, len(stage.levels) + 1)]
    headings = ["Name", "Homework", "Done", "Out of", "Right first time", "Note", *questions, "Code"]
    rows: list[Sequence[object]] = [headings]
    # Earlier goes are written first, since that is the only order that goes with no time have.
    for work, earlier in sorted(students, key=lambda each: (name_key(each.counted.name), not each.counted.namesake)):
        each = [mark.slips if mark.solved else "unsolved" if mark.slips else "" for mark in work.every_mark]
        note = NAMESAKE if work.namesake else " ".join(f"Earlier go: {other.score}." for other in earlier)
        codes = " ".join(other.code for other in reversed([work, *earlier]))
        rows.append([work.name, assignment.called, work.done, len(each), work.clean, note, *each, codes])
    return csv_text(rows)


def _how_far(work: Work) -> tuple[int, int, int]:
    return work.done, sum(mark.slips for mark in work.every_mark), work.worked_at
