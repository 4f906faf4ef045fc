"""A student's homework: the stages or drill that a link sets, and the text to send back."""

import json

from tiengow import course
from tiengow.activities.kit import controls
from tiengow.activities.kit.stored import Stored, saved_json
from tiengow.activities.learn import paths
from tiengow.activities.learn.stage import Stage
from tiengow.classroom import homework
from tiengow.classroom.homework import Assignment, Mark, Work
from tiengow.core.errors import NotationError, TienGowError, of_type, one_of
from tiengow.core.words import counted
from tiengow.course.practice import progress
from tiengow.course.tasks.level import Judgement
from tiengow.draw.markup import Content, Html, el, join

KEY, VERSION = "homework/", 2


class Homework(Stage):
    """`link` is a link from `SetHomework`. Without one, the student follows or pastes it."""

    title = "Homework"

    def __init__(self, link: str = "") -> None:
        self._assignment: Assignment | None = None
        self._playing_part, self._copied = False, False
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
        if not (assignment := Assignment.from_link(value or self.fields.get("link", ""))):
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
        self._stage = self._find(one_of("The part", value, self._set.parts))
        self._playing_part, self._copied = True, False
        self._resume()
        self._announce()

    def on_name(self, value: str) -> None:
        """Keep the student's name as it is typed."""
        self._copied = False
        self._keep(self._work._replace(name=homework.tidied(value)))

    def on_copy(self, value: str) -> None:
        """Copy the text to send back."""
        if not homework.name_key(self._work.name):
            self.effects.focus = '[name="student"]'
            raise NotationError("Type your name first, so that your teacher knows whose this is.")
        self.effects.copy, self.effects.say, self._copied = self._work.message, "Copied.", True

    def on_turn(self, value: str) -> None:
        """Put the work aside, for someone else on this device: the one who was chosen, or else a newcomer."""
        works = [work for work in self._works if work.name or work.done]
        newcomer = Work.begun(self._set, self.entropy)
        chosen = next((work for work in works if work.button_value == value), newcomer)
        self._save([chosen, *(work for work in works if work is not chosen)])
        self._copied, self.effects.focus = False, '[name="student"]'

    def on_rescue(self, value: str) -> None:
        """Hand over saved work that cannot be read, as a file."""
        self.effects.download = ("tien-gow-homework.txt", self._stored.unread or "")

    def render(self) -> Html:
        if not self._assignment:
            return self._listing()
        return super().render() if self._playing_part else self._overview()

    @property
    def _set(self) -> Assignment:
        if not self._assignment:
            raise TienGowError("Open a homework link first.")
        return self._assignment

    @property
    def _stored(self) -> Stored[list[Work]]:
        return Stored(self.store, KEY + self._set.text.replace("\n", "/"), _saved_works)

    @property
    def _works(self) -> list[Work]:
        """Everyone's work on this device, the present student's first."""
        return self._stored.value or [Work.begun(self._set, self.entropy)]

    @property
    def _work(self) -> Work:
        return self._works[0]

    @property
    def _marks(self) -> list[Mark]:
        return self._work.marks[self._set.parts.index(self._stage.id)]

    @property
    def _won(self) -> list[int]:
        return [progress.earned(mark.slips) * mark.solved for mark in self._marks]

    @property
    def _guided(self) -> bool:
        return False

    def _find(self, stage: str) -> course.Stage:
        stages = self._assignment.stages if self._assignment else []
        return next((each for each in stages if each.id == stage), None) or super()._find(stage)

    def _show(self, assignment: Assignment | None) -> None:
        self._playing_part, self._copied = False, False
        self._assignment, self._stage = assignment, assignment.stages[0] if assignment else self._find("throws")
        self._open(0)

    def _open(self, at: int) -> None:
        super()._open(at)
        # Going away and coming back does not wipe a slip.
        if self._playing_part and not self._marks[at].solved:
            self._attempt.slips = self._marks[at].slips

    def _judged(self, feedback: Judgement) -> None:
        part, attempt = self._set.parts.index(self._stage.id), self._attempt
        self._keep(self._work.marked(part, self._at, Mark(attempt.slips, attempt.solved)))
        if not homework.is_drill(self._stage.id):  # a stage counts in the course too
            super()._judged(feedback)

    def _keep(self, work: Work) -> None:
        self._save([work, *self._works[1:]])

    def _save(self, works: list[Work]) -> None:
        self._stored.save(json.dumps({"version": VERSION, "works": [work.text for work in works]}, ensure_ascii=False))

    def _upcoming(self) -> course.Stage | None:
        parts = zip(self._set.stages, self._work.marks, strict=True)
        return next((stage for stage, marks in parts if not all(mark.solved for mark in marks)), None)

    def _heading(self) -> Html:
        back = controls.quiet("‹ Homework", "parts")
        return el("div", back, el("p", self._stage.title, cls="tg-label"), cls="tg-stage-heading")

    def _read_on(self) -> Content:
        return None

    def _afterwards(self) -> Content:
        if stage := self._upcoming():
            return controls.button(f"Next: {stage.title}", "open", stage.id, primary=True)
        return controls.button("Hand it in", "parts", primary=True)

    def _listing(self) -> Html:
        saved = (Stored(self.store, key, _saved_works).value for key in sorted(self.store) if key.startswith(KEY))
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
            el("p", "The first time, that may take half a minute.", cls="tg-aside"),
            el("form", box, el("button", "Open", cls="tg-button"), cls="tg-fields", data_action="paste"),
            self.refusal(),
            join(el("p", "Begun here", cls="tg-label"), el("ul", begun, cls="tg-aside-list")) if begun else None,
        )

    def _overview(self) -> Html:
        work, upcoming, stops = self._work, self._upcoming(), []
        total = len(work.every_mark)
        for stage, marks in zip(self._set.stages, work.marks, strict=True):
            done = sum(mark.solved for mark in marks)
            status = el("small", f"{done} of {len(marks)}" if done else counted(len(marks), "question"))
            about = stage.id, paths.emblem_of(stage.emblem, stage.face), stage.title, stage.about, status
            stops.append(paths.stop_button(*about, done=done == len(marks), current=stage is upcoming))
        go = upcoming and controls.button("Continue" if work.done else "Start", "open", upcoming.id, primary=True)
        name = controls.field("Your name", "student", work.name, "name", maxlength=homework.MAX_WORDS)
        return join(
            controls.prompt(self._set.title or "Your homework"),
            self._stored.warning(),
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
        steps = el(
            "div",
            el("p", work.message, cls="tg-to-send") if work.name else None,
            controls.buttons(controls.button("Copy the text to send", "copy", primary=finished)),
            controls.note("Copied. Paste all of it into a message to your teacher.", tone="right")
            if self._copied
            else None,
            el("p", "Nothing is sent for you. It holds your name, and your slips on each question.", cls="tg-aside"),
            cls="tg-stack",
        )
        return steps if finished else el("details", el("summary", "Hand in what I have done so far"), steps)

    def _others(self) -> Html:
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


def _saved_works(text: str) -> list[Work]:
    with saved_json(text, "homework", VERSION) as saved:
        return [Work.from_text(each) for each in saved["works"]]
