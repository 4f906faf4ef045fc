"""A student's homework: the stages or drill that a link sets, and the text to send back."""

from typing import Any

from tiengow import course
from tiengow.activities.kit import controls
from tiengow.activities.kit.save_format import SaveFormat
from tiengow.activities.kit.stored import ActivityWithSave
from tiengow.activities.learn import paths
from tiengow.activities.learn.stage import Stage, heading
from tiengow.classroom import homework
from tiengow.classroom.homework import Assignment, Mark, Work
from tiengow.core.errors import NotationError, TienGowError, of_type, one_of
from tiengow.course.practice import progress
from tiengow.draw.markup import Content, Html, el, join
from tiengow.sharing.store import names_under

KEY = "homework/"
VERSION = 2


class Homework(Stage, ActivityWithSave):
    """`link` is a link from `SetHomework`. Without one, the student follows or pastes it."""

    title = "Homework"
    rescue_file = "tien-gow-homework.txt"
    _helps_unasked = False
    _is_in_chapter = False

    def __init__(self, link: str = "") -> None:
        self._assignment: Assignment | None = None
        self._playing_part = False
        super().__init__()
        if of_type("link", link, str, "a homework link"):
            self.on_paste(link)

    @property
    def address(self) -> str:
        return self._assignment.link if self._assignment else ""

    def on_start(self, value: str) -> None:
        """A part is taken up only when it is opened."""

    def on_link(self, value: str) -> None:
        self._show(None)
        if value:
            self.on_paste(value)

    def on_paste(self, value: str) -> None:
        """Open a link that was pasted, or one from before."""
        assignment = Assignment.from_link(value or self.fields.get("link", ""))
        if not assignment:
            raise NotationError("That is not a homework link. Copy the whole of the link that your teacher sent.")
        self._show(assignment)

    def on_list(self, value: str) -> None:
        """Go to all the homework that was begun here."""
        self._show(None)

    def on_parts(self, value: str) -> None:
        """Go back to this homework's parts."""
        self._playing_part = False
        self.effects.focus = '.tg-stop[aria-current], [name="student"]'

    def on_open(self, value: str) -> None:
        """Play a part from its first unsolved question."""
        self._stage = self._find_stage(one_of("The part", value, self._open_assignment.parts))
        self._playing_part = True
        self._resume()
        self._announce()

    def on_name(self, value: str) -> None:
        """Keep the student's name as it is typed."""
        self._save_work(self._work._replace(name=homework.tidied(value)))

    def on_copy(self, value: str) -> None:
        """Copy the text to send back."""
        if not homework.name_key(self._work.name):
            self.effects.focus = '[name="student"]'
            raise NotationError("Type your name first, so that your teacher knows whose this is.")
        self.effects.copy = self._work.message
        self.effects.say = "Copied. Paste all of it into a message to your teacher."

    def on_turn(self, value: str) -> None:
        """Put the work aside, for someone else on this device: the one who was chosen, or else a newcomer."""
        works = [work for work in self._works if work.name or work.done]
        newcomer = Work.begun(self._open_assignment, self.entropy)
        chosen = next((work for work in works if work.button_value == value), newcomer)
        self._save([chosen, *(work for work in works if work is not chosen)])
        self.effects.focus = '[name="student"]'

    def render(self) -> Html:
        if not self._assignment:
            return self._listing()
        return super().render() if self._playing_part else self._overview()

    @property
    def _open_assignment(self) -> Assignment:
        """The assignment, for an action that needs one."""
        if not self._assignment:
            raise TienGowError("Open a homework link first.")
        return self._assignment

    @property
    def _format(self) -> SaveFormat[list[Work]]:
        return _save_format(self._open_assignment.text.replace("\n", "/"))

    @property
    def _works(self) -> list[Work]:
        """Everyone's work on this device, the present student's first."""
        return self._format.load(self.store).value or [Work.begun(self._open_assignment, self.entropy)]

    @property
    def _work(self) -> Work:
        return self._works[0]

    @property
    def _part(self) -> int:
        """The place in the assignment of the part that is being played."""
        return self._open_assignment.parts.index(self._stage.id)

    @property
    def _stars(self) -> list[int]:
        return _stars_for(self._work.marks[self._part])

    def _find_stage(self, stage_id: str) -> course.Stage:
        stages = self._assignment.stages if self._assignment else []
        return next((stage for stage in stages if stage.id == stage_id), None) or super()._find_stage(stage_id)

    def _show(self, assignment: Assignment | None) -> None:
        """Show an assignment's parts, or with none the list of all that were begun."""
        self._playing_part = False
        self._assignment = assignment
        self._stage = assignment.stages[0] if assignment else self._find_stage("throws")
        self._open(0)

    def _open(self, at: int) -> None:
        super()._open(at)
        if self._playing_part:
            mark = self._work.marks[self._part][at]
            if not mark.solved:  # going away and coming back does not wipe a slip
                self._attempt.slips = mark.slips

    def _judged(self) -> None:
        self._save_work(self._work.marked(self._part, self._at, Mark(self._attempt.slips, self._attempt.solved)))
        if not homework.is_drill(self._stage.id):  # a stage counts in the course too
            super()._judged()

    def _save_work(self, work: Work) -> None:
        """Store the present student's work."""
        self._save([work, *self._works[1:]])

    def _save(self, works: list[Work]) -> None:
        self._format.save(self.store, works=[work.text for work in works])

    def _upcoming(self) -> course.Stage | None:
        """The first part that is not finished."""
        parts = zip(self._open_assignment.stages, self._work.marks, strict=True)
        return next((stage for stage, marks in parts if not all(_stars_for(marks))), None)

    def _heading(self) -> Html:
        return heading(self._stage.title, "‹ Homework", "parts")

    def _afterwards(self) -> Content:
        if stage := self._upcoming():
            return controls.button(f"Next: {stage.title}", "open", stage.id, primary=True)
        return controls.button("Hand it in", "parts", primary=True)

    def _listing(self) -> Html:
        """The screen with no assignment open: a box for a link, and the homework that was begun here."""
        saved = (_save_format(name).load(self.store).value for name in sorted(names_under(self.store, KEY)))
        begun = [
            el(
                "li",
                el("span", el("b", work.assignment.called), f": {work.done} of {len(work.every_mark)} done"),
                controls.button("Open", "paste", work.assignment.link),
            )
            for work in {works[0].assignment: works[0] for works in saved if works}.values()
        ]
        box = controls.field("No homework showing? Paste the link here", "link")
        return join(
            controls.prompt("Your teacher’s link opens your homework here."),
            controls.aside("The first time, that may take half a minute."),
            controls.inline_form(box, "Open", "paste"),
            self.refusal(),
            join(el("p", "Begun here", cls="tg-label"), el("ul", begun, cls="tg-aside-list")) if begun else None,
        )

    def _overview(self) -> Html:
        """The assignment's parts, the student's name, and the text to hand in."""
        work = self._work
        upcoming = self._upcoming()
        total = len(work.every_mark)
        stops = [
            paths.stop(stage, paths.progress_in(won, "question"), done=all(won), current=stage is upcoming)
            for stage, won in zip(self._open_assignment.stages, map(_stars_for, work.marks), strict=True)
        ]
        go = upcoming and controls.button("Continue" if work.done else "Start", "open", upcoming.id, primary=True)
        name = controls.field("Your name", "student", work.name, "name", maxlength=homework.MAX_WORDS)
        return join(
            controls.prompt(self._open_assignment.title or "Your homework"),
            self._format.load(self.store).warning(),
            el("ol", stops, cls="tg-path"),
            controls.meter(work.done, total, f"{work.done} of {total} done"),
            controls.buttons(go) if go else controls.note("All done. Now send it to your teacher.", tone="right"),
            el("div", name, data_key="name"),
            self.refusal(),
            self._handing_in(finished=not upcoming),
            self._others(),
        )

    def _handing_in(self, *, finished: bool) -> Content:
        work = self._work
        if not any(mark.slips or mark.solved for mark in work.every_mark):
            return None
        steps = controls.stack(
            work.name and el("p", work.message, cls="tg-to-send"),
            controls.buttons(controls.button("Copy the text to send", "copy", primary=finished)),
            controls.aside("Nothing is sent for you. It holds your name, and your slips on each question."),
        )
        return steps if finished else controls.details("Hand in what I have done so far", steps)

    def _others(self) -> Html:
        """Buttons that lead to another student's work on this device, or to other homework."""
        work, *others = self._works
        return controls.buttons(
            controls.quiet("Someone else’s turn", "turn") if work.done else None,
            [
                controls.quiet(
                    f"Go back to {other.name or 'the unnamed work'}, {other.done} done", "turn", other.button_value
                )
                for other in others
            ],
            controls.quiet("Other homework", "list"),
        )


def _save_format(name: str) -> SaveFormat[list[Work]]:
    """How everyone's work on one assignment is stored."""
    return SaveFormat(KEY + name, "homework", VERSION, _works_from_json)


def _works_from_json(saved: dict[str, Any]) -> list[Work]:
    return list(map(Work.from_text, saved["works"]))


def _stars_for(marks: list[Mark]) -> list[int]:
    return [progress.earned(mark.slips) if mark.solved else 0 for mark in marks]
