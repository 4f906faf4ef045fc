"""Many seeded hands as plain rows, and the interval that a sample gives."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, SupportsFloat

from tiengow.bots.entrants import MAX_HANDS, Entrant, Row, bots_of, play_hand
from tiengow.bots.players import seed_number
from tiengow.bots.running import Progress, checked_processes, collect_with_progress, run_all
from tiengow.bots.statistics import margin, mean, wilson
from tiengow.core import chance
from tiengow.core.errors import RulesError, of_type, quote, whole_number
from tiengow.core.game import Game, checked_game
from tiengow.core.rules import Rules, checked_rules


def simulate(
    hands: int = 1000,
    bot: Entrant | Iterable[Entrant] | None = "steady",
    *,
    rules: Rules | str | None = None,
    seed: chance.Seed = 0,
    columns: Callable[[Game], Mapping[str, Any]] | None = None,
    processes: int | None = None,
    progress: Progress = None,
) -> list[Row]:
    """Deal so many hands, let bots play them, and return a row for each hand.

    `bot` is one for every seat, or a list with one for each seat, or None to deal and not play. Every row has
    `deal` (a seed for `Game.deal`), `banker` and `banker_hand`. A played hand adds `winner`, `winner_points`,
    `banker_points`, `tricks`, `finish` and `slam`, and a list of bots adds `points_0` and so on, for each seat.
    `columns` makes more from the game.

    One seed gives the same deals under any rules that use the same tiles. `processes` and `progress` are as for
    `arena`.
    """
    whole_number("hands", hands, 1, MAX_HANDS)
    if columns is not None and not callable(columns):
        raise RulesError(f"columns is a function from a game to a dict, not {quote(columns)}.")
    rules = checked_rules(rules)
    players = None if bot is None else bots_of(bot, rules.players)
    has_list = not (isinstance(bot, str) or callable(bot))
    seed = seed_number(seed)

    def row_of(number: int) -> Row:
        deal = f"{seed}/{number}"
        game = Game.deal(deal, rules)
        row: Row = {"deal": deal, "banker": game.banker, "banker_hand": str(game.hands[game.banker])}
        if players:
            result = play_hand(game, players, number, deal).result
            totals = result.totals
            row.update(
                winner=result.winner,
                winner_points=totals[result.winner],
                banker_points=totals[game.banker],
                tricks=len(game.tricks),
                finish=result.finish,
                slam=result.slam,
            )
            if has_list:
                row |= {f"points_{seat}": points for seat, points in enumerate(totals)}
        if columns:
            row |= of_type("What columns gives", columns(game), Mapping, "a dict, such as {'stacks': game.stacks[0]}")
        return row

    if bot is None and processes is None:
        processes = 1  # a deal is quicker made than sent
    return collect_with_progress(run_all(row_of, hands, checked_processes(processes)), hands, progress)


def play_out(game: Game, bot: Entrant | Iterable[Entrant] = "master") -> Game:
    """Return a copy of a game that has been played to its end, by one bot or by a list with one for each seat.

    Each bot sees only its own view. To weigh a move with the tiles as they lie, play out `game.after(move)`.
    """
    game = checked_game("game", game).copy()
    return play_hand(game, bots_of(bot, game.rules.players), 0, 0)


@dataclass(frozen=True, repr=False)
class Estimate:
    """A share or an average, with its 95% interval. `exact in estimate` asks whether the interval covers a value."""

    value: float
    low: float
    high: float
    size: int

    def __contains__(self, exact: SupportsFloat) -> bool:
        return self.low <= _as_float("An exact value", exact) <= self.high

    def __repr__(self) -> str:
        return f"{self.value:.4f} {self._interval()}"

    def _repr_html_(self) -> str:
        return f"<p><b>{self.value:.4f}</b> {self._interval()}</p>"

    def _interval(self) -> str:
        return f"(95% interval {self.low:.4f} to {self.high:.4f}, from {self.size:,})"


def estimate(values: Iterable[float]) -> Estimate:
    """Return the average of independent values. For True and False it is a share, and the interval is Wilson's."""
    given = list(of_type("values", values, Iterable, "a list of at least two numbers"))
    if len(given) < 2:
        raise RulesError("An estimate needs at least two values.")
    numbers = [_as_float("Each of the values", value) for value in given]
    average = mean(numbers)
    if all(type(value).__name__.startswith("bool") for value in given):  # NumPy's bool counts too
        return Estimate(average, *wilson(average, len(given)), len(given))
    error = margin(numbers)
    return Estimate(average, average - error, average + error, len(given))


def _as_float(name: str, value: object) -> float:
    """Return a number of any kind as a float. Text is refused, though NumPy's can be converted."""
    if isinstance(value, str) or not isinstance(value, SupportsFloat):
        raise RulesError(f"{name} must be a number, True or False, not {quote(value)}.")
    return float(value)
