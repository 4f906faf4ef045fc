"""The dates of the game, drawn to scale. The timeline chapter gives their sources."""

from tiengow.draw.markup import Html, el

_YEARS = {
    "legend": (1112, 1120),
    "disputed": (1400,),
    "record": (1162, 1600, 1610, 1886, 1895, 1955, 2020),
}
_LABELS = {1120: "Emperors", 1162: "Pedlars", 1400: "A manual", 1610: "Pan’s rules", 1895: "Culin"}
_FIRST, _LAST, _MARGIN, _WIDTH, _LANE = 1100, 2020, 28, 270, 60


def timeline() -> Html:
    """Legends, disputed dates and records, each on a line of their own."""
    lanes = [_lane(kind, 32 + at * _LANE) for at, kind in enumerate(_YEARS)]
    bottom = len(_YEARS) * _LANE + 16
    scale = [el("text", year, x=_x(year), y=bottom, text_anchor="middle") for year in range(_FIRST, _LAST, 300)]
    words = " ".join(f"{kind.title()}: about {', '.join(map(str, years))}." for kind, years in _YEARS.items())
    box = f"0 0 {_WIDTH + 2 * _MARGIN} {bottom + 6}"
    return el("svg", lanes, scale, viewBox=box, cls="tg-centuries", role="img", aria_label=words)


def _lane(kind: str, y: int) -> list[Html]:
    years = _YEARS[kind]
    return [
        el("text", kind.title(), x=4, y=y - 13, font_weight=650),
        el("path", d=f"M4 {y}h{_WIDTH + 2 * _MARGIN - 8}"),
        *(el("circle", cx=_x(year), cy=y, r=5, cls=f"tg-{kind}") for year in years),
        *(el("text", _LABELS[year], x=_x(year), y=y + 20, cls="tg-event") for year in years if year in _LABELS),
    ]


def _x(year: int) -> int:
    return _MARGIN + (year - _FIRST) * _WIDTH // (_LAST - _FIRST)
