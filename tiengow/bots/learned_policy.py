"""The style that the expert plays out with: each move is scored by adding a few learnt weights.

`benchmarks/practise.py` learns them. Scores are only ever added here, which lets that script pass in
one-item tuples for weights and get back the list of those that each move used.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from tiengow.bots.model import BitModel, Group
from tiengow.bots.styles import Stacks, Style
from tiengow.bots.weights import LAST_TRICK, MOST_STACKS

_LEAD, _REPLY, _LAST_REPLY, _DISCARD = range(4)
_DANGER = [0, 1, 2, 3, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6] + [7] * 1000
"""For a count of unseen groups that beat one of ours, its level of danger. Level 0 is a sure winner."""
_GRIP = (3, 2, 2, 1, 1, 1, 1, 1)
"""For a level of danger, how firmly a play holds the trick: 3 is for certain, and 0 is left for a discard."""
_KINDS = 6 * 8
"""A group's kind is its `_category` and its level of danger."""

SHAPES = {
    "spent": (8, 2, _KINDS),  # tiles held, has a stack, a group that the move uses or breaks up
    "played": (8, 3, _KINDS),  # tiles held, turn, the group played
    "losers": (8, 4, 2, 4),  # tiles left, grip, has a stack, tiles left outside any sure winner
    "strength": (8, 4, 3, 2, 2),  # tiles left, grip, sure winners left, a near one left, a set left
    "rivals": (8, 4, 2, 4),  # tiles left, grip, has a stack, others with a stack
}
"""What each table of weights is indexed by. Counts stop at the last index."""


class LearnedPolicy(Style):
    """Scores every move, and makes the best. `weights` defaults to those learnt for the model's game."""

    def __init__(self, model: BitModel, weights: Iterable[Any] = ()) -> None:
        super().__init__(model)
        stored = LAST_TRICK if model.ranking.rules.variant_spec.last_trick_wins else MOST_STACKS
        flat = iter(weights or map(int, stored.split()))
        self._spent, self._played, self._losers, self._strength, self._rivals = (
            _table(flat, *shape) for shape in SHAPES.values()
        )
        self._first_kinds = {group: 8 * _category(group) for group in model.groups}

    def lead(self, hand: int, allowed: int, unseen: int, stacks: Stacks, seat: int) -> Group:
        if allowed.bit_count() == 1:
            return self.weakest(allowed)
        return self._best(hand, allowed, _LEAD, 0, unseen, stacks, seat)  # type: ignore[return-value]

    def reply(self, hand: int, winners: int, unseen: int, stacks: Stacks, seat: int, behind: int) -> Group | None:
        discards = hand & self.singles if winners <= self.singles else 0  # it never ducks a set
        return self._best(hand, winners, _REPLY if behind else _LAST_REPLY, discards, unseen, stacks, seat)

    def discard(self, hand: int, allowed: int, size: int, unseen: int, stacks: Stacks, seat: int) -> int:
        for _ in range(size):
            single = self._best(hand, 0, _DISCARD, hand & allowed & self.singles, unseen, stacks, seat)
            hand &= single.disjoint  # type: ignore[union-attr]
        return hand

    def pick(self, scores: list[Any]) -> int:
        """Return the index of the move to make. Training overrides this to try the others."""
        return scores.index(max(scores))

    def _best(
        self, hand: int, plays: int, turn: int, discards: int, unseen: int, stacks: Stacks, seat: int
    ) -> Group | None:
        """Return the best of some plays and one-tile discards. In a reply, None stands for any discard."""
        dangers = tuple([_DANGER[(group.beaters & unseen).bit_count()] for group in self.model.groups_in(hand)])
        has_stack = 1 if stacks[seat] else 0
        rivals = len(stacks) - stacks.count(0) - has_stack
        scores, moves = self._score_moves(hand, plays, turn, discards, dangers, has_stack, rivals)
        return moves[self.pick(scores)]

    @lru_cache(maxsize=4096)  # noqa: B019
    def _score_moves(
        self, hand: int, plays: int, turn: int, discards: int, dangers: tuple[int, ...], has_stack: int, rivals: int
    ) -> tuple[list[Any], list[Group | None]]:
        """Return the score of each move, and the moves. A score is the sum of the weights that `SHAPES` describes.

        `plays` and `discards` are masks of the choices, and `dangers` has a level for each group in the hand.
        """
        groups_in = self.model.groups_in
        count = (hand & self.singles).bit_count()
        held = min(count - 1, 7)
        spent = self._spent[held][has_stack]
        sure = nearly_sure = 0
        unsafe = self.singles
        kinds = {}
        for group, danger in zip(groups_in(hand), dangers, strict=True):
            kinds[group] = self._first_kinds[group] + danger
            if not danger:
                sure |= group.bit
                unsafe &= ~group.tiles
            elif danger < 3:
                nearly_sure |= group.bit
        scores = []
        moves = []
        for group in groups_in(plays | discards):
            kind = kinds[group]
            after = hand & group.disjoint
            cost = spent[kind]
            for broken in groups_in(hand ^ after ^ group.bit):
                cost += spent[kinds[broken]]
            left = min(count - group.size, 7)
            losers = min((after & unsafe).bit_count(), 3)
            winners = min((after & sure & self.singles).bit_count(), 2)
            has_nearly_sure = 1 if after & nearly_sure else 0
            has_set = 1 if after > self.singles else 0
            for is_play in (True, False):
                if not group.bit & (plays if is_play else discards):
                    continue
                grip = 0
                score = cost
                if is_play:
                    grip = 3 if turn == _LAST_REPLY else _GRIP[kind % 8]
                    score += self._played[held][turn][kind]
                score += self._losers[left][grip][has_stack][losers]
                score += self._strength[left][grip][winners][has_nearly_sure][has_set]
                scores.append(score + self._rivals[left][grip][has_stack][rivals])
                moves.append(group if is_play or turn == _DISCARD else None)
        return scores, moves


def _category(group: Group) -> int:
    """Classify a group: 0 to 2 are civil, military and finishing singles, 3 is a pair, 4 a larger set, and 5 pays."""
    if group.pays:
        return 5
    if group.size > 1:
        return 3 if group.size == 2 else 4
    if group.finishes:
        return 2
    return 1 if group.combination.tiles[0].suit == "military" else 0


def _table(flat: Iterator[Any], length: int, *shape: int) -> list[Any]:
    """Return nested lists of this length and inner shape, filled from a flat run of weights."""
    return [_table(flat, *shape) if shape else next(flat) for _ in range(length)]
