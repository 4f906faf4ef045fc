"""The dates of the game, each drawn to scale and opening on its evidence."""

from typing import NamedTuple

from tiengow.core.errors import one_of
from tiengow.draw import pieces
from tiengow.draw.markup import Content, Html, el
from tiengow.figures.history.sources import source_links

KINDS = ("legend", "disputed", "record")
_FIRST_YEAR = 1080
_YEARS_SHOWN = 960
_TICKS = range(1100, 2001, 300)


class LaterWriter(NamedTuple):
    """Someone who tells of an event long afterwards."""

    name: str
    born: int
    died: int


class Event(NamedTuple):
    """One line of the timeline."""

    when: str
    years: tuple[int, int]
    kind: str
    title: str
    evidence: Content
    sources: str
    writer: LaterWriter | None = None


EVENTS = (
    Event(
        "1112",
        (1112, 1112),
        "legend",
        "Dominoes for an emperor",
        "Dominoes are presented to Emperor Huizong. So says Xie Zhaozhe, who was born more than four centuries later.",
        "enw-cd",
        LaterWriter("Xie Zhaozhe", 1567, 1624),
    ),
    Event(
        "1120",
        (1120, 1120),
        "legend",
        "An official proposes 32 tiles",
        (
            "The dictionary ",
            pieces.chinese("正字通"),
            " has the set proposed in this year, and issued under Emperor Gaozong, who reigned from 1127. "
            "But it warns that the story does not date the games.",
        ),
        "enw cul-inv",
    ),
    Event(
        "By about 1155",
        (1155, 1155),
        "record",
        "A survey of games has no dominoes",
        "Li Qingzhao lived through both of the legends’ dates, and her survey of games leaves dominoes out. "
        "That is no proof that there were none, but it is a reason to doubt.",
        "enw-cd",
    ),
    Event(
        "1162–1189",
        (1162, 1189),
        "record",
        "Pedlars sell dominoes",
        (
            "Zhou Mi lists ",
            el("i", "pupai"),
            " among their wares. Andrew Lo reads the word as “dominoes”, as a writer of the 1400s, Lu Rong, did. "
            "It is the oldest accepted mention.",
        ),
        "enw-cd",
        LaterWriter("Zhou Mi", 1232, 1298),
    ),
    Event(
        "About 1400",
        (1400, 1400),
        "disputed",
        "The oldest known manual",
        (
            "A manual of dominoes, ",
            pieces.chinese("宣和牌譜"),
            ", is credited to Qu You, who lived about then. Some scholars think it a later forgery.",
        ),
        "enw-cd",
    ),
    Event(
        "About 1600",
        (1600, 1600),
        "record",
        "The tiles become cards",
        "Dominoes appear as playing cards. Pan Zhiheng says that enthusiasts in Congmu, in or near Hangzhou, "
        "had lately made the tiles into 32 cards to hold in the hand.",
        "enw qblc",
    ),
    Event(
        "About 1610",
        (1610, 1610),
        "record",
        "Pan Zhiheng writes the rules",
        (
            "His ",
            el("i", "Sequel to a Manual of Leaves"),
            ", ",
            pieces.chinese("續葉子譜"),
            ", has the oldest rules of Tien Gow that survive.",
        ),
        "wiki qblc",
    ),
    Event(
        "1644–1912",
        (1644, 1912),
        "record",
        "The suits are renamed",
        "At some time under the Qing dynasty, “Chinese” and “barbarian” become civil and military.",
        "enw-cd",
    ),
    Event(
        "1886",
        (1886, 1886),
        "record",
        "The dice game is reported",
        ("Ng Kwai-shang is said to describe it as ", el("i", "Kwat-P’ai"), ", a name that usually means dominoes."),
        "enw",
    ),
    Event(
        "1895",
        (1895, 1895),
        "record",
        "Culin’s account is printed",
        "It grew from a paper on dice that was read on 14 March 1889. "
        "W. H. Wilkinson’s “Chinese Origin of Playing Cards” also comes out in 1895.",
        "cul-intro wilk",
    ),
    Event(
        "Early 1900s",
        (1900, 1930),
        "record",
        "The north plays more like Pan",
        "The rules of northern China are nearer to Pan Zhiheng’s than the Cantonese rules are.",
        "wiki",
    ),
    Event(
        "1950s–1960s",
        (1950, 1969),
        "record",
        "The peak in Hong Kong",
        "A Hong Kong newspaper, looking back, calls these the game’s best years there.",
        "apple",
    ),
    Event(
        "2020",
        (2020, 2020),
        "record",
        "A club sets out to revive it",
        (pieces.chinese("天九至尊神學研究中心"), " first meets in Hong Kong, in December."),
        "apple",
    ),
)


def timeline(kind: str = "all", *, opened: bool = False) -> Html:
    """Draw the events in order. `kind` is "all", "legend", "disputed" or "record"; `opened` shows the evidence."""
    one_of("The kind", kind, ("all", *KINDS))
    ticks = [el("span", year, style=_span_style(year, year)) for year in _TICKS]
    lines = [_event_row(event, opened) for event in EVENTS if kind in ("all", event.kind)]
    return el("div", el("div", ticks, cls="tg-centuries", aria_hidden=True), el("ol", lines, cls="tg-events"))


def _event_row(event: Event, opened: bool) -> Html:
    """Draw one event as a bar on the scale of years, which unfolds to show its evidence."""
    life = None
    marks = [el("i", style=_span_style(*event.years))]
    if writer := event.writer:
        marks.append(el("i", cls="tg-told", style=_span_style(event.years[1], writer.born)))
        marks.append(el("i", cls="tg-teller", style=_span_style(writer.born, writer.died)))
        life = el("p", f"The grey bar is the life of {writer.name}, {writer.born} to {writer.died}.", cls="tg-life")
    summary = el(
        "summary",
        el("span", el("b", event.when), " ", el("small", event.kind.title()), " ", cls="tg-when"),
        el("span", event.title),
        el("span", marks, cls="tg-years", aria_hidden=True),
    )
    evidence = el("div", el("p", event.evidence), life, source_links(event.sources))
    return el("li", el("details", summary, evidence, open=bool(opened)), data_kind=event.kind, data_key=event.when)


def _span_style(first: int, last: int) -> str:
    """Return the CSS that stretches a mark between two years."""
    return f"left:{(first - _FIRST_YEAR) / _YEARS_SHOWN:.1%};width:{(last - first) / _YEARS_SHOWN:.1%}"
