"""A class's throws, drawn against the exact odds."""

from collections import Counter

from tiengow import dice
from tiengow.activities.kit import controls
from tiengow.classroom.tally import Tally, usual_range
from tiengow.core.tiles import CIVIL, Tile
from tiengow.core.words import counted
from tiengow.draw.grid import grid_cell, throw_grid
from tiengow.draw.markup import Html, el, join

_CIVIL = dice.suit_chance("civil")


def headline(tally: Tally) -> str:
    """The class's share of civil throws."""
    return f"{tally.civil:,} of {tally.total:,} throws were civil: {tally.civil / tally.total:.1%}."


def results(tally: Tally) -> Html:
    """The class, pair by pair. The exact odds and the 36 ways are folded away, since the worksheet asks for them."""
    low, high = usual_range(tally.total)
    inside = low <= tally.civil <= high
    verdict = "Yours is in that range." if inside else "Yours is outside it: luck, or a slip in sorting the throws?"
    expected = (
        f"The exact chance is {_CIVIL}, or {float(_CIVIL):.1%}: about {round(_CIVIL * tally.total):,} of "
        f"{tally.total:,}. Fair dice give {low:,} to {high:,} at least 19 times in 20. {verdict}"
    )
    bars = [_bar(tally.name(at), civil, civil + military) for at, (civil, military) in tally.counts.items()]
    chart = el("ul", _bar("Whole class", tally.civil, tally.total), bars, cls="tg-tally-bars")
    odds = el(
        "details",
        el("summary", "Compare with the exact odds"),
        el("p", expected, cls="tg-tally-expected"),
        _grid(tally),
        cls="tg-tally-odds",
    )
    line = el("span", f" The dashed line is {_CIVIL}.", cls="tg-tally-line")
    return join(
        controls.prompt(headline(tally)),
        el(
            "div",
            el("div", el("p", "Each bar is a share of civil throws.", line), chart),
            odds,
            cls="tg-tally-charts",
            style=f"--tg-exact:{float(_CIVIL):.2%}",
        ),
    )


def _bar(name: str, civil: int, total: int) -> Html:
    bar = el("span", el("i", style=f"width:{civil / total:.1%}"), aria_hidden=True)
    return el("li", el("b", name), bar, el("span", f"{civil:,} of {total:,}"))


def _grid(tally: Tally) -> Html:
    thrown = sum((Counter(dict(pair.throws)) for pair in tally.pairs), Counter[str]())
    cells = sum(map(len, dice.grid()))
    about = f"{sum(map(dice.ways, CIVIL))} of the {cells} ways are civil (C). "
    if thrown:
        about += f"Figures count the {counted(thrown.total(), 'listed throw')}; 6-5 and 5-6 share one count."
    else:
        about += f"Each way should come up about {tally.total / cells:.1f} times."

    def cell(throw: Tile, low_first: bool) -> Html:
        times = None if not thrown or low_first else thrown[str(throw)]
        return grid_cell(throw, low_first, suits=True, marked=throw.suit == "civil", words=times)

    return el("div", el("p", about), throw_grid(cell))
