"""Many seeded hands as plain rows, and the interval that a sample gives."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, SupportsFloat

from tiengow.bots.entrants import MAX_HANDS, Entrant, Row, bot_of, name_of, play_hand
from tiengow.bots.players import number_of
from tiengow.bots.running import Progress, checked_processes, collect, run_all
from tiengow.bots.statistics import margin, mean, wilson
from tiengow.core import chance
from tiengow.core.errors import RulesError, quote, whole_number
from tiengow.core.game import Game
from tiengow.core.rules import Rules, checked_rules


def simulate(
    hands: int = 1000,
    bot: Entrant | None = "steady",
    *,
    rules: Rules | str | None = None,
    seed: chance.Seed = 0,
    columns: Callable[[Game], Mapping[str, Any]] | None = None,
    processes: int | None = None,
    progress: Progress = None,
) -> list[Row]:
    """Deal so many hands, let one bot play every seat, and give a row for each hand. With no bot, only deal.

    Every row has `deal` (a seed for `Game.deal`), `banker` and `banker_hand`. A played hand adds `winner`,
    `winner_points`, `banker_points`, `tricks`, `finish` and `slam`. `columns` makes more from the game.
    One seed gives the same deals under any rules that use the same tiles. `processes` and `progress` are as for
    `arena`.
    """
    whole_number("hands", hands, 1, MAX_HANDS)
    if columns is not None and not callable(columns):
        raise RulesError(f"columns is a function from a game to a dict, not {quote(columns)}.")
    player = None if bot is None else bot_of(bot)
    rules = checked_rules(rules)
    seed = number_of(seed)

    def row_of(number: int) -> Row:
        deal = f"{seed}/{number}"
        game = Game.deal(deal, rules)
        row: Row = {"deal": deal, "banker": game.banker, "banker_hand": str(game.hands[game.banker])}
        if player:
            name = name_of(player)
            result = play_hand(game, [name] * rules.players, {name: player}, number, deal).result
            row.update(
                winner=result.winner,
                winner_points=result.totals[result.winner],
                banker_points=result.totals[game.banker],
                tricks=len(game.tricks),
                finish=result.finish,
                slam=result.slam,
            )
        more = columns(game) if columns else {}
        if not isinstance(more, Mapping):
            raise RulesError(f"columns must give a dict, such as {{'stacks': game.stacks[0]}}, not {quote(more)}.")
        return {**row, **more}

    if bot is None and processes is None:
        processes = 1  # a deal is quicker made than sent
    return collect(run_all(row_of, hands, checked_processes(processes)), hands, progress)


@dataclass(frozen=True, repr=False)
class Estimate:
    """A share or an average, with its 95% interval. `exact in estimate` asks whether the interval covers a value."""

    value: float
    low: float
    high: float
    size: int

    def __contains__(self, exact: SupportsFloat) -> bool:
        if isinstance(exact, str) or not isinstance(exact, SupportsFloat):
            raise RulesError(f"Only an exact number can be in an estimate, not {quote(exact)}.")
        return self.low <= float(exact) <= self.high

    def __repr__(self) -> str:
        return f"{self.value:.4f} (95% interval {self.low:.4f} to {self.high:.4f}, from {self.size:,})"


def estimate(values: Iterable[float]) -> Estimate:
    """The average of independent values. For True and False it is a share, and the interval is Wilson's."""
    if not isinstance(values, Iterable):
        raise RulesError(f"An estimate needs a list of at least two values, not {quote(values)}.")
    given = list(values)
    if len(given) < 2:
        raise RulesError("An estimate needs at least two values.")
    for value in given:
        if isinstance(value, str) or not isinstance(value, SupportsFloat):
            raise RulesError(f"An estimate needs numbers, or True and False, as its values, not {quote(value)}.")
    numbers = [*map(float, given)]
    average = mean(numbers)
    if all(type(value).__name__.startswith("bool") for value in given):  # NumPy's bool counts too
        return Estimate(average, *wilson(average, len(given)), len(given))
    error = margin(numbers)
    return Estimate(average, average - error, average + error, len(given))
