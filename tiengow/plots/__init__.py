"""Every figure that needs Matplotlib, in the book's colours. A browser is not sent this folder."""

from tiengow.plots.dice import banker_edge
from tiengow.plots.league import standings
from tiengow.plots.style import Plot, axes

__all__ = ["Plot", "axes", "banker_edge", "standings"]
