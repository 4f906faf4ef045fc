"""A class's handouts from a deal code: seen, printed and saved in the page."""

import re

from tiengow.activities.classroom import saved_print_run
from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.classroom import deal, handouts
from tiengow.classroom.handouts import PrintRun
from tiengow.core.errors import one_of
from tiengow.core.words import counted
from tiengow.draw.markup import Html, el, join

_ROOM = "room"
_LESSONS = {**{str(each.number): f"Lesson {each.number}" for each in handouts.EDITIONS[1]}, _ROOM: "Room"}
_PARTS = {"worksheet": "Worksheets", "ticket": "Exit tickets", "key": "Keys"}
_KIT = {
    "tiles": "Tiles",
    "rule-card-starter": "Starter card",
    "rule-card-hong-kong": "Hong Kong card",
    "score-sheet": "Score sheet",
    "tally-sheet": "Tally sheet",
    "class-results": "Class results",
}
_PAPERS = {"a4": "A4", "letter": "Letter"}
_EDITIONS = {"2": "2 (newest)", "1": "1 (no mark)"}
_OLD = "Edition 1 is kept for sheets that are already printed. For a new class choose 2, which the plans follow."
_VERSIONS = {str(count): str(count) for count in range(1, handouts.MAX_VERSIONS + 1)}


class HandoutMaker(Activity):
    """The sheets that `tiengow handouts` makes. `code` is a deal code, and `paper` is "a4" or "letter"."""

    title = "Handout maker"

    def __init__(self, code: str = deal.CODE, versions: int = handouts.VERSIONS, paper: str = "a4") -> None:
        self._print_run = PrintRun(code, versions, one_of("paper", paper, _PAPERS)).checked()
        self._lesson, self._part, self._kit = "1", "worksheet", "tiles"
        self._recalled = False
        """Whether the stored choices took the place of those that the page showed while it loaded."""
        self._is_news = False

    def on_start(self, value: str) -> None:
        if (saved := saved_print_run.stored(self.store).value) and saved != self._print_run:
            self._print_run, self._recalled, self._is_news = saved, True, True

    def on_link(self, value: str) -> None:
        """Show the handout that is named, such as `lesson-2-key`."""
        if value in _KIT:
            self._lesson, self._kit = _ROOM, value
        elif value in handouts.NAMES and value != "all":
            _, self._lesson, self._part = value.split("-")
            self._print_run = self._print_run._replace(edition=handouts.EDITION)  # the one that the plans follow

    def on_make(self, value: str) -> None:
        """Take the code and the choices as they stand. Every action does this, so that none prints old sheets."""
        code, versions, paper, edition = (
            self.fields.get(name, str(old)) for name, old in self._print_run._asdict().items()
        )
        versions, edition = one_of("The versions", versions, _VERSIONS), one_of("The edition", edition, _EDITIONS)
        print_run = PrintRun(code, int(versions), paper, int(edition)).checked()
        if print_run != self._print_run:
            saved_print_run.save(self.store, print_run)
        self._print_run, self._is_news = print_run, False
        self.effects.say = self._summary()

    def on_lesson(self, value: str) -> None:
        """Go to a lesson's sheets, or to those for the room."""
        self._lesson = one_of("The lesson", value, _LESSONS)
        self.on_make("")

    def on_sheet(self, value: str) -> None:
        """Show another of them."""
        if self._lesson == _ROOM:
            self._kit = one_of("The sheet", value, _KIT)
        else:
            self._part = one_of("The sheet", value, _PARTS)
        self.on_make("")

    def on_print(self, value: str) -> None:
        """Print the handout on show, and nothing else."""
        self.on_make("")
        self.effects.print = handouts.document(self._name, self._print_run)

    def on_save(self, value: str) -> None:
        """Save it as a file."""
        self.on_make("")
        code, *_, edition = self._print_run
        mark = "" if self._lesson == _ROOM else re.sub(r"\W+", "-", f" {code} edition {edition}")
        self.effects.download = f"{self._name}{mark}.html", handouts.document(self._name, self._print_run)

    def render(self) -> Html:
        print_run, is_room = self._print_run, self._lesson == _ROOM
        form = el(
            "form",
            el(
                "div",
                controls.field("Deal code: any word or number", "code", print_run.code, maxlength=200),
                el("button", "Make", cls="tg-button"),
                cls="tg-fields tg-maker-code",
            ),
            controls.select("Versions", "versions", _VERSIONS, str(print_run.versions), "make"),
            controls.select("Paper", "paper", _PAPERS, print_run.paper or "", "make"),
            controls.select("Edition", "edition", _EDITIONS, str(print_run.edition), "make"),
            cls="tg-fields tg-maker",
            data_action="make",
        )
        sheets, chosen = (_KIT, self._kit) if is_room else (_PARTS, self._part)
        sheet = handouts.document(self._name, print_run, advice=None)
        # The page drops a waiting tap if its button has changed, so choices that were not in sight print nothing.
        shown = "recalled" if self._recalled else None
        return join(
            el("p", "Your choices from last time. Check them, and then print.", cls="tg-aside")
            if self._is_news
            else None,
            form,
            self.refusal(),
            el(
                "div",
                controls.choice("Lesson", "lesson", _LESSONS, self._lesson),
                controls.choice("Sheet", "sheet", sheets, chosen),
                cls="tg-buttons tg-maker-tabs",
            ),
            controls.note(self._summary(), tone="warning" if chosen == "key" else ""),
            controls.note(_OLD, tone="warning") if print_run.edition < handouts.EDITION and not is_room else None,
            controls.buttons(
                controls.button(f"Print: {sheets[chosen]}", "print", shown, primary=True),
                controls.button("Save as a file", "save", shown),
            ),
            el("div", el("iframe", srcdoc=sheet, title=sheets[chosen], sandbox="allow-same-origin"), cls="tg-preview"),
        )

    @property
    def _name(self) -> str:
        return self._kit if self._lesson == _ROOM else f"lesson-{self._lesson}-{self._part}"

    def _summary(self) -> str:
        print_run = self._print_run
        pages = counted(len(handouts.pages(self._name, print_run)), "page")
        if self._lesson == _ROOM:
            return f"{_KIT[self._kit]}: {pages}, the same for every deal code."
        title = handouts.EDITIONS[print_run.edition][int(self._lesson) - 1].title
        advice = {
            "worksheet": "Hand the versions out in turn.",
            "ticket": "Cut each page in half.",
            "key": "For you alone." + " A sheet with no edition at its foot needs edition 1." * (print_run.edition > 1),
        }
        return f"{title}, deal code “{print_run.code}”, edition {print_run.edition}: {pages}. {advice[self._part]}"
