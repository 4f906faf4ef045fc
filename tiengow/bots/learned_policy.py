"""The style that the expert plays out with: each move is scored by adding a few learnt weights.

`benchmarks/practise.py` learns them. Scores are only ever added here, which lets that script pass in
one-item tuples for weights and get back the list of those that each move used.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from tiengow.bots.model import Group, Model
from tiengow.bots.styles import Style

_LEAD, _REPLY, _LAST_REPLY, _DISCARD = range(4)
_BANDS = [0, 1, 2, 3, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6] + [7] * 1000
"""For a count of unseen groups that beat one of ours, its band. Band 0 is a sure winner."""
_GRIP = (3, 2, 2, 1, 1, 1, 1, 1)
"""For a band, how firmly a play holds the trick: 3 is for certain, and 0 is left for a discard."""
_TYPES = 6 * 8
"""A group's type is its sort and its band."""

SHAPES = {
    "spent": (8, 2, _TYPES),  # tiles held, has a stack, a group that the move uses or breaks up
    "played": (8, 3, _TYPES),  # tiles held, turn, the group played
    "losers": (8, 4, 2, 4),  # tiles left, grip, has a stack, tiles left outside any sure winner
    "strength": (8, 4, 3, 2, 2),  # tiles left, grip, sure winners left, a near one left, a set left
    "rivals": (8, 4, 2, 4),  # tiles left, grip, has a stack, others with a stack
}
"""What each table of weights is indexed by. Counts stop at the last index."""


class LearnedPolicy(Style):
    """Scores every move, and makes the best."""

    def __init__(self, model: Model, weights: Iterable[Any]) -> None:
        super().__init__(model)
        flat = iter(weights)
        self._spent, self._played, self._losers, self._strength, self._rivals = (
            _table(flat, *each) for each in SHAPES.values()
        )
        self._sorts = [8 * _sort(group) for group in self.groups]

    def lead(self, hand: int, allowed: int, unseen: int, stacks: Sequence[int], seat: int) -> Group:
        if not allowed & allowed - 1:
            return self.groups[allowed.bit_length() - 1]
        return self._best(hand, allowed, _LEAD, 0, unseen, stacks, seat)  # type: ignore[return-value]

    def reply(
        self, hand: int, winners: int, unseen: int, stacks: Sequence[int], seat: int, behind: int
    ) -> Group | None:
        ducks = hand & self.singles if winners <= self.singles else 0
        return self._best(hand, winners, _REPLY if behind else _LAST_REPLY, ducks, unseen, stacks, seat)

    def discard(self, hand: int, allowed: int, size: int, unseen: int, stacks: Sequence[int], seat: int) -> int:
        for _ in range(size):
            group = self._best(hand, 0, _DISCARD, hand & allowed & self.singles, unseen, stacks, seat)
            hand &= group.rest  # type: ignore[union-attr]
        return hand

    def pick(self, scores: list[Any]) -> int:
        """Which of some scored moves to make."""
        return scores.index(max(scores))

    def _best(
        self, hand: int, plays: int, turn: int, discards: int, unseen: int, stacks: Sequence[int], seat: int
    ) -> Group | None:
        """The best of some plays and one-tile discards. In a reply, None stands for any discard."""
        groups, sorts, singles = self.groups, self._sorts, self.singles
        count, stacked = (hand & singles).bit_count(), stacks[seat] > 0
        held = count - 1 if count < 8 else 7
        spent, rivals = self._spent[held][stacked], len(stacks) - stacks.count(0) - stacked
        sure = near = safe = 0
        facts, sets, rest = [], [], hand
        while rest:
            bit = rest & -rest
            rest ^= bit
            group = groups[at := bit.bit_length() - 1]
            band = _BANDS[(group.beaters & unseen).bit_count()]
            if not band:
                sure, safe = sure | bit, safe | group.tiles
            elif band < 3:
                near |= bit
            facts.append((group, band, sorts[at] + band))
            if bit > singles:
                sets.append((group.tiles, spent[sorts[at] + band]))
        scores, moves, unsafe = [], [], singles ^ safe
        for group, band, kind in facts:
            if not group.bit & (plays | discards):
                continue
            after, left = hand & group.rest, count - group.size if count < 8 + group.size else 7
            score = spent[kind]
            for tiles, weight in sets:
                if tiles & group.tiles and tiles != group.tiles:
                    score += weight
            if group.size > 1:
                for single, _, its_kind in facts[:count]:
                    if single.bit & group.tiles:
                        score += spent[its_kind]
            losers, winners = (after & unsafe).bit_count(), (after & sure & singles).bit_count()
            losers, winners = losers if losers < 3 else 3, winners if winners < 2 else 2
            for playing in (True, False):
                if group.bit & (plays if playing else discards):
                    grip = 0 if not playing else 3 if turn == _LAST_REPLY else _GRIP[band]
                    total = score + self._losers[left][grip][stacked][losers]
                    total += self._strength[left][grip][winners][after & near > 0][after > singles]
                    total += self._rivals[left][grip][stacked][rivals]
                    scores.append(total + self._played[held][turn][kind] if playing else total)
                    moves.append(group if playing or turn == _DISCARD else None)
        return moves[self.pick(scores)]


def _sort(group: Group) -> int:
    """A civil, military or finishing single; a pair; a larger set; or a lead that pays."""
    if group.pays:
        return 5
    if group.size > 1:
        return 3 if group.size == 2 else 4
    return 2 if group.finishes else int(group.combination.tiles[0].suit == "military")


def _table(flat: Iterator[Any], length: int, *shape: int) -> list[Any]:
    return [_table(flat, *shape) if shape else next(flat) for _ in range(length)]
