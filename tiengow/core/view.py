"""What one seat knows. It is all that a bot is given."""

from dataclasses import dataclass

from tiengow.core.combinations import Combination, Ranking
from tiengow.core.display import DrawnList, DrawnTuple, drawn
from tiengow.core.opening import Swap
from tiengow.core.rules import Rules
from tiengow.core.tiles import Tile, Tiles, face_counts, from_counts
from tiengow.core.tricks import Move, OpenHand, Play, Trick


@drawn
@dataclass(frozen=True, repr=False)
class View:
    """The table from one seat. Others' hands and face-down tiles are not in it."""

    seat: int
    hand: Tiles
    to_play: int | None
    """The seat whose turn it is; None once the hand is over."""
    stacks: tuple[int, ...]
    """For each seat, the stacks won so far."""
    tricks: tuple[Trick, ...]
    """The finished tricks."""
    trick: Trick | None
    """The trick under way; None before a lead."""
    banker: int
    term: int
    rules: Rules
    chips: tuple[int, ...]
    """What each seat had at the deal, in a game played for chips."""
    opening: tuple[Play, ...]
    """Throws and choices before the first lead."""
    point: Tile | None
    """The throw that named Bagchen's points."""
    swaps: tuple[Swap, ...]
    """Tiles that changed hands before play, each as (giver, taker, tile)."""
    shown: tuple[Tiles, ...]
    """For each seat, tiles that everyone knows it to have begun play with, because they were shown."""
    _moves: tuple[Move, ...]
    open_hands: tuple[OpenHand, ...] = ()
    """Each time that a Bagchen hand has been laid face up, as a last resort."""
    migrated: int | None = None
    """How many of the hand's moves come from a record of an earlier version."""

    def legal_moves(self) -> list[Move]:
        """Return the moves that this seat may make. There are none if it is another's turn."""
        return DrawnList(self._moves)

    @property
    def ranking(self) -> Ranking:
        """Every combination of this hand's game."""
        return self.rules.ranking(self.point)

    @property
    def tricks_so_far(self) -> tuple[Trick, ...]:
        """The finished tricks, then the one under way."""
        return (*self.tricks, self.trick) if self.trick else self.tricks

    @property
    def plays(self) -> tuple[Play, ...]:
        """Every play in every trick so far."""
        return DrawnTuple(play for trick in self.tricks_so_far for play in trick.plays)

    @property
    def open_hand(self) -> OpenHand | None:
        """The hand that has been laid face up for this trick."""
        return next((hand for hand in self.open_hands if hand.trick == len(self.tricks)), None)

    @property
    def is_migrating(self) -> bool:
        """Whether the next move comes from a record of an earlier version."""
        if not self.migrated:
            return False
        moves = [play for play in (*self.opening, *self.plays) if play.verb != "throw"]
        return len(moves) < self.migrated

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many tiles each seat still holds."""
        sizes = [self.rules.variant_spec.hand_size - sum(self.stacks)] * len(self.stacks)
        if self.trick:
            for play in self.trick.plays:
                sizes[play.seat] -= self.trick.size
        return tuple(sizes)

    @property
    def unseen(self) -> Tiles:
        """The tiles that this seat has neither held nor seen played: in other hands, face down, or undealt."""
        seen = [tile for trick in self.tricks_so_far for play in trick.plays for tile in play.tiles]
        ranking = self.ranking
        return from_counts(face_counts(ranking.full_set) - face_counts([*self.hand, *seen]), ranking.faces)

    def combinations(self) -> list[Combination]:
        """Return every combination in this seat's hand."""
        return DrawnList(self.ranking.held_in(self.hand))

    def threats(self, lead: Combination) -> list[Combination]:
        """Return the combinations of unseen tiles that would beat this lead. With none, it is a sure winner."""
        beaters = self.ranking.beaters(lead, lead)
        return DrawnList(rival for rival in self.ranking.held_in(self.unseen) if rival.tiles in beaters)

    def __repr__(self) -> str:
        return f"<View of seat {self.seat}: {self.hand or 'no tiles'}; stacks {self.stacks}; to play {self.to_play}>"
