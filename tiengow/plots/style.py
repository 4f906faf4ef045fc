"""One look for every figure, and a way to show one that is the same on every run."""

import re
from io import StringIO

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tiengow.draw.markup import Html, el

INK, MUTED, LINE, CINNABAR, JADE, GOLD = "#25211c", "#675e51", "#ddd2bd", "#ad2a1d", "#17654f", "#7d5700"
_VARIABLES = {INK: "ink", MUTED: "muted", LINE: "line", CINNABAR: "accent", JADE: "jade", GOLD: "gold"}


def axes(height: float = 3.0, *, x: str = "", y: str = "") -> Axes:
    """Empty axes, narrow enough that their labels can be read on a phone. Label them in English only."""
    made = Figure(figsize=(4.4, height), layout="constrained").add_subplot()
    made.set_prop_cycle(color=[JADE, CINNABAR, GOLD, MUTED])
    made.spines[["top", "right"]].set_visible(False)
    made.spines[["left", "bottom"]].set_color(LINE)
    made.tick_params(color=LINE, labelcolor=INK)
    made.set_xlabel(x, color=MUTED)
    made.set_ylabel(y, color=MUTED)
    made.set_axisbelow(True)
    return made


class Plot:
    """A figure that shows as inline SVG and follows the page into dark mode. `description` is its text alternative."""

    def __init__(self, drawn: Axes, description: str) -> None:
        self.figure: Figure = drawn.figure.figure  # the whole figure, even for axes in a subfigure
        self.description = description

    def _repr_html_(self) -> str:
        saved = StringIO()
        with matplotlib.rc_context({"svg.hashsalt": self.description, "svg.fonttype": "none"}):
            unsigned = dict.fromkeys(("Date", "Creator", "Format", "Type"))
            self.figure.savefig(saved, format="svg", transparent=True, metadata=unsigned)
        svg = saved.getvalue()
        # Its stylesheet would apply to the whole page, and its group names would clash with the next figure's.
        svg = re.sub(r"<style.*?</style>|(?<=<g) id=\"[^\"]*\"", "", svg[svg.index("<svg") :], flags=re.DOTALL)
        svg = re.sub(r"font-family:[^;\"]*;?", "", re.sub(r"\s+", " ", svg))
        svg = re.sub(r"font: ([\d.]+px)[^;\"]*", r"font-size: \1", svg)  # as matplotlib 3.9 writes it
        for colour, variable in {**_VARIABLES, "#000000": "ink"}.items():
            svg = svg.replace(colour, f"var(--tg-{variable}, {colour})")
        return el("div", Html(svg), cls="tg-figure tg-plot", role="img", aria_label=self.description)._repr_html_()

    def __repr__(self) -> str:
        return f"<Plot: {self.description}>"
