"""The whole course on one page: its paths, each stage played in place, and the readiness check."""

from typing import Literal

from tiengow.activities.kit import controls
from tiengow.activities.kit.stored import Stored
from tiengow.activities.learn import check, paths
from tiengow.activities.learn.attempt import Attempt
from tiengow.activities.learn.check import Check, Sitting
from tiengow.activities.learn.stage import Stage, heading
from tiengow.core.errors import TienGowError, one_of
from tiengow.core.words import counted
from tiengow.course.guide.hands import HAND_ON_TABLE, HANDS
from tiengow.course.practice import progress, readiness
from tiengow.course.syllabus import SHORT_PATH, SIDE_PATHS, find_stage
from tiengow.draw.markup import Content, Html, el, join

_PATHS = {stage.id: path for path in (SHORT_PATH, *SIDE_PATHS) for stage in path.stages}
_KEEPING = (
    "Progress is kept in this browser only, and Safari may erase it after a week away. "
    "Export it to keep a copy, or to carry it to another browser."
)
_ERASING = "Erase all your progress in the guided hands, levels, drills and puzzles? This cannot be undone."


class Course(Stage):
    """The short path and the side paths. A link that ends in a stage's id, such as `#pairs`, opens it."""

    title = "The course"
    wanted_file = "a progress file", "Choose one that was exported from the course."
    _is_in_chapter = False
    _resetting: bool

    def __init__(self) -> None:
        super().__init__(SHORT_PATH.stages[0].id)
        self._show("paths")
        self._paused_stage = ""
        """The id of the stage that was left for the list, and is still as it was."""
        self._revising = False
        """Whether the level on show was opened from a miss in the check."""
        self._tell("")

    @property
    def address(self) -> str:
        return {"paths": "", "stage": self._stage.id, "check": check.ADDRESS}[self._screen]

    def on_start(self, value: str) -> None:
        """A stage is taken up only when it is opened."""

    def on_link(self, value: str) -> None:
        if not value:
            self.on_path("")
        elif value == self._paused_stage:
            self._show_stage()
        elif value in (*_PATHS, check.ADDRESS):
            self.on_open(value)

    def on_open(self, value: str) -> None:
        """Play a stage from its first unsolved level, or sit the check from where it was left."""
        self._tell("")
        self._revising = False
        if value == check.ADDRESS:
            sitting = check.SAVE.load(self.store).value
            if not sitting or sitting.finished:
                sitting = Sitting(self.entropy)
                sitting.save(self.store)
            self._show_sitting(sitting)
        else:
            self._stage = find_stage(value)
            self._resume()
            self._show_stage()

    def on_continue(self, value: str) -> None:
        """Go to what comes next on the short path."""
        stage = paths.upcoming(self.store)
        self.on_open(stage.id if stage else check.ADDRESS)

    def on_revise(self, value: str) -> None:
        """Play the level with this id, which a miss in the check called for."""
        level = readiness.LEVELS[one_of("The level", value, readiness.LEVELS)]
        self.on_open(next(stage.id for stage in SHORT_PATH.stages if level in stage.levels))
        self._open(self._stage.levels.index(level))
        self._revising = True
        self._announce()

    def on_answer(self, value: str) -> None:
        if self._follow_other_tabs():
            raise TienGowError("The check was changed in another tab, so that answer was not counted.")
        super().on_answer(value)
        if self._check and self._check.attempt.wrong:
            self.effects.focus = ".tg-reason > .tg-note"  # going to Next would scroll a long reason off a phone

    def on_next(self, value: str) -> None:
        if self._check:
            if self._check.attempt.over:
                self._show_sitting(self._check.sitting)
        elif self._revising:
            self.on_path("")
            self.effects.focus = '[data-action="revise"], .tg-banner [data-primary]'
        else:
            super().on_next(value)

    def on_path(self, value: str) -> None:
        """Go back to the list of stages."""
        self.effects.focus = f'.tg-stop[data-value="{self.address or self._stage.id}"]'
        if self._screen == "stage":
            self._paused_stage = self._stage.id
        self._show("paths")

    def on_export(self, value: str) -> None:
        """Save progress and settings as a file."""
        self.effects.download = ("tiengow-progress.json", progress.export(self.store))
        self._tell("Look for tiengow-progress.json among your downloads.")

    def on_import(self, value: str) -> None:
        """Add the progress in a file."""
        changed = progress.merge(self.store, value)
        self._tell(f"Added {counted(changed, 'item')} from the file." if changed else "That file had nothing new.")

    def on_reset(self, value: str) -> None:
        """Ask first; then "yes" erases all progress, and anything else keeps it."""
        if value == "yes" and self._resetting:
            progress.reset(self.store)
            check.SAVE.load(self.store).forget()
            _forget_guided_hands(self.store)
            self._tell("Your progress has been erased.")
        elif value == "ask":
            self._tell("")
            self._resetting = True
            self.effects.say = "Erase all your progress?"
            self.effects.focus = '[data-action="reset"][data-value="no"]'
        else:
            self._tell("Nothing was erased.")

    def render(self) -> Html:
        self._follow_other_tabs()
        if self._screen == "stage":
            return super().render()
        if self._screen == "paths":
            opened = self._stage if self._paused_stage else None
            return join(paths.paths(self.store, self.site, opened), self._export_and_reset())
        return join(self._heading(), self._check.render(self.refusal()) if self._check else self._check_result())

    @property
    def _answering(self) -> Attempt:
        return self._check.attempt if self._check else self._attempt

    def _judged(self) -> None:
        if self._check:
            self._check.close_case()
            self._check.sitting.save(self.store)
        elif self._attempt.solved:
            super()._judged()
            progress.put(self.store, readiness.MISSED + self.level.id, 0)

    def _show(self, screen: Literal["paths", "stage", "check"]) -> None:
        self._screen = screen
        self._check: Check | None = None
        """The case of the check that is on show, if one is."""

    def _show_stage(self) -> None:
        self._show("stage")
        self._paused_stage = ""
        self._announce()

    def _show_sitting(self, sitting: Sitting) -> None:
        """Show a sitting's next case, or its result if it has none."""
        self._show("check")
        if sitting.finished:
            self._score = sitting.score
            self.effects.say = self._verdict()
            self.effects.focus = ".tg-lesson"
        else:
            self._check = Check(sitting)
            self.effects.say = self._check.goal
            self.effects.focus = ".tg-level > .tg-prompt"

    def _follow_other_tabs(self) -> bool:
        """Show what another tab has done to the check that is on show. Returns whether it has done anything."""
        if not self._check:
            return False
        sitting = check.SAVE.load(self.store).value
        if sitting == self._check.sitting:
            return False
        if sitting:
            self._show_sitting(sitting)
        else:
            self._show("paths")
        return True

    def _verdict(self) -> str:
        advice = "You are ready for the table." if check.is_ready(self._score) else "Not quite yet."
        return f"{self._score} of {check.CASES}. {advice}"

    def _check_result(self) -> Html:
        ready = check.is_ready(self._score)
        play = ready and self.site and controls.link("Play", f"{self.site}book/play.html", primary=True)
        return el(
            "div",
            ready and el("span", "✓", cls="tg-seal", aria_hidden=True),
            el("p", self._verdict(), cls="tg-prompt tg-lesson", data_opening=True),
            paths.revision(self.store),
            controls.buttons(play, controls.button("Try new cases", "open", check.ADDRESS)),
            cls="tg-stack tg-complete",
        )

    def _tell(self, notice: str) -> None:
        """Put a notice under the Export and Reset buttons, in place of the last one or of Reset's question."""
        self._resetting = False
        self._notice = self.effects.say = notice

    def _export_and_reset(self) -> Html:
        actions = controls.buttons(
            controls.button("Export", "export"),
            controls.file_button("Import", "import", ".json,.txt"),
            controls.button("Reset", "reset", "ask"),
        )
        if self._resetting:
            answers = controls.button("Keep it", "reset", "no"), controls.button("Erase it", "reset", "yes")
            actions = join(controls.note(_ERASING, tone="warning"), controls.buttons(answers))
        notice = self._notice and controls.note(self._notice, tone="right")
        return el("div", controls.aside(_KEEPING), actions, self.refusal() or notice, cls="tg-stack tg-keeping")

    def _heading(self) -> Html:
        return heading(self._stage.title if self._screen == "stage" else "Readiness check", "‹ All stages", "path")

    def _afterwards(self) -> Content:
        path = _PATHS[self._stage.id]
        later = path.stages[path.stages.index(self._stage) :]
        if following := paths.upcoming(self.store, later + path.stages):
            return controls.button(f"Next: {following.title}", "open", following.id, primary=True)
        if path is SHORT_PATH:
            return controls.button("Next: the readiness check", "open", check.ADDRESS, primary=True)
        return controls.button("All stages", "path", primary=True)


def _forget_guided_hands(store: dict[str, str]) -> None:
    from tiengow.activities.play.table.saved_match import SavedMatch  # it brings the bots, which are slow to import

    store.pop(HAND_ON_TABLE, None)
    for hand in HANDS:
        Stored(store, hand.save_key, SavedMatch.from_text).forget()
