"""The texts that a class sent back: who did what, and which questions were missed most."""

import re

from tiengow import draw
from tiengow.activities.classroom.forms import paste_form, text_area
from tiengow.activities.kit import controls
from tiengow.activities.kit.save_format import SaveFormat
from tiengow.activities.kit.stored import ActivityWithSave
from tiengow.activities.learn import task_views
from tiengow.activities.learn.attempt import Attempt
from tiengow.classroom import homework, markbook
from tiengow.classroom.homework import Assignment, Work
from tiengow.classroom.markbook import Markbook, Student
from tiengow.core.errors import NotationError
from tiengow.core.words import commas, counted, sentences
from tiengow.course.tasks.ending import Ending
from tiengow.course.tasks.level import Task
from tiengow.course.tasks.tapping import Order
from tiengow.draw import pieces
from tiengow.draw.markup import Content, Html, el, join

SAVE = SaveFormat("homework-results", "homework results", 2, Markbook.from_json)
_MISSES_SHOWN = 5
_ERRORS_SHOWN = 10


class HomeworkResults(ActivityWithSave):
    """Paste in the texts that students copied from `Homework`."""

    title = "Homework results"
    wanted_file = "a text or CSV file", "Save the messages as plain text or CSV, or copy them and paste them here."
    rescue_file = "tien-gow-homework-results.txt"

    def __init__(self) -> None:
        self._chosen_link = ""
        self._paste_summary = ""
        self._errors: list[str] = []
        """A line on each text of the last paste that could not be read."""

    def on_paste(self, value: str) -> None:
        """Record the work in some pasted messages, and show the homework that the last of them is for."""
        pasted = value or self.fields.get("texts", "")
        works, errors = homework.read_messages(pasted)
        if not works:
            self._paste_summary = ""
            self._errors = errors
            raise NotationError("Nothing there could be read." if errors else _why_empty(pasted))
        book, _ = self._load()
        counts = book.add_all(works)
        self._save(book)
        removed = len({work.key for work in works if book.works[work.key].removed})
        assignments = len({work.assignment for work in works})
        self._chosen_link = works[-1].assignment.link
        self._errors = errors
        kinds = commas(f"{count} {kind}" for kind, count in counts.items() if count)
        self._paste_summary = self.effects.say = sentences(
            f"Read {counted(len(works), 'text')}: {kinds}.",
            f"You removed {removed} of them earlier: see Removed, below." if removed else "",
            f"They are for {assignments} different homeworks: choose one below." if assignments > 1 else "",
        )

    def on_show(self, value: str) -> None:
        """Change to the homework that has this link."""
        self._chosen_link = value

    def on_remove(self, value: str) -> None:
        """Stop counting one attempt or, with no value, all those on show."""
        self._update(value, removed=True)

    def on_restore(self, value: str) -> None:
        """Count a removed attempt again or, with no value, all of them."""
        self._update(value, removed=False)

    def on_namesake(self, value: str) -> None:
        """Count an earlier attempt too, since it belongs to a different student of the same name."""
        self._update(value, focus="same-student", namesake=True)

    def on_same_student(self, value: str) -> None:
        """Treat an attempt as the same student's as the others of its name."""
        self._update(value, focus="namesake", namesake=False)

    def on_erase(self, value: str) -> None:
        """Forget for good what was removed from this homework."""
        book, shown = self._load()
        for work in book.works_for(shown):
            if work.removed:
                del book.works[work.key]
        self._save(book)

    def on_csv(self, value: str) -> None:
        """Save the homework on show, for a spreadsheet."""
        book, shown = self._load()
        students = book.students(shown)
        if not shown or not students:
            raise NotationError("There is nothing to save yet.")
        name = re.sub(r"\W+", "-", f"homework {shown.title}").strip("-")
        self.effects.download = f"{name}.csv", markbook.to_csv(students)

    def render(self) -> Html:
        book, shown = self._load()
        form = paste_form(
            "paste",
            text_area("Paste the class’s texts, with whatever came round them", "texts", rows=3, spellcheck="false"),
            controls.submit("Read them", primary=True),
            controls.file_button("Open a file", "paste", ".txt,.csv"),
        )
        errors = self._errors[:_ERRORS_SHOWN]
        if more := self._errors[_ERRORS_SHOWN:]:
            errors.append(f"And {len(more)} more.")
        options = {assignment.link: _description(assignment) for assignment in sorted(book.assignments())}
        students = book.students(shown)
        removed = [work for work in book.works_for(shown) if work.removed]
        return join(
            SAVE.load(self.store).warning(),
            form,
            self.refusal() or (self._paste_summary and controls.note(self._paste_summary, tone="right")),
            [controls.note(error, tone="warning") for error in errors],
            controls.select("Homework", "homework", options, shown.link, "show")
            if shown and len(options) > 1
            else None,
            students and [_students_table(students), _most_missed([student.counted for student in students])],
            removed and _removed_list(removed),
        )

    def _load(self) -> tuple[Markbook, Assignment | None]:
        """Return the stored markbook, and the homework on show: the one that was chosen, or else the latest."""
        book = SAVE.load(self.store).value or Markbook()
        assignments = book.assignments()
        for assignment in assignments:
            if assignment.link == self._chosen_link:
                return book, assignment
        return book, assignments[-1] if assignments else None

    def _save(self, book: Markbook) -> None:
        """Store the markbook, and drop the notes on the last paste."""
        SAVE.save(self.store, **book.to_json())
        self._paste_summary = ""
        self._errors = []

    def _update(self, button_value: str, focus: str = "", **changes: bool) -> None:
        """Change the attempt that a button picks or, with no value, all those on show.

        `focus` is the action of the button that then takes the keyboard.
        """
        book, shown = self._load()
        for work in book.works_for(shown):
            if button_value in ("", work.button_value):
                book.update(work, **changes)
                self._chosen_link = work.assignment.link
                if focus:
                    self.effects.focus = f'[data-action="{focus}"][data-value^="{work.tag} "]'
        self._save(book)


def _why_empty(pasted: str) -> str:
    """Return what to tell a teacher who pasted something with no student's text in it."""
    if re.search(r"homework\.[0-9]+\.", pasted):
        return "That is the link that sets the homework. Paste the texts that students copied when they had done it."
    return "There is no homework there. A student’s text begins “Tien Gow homework done by”, and ends in a long code."


def _description(assignment: Assignment) -> str:
    """Return an assignment's title, and the title and length of each of its parts."""
    parts = ", ".join(f"{title} ({questions})" for title, questions in assignment.outlines)
    return f"{assignment.title}: {parts}" if assignment.title else parts


def _students_table(students: list[Student]) -> Html:
    """Return the table of who handed in, with each student's earlier attempts under the one that counts."""
    rows = []
    for work, earlier in students:
        rows += [_counted_row(work), *map(_earlier_row, earlier)]
    finished = sum(work.done == len(work.every_mark) for work, _ in students)
    uncounted = len(rows) - len(students)
    return el(
        "div",
        controls.prompt(f"{len(students)} handed in, and {finished} finished"),
        uncounted > 0 and controls.aside(f"Where a name comes twice, the later go counts. Earlier goes: {uncounted}."),
        pieces.data_table(("Name", "Done", "Right first time", ""), rows, _description(students[0].counted.assignment)),
        controls.buttons(controls.button("Save as CSV", "csv"), controls.button("Remove all", "remove", "")),
        cls="tg-stack tg-register",
    )


def _counted_row(work: Work) -> list[Content]:
    """Return the table's cells for an attempt that counts."""
    parts = zip(work.assignment.outlines, work.marks, strict=True)
    unfinished = ", ".join(part.title for part, marks in parts if not all(mark.solved for mark in marks))
    notes = sentences(
        f"Unfinished: {unfinished}." if unfinished and len(work.signs) > 1 else "",
        markbook.NAMESAKE if work.namesake else "",
    )
    undo = work.namesake and controls.quiet("Same student?", "same-student", work.button_value)
    done = el("span", work.progress, cls="tg-loss" if unfinished else None)
    remove = controls.quiet("✕", "remove", work.button_value, aria_label=f"Remove {work.name}")
    return [[el("bdi", work.name), el("small", notes), undo], done, work.clean, remove]


def _earlier_row(work: Work) -> list[Content]:
    """Return the table's cells for an earlier attempt, which does not count."""
    about = el("small", el("bdi", work.name), ": earlier go, not counted.", cls="tg-earlier")
    count_it = controls.quiet("Different student?", "namesake", work.button_value)
    remove = controls.quiet("✕", "remove", work.button_value, aria_label=f"Remove the earlier go of {work.name}")
    return [[about, count_it], work.progress, work.clean, remove]


def _most_missed(works: list[Work]) -> Html:
    """Return the questions with the most slips, each folded away with its answer."""
    folds = [
        controls.details(
            [
                el("b", f"{slipped} of {tried} slipped: "),
                f"{stage.title}, question {stage.levels.index(level) + 1}. ",
                el("span", level.goal),
            ],
            el("p", "" if homework.is_drill(stage.id) else level.lesson),
            el("div", task_views.board(Attempt(level.task)), inert=True, cls="tg-stack tg-level tg-no-badges"),
            _answer(level.task),
            data_key=f"{stage.id} {level.id}",
        )
        for stage, level, slipped, tried in markbook.most_missed(works)[:_MISSES_SHOWN]
    ]
    return join(
        el("p", "Missed most, of those who tried", cls="tg-label"),
        el("div", folds, cls="tg-folds tg-missed") if folds else el("p", "Nobody slipped."),
    )


def _answer(task: Task) -> Html:
    """Return one right answer and its reason, for a teacher who does not know the game."""
    attempt = Attempt(task)
    judgements = [attempt.answer(step) for step in task.solve() or ()]
    last = judgements[-1]
    reason = last.text if isinstance(task, Ending | Order) else sentences(*(step.text for step in judgements))
    note = controls.note(el("b", "Answer: "), f"{'; '.join(attempt.done)}. ", reason)
    return join(note, last.payments and draw.payments(last.payments))


def _removed_list(works: list[Work]) -> Html:
    """Return the removed attempts, folded away, with the buttons that put them back or erase them."""
    items = [
        el(
            "li",
            el("span", el("bdi", work.name), f": {work.score}"),
            controls.button("Put back", "restore", work.button_value),
        )
        for work in sorted(works, key=lambda work: homework.name_key(work.name))
    ]
    for_all = controls.buttons(
        controls.button("Put all back", "restore", ""), controls.button("Erase for good", "erase")
    )
    inside = controls.stack(el("ul", items, cls="tg-aside-list"), for_all)
    return controls.details(f"Removed ({len(works)})", inside, data_key="removed")
