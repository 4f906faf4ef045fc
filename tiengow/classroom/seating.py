"""Who sits where, for a class of any size."""

from collections.abc import Sequence
from typing import NamedTuple

from tiengow.core.errors import whole_number
from tiengow.core.seats import WINDS

MAX_CLASS = 400


class Place(NamedTuple):
    """A seat or a job, and who has it. Two who have one seat share its hand; a seat with nobody is played open."""

    role: str
    students: tuple[str, ...]


def tables(students: Sequence[str], *, scorers: bool = True) -> list[list[Place]]:
    """Tables of four. A table's first spare student keeps score, if `scorers`; any other shares a hand."""
    plan = []
    for group in _groups(students, len(WINDS)):
        seated, spare = group[: len(WINDS)], group[len(WINDS) :]
        scorer = [Place("Keeps score", (spare.pop(),))] if spare and scorers else []
        plan.append(
            [Place(wind, (*seated[at : at + 1], *spare[at : at + 1])) for at, wind in enumerate(WINDS)] + scorer
        )
    return plan


def pairs(students: Sequence[str]) -> list[list[Place]]:
    """Pairs for the dice. An odd student makes a three, and checks the suit."""
    jobs = ("Throws", "Records", "Checks")
    return [
        [Place(job, (student,)) for job, student in zip(jobs, group, strict=False)] for group in _groups(students, 2)
    ]


def _groups(students: Sequence[str], size: int) -> list[list[str]]:
    count = max(whole_number("The size of the class", len(students), 1, MAX_CLASS) // size, 1)
    groups = [list(students[at * size : (at + 1) * size]) for at in range(count)]
    for at, spare in enumerate(students[count * size :]):
        groups[at % count].append(spare)
    return groups
