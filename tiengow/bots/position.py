"""The public state of a hand in bits, and how real plays are turned into it."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from tiengow.bots.model import Group, model_of
from tiengow.bots.scorer import BitTrick, Scorer, scorer_of
from tiengow.core.deal import Deal
from tiengow.core.referee import is_barred
from tiengow.core.seats import WINDS
from tiengow.core.tiles import Tile
from tiengow.core.tricks import NO_TILES, Play
from tiengow.core.view import View


class Position(NamedTuple):
    """What everyone can see. `seat` is to play, and `waiting` players have yet to answer the lead."""

    scorer: Scorer
    stacks: tuple[int, ...]
    hidden: int
    """The tiles that have not gone face up, as a hand."""
    seat: int
    tricks: tuple[BitTrick, ...] = ()
    paid: tuple[object, ...] = ()
    """Each trick that may pay a bonus, and the stacks before it. It serves only as part of the scorer's cache key."""
    trick: BitTrick | None = None
    waiting: int = 0

    def beaters(self) -> int:
        """Return the groups that the seat to play could take the trick with. There are none before a lead."""
        rules = self.scorer.rules
        if not self.trick or is_barred(rules, rules.variant_spec.hand_size - sum(self.stacks), self.stacks[self.seat]):
            return 0
        _, lead, _, best = self.trick
        return self.scorer.model.beaters(lead, best)

    def after(self, verb: str, tiles: int) -> "Position":
        """Return the position after the seat to play has made a move with these tiles."""
        scorer, stacks, hidden, seat, tricks, paid, trick, waiting = self
        group = scorer.model.by_tiles[tiles] if verb == "play" else scorer.model.face_down_leads.get(verb)
        if group:
            hidden &= group.disjoint
            if trick:
                leader, lead, _, _ = trick
                trick = (leader, lead, seat, group)
            else:
                trick = (seat, group, seat, group)
                waiting = len(stacks)
        assert trick
        if waiting > 1:
            return Position(scorer, stacks, hidden, (seat + 1) % len(stacks), tricks, paid, trick, waiting - 1)
        _, lead, winner, _ = trick
        if lead.pays:
            paid += (trick, *stacks)
        won = list(stacks)
        won[winner] += lead.size
        return Position(scorer, tuple(won), hidden, winner, (*tricks, trick), paid)

    def totals(self) -> tuple[int, ...]:
        """Return each seat's points, once the last trick is over."""
        return self.scorer.totals(list(self.stacks), list(self.tricks), self.paid, self.hidden)


PastTurn: TypeAlias = tuple[Position, Group | None]
"""The position before one seat's part in a trick, and what it played face up, if anything."""


class BitReplay:
    """Makes some plays of a view's hand again in bits. It keeps the `start`, each seat's `turns` and the `position`."""

    def __init__(self, view: View, plays: Iterable[Play]) -> None:
        self.model = model = model_of(view.ranking)
        self.start = position = _first_position(view)
        self.free = model.singles
        """The tiles that have not been assigned to a seat."""
        self.assigned = [0] * len(view.stacks)
        self.turns: list[list[PastTurn]] = [[] for _ in view.stacks]
        for seat, verb, faces in plays:
            tiles = self.assign(seat, faces) if faces else 0
            self.turns[seat].append((position, model.by_tiles[tiles] if verb == "play" else None))
            position = position.after(verb, tiles)
        self.position = position

    def assign(self, seat: int, faces: Iterable[Tile]) -> int:
        """Note that a seat was dealt these faces, and return the bits that they are given."""
        tiles = self.model.bits_of(faces, self.free)
        self.free ^= tiles
        self.assigned[seat] |= tiles
        return tiles


def _first_position(view: View) -> Position:
    """Return the position before the first lead. Its stacks are all 0, unless the game began at an ending."""
    model = model_of(view.ranking)
    won = list(view.stacks)
    for trick in view.tricks:
        won[trick.winner] -= trick.size
    stacks = tuple(won)
    leader = view.banker
    if view.tricks_so_far:
        leader = view.tricks_so_far[0].leader
    elif any(stacks):
        leader = view.to_play or 0
    start = Deal((), view.banker, view.term, view.rules, WINDS, stacks, view.banker, NO_TILES, view.chips)
    return Position(scorer_of(model, start), stacks, model.everything, leader)
