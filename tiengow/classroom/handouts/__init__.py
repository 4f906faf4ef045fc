"""Print-ready handouts. Each is one self-contained HTML file whose pages fit both A4 and Letter.

`sheets` lays out pages and keeps questions from repeating. `kit` has the sheets that are the same for every code. Each
lesson has a module with its questions, and `first_edition` has edition 1's choice among them.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from string import ascii_uppercase
from typing import Any, NamedTuple, Self

from tiengow.classroom.deal import CODE, checked_code
from tiengow.classroom.handouts import dice_lesson, first_edition, history_lesson, kit, tiles_lesson
from tiengow.classroom.handouts.sheets import lesson_pages
from tiengow.core.errors import one_of, whole_number
from tiengow.draw import styles
from tiengow.draw.markup import Content, Html, el

PAPERS = {"a4": "A4", "letter": "letter"}
VERSIONS = 2
MAX_VERSIONS = 26
EDITIONS = {1: first_edition.LESSONS, 2: (dice_lesson.LESSON, tiles_lesson.LESSON, history_lesson.LESSON)}
EDITION = max(EDITIONS)

KIT: dict[str, Callable[[], Html]] = {
    "tiles": kit.cut_out_tiles,
    "rule-card-starter": partial(kit.card, "starter"),
    "rule-card-hong-kong": partial(kit.card, "hong-kong"),
    "score-sheet": kit.score_sheet,
    "tally-sheet": kit.tally_sheet,
    "class-results": kit.class_results,
}
NAMES = (*KIT, *(f"lesson-{number}-{part}" for number in (1, 2, 3) for part in ("worksheet", "ticket", "key")), "all")
_ADVICE = "To print, press Ctrl+P (⌘P on a Mac). Keep the scale at 100%."


class PrintRun(NamedTuple):
    """The choices that decide a class's handouts. With no `paper`, the printer chooses."""

    code: str = CODE
    versions: int = VERSIONS
    paper: str | None = None
    edition: int = EDITION

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        """Open a stored choice of handouts."""
        return cls._make(fields[name] for name in cls._fields).checked()

    def checked(self) -> Self:
        """Return a copy with its code as it is printed. A field that is out of range raises an error."""
        whole_number("The number of versions", self.versions, 1, MAX_VERSIONS)
        whole_number("The edition", self.edition, 1, EDITION)
        paper = self.paper and one_of("The paper", self.paper, PAPERS)
        return self._replace(code=checked_code(self.code), paper=paper)


def document(name: str, print_run: PrintRun, advice: Content = _ADVICE, more: Content = None) -> str:
    """Return one handout as an HTML document. The `advice`, and any `more`, show on screen but are not printed."""
    title = f"Tien Gow handouts: {name.replace('-', ' ')}"
    size = PAPERS.get(print_run.paper or "", "auto")
    return printable(title, pages(name, print_run), [advice, more], size, on_a_phone=name.startswith("rule-card"))


def printable(
    title: str, sheets: Content, notes: Sequence[Content], size: str = "auto", *, on_a_phone: bool, lang: str = "en-GB"
) -> str:
    """Wrap printed pages in a whole HTML document, under some `notes` that show only on screen."""
    head = [
        el("meta", charset="utf-8"),
        el("meta", name="viewport", content=f"width={'device-width' if on_a_phone else 780}"),
        el("title", title),
        el("link", rel="icon", href="data:,"),
        el("style", Html(f"{_style()}@page {{ size: {size}; }}")),
    ]
    shown = [el("p", words, cls="tg-screen-only") for words in notes if words]
    body = el("body", el("main", shown, sheets, cls="tg tg-no-badges"))
    return "<!DOCTYPE html>" + el("html", el("head", head), body, lang=lang)


@lru_cache(maxsize=len(NAMES))
def pages(name: str, print_run: PrintRun) -> list[Html]:
    """Return the printed pages of the handout with this name."""
    if name in KIT:
        return [KIT[name]()]
    if name == "all":
        return [page for other in NAMES if other != name for page in pages(other, print_run)]
    _, number, part = name.split("-")
    lesson = EDITIONS[print_run.edition][int(number) - 1]
    return lesson_pages(lesson, part, print_run.code, ascii_uppercase[: print_run.versions])


@cache
def _style() -> str:
    return "".join(path.read_text(encoding="utf-8") for path in styles.HANDOUT_STYLES)
