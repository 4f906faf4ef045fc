"""One look for every figure, and a way to show one that is the same on every run."""

import re
from io import StringIO

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tiengow.draw.markup import Html, el

INK = "#25211c"
MUTED = "#675e51"
LINE = "#ddd2bd"
CINNABAR = "#ad2a1d"
JADE = "#17654f"
GOLD = "#7d5700"
_VARIABLES = {
    INK: "ink",
    MUTED: "muted",
    LINE: "line",
    CINNABAR: "accent",
    JADE: "jade",
    GOLD: "gold",
    "#000000": "ink",
}
"""The CSS variable that stands for each colour in a page."""


def axes(height: float = 3.0, *, x: str = "", y: str = "") -> Axes:
    """Return empty axes, narrow enough that their labels can be read on a phone. Label them in English only."""
    ax = Figure(figsize=(4.4, height), layout="constrained").add_subplot()
    ax.set_prop_cycle(color=[JADE, CINNABAR, GOLD, MUTED])
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(LINE)
    ax.tick_params(color=LINE, labelcolor=INK)
    ax.set_xlabel(x, color=MUTED)
    ax.set_ylabel(y, color=MUTED)
    ax.set_axisbelow(True)
    return ax


def colour_of_interval(low: float, high: float) -> str:
    """Return green for an interval that is wholly above 0, red for one wholly below, and grey for any other."""
    if low > 0:
        return JADE
    return CINNABAR if high < 0 else MUTED


class Plot:
    """A figure that shows as inline SVG and follows the page into dark mode. `description` is its text alternative."""

    def __init__(self, drawn: Axes, description: str) -> None:
        self.figure: Figure = drawn.figure.figure  # the whole figure, even for axes in a subfigure
        self.description = description

    def _repr_html_(self) -> str:
        """Return the figure as inline SVG, in the page's own font and colours, with the same bytes on every run."""
        stream = StringIO()
        with matplotlib.rc_context({"svg.hashsalt": self.description, "svg.fonttype": "none"}):
            no_metadata = dict.fromkeys(("Date", "Creator", "Format", "Type"))
            self.figure.savefig(stream, format="svg", transparent=True, metadata=no_metadata)
        svg = stream.getvalue()
        # Its stylesheet would apply to the whole page, and its group names would clash with the next figure's.
        svg = re.sub(r"<style.*?</style>|(?<=<g) id=\"[^\"]*\"", "", svg[svg.index("<svg") :], flags=re.DOTALL)
        svg = re.sub(r"font-family:[^;\"]*;?", "", re.sub(r"\s+", " ", svg))
        svg = re.sub(r"font: ([\d.]+px)[^;\"]*", r"font-size: \1", svg)  # as matplotlib 3.9 writes it
        for colour, variable in _VARIABLES.items():
            svg = svg.replace(colour, f"var(--tg-{variable}, {colour})")
        return el("div", Html(svg), cls="tg-figure tg-plot", role="img", aria_label=self.description)._repr_html_()

    def __repr__(self) -> str:
        return f"<Plot: {self.description}>"
