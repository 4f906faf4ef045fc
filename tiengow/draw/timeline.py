"""The dates of the game, drawn to scale. The timeline chapter gives their sources."""

from typing import NamedTuple

from tiengow.draw.markup import Html, el


class Event(NamedTuple):
    """A date, which is "legend", "record" or "disputed". Those that readers are asked about also have words."""

    year: int
    kind: str
    claim: str = ""
    why: str = ""
    nudge: str = ""


EVENTS = (
    Event(
        1112,
        "legend",
        "In 1112, dominoes are presented to Emperor Huizong.",
        "A legend. Xie Zhaozhe, who tells it, was not born until 1567.",
        "The date is exact, but it comes from a writer born more than four centuries later.",
    ),
    Event(
        1120,
        "legend",
        "In 1120, an official proposes the set of 32 tiles.",
        "A legend. Even the dictionary that tells it says that it does not date the games.",
        "It comes from a dictionary, but the dictionary itself warns against dating the games by it.",
    ),
    Event(
        1162,
        "record",
        "Between 1162 and 1189, pedlars are selling dominoes.",
        "A record, and the oldest accepted. Zhou Mi (1232–1298) calls them pupai, a word taken to mean dominoes.",
        "There is no emperor or inventor in this one, and it is accepted as evidence.",
    ),
    Event(1400, "disputed"),
    Event(1600, "record"),
    Event(
        1610,
        "record",
        "About 1610, Pan Zhiheng writes down the rules.",
        "A record. His are the earliest rules that survive.",
        "His book survives, and has been studied.",
    ),
    Event(1886, "record"),
    Event(1895, "record"),
    Event(1955, "record"),
    Event(2020, "record"),
)

_FIRST, _LAST, _LEFT, _WIDTH, _LANE = 1100, 2020, 20, 290, 48
_LABELS = {1120: "Origins", 1162: "Pedlars", 1400: "A manual", 1610: "Pan’s rules", 1895: "Culin"}
_LANES = ("legend", "disputed", "record")


def timeline() -> Html:
    """Legends, disputed dates and records, each on a line of their own."""
    parts = []
    for lane, kind in enumerate(_LANES):
        y = 28 + lane * _LANE
        parts.append(el("text", kind.title(), x=_LEFT - 6, y=y - 12, font_weight=650))
        parts.append(el("path", d=f"M{_LEFT - 6} {y}h{_WIDTH + 12}"))
        parts += [el("circle", cx=_x(each.year), cy=y, r=5, cls=f"tg-{kind}") for each in EVENTS if each.kind == kind]
        labelled = [each.year for each in EVENTS if each.kind == kind and each.year in _LABELS]
        parts += [el("text", _LABELS[year], x=_x(year), y=y + 18, cls="tg-event") for year in labelled]
    bottom = len(_LANES) * _LANE + 20
    parts += [el("text", year, x=_x(year), y=bottom, text_anchor="middle") for year in range(_FIRST, _LAST, 300)]
    years = {kind: ", ".join(str(each.year) for each in EVENTS if each.kind == kind) for kind in _LANES}
    words = " ".join(f"{kind.title()}: about {dates}." for kind, dates in years.items())
    box = f"0 0 {_WIDTH + 2 * _LEFT} {bottom + 6}"
    return el("svg", parts, viewBox=box, cls="tg-centuries", role="img", aria_label=words)


def _x(year: int) -> int:
    return _LEFT + (year - _FIRST) * _WIDTH // (_LAST - _FIRST)
