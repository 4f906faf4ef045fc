"""A seating plan for any class, from its size or its register."""

import json
import re
from contextlib import suppress

from tiengow._classroom import seating
from tiengow._core import chance
from tiengow._core.errors import NotationError, TienGowError, one_of, quote, whole_number
from tiengow._core.words import counted
from tiengow.activities._kit import controls
from tiengow.activities._kit.base import Activity
from tiengow.activities._kit.stored import Stored, saved_json
from tiengow.draw.markup import Html, el, join

KEY, VERSION = "seating", 1
_PLANS = {"scorers": "Fours, with scorers", "shared": "Fours, sharing hands", "pairs": "Pairs"}
_NO_STUDENT = re.compile(
    r"\b(sur)?names?\b|姓名|名字|名[單单]|^(class|form|year|total)\b|^[總总合][數数計计]", re.IGNORECASE
)
_MAX_TEXT = 40 * seating.MAX_CLASS


class Seating(Activity):
    """`size` is the number of students; `plan` is "scorers", "shared" or "pairs"."""

    title = "Seating plan"

    def __init__(self, size: int = 30, plan: str = "scorers") -> None:
        self._plan, self._text = one_of("plan", plan, _PLANS), str(size)
        self._students = _students(self._text)
        self._left_out: list[str] = []

    def on_start(self, value: str) -> None:
        if (text := self._stored.value) is not None:
            self._text = text
            with suppress(TienGowError):  # it may be half typed
                self._seat()

    def on_type(self, value: str) -> None:
        """Keep the list as it is typed."""
        if len(value) > _MAX_TEXT:
            raise NotationError(f"That is too long for a register of up to {seating.MAX_CLASS} students.")
        self._text = value
        self._stored.save(json.dumps({"version": VERSION, "students": value}, ensure_ascii=False))

    def on_plan(self, value: str) -> None:
        """Group the class another way."""
        self._plan = one_of("plan", value, _PLANS)
        self.effects.say = self._summary()

    def on_seat(self, value: str) -> None:
        """Seat the class in the order given."""
        self.on_type(self.fields.get("students", value))
        self._seat()
        self.effects.say = self._summary()

    def on_shuffle(self, value: str) -> None:
        """Seat the class at random."""
        self.on_seat(self._text)
        self._students = chance.shuffled(chance.generator(self.entropy), self._students)

    def render(self) -> Html:
        box = el("textarea", "\n", self._text, name="students", rows=2, spellcheck="false", data_action="type")
        form = el(
            "form",
            el("label", el("span", "How many students? Or their names, one to a line"), box, cls="tg-field"),
            el("button", "Seat them", cls="tg-button tg-primary", data_primary=True),
            controls.button("Shuffle", "shuffle"),
            cls="tg-fields",
            data_action="seat",
        )
        groups = []
        for number, places in enumerate(self._groups(), 1):
            lines = [el("li", el("span", role), el("b", " and ".join(who) or "open hand")) for role, who in places]
            title = f"{'Pair' if self._plan == 'pairs' else 'Table'} {number}"
            groups.append(el("li", el("p", title, cls="tg-label"), el("ul", lines, cls="tg-places")))
        return join(
            form,
            self.refusal(),
            controls.choice("Groups", "plan", _PLANS, self._plan),
            controls.note(self._summary()),
            el("p", f"Not seated: {'; '.join(self._left_out)}.", cls="tg-aside") if self._left_out else None,
            el("ol", groups, cls="tg-seating"),
        )

    @property
    def _stored(self) -> Stored[str]:
        return Stored(self.store, KEY, _saved_list)

    def _seat(self) -> None:
        self._students = _students(self._text)
        self._left_out = list(filter(_NO_STUDENT.search, _listed(self._text)))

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


def _saved_list(text: str) -> str:
    with saved_json(text, "class list", VERSION) as stored:
        return str(stored["students"])[:_MAX_TEXT]


def _students(text: str) -> list[str]:
    """The names in a register; or numbers from 1, if the text is just a number."""
    if size := re.fullmatch(r"\s*(-?\d{1,9})\s*(students?|pupils?)?\s*", text, re.IGNORECASE):
        return [str(at + 1) for at in range(whole_number("The size of the class", int(size[1]), 1, seating.MAX_CLASS))]
    names = [name for name in _listed(text) if not _NO_STUDENT.search(name)]
    if not any(sign.isalpha() for name in names for sign in name) and len(names) < 2:
        raise NotationError(f"Give the number of students, or their names, not {quote(text.strip())}.")
    whole_number("The size of the class", len(names), 1, seating.MAX_CLASS)
    return names


def _listed(text: str) -> list[str]:
    """One to a line, without a spreadsheet's numbers and codes; or all on one line."""
    lines = text.strip().splitlines()
    if len(lines) == 1:
        lines = re.split(r"[,;\t、，]|(?<=[一-鿿]{2})\s+(?=[一-鿿]{2})", lines[0])
    rows = (
        [cell for cell in line.split("\t") if not re.fullmatch(r"\s*(\d+\w?\.?|\w)\s*", cell)] or [line]
        for line in lines
    )
    return [name for row in rows if (name := " ".join(" ".join(row).split()).strip(",;"))]
