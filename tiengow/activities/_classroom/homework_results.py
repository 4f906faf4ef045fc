"""The texts that a class sent back: who did what, and which questions were missed most."""

import json
import re
from typing import NamedTuple

from tiengow import draw
from tiengow._classroom import homework, markbook
from tiengow._classroom.homework import Assignment, Work
from tiengow._core.errors import NotationError
from tiengow._core.words import commas, counted, sentences
from tiengow.activities._kit import controls
from tiengow.activities._kit.base import Activity
from tiengow.activities._kit.stored import Stored, saved_json
from tiengow.activities._learn import task_views
from tiengow.activities._learn.attempt import Attempt
from tiengow.course._tasks.ending import Ending
from tiengow.course._tasks.level import Task
from tiengow.course._tasks.tapping import Order
from tiengow.draw import pieces
from tiengow.draw.markup import Content, Html, el, join

KEY, VERSION = "homework-results", 1
MAX_WORKS = 2000
_SHOWN = 5


class _Returns(NamedTuple):
    """The work that is counted, and what was removed, each by `markbook.whose`."""

    counted: dict[str, Work]
    removed: dict[str, Work]


class HomeworkResults(Activity):
    """Paste in the texts that students copied from `Homework`."""

    title = "Homework results"
    wanted_file = "a text or CSV file", "Save the messages as plain text or CSV, or copy them and paste them here."

    def __init__(self) -> None:
        self._showing, self._news = "", ""
        self._faults: list[str] = []

    def on_paste(self, value: str) -> None:
        """Add the work in some messages. A student's later text takes the place of their earlier one."""
        pasted = value or self.fields.get("texts", "")
        works, faults = homework.read_messages(pasted)
        if not works:
            self._news, self._faults = "", faults
            raise NotationError("Nothing there could be read." if faults else _why_empty(pasted))
        saved, new, later = self._saved, 0, 0
        for work in works:
            held = saved.removed if (whose := markbook.whose(work)) in saved.removed else saved.counted
            best = markbook.furthest([held.get(whose, work), work])
            new, later = new + (whose not in held), later + (best != held.get(whose, best))
            held[whose] = best
        if len(saved.counted) + len(saved.removed) > MAX_WORKS:
            raise NotationError(f"This page keeps up to {MAX_WORKS:,} texts. Remove and erase some old ones first.")
        self._save(saved)
        aside = len(saved.removed.keys() & map(markbook.whose, works))
        counts = {"new": new, "updated": later, "with nothing new": len(works) - new - later}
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
        """Stop counting one student's work, or with no value all that is on show."""
        saved = self._saved
        self._move(saved, saved.counted, saved.removed, value)

    def on_restore(self, value: str) -> None:
        """Count it again."""
        saved = self._saved
        self._move(saved, saved.removed, saved.counted, value)

    def on_erase(self, value: str) -> None:
        """Forget for good what was removed from this homework."""
        saved = self._saved
        self._move(saved, saved.removed, {}, "")

    def on_csv(self, value: str) -> None:
        """Save the homework on show, for a spreadsheet."""
        saved = self._saved
        if not (works := _done_for(self._on_show(saved), saved.counted)):
            raise NotationError("There is nothing to save yet.")
        name = re.sub(r"\W+", "-", f"homework {works[0].assignment.title}").strip("-")
        self.effects.download = f"{name}.csv", markbook.to_csv(works)

    def on_rescue(self, value: str) -> None:
        """Hand over saved results that cannot be read, as a file."""
        self.effects.download = ("tien-gow-homework-results.txt", self._stored.unread or "")

    def render(self) -> Html:
        stored = self._stored
        saved = stored.value or _Returns({}, {})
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
        works = _done_for(shown, saved.counted)
        return join(
            stored.warning(),
            form,
            self.refusal() or (controls.note(self._news, tone="right") if self._news else None),
            [controls.note(fault, tone="warning") for fault in self._faults[: 2 * _SHOWN]],
            controls.note(f"And {more} more.", tone="warning") if (more := len(self._faults[2 * _SHOWN :])) else None,
            controls.select("Homework", "homework", every, shown.link, "show") if shown and len(every) > 1 else None,
            works and [_register(works), _missed(works)],
            _removed(_done_for(shown, saved.removed)),
        )

    @property
    def _stored(self) -> Stored[_Returns]:
        return Stored(self.store, KEY, _saved_returns)

    @property
    def _saved(self) -> _Returns:
        return self._stored.value or _Returns({}, {})

    def _save(self, saved: _Returns) -> None:
        texts = {name: [work.text for work in works.values()] for name, works in saved._asdict().items()}
        self._stored.save(json.dumps({"version": VERSION, **texts}, ensure_ascii=False))

    def _assignments(self, saved: _Returns) -> list[Assignment]:
        return list(dict.fromkeys(work.assignment for works in reversed(saved) for work in works.values()))

    def _on_show(self, saved: _Returns) -> Assignment | None:
        """The homework that was chosen, or else the latest."""
        every = self._assignments(saved)
        return next((each for each in every if each.link == self._showing), every[-1] if every else None)

    def _move(self, saved: _Returns, source: dict[str, Work], target: dict[str, Work], student: str) -> None:
        shown = self._on_show(saved)
        self._showing, self._news, self._faults = shown.link if shown else "", "", []
        for work in _done_for(shown, source):
            if student in ("", _student(work)):
                target[markbook.whose(work)] = source.pop(markbook.whose(work))
        self._save(saved)


def _done_for(assignment: Assignment | None, works: dict[str, Work]) -> list[Work]:
    """One assignment's work, by name."""
    return sorted((work for work in works.values() if work.assignment == assignment), key=lambda w: w.name.casefold())


def _why_empty(pasted: str) -> str:
    if "homework.1." in pasted:
        return "That is the link that sets the homework. Paste the texts that students copied when they had done it."
    return "There is no homework there. A student’s text begins “Tien Gow homework done by”, and ends in a long code."


def _student(work: Work) -> str:
    return f"{work.tag} {work.name}"


def _described(assignment: Assignment) -> str:
    parts = ", ".join(f"{stage.title} ({len(stage.levels)})" for stage in assignment.stages)
    return f"{assignment.title}: {parts}" if assignment.title else parts


def _register(works: list[Work]) -> Html:
    stages, total = works[0].assignment.stages, len(works[0].every_mark)
    rows: list[list[Content]] = []
    for work, doubt in zip(works, markbook.doubts(works), strict=True):
        parts = zip(stages, work.marks, strict=True)
        left = [stage.title for stage, marks in parts if not all(mark.solved for mark in marks)]
        notes = [f"Unfinished: {', '.join(left)}." if left and len(stages) > 1 else "", doubt]
        remove = controls.quiet("✕", "remove", _student(work), aria_label=f"Remove {work.name}")
        done = el("span", f"{work.done} of {total}", cls="tg-loss" if left else None)
        rows.append([join(el("bdi", work.name), el("small", sentences(*notes))), done, work.clean, remove])
    finished = sum(work.done == total for work in works)
    return el(
        "div",
        controls.prompt(f"{len(works)} handed in, and {finished} finished"),
        pieces.data_table(("Name", "Done", "Right first time", ""), rows, _described(works[0].assignment)),
        controls.buttons(controls.button("Save as CSV", "csv"), controls.button("Remove all", "remove", "")),
        cls="tg-stack tg-register",
    )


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
    items = [el("li", el("bdi", work.name), controls.button("Put back", "restore", _student(work))) for work in works]
    whole = controls.buttons(controls.button("Put all back", "restore", ""), controls.button("Erase for good", "erase"))
    inside = el("div", el("ul", items, cls="tg-aside-list"), whole, cls="tg-stack")
    return el("details", el("summary", f"Removed ({len(works)})"), inside, data_key="removed")


def _saved_returns(text: str) -> _Returns:
    with saved_json(text, "homework results", VERSION) as saved:
        each = (map(Work.from_text, saved[name]) for name in _Returns._fields)
        return _Returns(*({markbook.whose(work): work for work in works} for works in each))
