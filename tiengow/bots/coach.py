"""Hints, and the review of a hand. Both judge a move by what its player could see.

The values are the master's under the rules that it has learnt. Under any others they come from the expert's search.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from operator import sub
from random import Random
from typing import NamedTuple

from tiengow.bots import reasons, search
from tiengow.bots.contrasts import contrast
from tiengow.bots.master.appraisal import Appraisal
from tiengow.bots.master.features import has_master
from tiengow.bots.players import SAMPLES, NamedBot, checked_moves, checked_samples, seed_number
from tiengow.bots.sampler import sample
from tiengow.bots.simulation import play_out
from tiengow.bots.statistics import margin, mean
from tiengow.core import chance
from tiengow.core.display import DrawnList, drawn
from tiengow.core.errors import IllegalMove, NotationError, quote, whole_number
from tiengow.core.game import Game
from tiengow.core.seats import checked_seat
from tiengow.core.tricks import Move
from tiengow.core.view import View

_VALUE_ERROR = 1.5
_GAP_ERROR = 0.8
"""How far the master's values, and the gaps between them, may be out in an ordinary hand. See `docs/master.md`."""
_BATCH = 10
"""Sampled deals resemble their neighbours, so margins are taken over batches of them."""
_OPTIONS = 5
_SMALLEST_GAP = 0.5
"""Searched moves that are nearer than this are close, however steady their samples."""


class _MoveAndValue(NamedTuple):
    move: Move
    value: float
    error: float
    gap_error: float


@drawn
class Option(_MoveAndValue):
    """A move, and the points it is expected to bring for the whole hand, give or take `error`.

    `gap_error` is the margin of its gap to the best move. It unpacks as those four, and `chance` is beside them.
    """

    chance: float | None = None
    """The chance of taking the hand after this move. Only the master gives one; a search gives None."""


@drawn
class Hint(NamedTuple):
    """The best move, with its value and a reason. `options` has it first, then the others from better to worse."""

    move: Move
    value: float
    error: float
    reason: str
    options: tuple[Option, ...]

    @property
    def chance(self) -> float | None:
        """The chance of taking the hand after the best move. Only the master gives one; a search gives None."""
        return self.options[0].chance

    @property
    def close(self) -> list[Move]:
        """The other moves that are too near the best to be called worse."""
        return [option.move for option in self.options[1:] if self.value - option.value <= option.gap_error]

    def cost(self, move: Move) -> float:
        """Return the points by which one of the options falls short of the best."""
        for option in self.options:
            if option.move == move:
                return self.value - option.value
        raise IllegalMove(f"{quote(move)} is not one of this hint's moves, such as {self.move!r}.", "not-a-move")

    def is_mistake(self, move: Move) -> bool:
        """Return whether one of the options is clearly worse than the best."""
        return self.cost(move) > 0 and move not in self.close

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
    """Points lost on average, judged by what the player could see."""
    error: float
    """The margin of the cost."""
    reason: str
    hindsight: float | None
    """What the better move would have gained with the tiles as they lay; None until the hand is over."""

    def __repr__(self) -> str:
        return f"<Mistake: {self.move} cost {self.cost:.1f} ± {self.error:.1f} beside {self.better}. {self.reason}>"


def hint(view: View, seed: chance.Seed = 0, *, samples: int = SAMPLES, among: Iterable[Move] = ()) -> Hint:
    """Return what to play, what it is worth and why. To compare particular moves, give them as `among`.

    In the Hong Kong game every legal move is valued, as if four masters played on, and `seed` and `samples` change
    nothing. Under a house rule beyond the usual values they are searched, against a mix of simple players. In other
    games only the likeliest few are.
    """
    legal = checked_moves(view)
    if isinstance(among, str | Move) or not isinstance(among, Iterable):
        raise IllegalMove(f"among is a list of moves, such as view.legal_moves(), not {quote(among)}.", "not-a-move")
    moves = list(among)
    for move in moves:
        if not isinstance(move, Move) or move not in legal:
            text = f"among has {quote(move)}, which is not one of the legal moves here, such as {legal[0]!r}."
            raise IllegalMove(text, "not-a-move")
    options = _options(view, moves, seed_number(seed), _budget(view, samples))
    move, value, error, _ = options[0]
    reason = contrast(view, move, options[1].move) if moves and options[1:] else reasons.reason(view, move)
    return Hint(move, value, error, reason, tuple(options))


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
    made = game.history[index].move
    before = game.copy(index)
    view = before.view(before.to_play)
    number = seed_number(seed)
    better = NamedBot("master" if has_master(view.rules) else "expert", number, checked_samples(samples))(view)
    if better == made:
        return None
    # The winner of a search has been lucky, so the cost is measured on fresh deals.
    first, second = _options(view, [better, made], number + 1, 2 * _budget(view, samples))
    cost = first.value - second.value
    if first.move == made or cost <= second.gap_error:
        return None
    hindsight = _played_on(before, better) - _played_on(before, made) if game.is_over else None
    return Mistake(index, made, better, cost, second.gap_error, contrast(view, better, made), hindsight)


def _appraised(view: View, moves: list[Move]) -> list[Option]:
    """Return the master's option for each move, best first. Of equals, the one that the master would make is first."""
    appraisal = Appraisal(view)
    values = appraisal.values()
    # A strong hand's values are rougher while many tiles are left, since they turn on rare slams.
    size = appraisal.scale + max(0, *(value.points for value in values.values())) * len(view.hand) / 64
    options: list[Option] = []
    for move in sorted(filter(moves.__contains__, values), key=lambda move: -values[move].points):
        points, likelihood, is_certain = values[move]
        error = 0 if is_certain else _VALUE_ERROR * size
        gap_error = _GAP_ERROR * size if options and (error or options[0].error) else 0
        option = Option(move, points, error, gap_error)
        option.chance = likelihood
        options.append(option)
    return options


def _options(view: View, moves: list[Move], seed: int, samples: int) -> list[Option]:
    """Return an option for each of these moves, best first. With none, only the Hong Kong game takes them all."""
    if not moves and view.rules.variant_spec.hong_kong_scoring:
        moves = view.legal_moves()
    if has_master(view.rules):
        return _appraised(view, moves)
    deals = _trials(view, search.generator_for(seed, view))
    points = search.race(moves or search.candidates(view), deals, samples, len(moves) or _OPTIONS)
    best = next(iter(points.values()))
    options: list[Option] = []
    for move, scored in points.items():
        gap_error = max(margin(list(map(sub, best, scored)), _BATCH), _SMALLEST_GAP) if options else 0
        options.append(Option(move, mean(scored), margin(scored, _BATCH), gap_error))
    return options


def _trials(view: View, rng: Random) -> Iterator[search.Trial]:
    """Yield a `Trial` for each guess at the hidden tiles. A question before play needs the whole engine."""
    while search.is_in_opening(view):
        yield partial(_played_on, sample(view, chance.below(rng, 2**50)))
    yield from search.trials(view, rng)


def _played_on(game: Game, move: Move) -> int:
    """Return the points of the seat to play, if it makes this move and quick bots play the rest."""
    view = game.view(game.to_play)
    return play_out(game.after(move), "master" if has_master(view.rules) else "counter").result.totals[view.seat]


def _budget(view: View, samples: int) -> int:
    """Return how many deals to try. A margin needs a few, however small `samples` is."""
    return max(16, search.deal_budget(view, checked_samples(samples)))


def _checked_game(game: Game) -> Game:
    """Return `game` if it is a `Game`, and raise if not."""
    if not isinstance(game, Game):
        raise NotationError(f"A review needs a Game, not {quote(game)}.")
    return game
