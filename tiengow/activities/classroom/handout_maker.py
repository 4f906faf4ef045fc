"""A class's handouts from a deal code: seen, printed and saved in the page."""

import re

from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.activities.kit.save_format import SaveFormat
from tiengow.classroom import deal, handouts
from tiengow.classroom.handouts import PrintRun
from tiengow.core.errors import one_of
from tiengow.core.words import counted
from tiengow.draw.markup import Html, el, join

SAVE = SaveFormat("handouts", "choice of handouts", 1, PrintRun.from_json)
_TABS = {"1": "Lesson 1", "2": "Lesson 2", "3": "Lesson 3", "room": "Room"}
_LESSON_SHEETS = {"worksheet": "Worksheets", "ticket": "Exit tickets", "key": "Keys"}
_ROOM_SHEETS = {
    "tiles": "Tiles",
    "rule-card-starter": "Starter card",
    "rule-card-hong-kong": "Hong Kong card",
    "score-sheet": "Score sheet",
    "tally-sheet": "Tally sheet",
    "class-results": "Class results",
}
_ADVICE = {"worksheet": "Hand the versions out in turn.", "ticket": "Cut each page in half.", "key": "For you alone."}
_PAPERS = {"a4": "A4", "letter": "Letter"}
_EDITIONS = {"2": "2 (newest)", "1": "1 (no mark)"}
_VERSIONS = {str(count): str(count) for count in range(1, handouts.MAX_VERSIONS + 1)}
_OLD_EDITION_NOTE = (
    "Edition 1 is kept for sheets that are already printed. For a new class choose 2, which the plans follow."
)


class HandoutMaker(Activity):
    """The sheets that `tiengow handouts` makes. `code` is a deal code, and `paper` is "a4" or "letter"."""

    title = "Handout maker"

    def __init__(self, code: str = deal.CODE, versions: int = handouts.VERSIONS, paper: str = "a4") -> None:
        self._print_run = PrintRun(code, versions, one_of("paper", paper, _PAPERS)).checked()
        self._tab = "1"
        self._lesson_sheet = "worksheet"
        self._room_sheet = "tiles"
        self._recalled = False
        """Whether the stored choices took the place of those that the page showed while it loaded."""
        self._confirmed = False
        """Whether the teacher has acted on the choices since then."""

    def on_start(self, value: str) -> None:
        saved = SAVE.load(self.store).value
        if saved and saved != self._print_run:
            self._print_run = saved
            self._recalled = True

    def on_link(self, value: str) -> None:
        """Show the handout that is named, such as `lesson-2-key`."""
        if value in _ROOM_SHEETS:
            self._tab = "room"
            self._room_sheet = value
        elif value in handouts.NAMES and value != "all":
            _, self._tab, self._lesson_sheet = value.split("-")
            self._print_run = self._print_run._replace(edition=handouts.EDITION)  # the one that the plans follow

    def on_make(self, value: str) -> None:
        """Read the code and the choices from the form. Every action does this, so that none prints stale sheets."""
        code, versions, paper, edition = (
            self.fields.get(name, str(old)) for name, old in self._print_run._asdict().items()
        )
        one_of("The versions", versions, _VERSIONS)
        one_of("The edition", edition, _EDITIONS)
        print_run = PrintRun(code, int(versions), paper, int(edition)).checked()
        if print_run != self._print_run:
            SAVE.save(self.store, **print_run._asdict())
        self._print_run = print_run
        self._confirmed = True
        self.effects.say = self._summary()

    def on_lesson(self, value: str) -> None:
        """Go to a lesson's sheets, or to those for the room."""
        self._tab = one_of("The lesson", value, _TABS)
        self.on_make("")

    def on_sheet(self, value: str) -> None:
        """Show another of the tab's sheets."""
        if self._tab == "room":
            self._room_sheet = one_of("The sheet", value, _ROOM_SHEETS)
        else:
            self._lesson_sheet = one_of("The sheet", value, _LESSON_SHEETS)
        self.on_make("")

    def on_print(self, value: str) -> None:
        """Print the handout on show, and nothing else."""
        self.on_make("")
        self.effects.print = handouts.document(self._name, self._print_run)

    def on_save(self, value: str) -> None:
        """Save the handout on show as a file."""
        self.on_make("")
        run = self._print_run
        suffix = "" if self._tab == "room" else re.sub(r"\W+", "-", f" {run.code} edition {run.edition}")
        self.effects.download = f"{self._name}{suffix}.html", handouts.document(self._name, run)

    def render(self) -> Html:
        code, versions, paper, edition = self._print_run
        code_box = controls.field("Deal code: any word or number", "code", code, maxlength=200)
        form = el(
            "form",
            el("div", code_box, controls.submit("Make"), cls="tg-fields tg-maker-code"),
            controls.select("Versions", "versions", _VERSIONS, str(versions), "make"),
            controls.select("Paper", "paper", _PAPERS, paper or "", "make"),
            controls.select("Edition", "edition", _EDITIONS, str(edition), "make"),
            cls="tg-fields tg-maker",
            data_action="make",
        )
        is_room = self._tab == "room"
        sheets = _ROOM_SHEETS if is_room else _LESSON_SHEETS
        chosen = self._room_sheet if is_room else self._lesson_sheet
        preview = handouts.document(self._name, self._print_run, advice=None)
        # The page drops a waiting tap if its button has changed, so choices that were not in sight print nothing.
        button_value = "recalled" if self._recalled else None
        must_check = self._recalled and not self._confirmed
        return join(
            must_check and controls.aside("Your choices from last time. Check them, and then print."),
            form,
            self.refusal(),
            el(
                "div",
                controls.choice("Lesson", "lesson", _TABS, self._tab),
                controls.choice("Sheet", "sheet", sheets, chosen),
                cls="tg-buttons tg-maker-tabs",
            ),
            controls.note(self._summary(), tone="warning" if chosen == "key" else ""),
            edition < handouts.EDITION and not is_room and controls.note(_OLD_EDITION_NOTE, tone="warning"),
            controls.buttons(
                controls.button(f"Print: {sheets[chosen]}", "print", button_value, primary=True),
                controls.button("Save as a file", "save", button_value),
            ),
            el(
                "div", el("iframe", srcdoc=preview, title=sheets[chosen], sandbox="allow-same-origin"), cls="tg-preview"
            ),
        )

    @property
    def _name(self) -> str:
        """The name of the handout on show."""
        return self._room_sheet if self._tab == "room" else f"lesson-{self._tab}-{self._lesson_sheet}"

    def _summary(self) -> str:
        """Return sentences on what the handout on show is, how long it is, and what to do with it."""
        run = self._print_run
        pages = counted(len(handouts.pages(self._name, run)), "page")
        if self._tab == "room":
            return f"{_ROOM_SHEETS[self._room_sheet]}: {pages}, the same for every deal code."
        title = handouts.EDITIONS[run.edition][int(self._tab) - 1].title
        summary = f"{title}, deal code “{run.code}”, edition {run.edition}: {pages}. {_ADVICE[self._lesson_sheet]}"
        if self._lesson_sheet == "key" and run.edition > 1:
            summary += " A sheet with no edition at its foot needs edition 1."
        return summary
