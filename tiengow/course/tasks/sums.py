"""Tasks that are answered with a number. A wrong one is matched against the slips that would give it."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tiengow import dice
from tiengow.core import notation
from tiengow.core.errors import NotationError, quote
from tiengow.core.game import Game
from tiengow.core.result import Payment
from tiengow.core.seats import WINDS
from tiengow.core.tiles import CIVIL, FACES, MILITARY, SET, Tiles
from tiengow.core.words import counted
from tiengow.course.tasks.level import Exhibit, Judgement, Task
from tiengow.course.tasks.scene import OnScene, Scene
from tiengow.course.tasks.slips import ScoringMistake, Slips, capture_rule

_Slips = Iterable[tuple[int, str]]


class Working(NamedTuple):
    """The true number and why, the way to it, and the wrong numbers that have a known cause."""

    total: int
    because: str
    start: str
    slips: _Slips
    exhibits: tuple[Exhibit, ...] = ()
    payments: tuple[Payment, ...] = ()
    if_negative: str | None = "A count cannot be less than nothing."
    """Why a minus sign is wrong. None for a loss, which may be written either way."""


class Sum(Task):
    """A question whose answer is a whole number."""

    def working(self) -> Working:
        """The sum, worked by the engine."""
        raise NotImplementedError

    def answers(self, done: Sequence[str] = ()) -> list[str]:
        working = self.working()
        numbers = {working.total, working.total + 1, *(number for number, _ in working.slips)}
        return [str(number) for number in sorted(numbers)]

    def judge(self, answer: str, done: Sequence[str] = ()) -> Judgement:
        number, working = read_number(answer), self.working()
        if number < 0 and working.if_negative:
            return Judgement(False, working.if_negative, working.exhibits)
        if (number := abs(number)) == working.total:
            return Judgement(True, working.because, working.exhibits, True, working.payments)
        near = f"{number} is too {'many' if number > working.total else 'few'}. {working.start}"
        return Judgement(False, next((why for slip, why in working.slips if slip == number), near), working.exhibits)


@dataclass(frozen=True)
class Count(Sum):
    """Count something about the dice, the tiles or a trick."""

    work: Callable[[], Working]
    given: str = ""
    look: str = "tiles"
    scene: Scene | None = None

    def working(self) -> Working:
        return self.work()


def ways_to_throw(throws: str | Tiles) -> Count:
    """In how many of the 36 ways one of these throws comes up."""

    def work() -> Working:
        faces = notation.tiles(throws)
        total, plain = sum(map(dice.ways, faces)), sum(dice.ways(face) == 2 for face in faces)
        start = "A double falls in one way, and any other throw in two."
        slips = [
            (len(faces), "That counts each throw once, but two different numbers can fall either way round."),
            (2 * len(faces), "That counts the doubles twice, but swapping a double’s dice changes nothing."),
            (sum(face.pips for face in faces), "That adds up the pips. Count the ways that the dice can land."),
        ]
        doubles = f"{counted(len(faces) - plain, 'double')} in one way each, and " if len(faces) > plain else ""
        others = f"{plain} others" if doubles else "it can fall"
        return Working(total, f"{total} of the 36: {doubles}{others} either way round.", start, slips)

    return Count(work, str(throws), "dice")


def tiles_in_the_box() -> Count:
    """How many tiles there are."""
    slips = [
        (len(FACES), "That is one tile for each throw, but each civil throw is made twice."),
        (2 * len(FACES), "That doubles every throw, but each military throw is made only once."),
        (2 * len(CIVIL), "Those are the civil tiles alone. Add the military ones."),
        (len(CIVIL) + 2 * len(MILITARY), "That doubles the military throws. It is the civil ones that have twins."),
    ]
    because = f"{len(CIVIL)} civil throws twice and {len(MILITARY)} military throws once make {len(SET)}."
    shown = (Exhibit(Tiles(SET[:2]), None, "civil: two of each"), Exhibit(Tiles(SET[-1:]), None, "military: one"))
    return Count(lambda: Working(len(SET), because, "Count the two suits apart, then add.", slips, shown))


def stacks_won(scene: Scene) -> Count:
    """What the scene's last trick is worth."""

    def work() -> Working:
        trick = scene.game().tricks[-1]
        slips = [
            (1, f"It is one trick, but each player gave {trick.size} tiles, and each of those makes a stack."),
            (trick.size * len(trick.plays), "That is every tile in the trick. They are piled four to a stack."),
        ]
        because = f"Each player gave {counted(trick.size, 'tile')}, so the winner takes {counted(trick.size, 'stack')}."
        return Working(trick.size, because, "A stack is one tile from each player.", slips)

    return Count(work, scene=scene)


@dataclass(frozen=True)
class Score(OnScene, Sum):
    """What one seat wins or loses, in all, on a finished hand. A loss may be typed with a minus sign or with none."""

    scene: Scene
    seat: int
    taught: frozenset[str] | None = None
    """The levels that the learner has met; None for all. No slip against a later one is suggested."""

    def judge(self, answer: str, done: Sequence[str] = ()) -> Judgement:
        # The course's levels ask how much is paid, so there a plus sign claims nothing.
        gain = self.taught is None and read_number(answer) and re.match(r"\+|plus", _plain(answer))
        if gain and self.scene.game().result.totals[self.seat] < 0:
            return Judgement(False, f"A plus sign means a gain, and {WINDS[self.seat]} loses points here.")
        return super().judge(answer, done)

    def slips(self) -> dict[int, ScoringMistake]:
        """The wrong totals that have one known cause."""
        game = self.scene.game()
        return Slips(game, self.seat, self.lines(game)).diagnosed(self.taught)

    def working(self) -> Working:
        game, name = self.scene.game(), WINDS[self.seat]
        lines, total = self.lines(game), game.result.totals[self.seat]
        because = f"{name} {'wins' if total > 0 else 'loses'} {counted(abs(total), 'point')}."
        slips = [(number, slip.why) for number, slip in self.slips().items()]
        because = because if total else f"{name} neither wins nor loses."
        sign = f"A minus sign means a loss, and {name} does not lose points here." if total >= 0 else None
        return Working(abs(total), because, self._steps(game), slips, (), lines, sign)

    def lines(self, game: Game) -> tuple[Payment, ...]:
        """The payments that this seat makes or gets."""
        return tuple(line for line in game.result.payments if self.seat in (line.payer, line.payee))

    def _steps(self, game: Game) -> str:
        """The working, short of its last step."""
        name, par, lines = WINDS[self.seat], game.rules.family.par, self.lines(game)
        start = f"Here is the working, with par at {par} stacks." if par else "Count the stacks."
        debtors = range(len(game.stacks)) if self.seat in _settlers(game) else [self.seat]
        if game.rules.family.hong_kong_scoring and any(not game.stacks[seat] for seat in debtors) and lines:
            empty = f"No stack at all costs {game.rules.empty_hand}."
            start = f"{start} {empty}" if len(debtors) > 1 else empty
        steps = []
        for line in lines:
            who = name if line.payer is None else f"{WINDS[line.payer]} to {WINDS[line.payee]}"
            steps.append(f"{who}: {line.working}.")
        if game.result.finish == "capture":
            start = f"{capture_rule(game)} {start}" if lines else capture_rule(game)
        return " ".join([start, *(steps or [f"{name} has {counted(game.stacks[self.seat], 'stack')}."])])


def _settlers(game: Game) -> set[int]:
    """The seats that deal with everyone's debts: the winner, and whoever was captured."""
    return {game.result.winner, *([game.tricks[-1].leader] if game.result.finish == "capture" else [])}


def read_number(text: str) -> int:
    """A number with any sign and any unit. No word that would change its value is taken for a unit."""
    typed = re.fullmatch(
        r"(?:([-−‐‑‒–—―ー負负]|minus)|\+|plus)? ?(\d{1,6})"
        r"(?: ?(?!hundred|thousand|dozen|k\b)[a-z]+| ?[分點点棟栋])?[.。]?",
        _plain(text) if len(text) <= 40 else "",
    )
    if not typed:
        raise NotationError(f"{quote(text)} is not a whole number." if text.strip() else "Type a number first.")
    return -int(typed[2]) if typed[1] else int(typed[2])


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().lower()
