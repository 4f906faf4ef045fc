"""The measurements behind the strategy chapter, and their figures. `benchmarks/strategy.py` makes them."""

import json
from collections.abc import Mapping
from importlib.resources import files
from typing import NamedTuple

from tiengow.core.words import counted
from tiengow.plots.style import CINNABAR, INK, JADE, MUTED, Plot, axes, colour_of_interval


class Measure(NamedTuple):
    """An average over so many cases, give or take `error` (95%)."""

    mean: float
    error: float
    cases: int

    @property
    def sign(self) -> int:
        """The sign is 1 or -1 if the mean is clearly above or below zero, and 0 if it could be either."""
        if abs(self.mean) <= self.error:
            return 0
        return 1 if self.mean > 0 else -1

    def __abs__(self) -> "Measure":
        return self._replace(mean=abs(self.mean))

    def __str__(self) -> str:
        return f"{self.mean:.1f}\u00a0±\u00a0{self.error:.1f}".replace("-", "−")


_STORED = json.loads(files(__package__).joinpath("strategy.json").read_text(encoding="utf-8"))
HANDS: int = _STORED["hands"]
RESULTS: dict[tuple[object, ...], Measure] = {tuple(row[:3]): Measure(*row[3:]) for row in _STORED["rows"]}
"""By question, group and case, such as `RESULTS["bank", "points", 1]`."""


def ducking() -> Plot:
    """Plot what beating a single gains over ducking, as the hand runs down."""
    ax = axes(3.2, x="Tiles in your hand", y="Points gained by beating")
    words = []
    for group, label, colour, marker in (
        ("no stack", "No stack yet", CINNABAR, "o"),
        ("stack", "With a stack", JADE, "s"),
    ):
        line = _cases("duck by tiles", group, range(8, 1, -1))
        means, errors, _ = zip(*line.values(), strict=True)
        ax.errorbar(list(line), means, errors, color=colour, marker=marker, markersize=4, capsize=3, label=label)
        words.append(f"{label}: {', '.join(f'{tiles} tiles {measure}' for tiles, measure in line.items())}.")
    ax.axhline(0, color=MUTED, linewidth=0.8)
    ax.invert_xaxis()
    ax.legend(frameon=False, labelcolor=INK)
    return Plot(ax, f"Points gained by beating rather than ducking. {' '.join(words)}")


def suits() -> Plot:
    """Plot what keeping the civil tile gains over keeping the military one."""
    rows = {}
    for civil_lead in range(3, -4, -1):
        suit = "Civil" if civil_lead > 0 else "Military"
        gap = "3+" if abs(civil_lead) == 3 else abs(civil_lead)
        label = f"{suit} safer by {gap}" if civil_lead else "Equally safe"
        rows[label] = RESULTS["suit", "fewer threats to civil", civil_lead]
    return _plot_intervals(rows, "Points gained by keeping the civil tile")


def bank() -> Plot:
    """Plot what the banker makes, by who is at the table."""
    tables = {"All steady": "steady", "All counter": "counter"}
    rows = {label: RESULTS["bank", "table of", name] for label, name in tables.items()}
    return _plot_intervals({**rows, "All good players": RESULTS["bank", "points", 1]}, "The banker's points a hand")


def low_finish() -> Plot:
    """Plot what saving the 2-1 for last gains over leading it first."""
    rows = {
        f"{label}, {counted(rivals, 'rival')}": measure
        for six, label in (("no six", "4-2 gone"), ("six", "4-2 unseen"))
        for rivals, measure in _cases("low finish", six, range(4)).items()
    }
    return _plot_intervals(rows, "Points gained by saving the 2-1")


def _cases(question: str, group: str, cases: range) -> dict[int, Measure]:
    """Return the results of one group by case, for those of the cases that were measured."""
    return {case: RESULTS[question, group, case] for case in cases if (question, group, case) in RESULTS}


def _plot_intervals(rows: Mapping[str, Measure], title: str) -> Plot:
    """Plot each labelled measure as a point with its interval, one to a row."""
    ax = axes(0.9 + 0.36 * len(rows))
    for place, (mean, error, _) in enumerate(rows.values()):
        colour = colour_of_interval(mean - error, mean + error)
        ax.errorbar(mean, place, xerr=error, color=colour, marker="o", markersize=4, capsize=3)
    ax.set_yticks(range(len(rows)), list(rows))
    ax.set_ylim(len(rows) - 0.4, -0.6)
    ax.axvline(0, color=MUTED, linewidth=0.8)
    ax.set_xlabel(title, color=MUTED, loc="right")
    return Plot(ax, f"{title}. {'. '.join(f'{label}: {measure}' for label, measure in rows.items())}.")
