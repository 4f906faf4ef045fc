"""Weighing moves: play each out in the same sampled deals, and drop those that fall clearly behind."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from random import Random
from typing import TypeAlias

from tiengow.bots import weights
from tiengow.bots.belief import Belief, OpponentModel, World
from tiengow.bots.learned_policy import LearnedPolicy
from tiengow.bots.model import Model, model_of
from tiengow.bots.playout import Position, open_table, play_out
from tiengow.bots.sampler import sample
from tiengow.bots.statistics import mean, standard_error
from tiengow.bots.styles import Careless, Counter, Steady, Style
from tiengow.core import chance
from tiengow.core.game import Game
from tiengow.core.tiles import Tile, face_counts, without
from tiengow.core.tricks import Move
from tiengow.core.view import View

Trial: TypeAlias = Callable[[Move], int]
"""One sampled deal: it gives the points that a move would lead to."""

_USUAL_HAND = 8
_ROUND = 20
_CLEARLY = 2.0
"""Standard errors by which a move must trail to be dropped."""
_DISCARDS = 8
"""The most discards that are weighed."""


@lru_cache(maxsize=32)
def styles_of(model: Model) -> tuple[Style, tuple[OpponentModel, ...]]:
    """How the searcher expects to play on, and the styles that the others may have."""
    suspects = (
        OpponentModel(Steady(model), 0.3, 0.05),
        OpponentModel(Counter(model), 0.4, 0.1),
        OpponentModel(Careless(model), 0.3, 1),
    )
    trained = weights.LAST_TRICK if model.ranking.rules.family.last_trick_wins else weights.MOST_STACKS
    return LearnedPolicy(model, map(int, trained.split())), suspects


def generator(seed: int, view: View) -> Random:
    """Chance that depends on the seed and the view alone, so that an undo or a reload changes no move."""
    seen = [face_counts(trick.best.tiles) for trick in view.tricks_so_far]
    return Random(f"{seed} {view.seat} {face_counts(view.hand)} {view.stacks} {seen} {len(view.opening)}".encode())


def in_opening(view: View) -> bool:
    """Whether the seat faces a question that comes before the first lead."""
    return not view.trick and all(move.verb != "play" for move in view.legal_moves())


def budget(view: View, samples: int) -> int:
    """The deals to try. A long hand is slow to play out, so it gets fewer, and a move takes about as long."""
    held = max(len(view.hand), _USUAL_HAND)
    return max(1, samples * _USUAL_HAND**2 // held**2)


def trials(view: View, rng: Random) -> Iterator[Trial]:
    """Sampled deals without end."""
    if in_opening(view):
        while True:
            yield next(trials_as_dealt(sample(view, chance.below(rng, 2**50)), rng))
    model = model_of(view.ranking)
    own, suspects = styles_of(model)
    belief, seat = Belief(view, suspects), view.seat
    starts: dict[Move, tuple[Position, int]] = {}

    def trial_in(world: World) -> Trial:
        def trial(move: Move) -> int:
            if move not in starts:
                tiles, at = model.place(move.tiles, belief.hand), belief.position
                starts[move] = at.then(at.group(move, tiles)), model.hand(belief.hand & model.singles ^ tiles)
            hands = world.hands.copy()
            at, hands[seat] = starts[move]
            return play_out(at, hands, world.others, world.styles)[seat]

        return trial

    yield from map(trial_in, belief.worlds(rng, own))


def trials_as_dealt(game: Game, rng: Random) -> Iterator[Trial]:
    """The game's own tiles again and again, with the others in varying styles. It sees every hand."""
    seat = game.to_play
    assert seat is not None
    suspects = styles_of(model_of(game.ranking))[1]
    while True:
        yield _engine_trial(game, seat, [suspects[chance.below(rng, len(suspects))].style for _ in game.hands])


def race(moves: Sequence[Move], deals: Iterator[Trial], samples: int, finalists: int = 0) -> dict[Move, list[int]]:
    """The points of the moves that last, best first, over at most so many deals. The earlier of equals wins.

    Without `finalists` it stops as soon as one move is left; with them, so many run to the end.
    """
    points: dict[Move, list[int]] = {move: [] for move in moves}
    for done in range(0, samples, _ROUND):
        if len(points) == 1 and not finalists:
            break
        for trial in islice(deals, min(_ROUND, samples - done)):
            for move, scored in points.items():
                scored.append(trial(move))
        order = sorted(points, key=lambda move: -sum(points[move]))
        best = points[order[0]]
        points = {
            move: points[move] for at, move in enumerate(order) if at < (finalists or 1) or _close(best, points[move])
        }
    return points


def candidates(view: View) -> list[Move]:
    """The moves worth weighing, the searcher's habit first: one of each equal kind, and no plainly worse discard."""
    moves = view.legal_moves()
    if len(moves) == 1 or in_opening(view):
        return moves
    model = model_of(view.ranking)
    hand = model.hand(model.place(view.hand))
    hidden = [move for move in moves if move.verb != "play"]
    if view.trick:
        hidden = [move for move in hidden if not _dominated(move, model, hand)]
    else:
        hidden = [move for move in hidden if move.tiles == model.lowest(hand).combination.tiles]
    hidden.sort(key=lambda move: model.place(move.tiles, hand))
    distinct: dict[object, Move] = {}
    for move in (styles_of(model)[0].move(view), *(move for move in moves if move.verb == "play"), *hidden):
        distinct.setdefault(_likeness(move, model), move)
    return list(distinct.values())[: len(moves) - sum(move.verb == "discard" for move in moves) + _DISCARDS]


def alike(one: Move, other: Move, view: View) -> bool:
    """Whether two moves differ only in which of two interchangeable faces they use."""
    model = model_of(view.ranking)
    return _likeness(one, model) == _likeness(other, model)


def _likeness(move: Move, model: Model) -> object:
    return move.verb, face_counts(map(_stand_ins(model).__getitem__, move.tiles))


@lru_cache(maxsize=32)
def _stand_ins(model: Model) -> dict[Tile, Tile]:
    """For each face, the first that could stand in for it in every combination."""
    ranking = model.ranking

    def stands_in(one: Tile, other: Tile) -> bool:
        for each in ranking.combinations.values():
            if one in each.tiles and each.tiles.count(other) < ranking.full_set.count(other):
                swapped = ranking.combinations.get(tuple(sorted([*without(each.tiles, [one]), other])))
                if not swapped or (swapped.kind, swapped.rank) != (each.kind, each.rank):
                    return False
        return True

    faces = list(model.copies)
    return {face: next(other for other in faces if stands_in(face, other) and stands_in(other, face)) for face in faces}


def _dominated(move: Move, model: Model, hand: int) -> bool:
    """Whether a discard gives up a tile while keeping a lower one of its suit that has no other use."""
    given = model.place(move.tiles, hand)
    for kept in model.each(hand & model.singles ^ given):
        if kept.beaters & given and hand & ~kept.rest == kept.bit and not kept.finishes:
            return True
    return False


def _close(best: list[int], other: list[int]) -> bool:
    gaps = [ours - theirs for ours, theirs in zip(best, other, strict=True)]
    if not any(gaps):
        return len(gaps) < 3 * _ROUND
    return mean(gaps) < _CLEARLY * standard_error(gaps)


def _engine_trial(start: Game, seat: int, styles: list[Style]) -> Trial:
    """A trial of one whole game. Any questions before play go through the engine."""

    def trial(move: Move) -> int:
        game = start.after(move)
        while not game.is_over and in_opening(view := game.view(game.to_play)):
            game.apply(next((each for each in view.legal_moves() if each.verb == "answer"), view.legal_moves()[0]))
        if game.is_over:
            return game.result.totals[seat]
        at, hands, others = open_table(game)
        return play_out(at, hands, others, [*styles[:seat], styles_of(at.model)[0], *styles[seat + 1 :]])[seat]

    return trial
