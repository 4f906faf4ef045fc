"""One go at a task: what has been answered, what is selected, and what the engine last said."""

from tiengow.activities.kit.base import Activity
from tiengow.activities.kit.choosing import ChosenTiles, tiles_due
from tiengow.core.errors import TienGowError
from tiengow.core.game import Game
from tiengow.core.tiles import Tiles
from tiengow.course.tasks.level import Judgement, Task
from tiengow.course.tasks.playing import PlayedTask
from tiengow.course.tasks.scene import Scene
from tiengow.course.tasks.tapping import Gather


class Attempt:
    """The state that levels and drills share."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.slips = 0
        self.done: list[str] = []
        self.shown: list[str] = []
        """The answers that were shown to the reader, who gets no tick for them."""
        self.restart()

    def restart(self, keep: int = 0) -> None:
        """Go back to the start, or to just after so many answers. The slips still count."""
        self.done = self.done[:keep]
        self.chosen = ChosenTiles()
        self.tried = ""
        self.feedback: Judgement | None = None

    @property
    def over(self) -> bool:
        """Whether nothing more can be answered."""
        return bool(self.feedback and self.feedback.final)

    @property
    def solved(self) -> bool:
        """Whether it ended well."""
        return bool(self.feedback and self.feedback.final and self.feedback.right)

    @property
    def wrong(self) -> str:
        """The answer that has just been turned down, if one has."""
        return self.tried if self.feedback and not self.feedback.right else ""

    def hand(self) -> tuple[Tiles, int]:
        """The tiles to select from, and how many may be selected."""
        task = self.task
        if isinstance(task, Gather):
            return task.tiles, task.largest
        if isinstance(task, PlayedTask):
            game = task.game(self.done)
            return game.hands[task.scene.seat], tiles_due(game, task.scene.seat) or game.rules.largest_set
        return Tiles(), 0

    def toggle(self, place: str) -> None:
        """Select a tile or put it back. One too many lets go of the first."""
        tiles, most = self.hand()
        self.chosen.tap(place, Tiles() if self.over else tiles, most)

    def answer(self, answer: str) -> Judgement:
        """Have an answer judged."""
        if self.over:
            raise TienGowError("This one is over.")
        feedback = self.task.judge(answer, self.done)
        self.slips += not feedback.right and answer != self.wrong  # a double tap is one slip
        self.feedback, self.tried = feedback, answer
        self.chosen.clear()
        if feedback.right or feedback.final:
            self.done.append(answer)
        return feedback


class Answering(Activity):
    """An activity that puts tasks to the reader."""

    _attempt: Attempt

    def on_answer(self, value: str) -> None:
        """Give an answer that was tapped."""
        attempt = self._answering
        repeated = value == attempt.wrong
        feedback = attempt.answer(value)
        if not repeated:
            self._answered(self._asking, value, feedback.right, feedback.text, solved=feedback.final)
        self._judged(feedback)
        assert attempt.feedback
        self.effects.say = f"{'Right.' if attempt.feedback.right else 'Not that.'} {attempt.feedback.text}"
        if attempt.over:
            self.effects.focus = "[data-primary]"

    def on_number(self, value: str) -> None:
        """Give the number that was typed."""
        self.on_answer(self.fields.get("number", value))

    def on_select(self, value: str) -> None:
        """Select a tile of the hand, or put it back."""
        self._attempt.toggle(value)

    def on_move(self, value: str) -> None:
        """Play or discard the selected tiles, or with no verb offer them as a set."""
        hand, _ = self._attempt.hand()
        self.on_answer(str(self._attempt.chosen.move(value, hand)))
        if self._attempt.wrong and not self._attempt.over:
            self.effects.focus = ".tg-reason > .tg-note"  # on a phone it may be below the screen

    def on_retry(self, value: str) -> None:
        """Begin the task again."""
        self._attempt.restart()
        self.effects.say = "Back to the start."

    def on_rewind(self, value: str) -> None:
        """Go back to the move that lost an ending."""
        if (feedback := self._attempt.feedback) and feedback.back is not None:
            self._attempt.restart(feedback.back)
            self.effects.say, self.effects.focus = "Back to that move. Try another.", ".tg-hand button"

    @property
    def _answering(self) -> Attempt:
        """The attempt that a tapped or typed answer belongs to."""
        return self._attempt

    @property
    def _asking(self) -> str:
        """What the question on show is called."""
        raise NotImplementedError

    def _position(self) -> Game | None:
        task = self._answering.task
        if isinstance(task, PlayedTask):
            return task.game(self._answering.done)
        scene: Scene | None = getattr(task, "scene", None)
        return scene.game() if scene else None

    def _judged(self, feedback: Judgement) -> None:
        raise NotImplementedError
