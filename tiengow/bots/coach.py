"""Hints, and the review of a hand. Both judge a move by what its player could see."""

from collections.abc import Iterable, Iterator
from itertools import islice
from operator import sub
from typing import NamedTuple

from tiengow.bots import reasons, search
from tiengow.bots.players import SAMPLES, checked_moves, checked_samples, seed_number
from tiengow.bots.statistics import margin, mean
from tiengow.core import chance
from tiengow.core.display import DrawnList, drawn
from tiengow.core.errors import IllegalMove, NotationError, quote, whole_number
from tiengow.core.game import Game
from tiengow.core.seats import checked_seat
from tiengow.core.tricks import Move
from tiengow.core.view import View

_BATCH = 10
"""Sampled deals resemble their neighbours, so margins are taken over batches of them."""
_OPTIONS = 5
_SMALLEST_MISTAKE = 0.5
_CAUTION = 1.25
"""A hand has several decisions, so a cost must clear its margin by this factor to be called a mistake."""
_HINDSIGHT_RUNS = 24


@drawn
class Option(NamedTuple):
    """A move, and the points it is expected to bring for the whole hand, give or take `error` (95%)."""

    move: Move
    value: float
    error: float
    gap_error: float
    """The margin of its gap to the best move. Both met the same deals, so this is usually the smaller."""


@drawn
class Hint(NamedTuple):
    """The best move found, with its value and a reason. `options` has it first, then its closest rivals."""

    move: Move
    value: float
    error: float
    reason: str
    options: tuple[Option, ...]

    def __repr__(self) -> str:
        return f"<Hint: {self.move}, worth {self.value:+.1f} ± {self.error:.1f}. {self.reason}>"


@drawn
class Mistake(NamedTuple):
    """A decision that cost points. `game.copy(mistake.index)` is the position, ready to try again."""

    index: int  # type: ignore[assignment]
    """Its place in `game.history`."""
    move: Move
    better: Move
    cost: float
    """Points lost on average, over the deals that fitted what the player could see."""
    error: float
    """The margin (95%) of the cost."""
    reason: str
    hindsight: float | None
    """What the better move would have gained with the tiles as they lay; None until the hand is over."""

    def __repr__(self) -> str:
        return f"<Mistake: {self.move} cost {self.cost:.1f} ± {self.error:.1f} beside {self.better}. {self.reason}>"


def hint(view: View, seed: chance.Seed = 0, *, samples: int = SAMPLES, among: Iterable[Move] = ()) -> Hint:
    """Return what to play, what it is worth and why. To compare particular moves, give them as `among`."""
    legal = checked_moves(view)
    if isinstance(among, str | Move) or not isinstance(among, Iterable):
        raise IllegalMove(f"among is a list of moves, such as view.legal_moves(), not {quote(among)}.", "not-a-move")
    moves = list(among)
    for move in moves:
        if not isinstance(move, Move) or move not in legal:
            raise IllegalMove(f"among has {quote(move)}, which is not one of the legal moves here.", "not-a-move")
    deals = search.trials(view, search.generator_for(seed_number(seed), view))
    points = search.race(moves or search.candidates(view), deals, _budget(view, samples), len(moves) or _OPTIONS)
    best = next(iter(points.values()))
    options = tuple(
        Option(move, mean(scored), margin(scored, _BATCH), margin(list(map(sub, best, scored)), _BATCH))
        for move, scored in points.items()
    )
    move, value, error, _ = options[0]
    return Hint(move, value, error, reasons.reason(view, move), options)


def review(game: Game, seat: int, seed: chance.Seed = 0, *, samples: int = SAMPLES) -> list[Mistake]:
    """Return a seat's mistakes, costliest first. It is `review_move` for each of `decisions`."""
    found = (review_move(game, index, seed, samples=samples) for index in decisions(game, seat))
    return DrawnList(sorted(filter(None, found), key=lambda mistake: -mistake.cost))


def decisions(game: Game, seat: int) -> list[int]:
    """Return the places in `game.history` where a seat had a choice."""
    checked_seat("The seat", seat, _checked_game(game).rules.players)
    replay = game.copy(0)
    found = []
    for index, play in enumerate(game.history):
        if play.seat == seat and len(replay.legal_moves()) > 1:
            found.append(index)
        replay.apply(play.move)
    return found


def review_move(game: Game, index: int, seed: chance.Seed = 0, *, samples: int = SAMPLES) -> Mistake | None:
    """Judge one move of `game.history`, and return its `Mistake`, or None if no other move was clearly better."""
    whole_number("The move's index", index, 0, len(_checked_game(game).history) - 1)
    play = game.history[index]
    before = game.copy(index)
    view = before.view(play.seat)
    samples = _budget(view, samples)
    rng = search.generator_for(seed_number(seed), view)
    rivals = [move for move in search.candidates(view) if not search.are_equivalent(move, play.move, view)]
    better = next(iter(search.race([play.move, *rivals], search.trials(view, rng), samples)))
    if better == play.move:
        return None
    # The winner of a race has been lucky, so the cost is measured on fresh deals.
    gaps = _gaps(better, play.move, search.trials(view, rng), 2 * samples)
    cost = mean(gaps)
    error = margin(gaps, _BATCH)
    if cost < max(_SMALLEST_MISTAKE, _CAUTION * error):
        return None
    as_dealt = search.trials_as_dealt(before, rng)
    hindsight = mean(_gaps(better, play.move, as_dealt, _HINDSIGHT_RUNS)) if game.is_over else None
    return Mistake(index, play.move, better, cost, error, reasons.contrast(view, better, play.move), hindsight)


def _gaps(better: Move, made: Move, deals: Iterator[search.Trial], count: int) -> list[int]:
    """Return what the better move gains over the move made, in each of so many deals."""
    return [trial(better) - trial(made) for trial in islice(deals, count)]


def _budget(view: View, samples: int) -> int:
    """Return how many deals to try. A margin needs a few, however small `samples` is."""
    return max(16, search.deal_budget(view, checked_samples(samples)))


def _checked_game(game: Game) -> Game:
    """Return `game` if it is a `Game`, and raise if not."""
    if not isinstance(game, Game):
        raise NotationError(f"A review needs a Game, not {quote(game)}.")
    return game
