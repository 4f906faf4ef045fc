"""The measurements behind the strategy chapter, and their figures. `benchmarks/strategy.py` makes them."""

import json
from collections.abc import Mapping
from importlib.resources import files
from typing import NamedTuple

from tiengow.core.words import counted
from tiengow.plots.style import CINNABAR, INK, JADE, MUTED, Plot, axes


class Measure(NamedTuple):
    """An average over so many cases, give or take `error` (95%)."""

    mean: float
    error: float
    cases: int

    @property
    def sign(self) -> int:
        """1 or -1 if it is clearly above or below zero, and 0 if it could be either."""
        return (self.mean > self.error) - (self.mean < -self.error)

    def __abs__(self) -> "Measure":
        return self._replace(mean=abs(self.mean))

    def __str__(self) -> str:
        return f"{self.mean:.1f}\u00a0±\u00a0{self.error:.1f}".replace("-", "−")


_STORED = json.loads(files(__package__).joinpath("strategy.json").read_text(encoding="utf-8"))
HANDS: int = _STORED["hands"]
RESULTS: dict[tuple[object, ...], Measure] = {tuple(row[:3]): Measure(*row[3:]) for row in _STORED["rows"]}
"""By question, group and case, such as `RESULTS["bank", "points", 1]`."""


def ducking() -> Plot:
    """What beating a single gains over ducking, as the hand runs down."""
    drawn, words = axes(3.2, x="Tiles in your hand", y="Points gained by beating"), []
    for group, label, colour, marker in (
        ("no stack", "No stack yet", CINNABAR, "o"),
        ("stack", "With a stack", JADE, "s"),
    ):
        line = {tiles: RESULTS[key] for tiles in range(8, 1, -1) if (key := ("duck by tiles", group, tiles)) in RESULTS}
        means, errors, _ = zip(*line.values(), strict=True)
        drawn.errorbar(list(line), means, errors, color=colour, marker=marker, markersize=4, capsize=3, label=label)
        words.append(f"{label}: {', '.join(f'{tiles} tiles {each}' for tiles, each in line.items())}.")
    drawn.axhline(0, color=MUTED, linewidth=0.8)
    drawn.invert_xaxis()
    drawn.legend(frameon=False, labelcolor=INK)
    return Plot(drawn, f"Points gained by beating rather than ducking. {' '.join(words)}")


def suits() -> Plot:
    """What keeping the civil tile gains over keeping the military one."""
    rows = {}
    for lead in range(3, -4, -1):
        gap = f"{abs(lead)}{'+' if abs(lead) == 3 else ''}"
        label = f"{'Civil' if lead > 0 else 'Military'} safer by {gap}" if lead else "Equally safe"
        rows[label] = RESULTS["suit", "fewer threats to civil", lead]
    return _intervals(rows, "Points gained by keeping the civil tile")


def bank() -> Plot:
    """What the banker makes, by who is at the table."""
    tables = {"All steady": "steady", "All counter": "counter"}
    rows = {label: RESULTS["bank", "table of", name] for label, name in tables.items()}
    return _intervals({**rows, "All good players": RESULTS["bank", "points", 1]}, "The banker's points a hand")


def low_finish() -> Plot:
    """What saving the 2-1 for last gains over leading it first."""
    rows = {
        f"{label}, {counted(rivals, 'rival')}": RESULTS[key]
        for six, label in (("no six", "4-2 gone"), ("six", "4-2 unseen"))
        for rivals in range(4)
        if (key := ("low finish", six, rivals)) in RESULTS
    }
    return _intervals(rows, "Points gained by saving the 2-1")


def _intervals(rows: Mapping[str, Measure], title: str) -> Plot:
    drawn = axes(0.9 + 0.36 * len(rows))
    for place, each in enumerate(rows.values()):
        colour = {1: JADE, 0: MUTED, -1: CINNABAR}[each.sign]
        drawn.errorbar(each.mean, place, xerr=each.error, color=colour, marker="o", markersize=4, capsize=3)
    drawn.set_yticks(range(len(rows)), list(rows))
    drawn.set_ylim(len(rows) - 0.4, -0.6)
    drawn.axvline(0, color=MUTED, linewidth=0.8)
    drawn.set_xlabel(title, color=MUTED, loc="right")
    return Plot(drawn, f"{title}. {'. '.join(f'{label}: {each}' for label, each in rows.items())}.")
