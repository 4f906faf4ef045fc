"""The whole course on one page: the path with its progress, and each stage played in place."""

from tiengow._core.words import counted
from tiengow.activities._kit import controls
from tiengow.activities._learn import task_views
from tiengow.activities._learn.stage import Stage, stars
from tiengow.course._practice import progress
from tiengow.course._syllabus import PARTS, find_stage, levels, stages
from tiengow.course._tasks import level
from tiengow.draw.markup import Content, Html, el, join


class Course(Stage):
    """Every stage. A link that ends in a stage's id, such as `#pairs`, opens it."""

    title = "The course"
    wanted_file = "a progress file", "Choose one that was exported from the course."

    def __init__(self) -> None:
        super().__init__()
        self._on_path, self._resetting, self._notice = True, False, ""
        self._left = ""
        """The stage that was left for the list, and is still as it was."""

    @property
    def address(self) -> str:
        return "" if self._on_path else self._stage.id

    def on_start(self, value: str) -> None:
        """A stage is taken up only when it is opened."""

    def on_link(self, value: str) -> None:
        if not value:
            self.on_path("")
        elif value == self._left:
            self._on_path, self._left = False, ""
            self._announce()
        elif any(stage.id == value for stage in stages()):
            self.on_open(value)

    def on_open(self, value: str) -> None:
        """Play a stage, from its first unsolved level."""
        self._stage, self._left = find_stage(value), ""
        self._on_path, self._resetting, self._notice = False, False, ""
        self._resume()
        self._announce()

    def on_continue(self, value: str) -> None:
        """Play the stage that comes next."""
        self.on_open((self._upcoming() or stages()[0]).id)

    def on_path(self, value: str) -> None:
        """Go back to the list of stages."""
        self._on_path, self._left = True, self.address or self._left
        self.effects.focus = f'.tg-stop[data-value="{self._stage.id}"]'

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
            self._tell("Your progress has been erased.")
        elif value == "ask":
            self._resetting, self._notice = True, ""
            self.effects.say, self.effects.focus = "Erase all your progress?", '[data-action="reset"][data-value="no"]'
        else:
            self._tell("Nothing was erased.")

    def render(self) -> Html:
        if not self._on_path:
            return super().render()
        upcoming = self._upcoming()
        parts = [
            el(
                "section",
                el("p", title, cls="tg-label"),
                el("ol", [self._stop(each, upcoming) for each in part], cls="tg-path"),
                cls="tg-part",
                aria_label=title,
            )
            for title, part in PARTS.items()
        ]
        return join(self._banner(upcoming), parts, self._keeping())

    def _tell(self, notice: str) -> None:
        self._resetting, self._notice = False, notice
        self.effects.say = notice

    def _won(self, stage: level.Stage) -> list[int]:
        return [progress.stars(self.store, each) for each in stage.levels]

    def _upcoming(self) -> level.Stage | None:
        """A stage that was left half done, or else the first that is not finished."""
        unfinished = [stage for stage in stages() if not all(self._won(stage))]
        return next((stage for stage in unfinished if any(self._won(stage))), next(iter(unfinished), None))

    def _banner(self, upcoming: level.Stage | None) -> Html:
        won = [progress.stars(self.store, each) for each in levels()]
        done, stage = sum(map(bool, won)), upcoming or stages()[-1]
        words = el(
            "div",
            el("small", "Every level solved" if not upcoming else "Up next" if done else "Begin with"),
            el("b", upcoming.title if upcoming else "You are ready for the table"),
            el("span", upcoming.about if upcoming else "Keep sharp with the drills."),
        )
        go = controls.button("Continue" if done else "Start", "continue", primary=True) if upcoming else None
        label = f"{done} of {len(won)} levels" + (f" · {counted(sum(won), 'star')}" if done else "")
        return join(
            el("div", _emblem(stage), words, go, cls="tg-felt tg-banner tg-no-badges"),
            controls.meter(done, len(won), label),
        )

    def _stop(self, stage: level.Stage, upcoming: level.Stage | None) -> Html:
        won = self._won(stage)
        done = sum(map(bool, won))
        status = (
            stars(sum(won) // len(won))
            if all(won)
            else el("small", f"{done} of {len(won)}" if done else counted(len(won), "level"))
        )
        beads = el("span", [el("i", data_done=bool(each)) for each in won], cls="tg-beads", aria_hidden=True)
        stop = el(
            "button",
            _emblem(stage),
            el("span", el("b", stage.title), el("span", stage.about), el("span", beads, status, cls="tg-status-line")),
            type="button",
            cls="tg-stop tg-no-badges",
            data_action="open",
            data_value=stage.id,
            data_done=all(won),
            aria_current="step" if stage is upcoming else None,
        )
        return el("li", stop)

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
                    "Erase all your progress in levels, drills and puzzles? This cannot be undone.", tone="warning"
                ),
                controls.buttons(
                    controls.button("Keep it", "reset", "no"), controls.button("Erase it", "reset", "yes")
                ),
            )
        return el(
            "div",
            el("p", "Progress is kept in this browser only. Export it to carry it to another.", cls="tg-aside"),
            actions,
            self.refusal() or (controls.note(self._notice, tone="right") if self._notice else None),
            cls="tg-stack tg-keeping",
        )

    def _heading(self) -> Html:
        back = el("button", "‹ All stages", type="button", cls="tg-quiet", data_action="path")
        return el("div", back, el("p", self._stage.title, cls="tg-label"), cls="tg-stage-heading")

    def _afterwards(self) -> Content:
        later = stages()[stages().index(self._stage) + 1 :]
        following = next((stage for stage in later if not all(self._won(stage))), self._upcoming())
        if not following:
            return controls.button("All stages", "path", primary=True)
        return controls.button(f"Next: {following.title}", "open", following.id, primary=True)


def _emblem(stage: level.Stage) -> Html:
    return el("span", task_views.picture(stage.emblem, stage.face), cls="tg-emblem", aria_hidden=True)
