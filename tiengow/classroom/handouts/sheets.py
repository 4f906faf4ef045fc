"""Pages and questions. A key is the student's own sheet with the answers written in, so the two cannot differ."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple, TypeVar

from tiengow.classroom.deal import rng_for
from tiengow.core.chance import choice, shuffled
from tiengow.core.language import N_
from tiengow.core.notation import TilesLike
from tiengow.draw import pieces
from tiengow.draw.markup import Content, Html, el, join, unbroken

_PERMISSION = N_("Tien Gow. You may photocopy this (CC BY 4.0, The Tien Gow contributors).")
_Parts = TypeVar("_Parts", bound=Sequence[Hashable])
_Item = TypeVar("_Item")


class Worksheet(NamedTuple):
    """What a lesson needs to write one version of a sheet, for students or as the key."""

    code: str
    rng: Random
    is_key: bool
    asked: Counter[Hashable]
    """How often the lesson's sheets have asked each question, and each part of one."""
    asked_here: set[Hashable]
    """What this version's worksheet and ticket have asked."""
    avoids_repeats: bool
    """False in edition 1, which takes whatever is drawn first."""

    def pick(self, items: Sequence[_Item]) -> _Item:
        """Return one of the items, at random."""
        return choice(self.rng, items)

    def shuffled(self, items: Iterable[_Item]) -> list[_Item]:
        """Return the items in random order."""
        return shuffled(self.rng, items)

    def least_asked(self, topic: str, draw: Callable[[], _Parts], tries: int = 60) -> _Parts:
        """Call `draw` up to `tries` more times for the parts of a question, then record and return the best.

        The best is the least asked as a whole, then the one with fewest parts from this version, then the least used.
        """

        def staleness(drawn: _Parts) -> tuple[int, ...]:
            parts = [(topic, part) for part in drawn]
            uses = sum(self.asked[part] for part in parts)
            return self.times_asked(topic, drawn), len(self.asked_here.intersection(parts)), uses

        best = draw()
        for _ in range(tries):
            if self.avoids_repeats and any(staleness(best)):
                best = min(best, draw(), key=staleness)
        used = [(topic, part) for part in (frozenset(best), *best)]
        self.asked.update(used)
        self.asked_here.update(used)
        return best

    def least_asked_one(self, topic: str, draw: Callable[[], _Item], tries: int = 60) -> _Item:
        """Return the least asked result of several calls to `draw`, for a question that has only one part."""
        return self.least_asked(topic, lambda: [draw()], tries)[0]

    def least_asked_picks(self, topic: str, *pools: Sequence[Any]) -> list[Any]:
        """Return an item from each pool, in the least asked combination of several that are drawn."""
        return self.least_asked(topic, lambda: list(map(self.pick, pools)))

    def times_asked(self, topic: str, parts: Iterable[Hashable]) -> int:
        """Return how often `least_asked` has chosen exactly these parts."""
        return self.asked[topic, frozenset(parts)]

    def blank(self, answer: Content, size: str = "short") -> Html:
        """Return a line to write on, filled in on the key. `size` is "tiny", "short", "medium", "wide" or "long"."""
        return el("span", self.answer(answer), cls=f"tg-blank tg-blank-{size}")

    def answer(self, words: Content) -> Html:
        """Return an answer, which only the key shows."""
        return el("b", words, cls="tg-key") if self.is_key else Html()

    def reason(self, words: Content) -> Html:
        """Return the working or the reason for an answer, which only the key shows."""
        return el("small", unbroken(words), cls="tg-key-why") if self.is_key else Html()

    def open_question(self, question: Content, model_answer: str) -> Content:
        """Return a question with room for a sentence under it, where the key has the model answer."""
        return [question, el("p", self.reason(model_answer), cls="tg-writing")]


class Lesson(NamedTuple):
    """A lesson's two sheets. Each function gives the questions in order."""

    number: int
    title: str
    worksheet: Callable[[Worksheet], list[Content]]
    ticket: Callable[[Worksheet], list[Content]]
    reference: Callable[[str], Content]
    """What the worksheet of a deal code prints above its questions."""
    edition: int = 2


def page(*content: Content) -> Html:
    """Return one printed page."""
    return el("section", *content, cls="tg-page")


def titled(title: str, about: Content, *content: Content, source: str = "") -> Html:
    """Return a sheet, or half of one, with its heading above it and its footer below."""
    return join(el("header", el("h1", title), el("p", about)), *content, footer(source))


def footer(source: str = "") -> Html:
    """Return the permission to photocopy, and the `source` from which this sheet can be made again."""
    return el("footer", el("span", _PERMISSION), el("b", source))


def table(headings: Iterable[Content], rows: Iterable[Iterable[Content]], css_class: str) -> Html:
    """Return a ruled table to write in."""
    top = el("tr", [el("th", heading, scope="col") if heading else el("td") for heading in headings])
    return el("table", top, map(table_row, rows), cls=f"tg-ruled {css_class}")


def table_row(cells: Iterable[Content]) -> Html:
    """Return a row of plain cells."""
    return el("tr", [el("td", cell) for cell in cells])


def boxes(items: Iterable[Content]) -> Html:
    """Lay out short questions side by side."""
    return el("div", [el("div", item) for item in items], cls="tg-boxes")


def tiles(given: TilesLike) -> Html:
    """Draw tiles in black and white, for paper."""
    return pieces.tiles(given, "paper")


def lesson_pages(lesson: Lesson, part: str, code: str, versions: str) -> list[Html]:
    """Return the pages of a lesson's "worksheet", "ticket" or "key", with a version for each letter in `versions`."""
    sheets = _write_sheets(lesson, code, versions, is_key=part == "key")
    worksheets = list(map(page, sheets[::2]))
    tickets = [el("div", sheet, cls="tg-half") for sheet in sheets[1::2]]
    if part == "worksheet":
        return worksheets
    if part == "ticket" and len(tickets) % 2:
        tickets.append(tickets[0])  # to fill the last page
    two_to_a_page = [page(tickets[start : start + 2]) for start in range(0, len(tickets), 2)]
    return two_to_a_page if part == "ticket" else worksheets + two_to_a_page


@lru_cache(maxsize=6)  # three lessons, and their keys
def _write_sheets(lesson: Lesson, code: str, versions: str, *, is_key: bool) -> list[Html]:
    """Return each version's worksheet and then its ticket, so that more versions never change the earlier ones."""
    sheets = []
    asked = Counter[Hashable]()
    edition_mark = [f"edition {lesson.edition}"] if lesson.edition > 1 else []
    for version in versions:
        asked_here = set[Hashable]()
        for kind, questions in (("worksheet", lesson.worksheet), ("exit ticket", lesson.ticket)):
            rng = rng_for(code, lesson.number, kind, version, *edition_mark)
            sheet = Worksheet(code, rng, is_key, asked, asked_here, lesson.edition > 1)
            source = [f"Lesson {lesson.number}", f"deal code {code}", f"version {version}", *edition_mark]
            sheets.append(
                titled(
                    f"{lesson.title}: {kind} {version}",
                    el("b", "Teacher’s key", cls="tg-stamp") if is_key else ["Name ", sheet.blank("", "medium")],
                    kind == "worksheet" and lesson.reference(code),
                    el("ol", [el("li", question) for question in questions(sheet)], cls="tg-questions"),
                    source=" · ".join(source),
                )
            )
    return sheets
