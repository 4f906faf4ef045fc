"""The texts that a class sent back: who did what, and which questions were missed most."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager

from tiengow import draw
from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.activities.kit.stored import Stored, saved_json
from tiengow.activities.learn import task_views
from tiengow.activities.learn.attempt import Attempt
from tiengow.classroom import homework, markbook
from tiengow.classroom.homework import Assignment, Work
from tiengow.classroom.markbook import Go, Markbook, Student
from tiengow.core.errors import NotationError
from tiengow.core.words import commas, counted, sentences
from tiengow.course.tasks.ending import Ending
from tiengow.course.tasks.level import Task
from tiengow.course.tasks.tapping import Order
from tiengow.draw import pieces
from tiengow.draw.markup import Content, Html, el, join

KEY, VERSION = "homework-results", 2
MAX_WORKS = 2000
_SHOWN = 5


class HomeworkResults(Activity):
    """Paste in the texts that students copied from `Homework`."""

    title = "Homework results"
    wanted_file = "a text or CSV file", "Save the messages as plain text or CSV, or copy them and paste them here."

    def __init__(self) -> None:
        self._showing, self._news = "", ""
        self._faults: list[str] = []

    def on_paste(self, value: str) -> None:
        """Add the work in some messages. Of the goes that have one name, the latest counts."""
        pasted = value or self.fields.get("texts", "")
        works, faults = homework.read_messages(pasted)
        if not works:
            self._news, self._faults = "", faults
            raise NotationError("Nothing there could be read." if faults else _why_empty(pasted))
        saved = self._saved
        before = {key: go.work for key, go in saved.goes.items()}
        goes = [saved.add(work) for work in works]
        if len(saved.goes) > MAX_WORKS:
            raise NotationError(f"This page keeps up to {MAX_WORKS:,} texts. Remove and erase some old ones first.")
        self._save(saved)
        new = len(saved.goes) - len(before)
        updated = len([key for key, work in before.items() if saved.goes[key].work != work])
        aside = len({go.work for go in goes if go.removed})
        counts = {"new": new, "updated": updated, "with nothing new": len(works) - new - updated}
        assignments = len({work.assignment for work in works})
        self._showing, self._faults = works[-1].assignment.link, faults
        self._news = self.effects.say = sentences(
            f"Read {counted(len(works), 'text')}: {commas(f'{n} {kind}' for kind, n in counts.items() if n)}.",
            f"You removed {aside} of them earlier: see Removed, below." if aside else "",
            f"They are for {assignments} different homeworks: choose one below." if assignments > 1 else "",
        )

    def on_show(self, value: str) -> None:
        """Change to another homework."""
        self._showing = value

    def on_remove(self, value: str) -> None:
        """Stop counting one go, or with no value all that is on show."""
        with self._changing(value) as goes:
            for go in goes:
                go.removed = True

    def on_restore(self, value: str) -> None:
        """Count it again."""
        with self._changing(value) as goes:
            for go in goes:
                go.removed = False

    def on_namesake(self, value: str) -> None:
        """Count an earlier go too, since it is a different student's."""
        with self._changing(value) as goes:
            for go in goes:
                go.work = go.work._replace(namesake=True)
                self.effects.focus = f'[data-action="same-student"][data-value^="{go.work.tag} "]'

    def on_same_student(self, value: str) -> None:
        """Take that back."""
        with self._changing(value) as goes:
            for go in goes:
                go.work = go.work._replace(namesake=False)
                self.effects.focus = f'[data-action="namesake"][data-value^="{go.work.tag} "]'

    def on_erase(self, value: str) -> None:
        """Forget for good what was removed from this homework."""
        saved = self._saved
        shown = self._on_show(saved)
        saved.goes = {key: go for key, go in saved.goes.items() if not (go.removed and go.work.assignment == shown)}
        self._news, self._faults = "", []
        self._save(saved)

    def on_csv(self, value: str) -> None:
        """Save the homework on show, for a spreadsheet."""
        saved = self._saved
        if not (students := saved.students(self._on_show(saved))):
            raise NotationError("There is nothing to save yet.")
        name = re.sub(r"\W+", "-", f"homework {students[0].counted.assignment.title}").strip("-")
        self.effects.download = f"{name}.csv", markbook.to_csv(students)

    def on_rescue(self, value: str) -> None:
        """Hand over saved results that cannot be read, as a file."""
        self.effects.download = ("tien-gow-homework-results.txt", self._stored.unread or "")

    def render(self) -> Html:
        stored = self._stored
        saved = stored.value or Markbook()
        box = el("textarea", "\n", name="texts", rows=3, spellcheck="false")
        file = el("input", type="file", accept=".txt,.csv", cls="tg-hidden", data_action="paste")
        form = el(
            "form",
            el("label", el("span", "Paste the class’s texts, with whatever came round them"), box, cls="tg-field"),
            controls.buttons(
                el("button", "Read them", cls="tg-button tg-primary", data_primary=True),
                el("label", "Open a file", file, cls="tg-button tg-file"),
            ),
            cls="tg-stack",
            data_action="paste",
        )
        every = {each.link: _described(each) for each in sorted(self._assignments(saved))}
        shown = self._on_show(saved)
        students = saved.students(shown)
        return join(
            stored.warning(),
            form,
            self.refusal() or (controls.note(self._news, tone="right") if self._news else None),
            [controls.note(fault, tone="warning") for fault in self._faults[: 2 * _SHOWN]],
            controls.note(f"And {more} more.", tone="warning") if (more := len(self._faults[2 * _SHOWN :])) else None,
            controls.select("Homework", "homework", every, shown.link, "show") if shown and len(every) > 1 else None,
            students and [_register(students), _missed([student.counted for student in students])],
            _removed([go.work for go in saved.goes.values() if go.removed and go.work.assignment == shown]),
        )

    @property
    def _stored(self) -> Stored[Markbook]:
        return Stored(self.store, KEY, _saved_markbook)

    @property
    def _saved(self) -> Markbook:
        return self._stored.value or Markbook()

    def _save(self, saved: Markbook) -> None:
        goes = [{"text": go.work.text, "removed": go.removed} for go in saved.goes.values()]
        self._stored.save(json.dumps({"version": VERSION, "goes": goes}, ensure_ascii=False))

    def _assignments(self, saved: Markbook) -> list[Assignment]:
        removed_first = sorted(saved.goes.values(), key=lambda go: not go.removed)
        return list(dict.fromkeys(go.work.assignment for go in removed_first))

    def _on_show(self, saved: Markbook) -> Assignment | None:
        """The homework that was chosen, or else the latest."""
        every = self._assignments(saved)
        return next((each for each in every if each.link == self._showing), every[-1] if every else None)

    @contextmanager
    def _changing(self, button_value: str) -> Iterator[list[Go]]:
        """The go that a button picks, or with no value all of the homework on show. Changes to them are saved."""
        saved = self._saved
        shown = self._on_show(saved)
        self._showing, self._news, self._faults = shown.link if shown else "", "", []
        on_show = [go for go in saved.goes.values() if go.work.assignment == shown]
        yield [go for go in on_show if button_value in ("", go.work.button_value)]
        self._save(saved)


def _why_empty(pasted: str) -> str:
    if re.search(r"homework\.[0-9]+\.", pasted):
        return "That is the link that sets the homework. Paste the texts that students copied when they had done it."
    return "There is no homework there. A student’s text begins “Tien Gow homework done by”, and ends in a long code."


def _described(assignment: Assignment) -> str:
    parts = ", ".join(f"{title} ({questions})" for title, questions in assignment.outlines)
    return f"{assignment.title}: {parts}" if assignment.title else parts


def _register(students: list[Student]) -> Html:
    works = [student.counted for student in students]
    rows = []
    for work, earlier in students:
        rows += [_counted_row(work), *map(_earlier_row, earlier)]
    finished = [work for work in works if work.done == len(work.every_mark)]
    not_counted = f"Where a name comes twice, the later go counts. Earlier goes: {len(rows) - len(works)}."
    return el(
        "div",
        controls.prompt(f"{len(works)} handed in, and {len(finished)} finished"),
        el("p", not_counted, cls="tg-aside") if len(rows) > len(works) else None,
        pieces.data_table(("Name", "Done", "Right first time", ""), rows, _described(works[0].assignment)),
        controls.buttons(controls.button("Save as CSV", "csv"), controls.button("Remove all", "remove", "")),
        cls="tg-stack tg-register",
    )


def _counted_row(work: Work) -> list[Content]:
    stages = work.assignment.stages
    left = [stage.title for stage, marks in zip(stages, work.marks, strict=True) if not all(m.solved for m in marks)]
    unfinished = f"Unfinished: {', '.join(left)}." if left and len(stages) > 1 else ""
    notes = el("small", sentences(unfinished, markbook.NAMESAKE if work.namesake else ""))
    undo = controls.quiet("Same student?", "same-student", work.button_value) if work.namesake else None
    done = el("span", f"{work.done} of {len(work.every_mark)}", cls="tg-loss" if left else None)
    remove = controls.quiet("✕", "remove", work.button_value, aria_label=f"Remove {work.name}")
    return [join(el("bdi", work.name), notes, undo), done, work.clean, remove]


def _earlier_row(work: Work) -> list[Content]:
    about = el("small", el("bdi", work.name), ": earlier go, not counted.", cls="tg-earlier")
    count_it = controls.quiet("Different student?", "namesake", work.button_value)
    remove = controls.quiet("✕", "remove", work.button_value, aria_label=f"Remove the earlier go of {work.name}")
    return [join(about, count_it), f"{work.done} of {len(work.every_mark)}", work.clean, remove]


def _missed(works: list[Work]) -> Html:
    folds = [
        el(
            "details",
            el(
                "summary",
                el("b", f"{slipped} of {tried} slipped: "),
                f"{stage.title}, question {stage.levels.index(level) + 1}. ",
                el("span", level.goal),
            ),
            el("p", "" if homework.is_drill(stage.id) else level.lesson),
            el("div", task_views.board(Attempt(level.task)), inert=True, cls="tg-stack tg-level tg-no-badges"),
            _answer(level.task),
            data_key=f"{stage.id} {level.id}",
        )
        for stage, level, slipped, tried in markbook.most_missed(works)[:_SHOWN]
    ]
    return join(
        el("p", "Missed most, of those who tried", cls="tg-label"),
        el("div", folds, cls="tg-folds tg-missed") if folds else el("p", "Nobody slipped."),
    )


def _answer(task: Task) -> Html:
    """One right answer and its reason, for a teacher who does not know the game."""
    attempt = Attempt(task)
    reasons = [attempt.answer(step) for step in task.solve() or ()]
    words = sentences(*(each.text for each in reasons[-1 if isinstance(task, Ending | Order) else 0 :]))
    note = controls.note(el("b", "Answer: "), f"{'; '.join(attempt.done)}. ", words)
    return join(note, draw.payments(reasons[-1].payments) if reasons[-1].payments else None)


def _removed(works: list[Work]) -> Html | None:
    if not works:
        return None
    items = [
        el(
            "li",
            el("span", el("bdi", work.name), f": {work.score}"),
            controls.button("Put back", "restore", work.button_value),
        )
        for work in sorted(works, key=lambda work: homework.name_key(work.name))
    ]
    whole = controls.buttons(controls.button("Put all back", "restore", ""), controls.button("Erase for good", "erase"))
    inside = el("div", el("ul", items, cls="tg-aside-list"), whole, cls="tg-stack")
    return el("details", el("summary", f"Removed ({len(works)})"), inside, data_key="removed")


def _saved_markbook(text: str) -> Markbook:
    with saved_json(text, "homework results", VERSION) as saved:
        if saved["version"] == 1:
            saved["goes"] = [
                *({"text": each, "removed": True} for each in saved["removed"]),
                *({"text": each, "removed": False} for each in saved["counted"]),
            ]
        book = Markbook()
        for stored in saved["goes"]:
            go = book.add(Work.from_text(stored["text"]))
            go.removed = stored["removed"]
        return book
