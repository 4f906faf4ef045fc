"""Pages and questions. A key is the student's own sheet with the answers written in, so the two cannot differ."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple, TypeVar

from tiengow.classroom.contests import pick
from tiengow.classroom.deal import dice_for
from tiengow.core.language import N_
from tiengow.core.notation import TilesLike
from tiengow.draw import pieces
from tiengow.draw.markup import Content, Html, el, join, unbroken

_PERMISSION = N_("Tien Gow. You may photocopy this (CC BY 4.0, The Tien Gow contributors).")
_Parts = TypeVar("_Parts", bound=tuple[Hashable, ...])
_Item = TypeVar("_Item", bound=Hashable)


class Worksheet(NamedTuple):
    """What a lesson needs to write one version of a sheet, for students or as the key."""

    code: str
    rng: Random
    is_key: bool
    asked: Counter[Hashable] | None
    """What the lesson's sheets have asked so far. Edition 1 takes no notice."""
    own: set[Hashable]
    """What this version has asked."""

    def fresh(self, topic: str, draw: Callable[[], _Parts], tries: int = 60) -> _Parts:
        """What a question is made of: new as a whole, then with no part from this version, then the least used."""
        asked = self.asked
        if asked is None:
            return draw()

        def staleness(drawn: _Parts) -> tuple[int, ...]:
            parts = [(topic, part) for part in drawn]
            return self.times_asked(topic, drawn), len(self.own.intersection(parts)), sum(asked[at] for at in parts)

        best = draw()
        for _ in range(tries):
            if any(staleness(best)):
                best = min(best, draw(), key=staleness)
        used = [(topic, part) for part in (frozenset(best), *best)]
        asked.update(used)
        self.own.update(used)
        return best

    def times_asked(self, topic: str, parts: Iterable[Hashable]) -> int:
        """How often `fresh` has given just these."""
        return self.asked[topic, frozenset(parts)] if self.asked else 0

    def fresh_one(self, topic: str, items: Sequence[_Item]) -> _Item:
        """The least asked of the items."""
        return self.fresh(topic, lambda: (pick(self.rng, items),))[0]

    def blank(self, answer: Content, size: str = "short") -> Html:
        """A line to write on, "short", "medium" or "long"."""
        return el("span", self.key(answer), cls=f"tg-blank tg-blank-{size}")

    def key(self, answer: Content) -> Html:
        """An answer, which only the key shows."""
        return el("b", answer, cls="tg-key") if self.is_key else Html()

    def why(self, reason: Content) -> Html:
        """Working or a reason, which only the key shows."""
        return el("small", unbroken(reason), cls="tg-key-why") if self.is_key else Html()

    def explain(self, reason: str) -> Html:
        """Room for a sentence, which on the key holds a model one."""
        return el("p", self.why(reason), cls="tg-writing")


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
    return [page(sheet) for sheet in _written(lesson, code, versions, is_key=False)[::2]]


def tickets(lesson: Lesson, code: str, versions: str) -> list[Html]:
    """Two tickets to a page, of different versions where there are any, so that neighbours' differ."""
    each = _written(lesson, code, versions, is_key=False)[1::2]
    return _halves(each + each[: len(each) % 2])


def keys(lesson: Lesson, code: str, versions: str) -> list[Html]:
    """The worksheets' keys, and then the tickets'."""
    written = _written(lesson, code, versions, is_key=True)
    return [*map(page, written[::2]), *_halves(written[1::2])]


def _halves(sheets: Sequence[Html]) -> list[Html]:
    halves = [el("div", sheet, cls="tg-half") for sheet in sheets]
    return [page(halves[at : at + 2]) for at in range(0, len(halves), 2)]


@lru_cache(maxsize=6)  # three lessons, and their keys
def _written(lesson: Lesson, code: str, versions: str, *, is_key: bool) -> tuple[Html, ...]:
    """Each version's worksheet and then its ticket. In this order, more versions never change the earlier ones."""
    written, asked = [], Counter[Hashable]()
    mark = (f"edition {lesson.edition}",) if lesson.edition > 1 else ()
    for version in versions:
        own: set[Hashable] = set()
        for kind, questions in (("worksheet", lesson.worksheet), ("exit ticket", lesson.ticket)):
            rng = dice_for(code, lesson.number, kind, version, *mark)
            sheet = Worksheet(code, rng, is_key, asked if mark else None, own)
            who = el("b", "Teacher’s key", cls="tg-stamp") if is_key else join("Name ", sheet.blank("", "medium"))
            whole = titled(
                f"{lesson.title}: {kind} {version}",
                who,
                kind == "worksheet" and lesson.reference(code),
                el("ol", [el("li", question) for question in questions(sheet)], cls="tg-questions"),
                source=" · ".join([f"Lesson {lesson.number}", f"deal code {code}", f"version {version}", *mark]),
            )
            written.append(whole)
    return tuple(written)
