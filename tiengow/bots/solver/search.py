"""The search behind `solve`: one seat against the rest, for the last trick. docs/solver.md gives the method."""

from functools import cache
from math import inf
from typing import TypeAlias

from tiengow.bots.solver.hand import BITS, Hand
from tiengow.core.combinations import Combination
from tiengow.core.errors import RulesError, quote
from tiengow.core.game import Game
from tiengow.core.referee import needs_a_stack
from tiengow.core.tiles import without
from tiengow.core.tricks import Move

EXACT, UNFORCED, NARROW = range(3)
"""The real game, and two smaller ones that often settle it.

In UNFORCED the opponents keep whatever they discard. That only helps them, so a win there is a real win.
In NARROW they consider just their likeliest discard. That only hinders them, so a loss there is a real loss.
"""


_Plays: TypeAlias = list[tuple[int, "BestSoFar"]]
"""Face-up plays: the mask of each, and what the trick then has to beat."""


class OutOfBudget(Exception):
    """The search has looked at as many positions as it may."""


class BestSoFar:
    """The best play of a trick so far, with what each part of each hand could play over it."""

    def __init__(self, best: Combination, lead: Combination) -> None:
        self.best = best
        self.lead = lead
        self.size = len(lead.tiles)
        self.replies: dict[tuple[int, bool], _Plays] = {}


class Search:
    """Finds whether one seat can force the last trick, from a position or any that follows, and remembers it.

    A position is `held`, a mask of every tile in every hand; `stacked`, a bit for each seat that is safe from early
    death; and `left`, the tiles that each seat has once the trick under way is over.
    """

    def __init__(self, game: Game, seat: int) -> None:
        self.positions = 0
        self.limit = inf
        self._seat = seat
        self._players = len(game.hands)
        self._ranking = game.ranking
        self._rules = game.rules
        self._hands = [Hand(game, owner, seat) for owner in range(self._players)]
        self._full_masks = [sum(hand.tiles) for hand in self._hands]
        self._answers: dict[tuple[int, int, int, int], bool] = {}
        # These caches are bounded by the combinations on the table, and end with the search.
        self._best_so_far = cache(BestSoFar)
        self._leads = cache(self._leads_of)

    def ordered_moves(self, game: Game) -> list[Move]:
        """Return the legal moves in the order that a sensible player would think of them."""
        turn = game.to_play
        trick = game.trick
        assert turn is not None
        hand = self._hands[turn]
        enemies = [tiles for seat, tiles in enumerate(game.hands) if seat != turn and self._seat in (seat, turn)]
        threats = {held.tiles for tiles in enemies for held in self._ranking.held_in(tiles)}
        # Once the seat has played and is losing the trick, its opponents need spend nothing.
        seat_is_losing = trick and trick.winner != self._seat and any(play.seat == self._seat for play in trick.plays)

        def order(move: Move) -> tuple[bool, bool, float]:
            """Sort by the likelier kind of move, then by whether it is beaten, then by the hand that it leaves."""
            strength = hand.strength(hand.mask(without(game.hands[turn], move.tiles)))
            if move.verb == "discard":
                return not seat_is_losing, False, -strength
            played = self._ranking.find(move.tiles)
            beaten = not threats.isdisjoint(self._ranking.beaters(played, trick.lead if trick else played))
            return bool(seat_is_losing), beaten, -strength if beaten else -strength - 100 * len(move.tiles)

        return sorted(game.legal_moves(), key=order)

    def wins_after(self, game: Game, move: Move) -> bool:
        """Return whether the seat can force the last trick once this legal move is made."""
        turn = game.to_play
        trick = game.trick
        assert turn is not None
        hands = list(game.hands)
        hands[turn] = without(hands[turn], move.tiles)
        held = sum(map(Hand.mask, self._hands, hands))
        stacked = sum(1 << seat for seat, won in enumerate(game.stacks) if not needs_a_stack(self._rules, won))
        if trick and move.verb == "discard":
            best = self._best_so_far(trick.best, trick.lead)
            winner = trick.winner
        else:
            played = self._ranking.find(move.tiles)
            best = self._best_so_far(played, trick.lead if trick else played)
            winner = turn
        waiting = self._players - 1 - (len(trick.plays) if trick else 0)
        return self._wins_in_trick(held, stacked, len(hands[turn]), turn, waiting, best, winner, EXACT)

    def _wins_at_lead(self, held: int, stacked: int, left: int, leader: int, mode: int) -> bool:
        """Return whether the seat wins from the start of a trick. The answer is cached."""
        key = held, stacked, leader, mode
        answer = self._answers.get(key)
        if answer is None:
            answer = self._answers[key] = self._search_leads(held, stacked, left, leader, mode)
        return answer

    def _search_leads(self, held: int, stacked: int, left: int, leader: int, mode: int) -> bool:
        """Find whether the seat wins from a trick's start: by the smaller games if they settle it, or by each lead."""
        if mode == EXACT:
            if left > 1 and not self._rules.must_beat and self._wins_at_lead(held, stacked, left, leader, UNFORCED):
                return True
            if left > 2 and not self._wins_at_lead(held, stacked, left, leader, NARROW):
                return False
        wanted = leader == self._seat
        for mask, best in self._leads(leader, held & self._full_masks[leader], held & self._full_masks[self._seat]):
            rest = left - best.size  # in UNFORCED, a hand may hold more than `left`
            if rest < 0:
                continue
            if self._wins_in_trick(held - mask, stacked, rest, leader, self._players - 1, best, leader, mode) is wanted:
                return wanted
        return not wanted

    def _wins_in_trick(
        self, held: int, stacked: int, left: int, turn: int, waiting: int, best: BestSoFar, winner: int, mode: int
    ) -> bool:
        """Return whether the seat wins, once `turn` has played to a trick and `waiting` seats have yet to follow."""
        self.positions += 1
        if self.positions > self.limit:
            raise OutOfBudget
        if not waiting:
            return self._wins_at_lead(held, stacked | 1 << winner, left, winner, mode) if left else winner == self._seat
        turn = (turn + 1) % self._players
        waiting -= 1
        own = held & self._full_masks[turn]
        wanted = turn == self._seat  # the answer that the player to move is looking for
        plays = best.replies.get((own, not waiting))
        if plays is None:
            plays = best.replies[own, not waiting] = self._replies(turn, own, best, not waiting)
        if not left and best.size == 1 and not stacked >> turn & 1:
            plays = []  # early death
        # An opponent tries its discards first if the seat has played and is losing the trick.
        plays_first = wanted or winner == self._seat or (self._seat - turn) % self._players <= waiting
        if plays_first:
            for mask, reply in plays:
                if self._wins_in_trick(held - mask, stacked, left, turn, waiting, reply, turn, mode) is wanted:
                    return wanted
        if not (plays and self._rules.must_beat):
            discards = self._hands[turn].discards(own, best.size)
            if mode != EXACT and not wanted:
                discards = [0] if mode == UNFORCED else discards[:1]
            for mask in discards:
                if self._wins_in_trick(held - mask, stacked, left, turn, waiting, best, winner, mode) is wanted:
                    return wanted
        if not plays_first:
            for mask, reply in plays:
                if self._wins_in_trick(held - mask, stacked, left, turn, waiting, reply, turn, mode) is wanted:
                    return wanted
        return not wanted

    def _leads_of(self, leader: int, own: int, seats_tiles: int) -> _Plays:
        """Return the leads worth trying. An opponent tries first those that the seat cannot beat, largest first."""
        hand = self._hands[leader]
        leads = [
            (mask, self._best_so_far(hand.sets[mask], hand.sets[mask])) for mask in hand.plays(own, hand.sets, False)
        ]
        if leader == self._seat:
            return leads
        return sorted(
            leads, key=lambda lead: (bool(self._replies(self._seat, seats_tiles, lead[1], True)), -lead[1].size)
        )

    def _replies(self, seat: int, own: int, best: BestSoFar, last: bool) -> _Plays:
        """Return the plays worth trying over the best so far. `last` means that nobody plays after."""
        hand = self._hands[seat]
        beaters = self._ranking.beaters(best.best, best.lead)
        masks = hand.plays(own, (mask for mask, combination in hand.sets.items() if combination.tiles in beaters), last)
        return [(mask, self._best_so_far(hand.sets[mask], best.lead)) for mask in masks]


def check_solvable(game: object) -> None:
    """Raise unless `game` is a `Game` of a kind that the solver can take."""
    if not isinstance(game, Game):
        raise RulesError(f"The solver needs a Game, with every hand open, not {quote(game)}.")
    variant = game.rules.variant_spec
    if not variant.last_trick_wins:
        raise RulesError(f"The solver asks who can force the last trick, but in {variant.title} the most stacks win.")
    if variant.leads or variant.hand_size > BITS:
        raise RulesError(
            f"The solver cannot take {variant.title}: its leads depend on which tiles are hidden, and here none is."
        )
