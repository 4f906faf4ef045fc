"""What the course is made of: stages of levels, each with one task that the engine judges."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tiengow.core.combinations import Combination
from tiengow.core.errors import TienGowError, list_of, quote
from tiengow.core.names import Name
from tiengow.core.result import Payment
from tiengow.core.tiles import Tiles
from tiengow.core.words import ordinal


class Exhibit(NamedTuple):
    """Tiles that show a reason, with their name and a few words."""

    tiles: Tiles
    names: Name | None = None
    words: str = ""


class Judgement(NamedTuple):
    """Whether one answer was right, and why."""

    right: bool
    text: str
    exhibits: tuple[Exhibit, ...] = ()
    final: bool = False
    """Nothing more can be answered: the task is solved or, if the answer was wrong, must be begun again."""
    payments: tuple[Payment, ...] = ()
    back: int | None = None
    """For a lost ending, how many answers came before the one that lost it."""


class Task:
    """A question, answered in one step or several. `done` is the answers that have been accepted so far."""

    look = "tiles"
    """How its tiles are drawn: "tiles", "dice" or a pack of cards."""

    def answers(self, done: Sequence[str] = ()) -> list[str]:
        """The answers on offer, right and wrong."""
        raise NotImplementedError

    def judge(self, answer: str, done: Sequence[str] = ()) -> Judgement:
        """Whether an answer is right, and why."""
        raise NotImplementedError

    def solve(self, done: Sequence[str] = ()) -> list[str] | None:
        """One way to finish from here, found by trying the answers; None if there is none."""
        for answer in self.answers(done):
            judgement = self.judge(answer, done)
            if judgement.right:
                rest = [] if judgement.final else self.solve([*done, answer])
                if rest is not None:
                    return [answer, *rest]
        return None

    def _check_offered(self, answer: str, done: Sequence[str]) -> None:
        if answer not in self.answers(done):
            raise TienGowError(f"There is no choice {quote(answer)} here.")


@dataclass(frozen=True)
class Level:
    """One idea: the `lesson` tells it, the `goal` asks for it, and the `task` holds the position."""

    id: str
    """Such as "civil/top-four". Progress is kept under it, so it never changes."""
    lesson: str
    goal: str
    task: Task = field(repr=False)
    hint: str


@dataclass(frozen=True)
class Stage:
    """A few levels on one topic."""

    id: str
    title: str
    about: str
    emblem: str
    """The tiles that stand for it on the path."""
    levels: tuple[Level, ...] = field(repr=False)
    words: tuple[str, ...] = ()
    """The terms that it explains. No earlier stage uses them."""
    chart: tuple[str, ...] = ()
    """The kinds whose ranks may be looked up while playing it."""
    rules: str = "hong-kong"
    face: str = "tiles"
    """How its emblem and its chart are drawn: "tiles", "dice" or a pack of cards."""

    def __post_init__(self) -> None:
        given = list_of("levels", self.levels, Level, "course.Level")
        list_of("The levels' ids", (level.id for level in given), str, "text")
        # A level that is borrowed from another stage keeps its id, and so its progress.
        levels = (level if "/" in level.id else replace(level, id=f"{self.id}/{level.id}") for level in given)
        object.__setattr__(self, "levels", tuple(levels))


def ranked(made: Combination) -> Exhibit:
    """An exhibit of a combination, captioned with its kind and its rank in that kind."""
    if not (made.tiles and made.kind.suit):
        return Exhibit(made.tiles, made.names)
    return Exhibit(made.tiles, made.names, f"{made.kind.short}, ranks {ordinal(made.rank)}")
