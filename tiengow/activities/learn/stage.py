"""One stage of the guided course, played level by level."""

from copy import copy
from typing import Any

from tiengow import course
from tiengow.activities.kit import controls
from tiengow.activities.learn import task_views
from tiengow.activities.learn.attempt import Answering, Attempt
from tiengow.course.practice import progress
from tiengow.course.syllabus import find_stage
from tiengow.course.tasks.checking import check_stage
from tiengow.course.tasks.ending import Ending
from tiengow.course.tasks.level import Level
from tiengow.course.tasks.sums import Sum
from tiengow.draw import charts
from tiengow.draw.markup import Content, Html, el, join

_SLIPS_BEFORE_POINTING = 3


class Stage(Answering):
    """`stage` is an id from `tiengow.course.stages()`, such as "pairs", or a `course.Stage` of your own."""

    title = "Guided levels"
    _helps_unasked = True
    """Whether the first levels show their hints, and point at the answer, before any slip."""
    _is_in_chapter = True
    """Whether there is text below to read on to."""

    def __init__(self, stage: str | course.Stage = "throws") -> None:
        self._own_stars: list[int] = []
        """For a stage that is not the book's, and so has no place in the store."""
        if isinstance(stage, course.Stage):
            check_stage(stage)
            self._own_stars = [0] * len(stage.levels)
            self._helps_unasked = self._is_in_chapter = False
        else:
            stage = find_stage(stage)
        self._stage = stage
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
        self._hint_asked = True
        self.effects.focus = ".tg-hint"

    def on_retry(self, value: str) -> None:
        """Begin the task again."""
        self._attempt.restart()
        self.effects.say = "Back to the start."

    def on_rewind(self, value: str) -> None:
        """Go back to the move that lost an ending."""
        feedback = self._attempt.feedback
        if feedback and feedback.back is not None:
            self._attempt.restart(feedback.back)
            self.effects.say = "Back to that move. Try another."
            self.effects.focus = ".tg-hand button"

    def render(self) -> Html:
        return join(self._heading(), self._steps(), self._ending() if self._ended else self._playing())

    def __getstate__(self) -> dict[str, Any]:
        # A task holds functions, which cannot be pickled, so it is found again in the syllabus.
        if self._own_stars:
            return super().__getstate__()
        attempt = copy(self._attempt)
        del attempt.task
        return super().__getstate__() | {"_stage": self._stage.id, "_attempt": attempt}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if not self._own_stars:
            self._stage = self._find_stage(state["_stage"])
            self._attempt.task = self.level.task

    def _find_stage(self, stage_id: str) -> course.Stage:
        return find_stage(stage_id)

    @property
    def _stars(self) -> list[int]:
        """The stars won at each level; 0 for one that is not solved."""
        return self._own_stars or progress.won(self.store, self._stage)

    def _open(self, at: int) -> None:
        self._at = at
        self._hint_asked = False
        self._ended = False
        self._attempt = Attempt(self.level.task, self.level.id)

    def _resume(self) -> None:
        """Open the first level that is not solved, or show the stage's end if there is none."""
        won = self._stars
        self._open(won.index(0) if 0 in won else 0)
        self._ended = all(won)

    def _announce(self) -> None:
        self.effects.say = "Stage complete." if self._ended else self.level.goal
        self.effects.focus = ".tg-lesson"

    def _judged(self) -> None:
        if self._attempt.solved and self._own_stars:
            self._own_stars[self._at] = max(self._own_stars[self._at], progress.earned(self._attempt.slips))
        elif self._attempt.solved:
            progress.record(self.store, progress.key_of(self.level), self._attempt.slips)

    def _heading(self) -> Html:
        place = "Complete" if self._ended else f"Level {self._at + 1} of {len(self._stage.levels)}"
        return el("div", el("p", self._stage.title, cls="tg-label"), el("small", place), cls="tg-stage-heading")

    def _steps(self) -> Html:
        """A button for each level."""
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
            for at, stars in enumerate(self._stars)
        ]
        return el("div", steps, cls="tg-steps", role="group", aria_label="Levels")

    def _playing(self) -> Html:
        level = self.level
        above = el("p", level.lesson, cls="tg-lesson", data_opening=True), controls.prompt(level.goal)
        below = self._onward() if self._attempt.over else self._help(), self._chart()
        return task_views.question(self._attempt, above, self.refusal(), below, level.id, self._pointer())

    def _pointer(self) -> str:
        """The answer to point at, if any: in the first level of one of the book's stages, or for a stuck learner."""
        attempt = self._attempt
        is_due = (self._at == 0 and self._helps_unasked) or attempt.slips >= _SLIPS_BEFORE_POINTING
        would_peek = isinstance(attempt.task, Ending) and not attempt.task.open
        if attempt.over or would_peek or not is_due:
            return ""
        return attempt.next_right_answer()

    def _help(self) -> Content:
        """Hints fade: shown at first, then there for the asking, and in the last level only after a slip."""
        attempt = self._attempt
        task = attempt.task
        hint = self.level.hint
        if isinstance(task, Sum) and attempt.slips >= _SLIPS_BEFORE_POINTING:
            working = task.working()
            return el("p", working.because, [f" {line}." for line in working.payments], cls="tg-hint")
        shown = None
        buttons = []
        if hint and (self._hint_asked or (self._at < 2 and self._helps_unasked)):
            shown = el("p", el("b", "Hint "), hint, cls="tg-hint")
        elif hint and (attempt.slips or not self._helps_unasked or self._at < len(self._stage.levels) - 1):
            buttons.append(controls.quiet("Hint", "hint"))
        if attempt.done and isinstance(task, Ending):
            buttons.append(controls.button("Start again", "retry"))
        return shown, controls.buttons(buttons) if buttons else None

    def _onward(self) -> Html:
        """The buttons under a level that is solved, or under an ending that is lost."""
        attempt = self._attempt
        if attempt.solved:
            won = stars(progress.earned(attempt.slips))
            return el("div", won, controls.button("Next", "next", primary=True), cls="tg-onward")
        again = controls.button("Start again", "retry") if attempt.feedback and attempt.feedback.back else None
        return controls.buttons(controls.button("Go back to that move", "rewind", primary=True), again)

    def _chart(self) -> Html | None:
        """The ranks that the stage lets the learner look up, folded away."""
        stage = self._stage
        as_dice = stage.face == "dice"
        face = "tiles" if as_dice else stage.face
        ladders = [charts.ladder(kind, stage.rules, face, as_dice=as_dice) for kind in stage.chart]
        return controls.details("Look up the ranks", controls.stack(ladders), cls="tg-lookup") if ladders else None

    def _ending(self) -> Html:
        """The screen after the last level."""
        won = self._stars
        stage = self._stage
        tally = f"{sum(won)} of {progress.STARS * len(won)} stars."
        more = " Solve a level with no slip for all three." if min(won) < progress.STARS else " Not a star missing."
        return el(
            "div",
            stage.emblem and el("div", task_views.picture(stage.emblem, stage.face), cls="tg-emblem", aria_hidden=True),
            el("p", "Stage complete", cls="tg-prompt tg-lesson", data_opening=True),
            stars(sum(won) // len(won)),
            controls.aside(tally, more),
            self._is_in_chapter and el("p", el("b", "Now read on, below ↓")),
            controls.buttons(self._afterwards(), controls.button("Play it again", "level", 0)),
            cls="tg-stack tg-complete tg-no-badges",
        )

    def _afterwards(self) -> Content:
        """The button that leads on from a finished stage."""
        return self.site and controls.link("See the whole course", f"{self.site}book/course.html")


def heading(title: str, back_label: str, back_action: str) -> Html:
    """A stage's title, beside a button that goes back to the list which it was chosen from."""
    back = controls.quiet(back_label, back_action)
    return el("div", back, el("p", title, cls="tg-label"), cls="tg-stage-heading")


def stars(count: int) -> Html:
    """Stars won and not won."""
    marks = "★" * count + "☆" * (progress.STARS - count)
    return el("span", marks, cls="tg-stars", role="img", aria_label=f"{count} of {progress.STARS} stars")
