"""A seating plan for any class, from its size or its register."""

from tiengow.activities.classroom.forms import row_checkbox, text_area
from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.activities.kit.save_format import SaveFormat
from tiengow.classroom import seating
from tiengow.classroom.seating import MAX_CLASS, MAX_TEXT, ClassList
from tiengow.core import chance
from tiengow.core.errors import NotationError, one_of
from tiengow.core.words import counted
from tiengow.draw.markup import Html, el, join

SAVE = SaveFormat("seating", "class list", 2, ClassList.from_json)
_PLANS = {"scorers": "Fours, with scorers", "shared": "Fours, sharing hands", "pairs": "Pairs"}
_COMMAS = {"within": "One student to a line", "between": "Commas separate students"}
_COMMAS_QUESTION = "Is each line one student, as in “Chan, Ada”, or do the commas separate students?"


class Seating(Activity):
    """A seating plan for a class. `size` is the number of students; `plan` is "scorers", "shared" or "pairs"."""

    title = "Seating plan"

    def __init__(self, size: int = 30, plan: str = "scorers") -> None:
        self._plan = one_of("plan", plan, _PLANS)
        self._typed = self._seated = ClassList(str(size))
        """The list as it is in the box, and as it was when the class was last seated."""
        self._students = self._seated.names()

    def on_start(self, value: str) -> None:
        if saved := SAVE.load(self.store).value:
            self._seat(saved)

    def on_type(self, value: str) -> None:
        """Keep the list as it is typed."""
        if len(value) > MAX_TEXT:
            raise NotationError(f"That is too long for a register of up to {MAX_CLASS} students.")
        if value != self._typed.students:
            self._typed = ClassList(value, left_out=self._typed.left_out)
            SAVE.save(self.store, **self._typed._asdict())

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
        """Untick a row, such as a heading or someone who is away, or tick it again. A shuffled order holds."""
        left_out = self._seated.left_out_after_toggling(controls.number(value, len(self._seated.rows)))
        order = {name: place for place, name in enumerate(self._students)}
        self._seat(self._typed._replace(left_out=left_out))
        self._students.sort(key=lambda name: order.get(name, len(order)))

    def render(self) -> Html:
        label = "How many students? Or their names, one to a line"
        form = el(
            "form",
            text_area(label, "students", self._typed.students, rows=2, spellcheck="false", data_action="type"),
            controls.submit("Seat them", primary=True),
            controls.button("Shuffle", "shuffle"),
            cls="tg-fields",
            data_action="seat",
        )
        if self._seated.is_ambiguous:
            answers = controls.buttons(controls.button(words, "commas", value) for value, words in _COMMAS.items())
            return join(form, self.refusal(), controls.note(_COMMAS_QUESTION, tone="warning"), answers)
        commas = self._seated.has_commas and controls.choice("Commas", "commas", _COMMAS, self._seated.commas)
        return join(form, self.refusal(), commas, self._ticked_names(), self._students and self._plan_view())

    def _ticked_names(self) -> Html | None:
        """Return the names that were read, each with a tick."""
        rows = self._seated.rows
        if not 1 < len(rows) <= 2 * MAX_CLASS:
            return None
        ticks = [
            el("li", row_checkbox(place, ticked, el("bdi", row)), data_key=f"{place} {row}")
            for place, (row, ticked) in enumerate(rows)
        ]
        label = controls.aside("Who was read. Untick a heading, or anyone who is away.")
        return el("div", label, el("ul", ticks), cls="tg-class-list")

    def _plan_view(self) -> Html:
        """Return the choice of plan, and each table or pair."""
        kind = "Pair" if self._plan == "pairs" else "Table"
        cards = []
        for number, group in enumerate(self._groups(), 1):
            lines = [el("li", el("span", job), el("b", " and ".join(who) or "open hand")) for job, who in group.items()]
            cards.append(el("li", el("p", f"{kind} {number}", cls="tg-label"), el("ul", lines, cls="tg-places")))
        return join(
            controls.choice("Groups", "plan", _PLANS, self._plan),
            controls.note(self._summary()),
            el("ol", cards, cls="tg-seating"),
        )

    def _seat(self, class_list: ClassList) -> None:
        """Store a list if it is new, and seat its students in its order."""
        if class_list != (SAVE.load(self.store).value or self._typed):
            SAVE.save(self.store, **class_list._asdict())
        self._typed = self._seated = class_list
        self._students = []  # a list that is refused leaves no plan of another class on show
        self._students = class_list.names()
        self.effects.say = self._summary() if self._students else _COMMAS_QUESTION

    def _groups(self) -> list[seating.Group]:
        if self._plan == "pairs":
            return seating.pairs(self._students)
        return seating.tables(self._students, scorers=self._plan == "scorers")

    def _summary(self) -> str:
        """Return sentences on how many students and groups there are, and what the teacher needs for them."""
        groups = len(self._groups())
        students = counted(len(self._students), "student")
        if self._plan == "pairs":
            needs = f"{2 * groups} dice and {counted(groups, 'tally sheet')}"
            return f"{students}, {counted(groups, 'group')}. You need {needs}. Swap jobs halfway."
        summary = f"{students}, {counted(groups, 'table')}."
        spare = len(self._students) - 4 * groups
        if spare < 0:
            summary += " Take an empty seat yourself, or play its hand face up together."
        elif spare > 0:
            summary += " Change jobs after each hand, so that everyone plays."
        return summary
