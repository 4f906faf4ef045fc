"""One stage of the guided course, played level by level."""

from typing import Any

from tiengow import course
from tiengow.activities.kit import controls
from tiengow.activities.learn import task_views
from tiengow.activities.learn.attempt import Answering, Attempt
from tiengow.course.practice import progress
from tiengow.course.syllabus import find_stage
from tiengow.course.tasks.checking import check_stage
from tiengow.course.tasks.ending import Ending
from tiengow.course.tasks.level import Judgement, Level
from tiengow.course.tasks.sums import Sum
from tiengow.draw import charts
from tiengow.draw.markup import Content, Html, el, join

_SLIPS_BEFORE_POINTING = 3


class Stage(Answering):
    """`stage` is an id from `tiengow.course.stages()`, such as "pairs", or a `course.Stage` of your own."""

    title = "Guided levels"

    def __init__(self, stage: str | course.Stage = "throws") -> None:
        self._stage = stage if isinstance(stage, course.Stage) else find_stage(stage)
        self._own_stars: list[int] | None = None
        """For a stage that is not the book's, and so has no place in the store."""
        if isinstance(stage, course.Stage):
            check_stage(stage)
            self._own_stars = [0] * len(stage.levels)
        self._open(0)

    @property
    def level(self) -> Level:
        """The level on show."""
        return self._stage.levels[self._at]

    def on_start(self, value: str) -> None:
        self._resume()

    def on_level(self, value: str) -> None:
        """Go to a level of this stage."""
        self._open(controls.number(value, len(self._stage.levels)))
        self._announce()

    def on_next(self, value: str) -> None:
        """Go on to the next level; after the last, to one that was skipped, or to the stage's end."""
        if self._at + 1 < len(self._stage.levels):
            self._open(self._at + 1)
        else:
            self._resume()
        self._announce()

    def on_hint(self, value: str) -> None:
        """Show the hint."""
        self._asked = True
        self.effects.focus = ".tg-hint"

    def render(self) -> Html:
        return join(self._heading(), self._steps(), self._ending() if self._ended else self._playing())

    def __getstate__(self) -> dict[str, Any]:
        # A task holds functions, which cannot be pickled, so it is found again in the syllabus.
        stage = self._stage if self._own_stars else self._stage.id
        return {**super().__getstate__(), "_stage": stage, "_attempt": {**vars(self._attempt), "task": None}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._stage = state["_stage"] if self._own_stars else self._find(state["_stage"])
        self._attempt = Attempt(self.level.task)
        vars(self._attempt).update(state["_attempt"], task=self.level.task)

    def _find(self, stage: str) -> course.Stage:
        return find_stage(stage)

    @property
    def _guided(self) -> bool:
        """Whether the first levels help unasked."""
        return not self._own_stars

    @property
    def _won(self) -> list[int]:
        return self._own_stars or progress.won(self.store, self._stage)

    @property
    def _asking(self) -> str:
        return self.level.id

    def _open(self, at: int) -> None:
        self._at, self._asked, self._ended = at, False, False
        self._attempt = Attempt(self.level.task)

    def _resume(self) -> None:
        waiting = [at for at, stars in enumerate(self._won) if not stars]
        self._open(waiting[0] if waiting else 0)
        self._ended = not waiting

    def _announce(self) -> None:
        self.effects.say = "Stage complete." if self._ended else self.level.goal
        self.effects.focus = ".tg-lesson"

    def _judged(self, feedback: Judgement) -> None:
        if self._attempt.solved and self._own_stars:
            self._own_stars[self._at] = max(self._own_stars[self._at], progress.earned(self._attempt.slips))
        elif self._attempt.solved:
            progress.record(self.store, progress.key_of(self.level), self._attempt.slips)

    def _heading(self) -> Html:
        place = "Complete" if self._ended else f"Level {self._at + 1} of {len(self._stage.levels)}"
        return el("div", el("p", self._stage.title, cls="tg-label"), el("small", place), cls="tg-stage-heading")

    def _steps(self) -> Html:
        steps = [
            el(
                "button",
                el("span", "✓" if stars else at + 1),
                type="button",
                data_action="level",
                data_value=at,
                data_done=bool(stars),
                aria_label=f"Level {at + 1}" + (f", done, {stars} of {progress.STARS} stars" if stars else ""),
                aria_current="step" if at == self._at and not self._ended else None,
            )
            for at, stars in enumerate(self._won)
        ]
        return el("div", steps, cls="tg-steps", role="group", aria_label="Levels")

    def _playing(self) -> Html:
        attempt, level = self._attempt, self.level
        return el(
            "div",
            el("p", level.lesson, cls="tg-lesson", data_opening=True),
            controls.prompt(level.goal),
            task_views.board(attempt, self._pointer()),
            self.refusal(),
            task_views.reason(attempt),
            self._onward() if attempt.over else self._help(),
            self._chart(),
            cls="tg-stack tg-level tg-no-badges",
            data_key=level.id,
        )

    def _pointer(self) -> str:
        """The book's first levels point at their answers, and so does any other for a learner who is stuck."""
        attempt, task = self._attempt, self.level.task
        if attempt.over or ((self._at or not self._guided) and attempt.slips < _SLIPS_BEFORE_POINTING):
            return ""
        if isinstance(task, Ending) and not task.open:
            return ""  # it would be peeking
        return (task.solve(attempt.done) or [""])[0]

    def _help(self) -> Content:
        """Hints fade: shown at first, then there for the asking, and in the last level only after a slip."""
        attempt, task = self._attempt, self.level.task
        again = controls.button("Start again", "retry") if attempt.done and isinstance(task, Ending) else None
        if isinstance(task, Sum) and attempt.slips >= _SLIPS_BEFORE_POINTING:
            working = task.working()
            return el("p", working.because, [f" {line}." for line in working.payments], cls="tg-hint")
        if self.level.hint and (self._asked or (self._at < 2 and self._guided)):
            told = el("p", el("b", "Hint "), self.level.hint, cls="tg-hint")
            return told, controls.buttons(again) if again else None
        offered = self.level.hint and (attempt.slips or not self._guided or self._at < len(self._stage.levels) - 1)
        hint = controls.quiet("Hint", "hint") if offered else None
        return controls.buttons(hint, again) if hint or again else None

    def _onward(self) -> Html:
        if not self._attempt.solved:
            again = (
                controls.button("Start again", "retry")
                if self._attempt.feedback and self._attempt.feedback.back
                else None
            )
            return controls.buttons(controls.button("Go back to that move", "rewind", primary=True), again)
        won = stars(progress.earned(self._attempt.slips))
        return el("div", won, controls.button("Next", "next", primary=True), cls="tg-onward")

    def _chart(self) -> Content:
        stage, dice = self._stage, self._stage.face == "dice"
        ladders = [
            charts.ladder(kind, stage.rules, "tiles" if dice else stage.face, as_dice=dice) for kind in stage.chart
        ]
        folded = el("summary", "Look up the ranks"), el("div", ladders, cls="tg-stack")
        return el("details", folded, cls="tg-lookup") if ladders else None

    def _ending(self) -> Html:
        won, emblem = self._won, self._stage.emblem
        tally = f"{sum(won)} of {progress.STARS * len(won)} stars."
        more = " Solve a level with no slip for all three." if min(won) < progress.STARS else " Not a star missing."
        return el(
            "div",
            el("div", task_views.picture(emblem, self._stage.face), cls="tg-emblem", aria_hidden=True)
            if emblem
            else None,
            el("p", "Stage complete", cls="tg-prompt tg-lesson", data_opening=True),
            stars(sum(won) // len(won)),
            el("p", tally, more, cls="tg-aside"),
            self._read_on(),
            controls.buttons(self._afterwards(), controls.button("Play it again", "level", 0)),
            cls="tg-stack tg-complete tg-no-badges",
        )

    def _read_on(self) -> Content:
        return None if self._own_stars else el("p", el("b", "Now read on, below ↓"))

    def _afterwards(self) -> Content:
        return controls.link("See the whole course", f"{self.site}book/course.html") if self.site else None


def stars(count: int) -> Html:
    """Stars won and not won."""
    marks = "★" * count + "☆" * (progress.STARS - count)
    return el("span", marks, cls="tg-stars", role="img", aria_label=f"{count} of {progress.STARS} stars")
