"""The loop that levels, drills and quizzes share: take an answer, have the task judge it, and keep the reason."""

from collections.abc import Iterator
from typing import ClassVar

from tiengow.activities.kit.base import Activity
from tiengow.activities.kit.choosing import ChosenTiles, tiles_due
from tiengow.core import notation
from tiengow.core.errors import TienGowError
from tiengow.core.game import Game
from tiengow.core.tiles import Tiles, places, sorted_tiles
from tiengow.course.tasks.level import Judgement, Task
from tiengow.course.tasks.playing import PlayedTask
from tiengow.course.tasks.scene import Scene
from tiengow.course.tasks.sums import Sum
from tiengow.course.tasks.tapping import Gather


class Attempt:
    """One go at a task: what has been answered, what is selected, and how the last answer was judged."""

    def __init__(self, task: Task, name: str = "") -> None:
        self.task = task
        self.name = name
        """What the question is called in a widget's `answers`."""
        self.slips = 0
        """How many wrong answers there have been."""
        self.done: list[str] = []
        """The answers that have been accepted."""
        self.shown: list[str] = []
        """The answers that were shown to the reader, who gets no tick for them."""
        self.restart()

    def restart(self, keep: int = 0) -> None:
        """Go back to the start, or to just after so many answers. The slips still count."""
        self.done = self.done[:keep]
        self.chosen = ChosenTiles()
        self.last_answer = ""
        self.feedback: Judgement | None = None
        self.over = False

    @property
    def solved(self) -> bool:
        """Whether it is over, and the last answer was right."""
        return self.over and not self.wrong

    @property
    def wrong(self) -> str:
        """The last answer if it was wrong; otherwise empty."""
        return self.last_answer if self.feedback and not self.feedback.right else ""

    @property
    def hand(self) -> Tiles:
        """The tiles to select from; none if the task is answered in another way."""
        if isinstance(self.task, PlayedTask):
            return self.task.game(self.done).hands[self.task.scene.seat]
        return self.task.tiles if isinstance(self.task, Gather) else Tiles()

    def toggle(self, place: str) -> None:
        """Select a tile or put it back. One too many lets go of the first."""
        most = self.task.largest if isinstance(self.task, Gather) else None
        if isinstance(self.task, PlayedTask):
            game = self.task.game(self.done)
            most = tiles_due(game, self.task.scene.seat) or game.rules.largest_set
        self.chosen.tap(place, Tiles() if self.over else self.hand, most)

    def answer(self, answer: str) -> Judgement:
        """Have an answer judged, and return the judgement."""
        feedback = self.task.judge(answer, self.done)
        if not feedback.right and answer != self.wrong:  # a double tap is one slip
            self.slips += 1
        if not self.over and (feedback.right or feedback.final):
            self.done.append(answer)
            self.over = feedback.final
        self.feedback = feedback
        self.last_answer = answer
        self.chosen.clear()
        return feedback

    def next_right_answer(self) -> str:
        """An answer that leads on to a solution; empty if there is none."""
        answers = self.task.solve(self.done)
        return answers[0] if answers else ""

    def close(self) -> None:
        """Allow no second try at a task of one step, and mark its right answer."""
        self.done = self.task.solve() or []
        self.over = True

    def mark(self, answer: str, pointer: str = "") -> str:
        """The mark on an answer's button: "right", "wrong", "hint" or none. `pointer` is an answer to point at."""
        if answer == self.wrong:
            return "wrong"
        if answer in self.done:
            return "hint" if answer in self.shown else "right"
        return "hint" if answer == pointer else ""


class Answering(Activity):
    """An activity that puts tasks to the reader. A subclass sets `_attempt`, and acts on each answer in `_judged`."""

    _attempt: Attempt
    _stays_open: ClassVar[bool] = False
    """Whether other answers may be tried once the task is solved, to read their reasons."""

    def on_answer(self, value: str) -> None:
        """Give an answer that was tapped."""
        attempt = self._answering
        if attempt.over and not self._stays_open:
            raise TienGowError("This one is over.")
        is_repeat = value == attempt.wrong
        feedback = attempt.answer(value)
        if not is_repeat:
            self._answered(attempt.name, value, feedback.right, feedback.text, solved=feedback.final)
        self._judged()
        assert attempt.feedback  # `_judged` may have added to it
        self.effects.say = f"{'Right.' if feedback.right else 'Not that.'} {attempt.feedback.text}"
        if attempt.over and (feedback.right or not self._stays_open):
            self.effects.focus = "[data-primary]"

    def on_number(self, value: str) -> None:
        """Give the number that was typed."""
        self.on_answer(self.fields.get("number", value))

    def on_select(self, value: str) -> None:
        """Select a tile of the hand, or put it back."""
        self._attempt.toggle(value)

    def on_move(self, value: str) -> None:
        """Play or discard the selected tiles, or with no verb offer them as a set."""
        attempt = self._attempt
        self.on_answer(str(attempt.chosen.move(value, attempt.hand)))
        if attempt.wrong and not attempt.over:
            self.effects.focus = ".tg-reason > .tg-note"  # on a phone it may be below the screen

    def likely_taps(self) -> Iterator[tuple[str, str]]:
        """The taps that lead to the next right answer."""
        attempt = self._answering
        if attempt.over or isinstance(attempt.task, Sum):
            return
        answer = attempt.next_right_answer()
        yield "answer", answer
        if hand := attempt.hand:
            verb = answer.split()[0] if answer[:1].isalpha() else ""
            tiles = sorted_tiles(notation.tiles(answer.removeprefix(verb)))
            if attempt.chosen.of(hand) == tiles:
                yield "move", verb
            for place in places(tiles, hand):
                if place not in attempt.chosen.places:
                    yield "select", str(place)

    @property
    def _answering(self) -> Attempt:
        """The attempt that a tapped or typed answer belongs to."""
        return self._attempt

    def _position(self) -> Game | None:
        task = self._answering.task
        if isinstance(task, PlayedTask):
            return task.game(self._answering.done)
        scene: Scene | None = getattr(task, "scene", None)
        return scene.game() if scene else None

    def _judged(self) -> None:
        """Act on the answer that has just been judged, by storing progress for instance."""
        raise NotImplementedError
