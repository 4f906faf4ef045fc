"""Print-ready handouts. Each is one self-contained HTML file whose pages fit both A4 and Letter."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from string import ascii_uppercase

from tiengow import _web
from tiengow._classroom.deal import CODE, checked_code
from tiengow._classroom.handouts import dice_lesson, history_lesson, kit, tiles_lesson
from tiengow._classroom.handouts.sheets import keys, tickets, worksheets
from tiengow._core.errors import one_of, whole_number
from tiengow.draw.markup import Html, el

PAPERS = {"a4": "A4", "letter": "letter"}
VERSIONS = 2

_KIT: dict[str, Callable[[], Html]] = {
    "tiles": kit.cut_out_tiles,
    "rule-card-starter": partial(kit.card, "starter"),
    "rule-card-hong-kong": partial(kit.card, "hong-kong"),
    "score-sheet": kit.score_sheet,
    "tally-sheet": kit.tally_sheet,
    "class-results": kit.class_results,
}
_LESSONS = (dice_lesson.LESSON, tiles_lesson.LESSON, history_lesson.LESSON)
_PARTS = {"worksheet": worksheets, "ticket": tickets, "key": keys}
NAMES = (*_KIT, *(f"lesson-{lesson.number}-{part}" for lesson in _LESSONS for part in _PARTS), "all")


def handouts(code: str = CODE, versions: int = VERSIONS, paper: str | None = None) -> dict[str, str]:
    """Each handout's HTML, by name. With no `paper`, the printer chooses."""
    code = checked_code(code)
    letters = ascii_uppercase[: whole_number("The number of versions", versions, 1, len(ascii_uppercase))]
    size = "auto" if paper is None else PAPERS[one_of("The paper", paper, PAPERS)]
    pages = {name: [make()] for name, make in _KIT.items()}
    for lesson in _LESSONS:
        pages |= {f"lesson-{lesson.number}-{part}": make(lesson, code, letters) for part, make in _PARTS.items()}
    pages["all"] = [page for handout in pages.values() for page in handout]
    sheets = ("00-base", "01-pieces", "card", "print-handouts")
    style = "".join((_web.FOLDER / "css" / f"{name}.css").read_text(encoding="utf-8") for name in sheets)
    return {name: _document(name, each, f"{style}@page {{ size: {size}; }}") for name, each in pages.items()}


def write_for_book(site: Path) -> None:
    """Put the default set where the book's pages link to it."""
    (site / "handouts").mkdir(exist_ok=True)
    for name, html in handouts().items():
        (site / "handouts" / f"{name}.html").write_bytes(html.encode("utf-8"))


def _document(name: str, pages: list[Html], style: str) -> str:
    head = [
        el("meta", charset="utf-8"),
        el("meta", name="viewport", content=f"width={'device-width' if name.startswith('rule-card') else 780}"),
        el("title", f"Tien Gow handouts: {name.replace('-', ' ')}"),
        el("link", rel="icon", href="data:,"),
        el("style", Html(style)),
    ]
    advice = el("p", "To print, press Ctrl+P (⌘P on a Mac). Keep the scale at 100%.", cls="tg-screen-only")
    body = el("body", el("main", advice, pages, cls="tg tg-no-badges"))
    return "<!DOCTYPE html>" + el("html", el("head", head), body, lang="en-GB")
