"""The measurements behind the strategy chapter, and their figures. `measure` makes them again."""

import json
from collections import defaultdict
from collections.abc import Mapping
from importlib.resources import files
from typing import Any, NamedTuple, TypeAlias

from tiengow import bots
from tiengow.bots.dilemmas import DILEMMAS
from tiengow.core.chance import Seed
from tiengow.core.errors import whole_number
from tiengow.core.game import Game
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


Results: TypeAlias = Mapping[tuple[object, ...], Measure]

_FEWEST_CASES = 10
_TERMS = (1, 2, 3, 4)
_STORED = json.loads(files(__package__).joinpath("strategy.json").read_text(encoding="utf-8"))
HANDS: int = _STORED["hands"]
RESULTS: dict[tuple[object, ...], Measure] = {tuple(row[:3]): Measure(*row[3:]) for row in _STORED["rows"]}
"""By question, group and case, such as `RESULTS["bank", "points", 1]`."""


def measure(hands: int = 500, seed: Seed = 0) -> dict[tuple[object, ...], Measure]:
    """Let four masters play so many hands, and return results like `RESULTS`. Give them to any figure here.

    At each dilemma the hand is played out both ways with the same tiles. A row with under ten cases is left out.
    """
    whole_number("hands", hands, 200, 1_000_000)
    cases = defaultdict(list)
    for row in bots.simulate(hands, "master", seed=seed, columns=lambda game: {"cases": _gains(game) | _facts(game)}):
        for key, value in row["cases"].items():
            cases[key].append(int(value))
    estimates = {key: bots.estimate(values) for key, values in sorted(cases.items()) if len(values) >= _FEWEST_CASES}
    return {key: Measure(found.value, found.high - found.value, found.size) for key, found in estimates.items()}


def _gains(game: Game) -> dict[Any, int]:
    """Return what the first move of each dilemma gains. A row gets one case, so its cases are independent."""
    gains: dict[Any, int] = {}
    position = game.copy(0)
    for play in game.history:
        for theme, ask in DILEMMAS.items():
            # Ducks are so common that one seat's will do.
            if (theme != "duck" or play.seat == 0) and (dilemma := ask(position.view(play.seat))):
                first, second = (
                    (game if move == play.move else bots.play_out(position.after(move))).result.totals[play.seat]
                    for move in dilemma[:2]
                )
                gains = dict.fromkeys(dilemma.rows, first - second) | gains
        position.apply(play.move)
    return gains


def _facts(game: Game) -> dict[Any, int]:
    """Return a hand's cases for the last trick and the bank. Later terms score the same play again."""
    banker = game.banker
    lead = game.tricks[-1].lead
    wins = game.result.winner == banker
    facts: dict[Any, int] = {
        ("last trick", "kind", kind): lead.kind == kind for kind in ("civil single", "military single")
    }
    facts |= {("last trick", "kind", "set"): lead.size > 1, ("bank", "wins", 1): wins}
    for term in _TERMS:
        again = Game(game.start.hands, banker, term)
        for play in game.history:
            again.apply(play.move)
        for group in ("points", "when winning" if wins else "when losing"):
            facts["bank", group, term] = again.result.totals[banker]
    for name in ("steady", "counter"):
        facts["bank", "table of", name] = bots.play_out(game.copy(0), name).result.totals[banker]
    return facts


def ducking(results: Results = RESULTS) -> Plot:
    """Plot what beating a single gains over ducking, as the hand runs down."""
    ax = axes(3.2, x="Tiles in your hand", y="Points gained by beating")
    words = []
    for group, label, colour, marker in (
        ("no stack", "No stack yet", CINNABAR, "o"),
        ("stack", "With a stack", JADE, "s"),
    ):
        line = _cases(results, "duck by tiles", group, range(8, 1, -1))
        means = [result.mean for result in line.values()]
        errors = [result.error for result in line.values()]
        ax.errorbar(list(line), means, errors, color=colour, marker=marker, markersize=4, capsize=3, label=label)
        words.append(f"{label}: {', '.join(f'{tiles} tiles {result}' for tiles, result in line.items())}.")
    ax.axhline(0, color=MUTED, linewidth=0.8)
    ax.invert_xaxis()
    ax.legend(frameon=False, labelcolor=INK)
    return Plot(ax, f"Points gained by beating rather than ducking. {' '.join(words)}")


def suits(results: Results = RESULTS) -> Plot:
    """Plot what keeping the civil tile gains over keeping the military one."""
    rows = {}
    for civil_lead, result in _cases(results, "suit", "fewer threats to civil", range(3, -4, -1)).items():
        suit = "Civil" if civil_lead > 0 else "Military"
        gap = "3+" if abs(civil_lead) == 3 else abs(civil_lead)
        label = f"{suit} safer by {gap}" if civil_lead else "Equally safe"
        rows[label] = result
    return _plot_intervals(rows, "Points gained by keeping the civil tile")


def bank(results: Results = RESULTS) -> Plot:
    """Plot what the banker makes, by who is at the table."""
    tables = {"All steady": "steady", "All counter": "counter"}
    rows = {label: results["bank", "table of", name] for label, name in tables.items()}
    return _plot_intervals({**rows, "All masters": results["bank", "points", 1]}, "The banker's points a hand")


def low_finish(results: Results = RESULTS) -> Plot:
    """Plot what saving the 2-1 for last gains over leading it first."""
    rows = {
        f"{label}, {counted(rivals, 'rival')}": result
        for six, label in (("no six", "4-2 gone"), ("six", "4-2 unseen"))
        for rivals, result in _cases(results, "low finish", six, range(1, 4)).items()
    }
    return _plot_intervals(rows, "Points gained by saving the 2-1")


def _cases(results: Results, question: str, group: str, cases: range) -> dict[int, Measure]:
    """Return the results of one group by case, for those of the cases that were measured."""
    return {case: results[question, group, case] for case in cases if (question, group, case) in results}


def _plot_intervals(rows: Mapping[str, Measure], title: str) -> Plot:
    """Plot each labelled measure as a point with its interval, one to a row."""
    ax = axes(0.9 + 0.36 * len(rows))
    for place, (mean, error, _) in enumerate(rows.values()):
        colour = colour_of_interval(mean - error, mean + error)
        ax.errorbar(mean, place, xerr=error, color=colour, marker="o", markersize=4, capsize=3)
    ax.set_yticks(range(len(rows)), list(rows))
    ax.set_ylim(max(len(rows), 1) - 0.4, -0.6)
    ax.axvline(0, color=MUTED, linewidth=0.8)
    ax.set_xlabel(title, color=MUTED, loc="right")
    return Plot(ax, f"{title}. {'. '.join(f'{label}: {result}' for label, result in rows.items())}.")
