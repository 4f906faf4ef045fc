"""Tasks that are answered with a number. A wrong one is matched against the slips that would give it."""

import re
import unicodedata
from collections.abc import Sequence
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
from tiengow.course.tasks.slips import Account, capture_rule


class Working(NamedTuple):
    """A sum as the engine works it, with what to say of each answer."""

    total: int
    because: str
    """Said of the right answer."""
    method: str
    """Said of a wrong answer that has no known cause."""
    slips: list[tuple[int, str]]
    """The wrong answers that have a known cause, each with that cause."""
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
        typed = read_number(answer)
        working = self.working()
        if typed < 0 and working.if_negative:
            return Judgement(False, working.if_negative, working.exhibits)
        number = abs(typed)
        if number == working.total:
            return Judgement(True, working.because, working.exhibits, final=True, payments=working.payments)
        no_cause = f"{number} is too {'many' if number > working.total else 'few'}. {working.method}"
        return Judgement(
            False, next((why for slip, why in working.slips if slip == number), no_cause), working.exhibits
        )


@dataclass(frozen=True)
class Count(Sum):
    """Count something about the dice, the tiles or a trick."""

    worked: Working
    given: str = ""
    look: str = "tiles"
    scene: Scene | None = None

    def working(self) -> Working:
        return self.worked


def ways_to_throw(throws: str | Tiles) -> Count:
    """A task that asks in how many of the 36 ways one of these throws comes up."""
    faces = notation.tiles(throws)
    total = sum(map(dice.ways, faces))
    doubles = 2 * len(faces) - total
    method = "A double falls in one way, and any other throw in two."
    slips = [
        (len(faces), "That counts each throw once, but two different numbers can fall either way round."),
        (2 * len(faces), "That counts the doubles twice, but swapping a double’s dice changes nothing."),
        (sum(face.pips for face in faces), "That adds up the pips. Count the ways that the dice can land."),
    ]
    ways = (
        f"{counted(doubles, 'double')} in one way each, and {len(faces) - doubles} others" if doubles else "it can fall"
    )
    return Count(Working(total, f"{total} of the 36: {ways} either way round.", method, slips), str(throws), "dice")


def tiles_in_the_box() -> Count:
    """A task that asks how many tiles there are."""
    slips = [
        (len(FACES), "That is one tile for each throw, but each civil throw is made twice."),
        (2 * len(FACES), "That doubles every throw, but each military throw is made only once."),
        (2 * len(CIVIL), "Those are the civil tiles alone. Add the military ones."),
        (len(CIVIL) + 2 * len(MILITARY), "That doubles the military throws. It is the civil ones that have twins."),
    ]
    because = f"{len(CIVIL)} civil throws twice and {len(MILITARY)} military throws once make {len(SET)}."
    shown = (Exhibit(Tiles(SET[:2]), None, "civil: two of each"), Exhibit(Tiles(SET[-1:]), None, "military: one"))
    return Count(Working(len(SET), because, "Count the two suits apart, then add.", slips, shown))


def stacks_won(scene: Scene) -> Count:
    """A task that asks what the scene's last trick is worth."""
    trick = scene.game().tricks[-1]
    slips = [
        (1, f"It is one trick, but each player gave {trick.size} tiles, and each of those makes a stack."),
        (trick.size * len(trick.plays), "That is every tile in the trick. They are piled four to a stack."),
    ]
    because = f"Each player gave {counted(trick.size, 'tile')}, so the winner takes {counted(trick.size, 'stack')}."
    return Count(Working(trick.size, because, "A stack is one tile from each player.", slips), scene=scene)


@dataclass(frozen=True)
class Score(OnScene, Sum):
    """What one seat wins or loses, in all, on a finished hand. A loss may be typed with a minus sign or with none."""

    scene: Scene
    seat: int
    taught: frozenset[str] | None = None
    """The levels that the learner has met; None for all. No slip against a later one is suggested."""

    def judge(self, answer: str, done: Sequence[str] = ()) -> Judgement:
        # The course's levels ask how much is paid, so there a plus sign claims nothing.
        claims_gain = self.taught is None and read_number(answer) and re.match(r"\+|plus", _normalised(answer))
        game = self.scene.game()
        if claims_gain and game.result.totals[self.seat] < 0:
            return Judgement(False, f"A plus sign means a gain, and {WINDS[self.seat]} loses {_unit(game)}s here.")
        return super().judge(answer, done)

    def account(self) -> Account:
        """The payments that the seat makes or gets, and the mistakes that are possible in adding them up."""
        return Account(self.scene.game(), self.seat)

    def working(self) -> Working:
        account = self.account()
        name = WINDS[self.seat]
        unit = _unit(account.game)
        total = account.game.result.totals[self.seat]
        outcome = f"{name} {'wins' if total > 0 else 'loses'} {counted(abs(total), unit)}."
        return Working(
            abs(total),
            outcome if total else f"{name} neither wins nor loses.",
            self._method(account.game, account.lines),
            [(number, mistake.why) for number, mistake in account.diagnoses(self.taught).items()],
            payments=tuple(account.lines),
            if_negative=f"A minus sign means a loss, and {name} does not lose {unit}s here." if total >= 0 else None,
        )

    def _method(self, game: Game, lines: list[Payment]) -> str:
        """The working, short of its last step."""
        name = WINDS[self.seat]
        par = game.rules.variant_spec.par
        is_capture = game.result.finish == "capture"
        # The winner and a captured player deal with everyone's debts.
        settles_all = self.seat == game.result.winner or (is_capture and self.seat == game.tricks[-1].leader)
        has_empty_hand = 0 in game.stacks if settles_all else not game.stacks[self.seat]
        mentions_empty_hand = has_empty_hand and lines and game.rules.variant_spec.hong_kong_scoring

        steps = [capture_rule(game)] if is_capture else []
        if (lines or not is_capture) and (settles_all or not mentions_empty_hand):
            steps.append(f"Here is the working, with par at {par} stacks." if par else "Count the stacks.")
        if mentions_empty_hand:
            steps.append(f"No stack at all costs {game.rules.empty_hand}.")
        for line in lines:
            who = name if line.payer is None else f"{WINDS[line.payer]} to {WINDS[line.payee]}"
            steps.append(f"{who}: {line.working}.")
        if not lines:
            steps.append(f"{name} has {counted(game.stacks[self.seat], 'stack')}.")
        return " ".join(steps)


def _unit(game: Game) -> str:
    """What a game is played for."""
    return "chip" if game.start.chips else "point"


def read_number(text: str) -> int:
    """A typed number, with any sign and any unit. No word that would change its value is taken for a unit."""
    typed = re.fullmatch(
        r"(?:([-−‐‑‒–—―ー負负]|minus)|\+|plus)? ?(\d{1,6})"
        r"(?: ?(?!hundred|thousand|dozen|k\b)[a-z]+| ?[分點点棟栋])?[.。]?",
        _normalised(text) if len(text) <= 40 else "",
    )
    if not typed:
        raise NotationError(f"{quote(text)} is not a whole number." if text.strip() else "Type a number first.")
    return -int(typed[2]) if typed[1] else int(typed[2])


def _normalised(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().lower()
