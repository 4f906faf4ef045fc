"""Pages and questions. A key is the student's own sheet with the answers written in, so the two cannot differ."""

from collections.abc import Callable, Iterable
from random import Random
from typing import NamedTuple

from tiengow._classroom.deal import dice_for
from tiengow._core.notation import TilesLike
from tiengow.draw import pieces
from tiengow.draw.markup import Content, Html, el, join

_PERMISSION = "Tien Gow. You may photocopy this (CC BY 4.0, The Tien Gow contributors)."


class Worksheet(NamedTuple):
    """What a lesson needs to write one version of a sheet, for students or as the key."""

    code: str
    rng: Random
    is_key: bool

    def blank(self, answer: Content, size: str = "short") -> Html:
        """A line to write on, "short", "medium" or "long"."""
        return el("span", self.key(answer), cls=f"tg-blank tg-blank-{size}")

    def key(self, answer: Content) -> Html:
        """An answer, which only the key shows."""
        return el("b", answer, cls="tg-key") if self.is_key else Html()

    def why(self, reason: Content) -> Html:
        """Working or a reason, which only the key shows."""
        return el("small", reason, cls="tg-key-why") if self.is_key else Html()

    def explain(self, reason: str) -> Html:
        """Room for a sentence, which on the key holds a model one."""
        return el("p", self.why(reason), cls="tg-writing")


class Lesson(NamedTuple):
    """A lesson's two sheets. Each function gives the questions in order."""

    number: int
    title: str
    worksheet: Callable[[Worksheet], list[Content]]
    ticket: Callable[[Worksheet], list[Content]]
    reference: Callable[[], Content] = Html
    """What the worksheet prints above its questions."""


def page(*content: Content) -> Html:
    """One printed page."""
    return el("section", *content, cls="tg-page")


def titled(title: str, about: Content, *content: Content, source: str = "") -> Html:
    """A sheet, or half of one, between its heading and its small print."""
    return join(el("header", el("h1", title), el("p", about)), *content, footer(source))


def footer(source: str = "") -> Html:
    """Permission to copy, and what would make this sheet again."""
    return el("footer", el("span", _PERMISSION), el("b", source))


def table(headings: Iterable[Content], rows: Iterable[Iterable[Content]], kind: str = "") -> Html:
    """A ruled table to write in."""
    top = el("tr", [el("th", heading, scope="col") if heading else el("td") for heading in headings])
    body = [el("tr", [el("td", cell) for cell in row]) for row in rows]
    return el("table", top, body, cls=f"tg-ruled {kind}".strip())


def boxes(items: Iterable[Content]) -> Html:
    """Short questions side by side."""
    return el("div", [el("div", item) for item in items], cls="tg-boxes")


def tiles(given: TilesLike) -> Html:
    """Tiles as they are printed."""
    return pieces.tiles(given, "paper")


def worksheets(lesson: Lesson, code: str, versions: str) -> list[Html]:
    """A page for each version."""
    return [page(_written(lesson, "worksheet", code, version, False)) for version in versions]


def tickets(lesson: Lesson, code: str, versions: str) -> list[Html]:
    """Two tickets to a page, of different versions where there are any, so that neighbours' differ."""
    even = versions + versions[0] * (len(versions) % 2)
    return _halves([_written(lesson, "exit ticket", code, version, False) for version in even])


def keys(lesson: Lesson, code: str, versions: str) -> list[Html]:
    """The worksheets' keys, and then the tickets'."""
    whole = [page(_written(lesson, "worksheet", code, version, True)) for version in versions]
    return whole + _halves([_written(lesson, "exit ticket", code, version, True) for version in versions])


def _halves(sheets: list[Html]) -> list[Html]:
    halves = [el("div", sheet, cls="tg-half") for sheet in sheets]
    return [page(halves[at : at + 2]) for at in range(0, len(halves), 2)]


def _written(lesson: Lesson, kind: str, code: str, version: str, is_key: bool) -> Html:
    sheet = Worksheet(code, dice_for(code, lesson.number, kind, version), is_key)
    whole = kind == "worksheet"
    questions = (lesson.worksheet if whole else lesson.ticket)(sheet)
    who = el("b", "Teacher’s key", cls="tg-stamp") if is_key else join("Name ", sheet.blank("", "medium"))
    return titled(
        f"{lesson.title}: {kind} {version}",
        who,
        whole and lesson.reference(),
        el("ol", [el("li", question) for question in questions], cls="tg-questions"),
        source=f"Lesson {lesson.number} · deal code {code} · version {version}",
    )
