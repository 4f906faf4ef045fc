"""Weighing moves: play each out in the same sampled deals, and drop those that fall clearly behind."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import islice
from operator import sub
from random import Random
from typing import TypeAlias

from tiengow.bots.belief import Belief, Guess
from tiengow.bots.learned_policy import LearnedPolicy
from tiengow.bots.model import BitModel, model_of
from tiengow.bots.playout import play_out
from tiengow.bots.position import Position
from tiengow.bots.statistics import mean, standard_error
from tiengow.core.combinations import Ranking
from tiengow.core.tiles import Tile, face_counts, without
from tiengow.core.tricks import Move
from tiengow.core.view import View

Trial: TypeAlias = Callable[[Move], int]
"""One sampled deal: it gives the points that a move would lead to."""

_USUAL_HAND_SIZE = 8
_ROUND = 20
"""Deals between one dropping of moves and the next."""
_CLEAR_GAP = 2.0
"""Standard errors by which a move must trail to be dropped."""
_MAX_DISCARDS = 8
"""The most discards that are weighed."""


def generator_for(seed: int, view: View) -> Random:
    """Return a generator that depends on the seed and the view alone, so that an undo changes no move."""
    best_plays = [face_counts(trick.best.tiles) for trick in view.tricks_so_far]
    text = f"{seed} {view.seat} {face_counts(view.hand)} {view.stacks} {best_plays} {len(view.opening)}"
    return Random(text.encode())


def is_in_opening(view: View) -> bool:
    """Return whether the seat faces a question that comes before the first lead."""
    return not view.trick and all(move.verb != "play" for move in view.legal_moves())


def deal_budget(view: View, samples: int) -> int:
    """Return how many deals to try. A long hand is slow to play out, so it gets fewer than `samples`."""
    held = max(len(view.hand), _USUAL_HAND_SIZE)
    return max(1, samples * _USUAL_HAND_SIZE**2 // held**2)


def trials(view: View, rng: Random) -> Iterator[Trial]:
    """Yield, without end, a `Trial` for each new guess at the hidden tiles. Play must have begun."""
    model = model_of(view.ranking)
    belief = Belief(view)

    @cache
    def after(move: Move) -> tuple[Position, int]:
        """Return the position and the seat's hand after a move, which are the same in every guess."""
        tiles = model.bits_of(move.tiles, belief.hand)
        return belief.position.after(move.verb, tiles), model.hand_of(belief.hand & model.singles ^ tiles)

    def trial(guess: Guess, move: Move) -> int:
        hands = guess.hands.copy()
        position, hands[view.seat] = after(move)
        return play_out(position, hands, guess.dealt_elsewhere, guess.styles)[view.seat]

    for guess in belief.guesses(rng, LearnedPolicy.of(model)):
        yield partial(trial, guess)


def race(moves: Sequence[Move], deals: Iterator[Trial], samples: int, finalists: int = 0) -> dict[Move, list[int]]:
    """Try the moves on the same deals, dropping any that falls clearly behind, and return the points of the rest.

    The best comes first, and the earlier of equals wins. It uses at most `samples` deals. Without `finalists` it
    stops as soon as one move is left; with them, at least so many moves run to the end.
    """
    points: dict[Move, list[int]] = {move: [] for move in moves}
    for done in range(0, samples, _ROUND):
        if len(points) == 1 and not finalists:
            break
        for trial in islice(deals, min(_ROUND, samples - done)):
            for move, scored in points.items():
                scored.append(trial(move))
        ranked = sorted(points.items(), key=lambda item: -sum(item[1]))
        _, best = ranked[0]
        points = {
            move: scored
            for place, (move, scored) in enumerate(ranked)
            if place < (finalists or 1) or _is_close(best, scored)
        }
    return points


def candidates(view: View) -> list[Move]:
    """Return the moves to search, the learned policy's first. Equivalent moves and dominated discards are left out."""
    moves = view.legal_moves()
    if len(moves) == 1 or is_in_opening(view):
        return moves
    model = model_of(view.ranking)
    hand = model.hand_of(model.bits_of(view.hand))
    face_up = [move for move in moves if move.verb == "play"]
    face_down = [move for move in moves if move.verb != "play"]
    if view.trick:
        face_down = [move for move in face_down if not _is_dominated(move, model, hand)]
    else:  # a face-down lead, such as Bagchen's charity, gives the weakest tile
        face_down = [move for move in face_down if move.tiles == model.weakest(hand).combination.tiles]
    face_down.sort(key=lambda move: model.bits_of(move.tiles, hand))
    distinct: dict[object, Move] = {}
    for move in (LearnedPolicy.of(model).move(view), *face_up, *face_down):
        distinct.setdefault(_equivalence_key(move, view.ranking), move)
    moves = list(distinct.values())
    return moves[: len(face_up) + _MAX_DISCARDS] if view.trick else moves


def _equivalence_key(move: Move, ranking: Ranking) -> object:
    """Return a value that is equal for moves which differ only in interchangeable faces."""
    return move.verb, face_counts(map(_stand_ins(ranking).__getitem__, move.tiles))


@lru_cache(maxsize=32)
def _stand_ins(ranking: Ranking) -> dict[Tile, Tile]:
    """Map each face to the first face that could stand in for it in every combination."""

    def stands_in(one: Tile, other: Tile) -> bool:
        """Return whether putting `other` in place of `one` leaves every combination's kind and rank as they are."""
        for combination in ranking.combinations.values():
            if one in combination.tiles and combination.tiles.count(other) < ranking.full_set.count(other):
                swapped = ranking.combinations.get(tuple(sorted([*without(combination.tiles, [one]), other])))
                if not swapped or (swapped.kind, swapped.rank) != (combination.kind, combination.rank):
                    return False
        return True

    faces = ranking.faces
    return {face: next(other for other in faces if stands_in(face, other) and stands_in(other, face)) for face in faces}


def _is_dominated(move: Move, model: BitModel, hand: int) -> bool:
    """Return whether a discard gives up a tile while keeping a lower one of its suit that has no other use."""
    given = model.bits_of(move.tiles, hand)
    for single in model.groups_in(hand & model.singles ^ given):
        in_no_set = hand & ~single.disjoint == single.bit
        if single.beaters & given and in_no_set and not single.finishes:
            return True
    return False


def _is_close(best: list[int], other: list[int]) -> bool:
    """Return whether a move's points may yet prove as good as the best's. One that always ties is dropped in time."""
    gaps = list(map(sub, best, other))
    if not any(gaps):
        return len(gaps) < 3 * _ROUND
    return mean(gaps) < _CLEAR_GAP * standard_error(gaps)
