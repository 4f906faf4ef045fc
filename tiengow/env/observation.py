"""A view as numbers. Nothing here is given a game, so nothing hidden can get in."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import accumulate
from types import MappingProxyType
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tiengow.core.deal import MAX_CHIPS, MAX_TERM
from tiengow.core.errors import NotationError, quote
from tiengow.core.notation import TilesLike, tiles
from tiengow.core.rules import Rules
from tiengow.core.tiles import FACES, Tile
from tiengow.core.tricks import Play
from tiengow.core.view import View
from tiengow.env.actions import ACTIONS, NUMBERS, PartialMove

Observation: TypeAlias = dict[str, NDArray[Any]]

_SEATS = 4
_LED = len(ACTIONS)
_PLAY = _LED + 1
"""A play in a trick is a count of each action, then whether it led."""
_SIZES = {
    **dict.fromkeys(("hand", "chosen", "playable", "unseen", "best", "point"), len(FACES)),
    **dict.fromkeys(("due", "term"), 1),
    **dict.fromkeys(("to_play", "winning", "banker", "stacks", "chips"), _SEATS),
    "shown": _SEATS * len(FACES),
    "opening": _SEATS * len(ACTIONS),
}
# The tricks come last, because only their size depends on the rules.
_STARTS = dict(zip([*_SIZES, "tricks"], accumulate(_SIZES.values(), initial=0), strict=True))
LAYOUT: Mapping[str, slice] = MappingProxyType(
    {part: slice(start, start + _SIZES[part] if part in _SIZES else None) for part, start in _STARTS.items()}
)


def observe(view: View, chosen: TilesLike = ()) -> Observation:
    """Return what an agent is given, made from a seat's view and the tiles that it has chosen so far.

    `"action_mask"` has 1 for each action that is allowed. `"observation"` is a flat array of these parts, in order.
    Tiles are counted by face. Seats begin with the observer's own, and there are always four.

    - `hand`, `chosen`: the tiles held, and those of them chosen for this move.
    - `playable`: the faces that may be chosen next on the way to a face-up play.
    - `unseen`, `best`, `point`: the tiles not seen, the tiles to beat, and Bagchen's throw.
    - `due`, `term`: how many tiles the trick takes from each, or 0 before a lead; and the banker's term.
    - `to_play`, `winning`, `banker`: 1 for that seat.
    - `stacks`, `chips`: a number for each seat.
    - `shown`: for each seat, the tiles that it has been shown to have had, played or not.
    - `opening`: for each seat, a count of each action that it took before the first lead.
    - `tricks`: for each trick and seat, a count of each action that the observer saw, then 1 if it led.
    """
    if not isinstance(view, View):
        raise NotationError(f"Give a seat's view, such as game.view(game.to_play), not {quote(view)}.")
    partial_move = PartialMove(view)
    for tile in tiles(chosen):
        if tile not in view.ranking.faces:  # its number would be that of another tile
            raise NotationError(view.ranking.surplus([tile]))
        partial_move.take(NUMBERS[tile])
    return observation_of(partial_move)


def observation_of(partial_move: PartialMove) -> Observation:
    """Return the observation and the action mask, as `observe` describes them, for a move that is under way."""
    if partial_move.view_numbers is None:
        partial_move.view_numbers = _numbers_of(partial_move.view)
    numbers = partial_move.view_numbers.copy()
    for part, faces in (("chosen", partial_move.chosen), ("playable", partial_move.next_tiles("play"))):
        for tile in faces:
            numbers[_STARTS[part] + NUMBERS[tile]] += 1
    return {"observation": numbers, "action_mask": mask_of([*partial_move.next_tiles(), *partial_move.next_verbs()])}


def _numbers_of(view: View) -> NDArray[np.float32]:
    """Return the observation of a view, with its `chosen` and `playable` parts left at 0."""
    players = len(view.stacks)
    place = [(seat - view.seat) % players for seat in range(players)]
    # Each entry adds 1 at that index of the array, which is quicker than writing to the array each time.
    indices: list[int] = []

    def count(part: str, actions: Iterable[Tile | str], offset: int = 0) -> None:
        start = _STARTS[part] + offset
        indices.extend([start + NUMBERS[action] for action in actions])

    count("hand", view.hand)
    count("unseen", view.unseen)
    if view.point:
        count("point", [view.point])
    for seat, shown in enumerate(view.shown):
        if shown:
            count("shown", shown, place[seat] * len(FACES))
    for seat, verb, group in view.opening:
        if verb in NUMBERS:  # a throw is nobody's choice
            count("opening", (*group, verb), place[seat] * len(ACTIONS))
    for number, trick in enumerate(view.tricks_so_far):
        indices += _trick_indices(number, trick.plays, view.seat, players)
    if view.trick:
        count("best", view.trick.best.tiles)
        indices += [_STARTS["due"]] * view.trick.size
        indices.append(_STARTS["winning"] + place[view.trick.winner])
    if view.to_play is not None:
        indices.append(_STARTS["to_play"] + place[view.to_play])
    indices.append(_STARTS["banker"] + place[view.banker])

    numbers = np.bincount(indices, minlength=_array_size(view.rules)).astype(np.float32)
    numbers[_STARTS["term"]] = view.term
    for part, amounts in (("stacks", view.stacks), ("chips", view.chips)):
        for seat, amount in enumerate(amounts):
            numbers[_STARTS[part] + place[seat]] = amount
    return numbers


@lru_cache(maxsize=1024)  # a seat sees the same finished tricks at each of its turns
def _trick_indices(number: int, plays: tuple[Play, ...], observer: int, players: int) -> list[int]:
    """Return the index in an observation of each action in a trick, and of the mark on its leader."""
    indices: list[int] = []
    for seat, verb, group in plays:
        start = _STARTS["tricks"] + (number * _SEATS + (seat - observer) % players) * _PLAY
        if not indices:
            indices.append(start + _LED)
        indices.append(start + NUMBERS[verb])
        for tile in group:
            indices.append(start + NUMBERS[tile])
    return indices


def mask_of(allowed: Iterable[Tile | str]) -> NDArray[np.int8]:
    """Return the mask that allows these tiles and verbs."""
    mask = np.zeros(len(ACTIONS), np.int8)
    for action in allowed:
        mask[NUMBERS[action]] = 1
    return mask


def space_of(rules: Rules) -> spaces.Space[Any]:
    """Return the space that holds every observation under these rules."""
    highest = np.full(_array_size(rules), rules.variant_spec.hand_size, np.float32)
    highest[LAYOUT["term"]] = MAX_TERM
    highest[LAYOUT["chips"]] = MAX_CHIPS
    mask = spaces.Box(0, 1, (len(ACTIONS),), np.int8)
    return spaces.Dict({"observation": spaces.Box(0, highest), "action_mask": mask})


def _array_size(rules: Rules) -> int:
    """Return the length of an observation, which has room for a trick for each tile in a hand."""
    return _STARTS["tricks"] + rules.variant_spec.hand_size * _SEATS * _PLAY
