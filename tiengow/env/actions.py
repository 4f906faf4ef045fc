"""The action index, and a move that is made one action at a time."""

from contextlib import suppress
from operator import index
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from tiengow.bots import sample
from tiengow.core.errors import IllegalMove, quote
from tiengow.core.tiles import FACES, PICTURES, Tile, Tiles, sorted_tiles, without
from tiengow.core.tricks import NO_TILES, Move
from tiengow.core.view import View

# Trained policies depend on these numbers, so the verbs are not gathered from the variants.
_VERBS = ("play", "discard", "pass", "redeal", "seek", "answer", "charity", "charity-sky", "charity-earth")
ACTIONS: tuple[str, ...] = (*map(str, FACES), *_VERBS)
NUMBERS: dict[Tile | str, int] = {action: number for number, action in enumerate([*FACES, *_VERBS])}
"""The number of the action that chooses each face or verb."""
NUMBERS |= {tile: number for number, tile in enumerate(PICTURES)}  # no game has both these and the dominoes


def actions_of(move: Move) -> list[int]:
    """Return the actions that make a move: its tiles, then its verb."""
    if not isinstance(move, Move) or move.verb not in _VERBS:
        raise IllegalMove(f"{quote(move)} is not a move. Take one from legal_moves().", "not-a-move")
    return [*(NUMBERS[tile] for tile in move.tiles), NUMBERS[move.verb]]


def checked_action(action: Any) -> int:
    """Return an action as a plain number. NumPy's whole numbers count."""
    try:
        if not isinstance(action, bool) and 0 <= index(action) < len(ACTIONS):
            return index(action)
    except TypeError:
        pass
    text = f"An action is a whole number from 0 to {len(ACTIONS) - 1}, not {quote(action)}."
    raise IllegalMove(text, "not-an-action")


class PartialMove:
    """The tiles that a seat has chosen so far, and the legal moves that they can still become."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.chosen = NO_TILES
        self._rests = {move: move.tiles for move in view.legal_moves()}
        """For each of those moves, its tiles that have yet to be chosen."""
        self.view_numbers: NDArray[np.float32] | None = None
        """The part of an observation that the view alone decides, once it has been worked out."""

    def next_tiles(self, verb: str | None = None) -> set[Tile]:
        """Return the faces that may be chosen next. With a verb, only those on the way to that verb."""
        rests = self._rests
        return {tile for move in rests if verb in (None, move.verb) for tile in rests[move]}

    def next_verbs(self) -> set[str]:
        """Return the verbs that make a legal move of the chosen tiles."""
        return {move.verb for move, rest in self._rests.items() if not rest}

    def take(self, action: object) -> Move | None:
        """Take an action, and return the move if that completes one. An action that is not allowed raises."""
        number = checked_action(action)
        if not self._rests:
            raise IllegalMove(f"This is the view of seat {self.view.seat}, which is not to play.", "out-of-turn")
        if number >= len(FACES):
            for move, rest in self._rests.items():
                if move.verb == ACTIONS[number] and not rest:
                    return move
            self._refuse(number, Move(ACTIONS[number], self.chosen))
        faces = self.view.ranking.faces
        if number >= len(faces):
            text = f"Action {number} (no tile) is not allowed. {self.view.rules.title} has only {len(faces)} faces."
            raise IllegalMove(text, "not-an-action")
        tile = faces[number]
        chosen = sorted_tiles([*self.chosen, tile])
        rests = {move: without(rest, [tile]) for move, rest in self._rests.items() if tile in set(rest)}
        if not rests:
            self._refuse(number, self._move_with(chosen))
        self.chosen = chosen
        self._rests = rests
        return None

    def _move_with(self, chosen: Tiles) -> Move:
        """Return a move that is wrong only because of these tiles. A follower's is filled up to the lead's size."""
        if not self.view.trick:
            return Move("play", chosen)
        spare = NO_TILES
        with suppress(ValueError):  # a tile is not held, which is reason enough
            spare = without(self.view.hand, chosen)
        return Move("discard", [*chosen, *spare[: max(0, self.view.trick.size - len(chosen))]])

    def _refuse(self, action: int, move: Move) -> NoReturn:
        """Raise the engine's reason against an illegal move. Any game that fits the view gives the same one."""
        try:
            sample(self.view, 0).apply(move)
        except IllegalMove as error:
            name = self.view.ranking.faces[action] if action < len(FACES) else ACTIONS[action]
            raise IllegalMove(f"Action {action} ({name}) is not allowed. {error}", error.reason) from None
        raise AssertionError(f"The game takes {move!r}, which is not among its legal moves.")
