"""The whole course on one page: its paths, each stage played in place, and the readiness check."""

from tiengow.activities.kit import controls
from tiengow.activities.kit.stored import Stored
from tiengow.activities.learn import paths
from tiengow.activities.learn.attempt import Attempt
from tiengow.activities.learn.check import Check, Sitting, stored_sitting
from tiengow.activities.learn.stage import Stage
from tiengow.core.errors import TienGowError, one_of
from tiengow.core.words import counted
from tiengow.course.guide.hands import HAND_ON_TABLE, HANDS
from tiengow.course.practice import progress, readiness
from tiengow.course.syllabus import SHORT_PATH, SIDE_PATHS, find_stage
from tiengow.course.tasks.level import Judgement
from tiengow.draw.markup import Content, Html, el, join

_PATHS = {stage.id: path for path in (SHORT_PATH, *SIDE_PATHS) for stage in path.stages}
_KEEPING = (
    "Progress is kept in this browser only, and Safari may erase it after a week away. "
    "Export it to keep a copy, or to carry it to another browser."
)


class Course(Stage):
    """The short path and the side paths. A link that ends in a stage's id, such as `#pairs`, opens it."""

    title = "The course"
    wanted_file = "a progress file", "Choose one that was exported from the course."

    def __init__(self) -> None:
        super().__init__(SHORT_PATH.stages[0].id)
        self._screen, self._resetting, self._notice = "paths", False, ""
        self._left = ""
        """The stage that was left for the list, and is still as it was."""
        self._check: Check | None = None
        self._mark = 0
        self._revising = False
        """Whether the level on show was opened from a miss in the check."""

    @property
    def address(self) -> str:
        return {"paths": "", "stage": self._stage.id}.get(self._screen, paths.CHECK)

    def on_start(self, value: str) -> None:
        """A stage is taken up only when it is opened."""

    def on_link(self, value: str) -> None:
        if not value:
            self.on_path("")
        elif value == self._left:
            self._screen, self._left = "stage", ""
            self._announce()
        elif value in (*_PATHS, paths.CHECK):
            self.on_open(value)

    def on_open(self, value: str) -> None:
        """Play a stage from its first unsolved level, or sit the check from where it was left."""
        self._resetting, self._notice, self._revising = False, "", False
        if value == paths.CHECK:
            stored = stored_sitting(self.store)
            sitting = stored.value if stored.value and not stored.value.finished else Sitting(self.entropy)
            stored.save(sitting.text)
            self._take_up(sitting)
            return
        self._stage, self._screen, self._left = find_stage(value), "stage", ""
        self._resume()
        self._announce()

    def on_continue(self, value: str) -> None:
        """Go to what comes next on the short path."""
        stage = paths.upcoming(self.store)
        self.on_open(stage.id if stage else paths.CHECK)

    def on_revise(self, value: str) -> None:
        """Play the level with this id, which a miss in the check called for."""
        level = readiness.LEVELS[one_of("The level", value, readiness.LEVELS)]
        self.on_open(next(stage.id for stage in SHORT_PATH.stages if level in stage.levels))
        self._open(self._stage.levels.index(level))
        self._revising = True
        self._announce()

    def on_answer(self, value: str) -> None:
        if self._catch_up():
            raise TienGowError("The check was changed in another tab, so that answer was not counted.")
        super().on_answer(value)
        if self._check_on_show and self._answering.wrong:
            self.effects.focus = ".tg-reason > .tg-note"  # going to Next would scroll a long reason off a phone

    def on_next(self, value: str) -> None:
        if check := self._check_on_show:
            if check.attempt.over:
                self._take_up(check.sitting)
        elif self._revising:
            self.on_path("")
            self.effects.focus = '[data-action="revise"], .tg-banner [data-primary]'
        else:
            super().on_next(value)

    def on_path(self, value: str) -> None:
        """Go back to the list of stages."""
        self.effects.focus = f'.tg-stop[data-value="{self.address or self._stage.id}"]'
        self._left = self._stage.id if self._screen == "stage" else self._left
        self._screen = "paths"

    def on_export(self, value: str) -> None:
        """Save progress and settings as a file."""
        self.effects.download = ("tiengow-progress.json", progress.export(self.store))
        self._tell("Saved as tiengow-progress.json.")

    def on_import(self, value: str) -> None:
        """Add the progress in a file."""
        changed = progress.merge(self.store, value)
        self._tell(f"Added {counted(changed, 'item')} from the file." if changed else "That file had nothing new.")

    def on_reset(self, value: str) -> None:
        """Ask first; then "yes" erases all progress, and anything else keeps it."""
        if value == "yes" and self._resetting:
            progress.reset(self.store)
            stored_sitting(self.store).forget()
            _forget_guided_hands(self.store)
            self._tell("Your progress has been erased.")
        elif value == "ask":
            self._resetting, self._notice = True, ""
            self.effects.say, self.effects.focus = "Erase all your progress?", '[data-action="reset"][data-value="no"]'
        else:
            self._tell("Nothing was erased.")

    def render(self) -> Html:
        self._catch_up()
        if self._screen == "stage":
            return super().render()
        if self._screen == "paths":
            return join(paths.paths(self.store, self.site, self._stage if self._left else None), self._keeping())
        return join(self._heading(), self._check.render(self.refusal()) if self._check else self._marked())

    @property
    def _check_on_show(self) -> Check | None:
        return self._check if self._screen == "check" else None

    @property
    def _answering(self) -> Attempt:
        return check.attempt if (check := self._check_on_show) else self._attempt

    @property
    def _asking(self) -> str:
        return f"{paths.CHECK}/{check.at + 1}" if (check := self._check_on_show) else super()._asking

    def _judged(self, feedback: Judgement) -> None:
        if not (check := self._check_on_show):
            super()._judged(feedback)
            if self._attempt.solved:
                progress.put(self.store, readiness.MISSED + self.level.id, 0)
            return
        check.note(feedback)
        sitting = check.sitting
        stored_sitting(self.store).save(sitting.text)
        if sitting.finished:
            progress.put(self.store, readiness.BEST, max(sitting.mark, progress.number(self.store, readiness.BEST)))
            for level in readiness.LEVELS:
                progress.put(self.store, readiness.MISSED + level, int(level in sitting.marks))

    def _take_up(self, sitting: Sitting) -> None:
        """Show its next case, or if it has none its mark."""
        if sitting.finished:
            self._check, self._screen, self._mark = None, "marked", sitting.mark
            self.effects.say, self.effects.focus = self._verdict(), ".tg-lesson"
        else:
            self._check, self._screen = Check(sitting), "check"
            self.effects.say, self.effects.focus = self._check.goal, ".tg-level > .tg-prompt"

    def _catch_up(self) -> bool:
        """Follow what another tab has done to the check on show, and say whether it has done anything."""
        check = self._check_on_show
        if not check:
            return False
        sitting = stored_sitting(self.store).value
        if sitting == check.sitting:
            return False
        if sitting:
            self._take_up(sitting)
        else:
            self._screen = "paths"
        return True

    def _verdict(self) -> str:
        marked = f"{self._mark} of {len(readiness.TOPICS)}."
        return f"{marked} You are ready for the table." if paths.is_ready(self._mark) else f"{marked} Not quite yet."

    def _marked(self) -> Html:
        ready = paths.is_ready(self._mark)
        play = controls.link("Play", f"{self.site}book/play.html", primary=True) if ready and self.site else None
        return el(
            "div",
            el("span", "✓", cls="tg-seal", aria_hidden=True) if ready else None,
            el("p", self._verdict(), cls="tg-prompt tg-lesson", data_opening=True),
            paths.revision(self.store),
            controls.buttons(play, controls.button("Try new cases", "open", paths.CHECK)),
            cls="tg-stack tg-complete",
        )

    def _tell(self, notice: str) -> None:
        self._resetting, self._notice = False, notice
        self.effects.say = notice

    def _keeping(self) -> Html:
        chooser = el("input", type="file", accept=".json,.txt", cls="tg-hidden", data_action="import")
        actions: Content = controls.buttons(
            controls.button("Export", "export"),
            el("label", "Import", chooser, cls="tg-button tg-file"),
            controls.button("Reset", "reset", "ask"),
        )
        if self._resetting:
            actions = (
                controls.note(
                    "Erase all your progress in the guided hands, levels, drills and puzzles? This cannot be undone.",
                    tone="warning",
                ),
                controls.buttons(
                    controls.button("Keep it", "reset", "no"), controls.button("Erase it", "reset", "yes")
                ),
            )
        return el(
            "div",
            el("p", _KEEPING, cls="tg-aside"),
            actions,
            self.refusal() or (controls.note(self._notice, tone="right") if self._notice else None),
            cls="tg-stack tg-keeping",
        )

    def _heading(self) -> Html:
        back = controls.quiet("‹ All stages", "path")
        title = self._stage.title if self._screen == "stage" else "Readiness check"
        return el("div", back, el("p", title, cls="tg-label"), cls="tg-stage-heading")

    def _read_on(self) -> Content:
        return None

    def _afterwards(self) -> Content:
        path = _PATHS[self._stage.id]
        later = path._replace(stages=path.stages[path.stages.index(self._stage) :])
        if following := paths.upcoming(self.store, later) or paths.upcoming(self.store, path):
            return controls.button(f"Next: {following.title}", "open", following.id, primary=True)
        if path is SHORT_PATH:
            return controls.button("Next: the readiness check", "open", paths.CHECK, primary=True)
        return controls.button("All stages", "path", primary=True)


def _forget_guided_hands(store: dict[str, str]) -> None:
    from tiengow.activities.play.table.saved_match import SavedMatch  # it brings the bots, which are slow to import

    store.pop(HAND_ON_TABLE, None)
    for hand in HANDS:
        Stored(store, hand.save_key, SavedMatch.from_text).forget()
