"""Hands played side by side in the bots' bit model, so that one pass of the network serves a move in each."""

from collections.abc import Callable
from itertools import chain
from random import Random
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tiengow.bots.master.features import HEEDED, INPUTS, OUTPUTS, TRAITS, Features, choices
from tiengow.bots.model import model_of
from tiengow.bots.position import Position
from tiengow.bots.scorer import Scorer
from tiengow.core.deal import Deal
from tiengow.core.rules import OPTIONS, Rules
from tiengow.core.seats import WINDS
from tiengow.core.tricks import NO_TILES

Array: TypeAlias = NDArray[Any]

_ENDINGS = 0.03
"""The share of hands that begin partway through, as a puzzle does."""
_FORCED_KEPT = 0.3
"""The share of forced moves that the network sees. They teach it values, but not how to play."""
_TERMS = (1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 5, 7, 12, 40)


def settings(rng: Random) -> list[tuple[Scorer, Features]]:
    """Return the rules and terms to deal from. The default comes most often, then the named sets, then house rules."""
    pairs = [(Rules(), term) for term in _TERMS * 3]
    for name in ("hong-kong-full", "hong-kong-full", "basic", "starter", "hong-kong, must beat"):
        pairs += [(Rules.from_text(name), term) for term in (1, 1, 1, 1, 1, 1, 1, 2, 2, 3)]
    for _ in range(60):
        changes: dict[str, Any] = {name: rng.choice(OPTIONS[name].answers) for name in HEEDED if rng.random() < 0.3}
        changes["eight_singles"] = [single for single in Rules().eight_singles if rng.random() < 0.85]
        pairs.append((Rules(**changes), rng.choice(_TERMS)))
    pairs += [(Rules(), 1)] * 110
    made = {pair: _setting(*pair) for pair in dict.fromkeys(pairs)}
    return [made[pair] for pair in pairs]


def _setting(rules: Rules, term: int, stacks: tuple[int, ...] = (0, 0, 0, 0)) -> tuple[Scorer, Features]:
    scorer = Scorer(model_of(rules.ranking()), Deal((), 0, term, rules, WINDS, stacks, 0, NO_TILES, ()))
    return scorer, Features(scorer)


class Hand:
    """One hand. Seat 0 banks, which loses nothing, since the network counts seats from its own."""

    def __init__(self, rng: Random, scorer: Scorer, features: Features) -> None:
        leader = 0
        if rng.random() < _ENDINGS:
            winners = rng.choices(range(4), k=rng.randint(1, 6))
            leader = winners[0]
            scorer, features = _setting(scorer.rules, scorer.start.term, tuple(map(winners.count, range(4))))
        model = scorer.model
        size = 8 - sum(scorer.start.stacks)
        wall = [1 << tile for tile in range(32)]
        rng.shuffle(wall)
        self.tiles = [sum(wall[8 * seat : 8 * seat + size]) for seat in range(4)]
        self.features = features
        self.position = Position(scorer, scorer.start.stacks, model.everything, leader)
        self.held = [model.groups_in(model.hand_of(tiles)) for tiles in self.tiles]
        self.dealt_elsewhere = [model.hand_of(model.singles ^ tiles) for tiles in self.tiles]
        self.signs: list[list[int]] = [[], [], [], []]
        self.bonuses: tuple[int, ...] = (0, 0, 0, 0)

    def move(self, tiles: int, face_up: bool) -> None:
        """Make a move for the seat to play."""
        before = self.position
        seat = before.seat
        self.signs[seat].append(self.features.sign(before, before.scorer.model.by_tiles[tiles] if face_up else None))
        self.held[seat] = [group for group in self.held[seat] if not group.tiles & tiles]
        self.tiles[seat] ^= tiles
        self.position = after = before.after("play" if face_up else "discard", tiles)
        if after.paid is not before.paid and self.tiles[seat]:
            self.bonuses = after.scorer.bonuses(after.tricks)

    def next_choices(self, rng: Random) -> tuple[list[int], list[int]] | None:
        """Play on to a move that the network is asked about, and return the plays and discards. None is the end."""
        while held := self.held[self.position.seat]:
            plays, discards = choices(self.position, held)
            if len(plays) + len(discards) > 1 or rng.random() < _FORCED_KEPT:
                return plays, discards
            self.move((plays or discards)[0], bool(plays))
        return None


class Turn(NamedTuple):
    """One decision in each of some hands. Their moves lie end to end."""

    hands: Array
    seats: Array
    inputs: Array
    tiles: Array
    """Every seat's tiles, for the critic."""
    bonuses: Array
    counts: Array
    """How many moves each decision has."""
    term_moves: Array
    term_outputs: Array
    """A move's score is a sum of terms. These give each term's move, and its place in the flattened outputs."""


def play(hands: list[Hand], rng: Random, choose: Callable[[Turn], Array]) -> None:
    """Play the hands to their ends. `choose` returns, for each decision, the place of one of the turn's moves."""
    playing = list(range(len(hands)))
    while True:
        asked = [(number, moves) for number in playing if (moves := hands[number].next_choices(rng))]
        if not asked:
            return
        playing = [number for number, _ in asked]
        turn, tiles, face_up = _turn([hands[number] for number in playing], playing, [moves for _, moves in asked])
        chosen = choose(turn)
        for number, move, is_play in zip(playing, tiles[chosen].tolist(), face_up[chosen].tolist(), strict=True):
            hands[number].move(move, is_play)


def starts(counts: Array) -> Array:
    """Return where each run begins, when runs of these lengths lie end to end."""
    return np.cumsum(counts) - counts


def _turn(hands: list[Hand], numbers: list[int], moves: list[tuple[list[int], list[int]]]) -> tuple[Turn, Array, Array]:
    """Return a turn as arrays, with each move's tiles and whether it goes face up."""
    facts = []
    groups = []
    for hand in hands:
        position = hand.position
        held = hand.held[position.seat]
        unseen = position.hidden & hand.dealt_elsewhere[position.seat]
        facts.append(hand.features.inputs(position, held, unseen, hand.signs))
        groups.append([group.tiles for group in held])
    rows = np.arange(len(hands))
    all_facts, fact_counts = _flattened(facts)
    inputs = np.bincount(np.repeat(rows * INPUTS, fact_counts) + all_facts, minlength=len(hands) * INPUTS)
    group_tiles, group_counts = _flattened(groups)
    move_tiles, lengths = _flattened(list(chain.from_iterable(moves)))
    face_up = np.repeat(np.arange(len(lengths)) % 2 == 0, lengths)
    counts = lengths[::2] + lengths[1::2]

    # Pair every move with every group in its hand, and keep the groups that the move uses or breaks up.
    move_rows = np.repeat(rows, counts)
    spans = group_counts[move_rows]
    move = np.repeat(np.arange(len(move_rows)), spans)
    place = np.arange(len(move)) - starts(spans)[move]
    row = move_rows[move]
    tiles = group_tiles[starts(group_counts)[row] + place]
    lost = np.flatnonzero(tiles & move_tiles[move])
    move, place, row, tiles = move[lost], place[lost], row[lost], tiles[lost]
    played = face_up[move] & (tiles == move_tiles[move])
    first_trait = starts(fact_counts)[row] + 2 * place
    term_moves = []
    term_outputs = []
    for trait in (all_facts[first_trait], all_facts[first_trait + 1]):
        term_moves += [move, move[played]]
        term_outputs += [row * OUTPUTS + trait, (row * OUTPUTS + TRAITS + trait)[played]]
    turn = Turn(
        np.array(numbers),
        np.array([hand.position.seat for hand in hands]),
        inputs.astype(np.uint8).reshape(-1, INPUTS),
        _flattened([hand.tiles for hand in hands])[0].reshape(-1, 4),
        _flattened([hand.bonuses for hand in hands])[0].reshape(-1, 4),
        counts,
        np.concatenate(term_moves),
        np.concatenate(term_outputs),
    )
    return turn, move_tiles, face_up


def _flattened(lists: list[Any]) -> tuple[Array, Array]:
    """Return the numbers of some lists end to end, and the length of each list."""
    lengths = np.fromiter(map(len, lists), np.int64, len(lists))
    return np.fromiter(chain.from_iterable(lists), np.int64, lengths.sum()), lengths
