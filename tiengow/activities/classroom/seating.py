"""A seating plan for any class, from its size or its register."""

import json
import re
from collections import Counter
from typing import NamedTuple

from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.activities.kit.stored import Stored, saved_json
from tiengow.classroom import seating
from tiengow.core import chance
from tiengow.core.errors import NotationError, one_of, whole_number
from tiengow.core.words import counted
from tiengow.draw.markup import Html, el, join

KEY = "seating"
VERSION = 2
_PLANS = {"scorers": "Fours, with scorers", "shared": "Fours, sharing hands", "pairs": "Pairs"}
_COMMAS = {"within": "One student to a line", "between": "Commas separate students"}
_QUESTION = "Is each line one student, as in “Chan, Ada”, or do the commas separate students?"
_COMMA = re.compile("[,;，；、]")
_MAX_TEXT = 100 * seating.MAX_CLASS


class _ClassList(NamedTuple):
    """What was typed, what its commas were said to mean, and the rows that were unticked."""

    students: str
    commas: str = ""
    left_out: tuple[str, ...] = ()
    """By their text, so that they stay out when the list is edited."""

    @property
    def size(self) -> int | None:
        """The number, if that is all that was typed."""
        return int(self.students) if re.fullmatch(r"\s*-?\d{1,9}\s*", self.students) else None

    @property
    def has_commas(self) -> bool:
        return any(map(_COMMA.search, self._replace(commas="").rows))

    @property
    def must_ask(self) -> bool:
        return self.has_commas and not self.commas

    @property
    def rows(self) -> list[str]:
        """Each line, with all its cells."""
        text = _COMMA.sub("\n", self.students) if self.commas == "between" else self.students
        rows = (" ".join(line.split()).strip(" ,;，；、") for line in text.splitlines())
        return [row for row in rows if row]

    @property
    def ticked_rows(self) -> list[tuple[str, bool]]:
        """Each row, and whether it is ticked. Of two students with one name, one alone may be away."""
        away = Counter(self.left_out)
        rows = []
        for row in self.rows:
            rows.append((row, away[row] <= 0))
            away[row] -= 1
        return rows

    def names(self) -> list[str]:
        """Who is to be seated: the ticked rows, or numbers from 1."""
        if self.size is not None:
            whole_number("The size of the class", self.size, 1, seating.MAX_CLASS)
            return [str(number) for number in range(1, self.size + 1)]
        if self.must_ask:
            return []
        if len(self.rows) < 2:
            raise NotationError("Give the number of students alone, such as 28, or their names with one to a line.")
        names = [row for row, ticked in self.ticked_rows if ticked]
        whole_number("The size of the class", len(names), 1, seating.MAX_CLASS)
        return names


class Seating(Activity):
    """`size` is the number of students; `plan` is "scorers", "shared" or "pairs"."""

    title = "Seating plan"

    def __init__(self, size: int = 30, plan: str = "scorers") -> None:
        self._plan = one_of("plan", plan, _PLANS)
        self._typed = _ClassList(str(size))
        self._read = self._typed
        """The list as it was when the class was last seated."""
        self._students = self._read.names()

    def on_start(self, value: str) -> None:
        if saved := self._stored.value:
            self._seat(saved)

    def on_type(self, value: str) -> None:
        """Keep the list as it is typed."""
        if len(value) > _MAX_TEXT:
            raise NotationError(f"That is too long for a register of up to {seating.MAX_CLASS} students.")
        if value != self._typed.students:
            self._keep(self._typed._replace(students=value, commas=""))

    def on_plan(self, value: str) -> None:
        """Group the class another way."""
        self._plan = one_of("plan", value, _PLANS)
        self.effects.say = self._summary() if self._students else ""

    def on_seat(self, value: str) -> None:
        """Seat the class in the order given."""
        self.on_type(self.fields.get("students", value))
        self._seat(self._typed)

    def on_shuffle(self, value: str) -> None:
        """Seat the class at random."""
        self.on_seat(self._typed.students)
        self._students = chance.shuffled(chance.generator(self.entropy), self._students)

    def on_commas(self, value: str) -> None:
        """Say what the list's commas mean."""
        self._seat(self._typed._replace(commas=one_of("commas", value, _COMMAS)))

    def on_use(self, value: str) -> None:
        """Untick a row, such as a heading or someone who is away, or tick it again."""
        rows = self._read.ticked_rows
        row, ticked = rows[controls.number(value, len(rows))]
        left_out = list(self._read.left_out)
        if ticked:
            left_out.append(row)
        else:
            left_out.remove(row)
        seats = {name: seat for seat, name in enumerate(self._students)}
        self._seat(self._typed._replace(left_out=tuple(left_out)))
        self._students.sort(key=lambda name: seats.get(name, len(seats)))  # so that a shuffle holds

    def render(self) -> Html:
        text = self._typed.students
        box = el("textarea", "\n", text, name="students", rows=2, spellcheck="false", data_action="type")
        form = el(
            "form",
            el("label", el("span", "How many students? Or their names, one to a line"), box, cls="tg-field"),
            el("button", "Seat them", cls="tg-button tg-primary", data_primary=True),
            controls.button("Shuffle", "shuffle"),
            cls="tg-fields",
            data_action="seat",
        )
        if self._read.must_ask:
            answers = [controls.button(words, "commas", value) for value, words in _COMMAS.items()]
            return join(form, self.refusal(), controls.note(_QUESTION, tone="warning"), controls.buttons(answers))
        commas = controls.choice("Commas", "commas", _COMMAS, self._read.commas) if self._read.has_commas else None
        return join(form, self.refusal(), commas, self._register(), self._seating() if self._students else None)

    def _register(self) -> Html | None:
        rows = self._read.ticked_rows
        if not 1 < len(rows) <= 2 * seating.MAX_CLASS:
            return None
        ticks = []
        for place, (row, ticked) in enumerate(rows):
            tick = el(
                "input", type="checkbox", checked=ticked, name=f"use-{place}", data_action="use", data_value=place
            )
            ticks.append(el("li", el("label", tick, el("bdi", row)), data_key=f"{place} {row}"))
        label = el("p", "Who was read. Untick a heading, or anyone who is away.", cls="tg-aside")
        return el("div", label, el("ul", ticks), cls="tg-class-list")

    def _seating(self) -> Html:
        groups = []
        for number, places in enumerate(self._groups(), 1):
            lines = [el("li", el("span", role), el("b", " and ".join(who) or "open hand")) for role, who in places]
            title = f"{'Pair' if self._plan == 'pairs' else 'Table'} {number}"
            groups.append(el("li", el("p", title, cls="tg-label"), el("ul", lines, cls="tg-places")))
        return join(
            controls.choice("Groups", "plan", _PLANS, self._plan),
            controls.note(self._summary()),
            el("ol", groups, cls="tg-seating"),
        )

    @property
    def _stored(self) -> Stored[_ClassList]:
        return Stored(self.store, KEY, _saved_list)

    def _keep(self, class_list: _ClassList) -> None:
        self._typed = class_list
        self._stored.save(json.dumps({"version": VERSION, **class_list._asdict()}, ensure_ascii=False))

    def _seat(self, class_list: _ClassList) -> None:
        if class_list != (self._stored.value or self._typed):
            self._keep(class_list)
        self._typed = self._read = class_list
        self._students = []  # a list that is refused leaves no plan of another class on show
        self._students = class_list.names()
        self.effects.say = self._summary() if self._students else _QUESTION

    def _groups(self) -> list[list[seating.Place]]:
        if self._plan == "pairs":
            return seating.pairs(self._students)
        return seating.tables(self._students, scorers=self._plan == "scorers")

    def _summary(self) -> str:
        groups, students = self._groups(), counted(len(self._students), "student")
        if self._plan == "pairs":
            needs = f"{2 * len(groups)} dice and {counted(len(groups), 'tally sheet')}"
            return f"{students}, {counted(len(groups), 'group')}. You need {needs}. Swap jobs halfway."
        spare = len(self._students) - 4 * len(groups)
        advice = " Take an empty seat yourself, or play its hand face up together." if spare < 0 else ""
        advice += " Change jobs after each hand, so that everyone plays." if spare > 0 else ""
        return f"{students}, {counted(len(groups), 'table')}.{advice}"


def _saved_list(text: str) -> _ClassList:
    """Version 1 has only `students`."""
    with saved_json(text, "class list", VERSION) as stored:
        left_out = tuple(map(str, stored.get("left_out", ())))
        return _ClassList(str(stored["students"])[:_MAX_TEXT], str(stored.get("commas", "")), left_out)
