"""A class's homework, gathered: who did what, and which questions were missed most."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tiengow._classroom.homework import Mark, Work
from tiengow._core.csv_text import csv_text
from tiengow._core.words import listing
from tiengow.course._tasks.level import Level, Stage


class Miss(NamedTuple):
    """A question, and how many of those who tried it slipped."""

    stage: Stage
    level: Level
    slipped: int
    tried: int


def whose(work: Work) -> str:
    """The same for every text that one student sends from one browser for one assignment."""
    return f"{work.assignment.text}\n{work.tag} {work.name.casefold()}"


def furthest(works: Iterable[Work]) -> Work:
    """The latest of one student's texts, in whatever order they came: marks are only ever added to."""
    return max(works, key=lambda work: (work.done, sum(mark.slips for mark in work.every_mark)))


def doubts(works: Sequence[Work]) -> list[str]:
    """For each of one assignment's works, why it may be counted twice; empty if there is no doubt."""

    def doubt(work: Work) -> str:
        others = [other for other in works if other is not work]
        if twins := [other.name for other in others if other.tag == work.tag]:
            return f"The same work was sent as {listing(twins, 'and')}."
        namesake = any(other.name.casefold() == work.name.casefold() for other in others)
        return "A second go, or a namesake?" if namesake else ""

    return list(map(doubt, works))


def most_missed(works: Sequence[Work]) -> list[Miss]:
    """The questions of one assignment on which anyone slipped, the worst first."""
    questions = [(stage, level) for stage in works[0].assignment.stages for level in stage.levels]
    columns = zip(*(work.every_mark for work in works), strict=True)
    misses = [
        Miss(*question, sum(mark.slips > 0 for mark in marks), len(marks) - marks.count(Mark()))
        for question, marks in zip(questions, columns, strict=True)
    ]
    return sorted((miss for miss in misses if miss.slipped), key=lambda miss: (-miss.slipped, miss.tried))


def to_csv(works: Sequence[Work]) -> str:
    """A row for each student, ending in their code, so that the file can be opened again.

    A question's column has their slips, or "unsolved", or nothing if it was not tried.
    """
    assignment = works[0].assignment
    questions = [f"{stage.title} {at} slips" for stage in assignment.stages for at in range(1, len(stage.levels) + 1)]
    headings = ["Name", "Homework", "Done", "Out of", "Right first time", "Note", *questions, "Code"]
    rows: list[Sequence[object]] = [headings]
    for work, doubt in zip(works, doubts(works), strict=True):
        each = [mark.slips if mark.solved else "unsolved" if mark.slips else "" for mark in work.every_mark]
        rows.append([work.name, assignment.called, work.done, len(each), work.clean, doubt, *each, work.code])
    return csv_text(rows)
