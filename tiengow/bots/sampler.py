"""Whole games that fit what one seat has seen."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from random import Random

from tiengow.bots.position import BitReplay
from tiengow.core import chance
from tiengow.core.errors import IllegalMove, NotationError, quote
from tiengow.core.game import Game
from tiengow.core.tiles import HEAVEN, Tile, Tiles, holds, sorted_tiles, without
from tiengow.core.tricks import Move, Play
from tiengow.core.view import View

_FRESH_DEALS = 20
_SWAPS = 200_000
_IDLE_SWAP = 0.2
"""How often a swap is tried between two seats that break no rule."""
_SETBACK = 0.01
"""How often a swap that makes matters worse is kept, to get out of a dead end."""


def sample(view: View, seed: chance.Seed = None) -> Game:
    """Return a game that this seat could not tell from its own: `sample(view).view(view.seat) == view`.

    The hidden tiles are dealt at random, heeding only what the rules prove. Where they prove much, as
    when players must beat, a deal is mended by swapping tiles, and is not exactly uniform.
    """
    if game := fitting_game(checked_view(view), chance.generator(seed), _SWAPS):
        return game
    raise NotationError("No deal was found that fits this view.")


def fitting_game(view: View, rng: Random, swaps: int) -> Game | None:
    """Return a game that fits a view, or None if so many swaps do not find one."""
    hidden = _HiddenTiles(view)
    for _ in range(_FRESH_DEALS):
        hidden.deal(rng)
        if not any(map(hidden.count_faults, hidden.seats)) and not hidden.count_opening_faults():
            return hidden.game()
    return hidden.game() if hidden.mend(rng, swaps) else None


def checked_view(view: View) -> View:
    """Return `view` if it is a `View`, and raise if not."""
    if not isinstance(view, View):
        raise NotationError(f"Give a seat's view, such as game.view(game.to_play), not {quote(view)}.")
    return view


class _HiddenTiles:
    """A guess at the tiles that a view hides. A fault is a way in which the guess breaks the rules."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.tricks = view.tricks_so_far
        self.seats = [seat for seat in range(len(view.stacks)) if seat != view.seat]
        self.rows: dict[int | None, list[Tile]] = {}
        """Each other seat's hidden tiles, in the order that they leave its hand. Undealt tiles are under None."""
        self.shown: dict[int | None, list[Tile]] = {
            seat: list((Counter(view.shown[seat]) - Counter(self._face_up(seat))).elements()) for seat in self.seats
        }
        """Tiles that a seat has shown and not played face up, which must be in its row."""
        replay = BitReplay(view, view.plays if view.rules.must_beat else ())
        self.model = replay.model
        self.start = replay.start
        self.not_held = [
            {number: before.beaters() for number, (before, face_up) in enumerate(turns) if not face_up}
            for turns in replay.turns
        ]
        """Where beating is a must: by seat and by trick, the groups that a discard proves were not in the hand."""

    def deal(self, rng: Random) -> None:
        """Deal the hidden tiles into the rows at random, giving each seat the tiles that it has shown."""
        pool = chance.shuffled(rng, without(self.view.unseen, [tile for row in self.shown.values() for tile in row]))
        hand_size = self.view.rules.variant_spec.hand_size - sum(self.start.stacks)
        for seat in self.seats:
            count = hand_size - len(self._face_up(seat)) - len(self.shown[seat])
            self.rows[seat] = self._open_hands_last(seat, chance.shuffled(rng, self.shown[seat] + pool[:count]))
            del pool[:count]
        self.rows[None] = pool

    def mend(self, rng: Random, swaps: int) -> bool:
        """Swap tiles among the rows, and return whether the faults are gone. A swap that adds any is mostly undone."""
        faults = {seat: self.count_faults(seat) for seat in self.rows}
        opening = self.count_opening_faults()
        slots = [(seat, index) for seat, row in self.rows.items() for index in range(len(row))]
        for _ in range(swaps):
            if not opening and not any(faults.values()):
                return True
            one, here = chance.choice(rng, slots)
            other, there = chance.choice(rng, slots)
            first = self.rows[one]
            second = self.rows[other]
            if first[here] is second[there]:
                continue
            if not (opening or faults[one] or faults[other]) and rng.random() >= _IDLE_SWAP:
                continue
            first[here], second[there] = second[there], first[here]
            if holds(first, self.shown.get(one, ())) and holds(second, self.shown.get(other, ())):
                new_faults = faults | {seat: self.count_faults(seat) for seat in (one, other)}
                new_opening = opening if one == other else self.count_opening_faults()
                if sum(new_faults.values(), new_opening) <= sum(faults.values(), opening) or rng.random() < _SETBACK:
                    faults = new_faults
                    opening = new_opening
                    continue
            first[here], second[there] = second[there], first[here]
        return False

    def count_faults(self, seat: int | None) -> int:
        """Count the ways in which a seat's plays would be illegal with its row of tiles. It is 0 if they are legal."""
        leads = self.view.rules.variant_spec.leads
        if seat is None or not (leads or self.not_held[seat]):
            return 0
        model = self.model
        plays = list(self._plays(seat))
        held = model.bits_of(self._dealt(seat))
        stacks = list(self.start.stacks)
        count = 0
        for number, (trick, play) in enumerate(zip(self.tricks, plays, strict=False)):
            if number in self.not_held[seat]:
                count += (model.hand_of(held) & self.not_held[seat][number]).bit_count()
            if leads and trick.leader == seat:
                view = self._leaders_view(seat, model.faces_of(held), tuple(stacks), plays[:number])
                allowed = leads(view, view.combinations()).moves
                if play.move not in allowed:
                    count += len(allowed)
                count += _count_open_hand_faults(view)
            held ^= model.bits_of(play.tiles, held)
            stacks[trick.winner] += trick.size
        if self.view.to_play == seat and not self.view.trick:
            count += _count_open_hand_faults(self._leaders_view(seat, model.faces_of(held), self.view.stacks, plays))
        return count

    def count_opening_faults(self) -> int:
        """Count how much of what happened before the first lead would have gone otherwise with these tiles."""
        view = self.view
        if not view.opening and not view.rules.instant_wins:
            return 0
        try:
            game = self._game_before_play()
        except ValueError:  # a tile that changed hands is not where it went
            return 2 * len(view.opening) + 2
        for index, play in enumerate(view.opening):
            if play not in game.opening[index : index + 1]:
                return 2 * (len(view.opening) - index)
        replayed = game.view(view.seat)
        return 0 if replayed.swaps == view.swaps and all(map(holds, view.shown, replayed.shown)) else 1

    def game(self) -> Game:
        """Return the game with these tiles, played up to the view."""
        game = self._game_before_play()
        plays = [self._plays(seat) for seat in range(len(self.view.stacks))]
        for play in self.view.plays:
            game.apply(next(plays[play.seat]).move)
        return game

    def _open_hands_last(self, seat: int, row: list[Tile]) -> list[Tile]:
        """Reorder a row so that tiles which the seat laid face up come last, as it cannot have discarded them yet."""
        for laid in self.view.open_hands:
            if laid.seat == seat:
                unplayed = without(laid.tiles, self._face_up(seat, laid.trick))
                row = [*sorted(unplayed, key=row.index), *without(row, unplayed)]
        return row[::-1] if self.view.open_hands else row

    def _game_before_play(self) -> Game:
        """Return the game up to the first lead, or to the first choice that this deal does not allow."""
        view = self.view
        hands = [self._dealt(seat) for seat in range(len(view.stacks))]
        for giver, taker, tile in reversed(view.swaps):
            hands[taker].remove(tile)
            hands[giver].append(tile)
        throws = [play.tiles[0] for play in view.opening if play.verb == "throw"]
        throws += [laid.throw for laid in view.open_hands if laid.throw]
        game = Game(
            hands,
            view.banker,
            view.term,
            view.rules,
            stacks=self.start.stacks,
            leader=self.start.seat,
            throws=throws,
            chips=view.chips or None,
            migrated=view.migrated,
        )
        with suppress(IllegalMove):
            for seat, verb, tiles in view.opening:
                if verb != "throw":
                    game.apply(Move(verb, tiles), seat)
        return game

    def _plays(self, seat: int) -> Iterator[Play]:
        """Yield a seat's plays, with the face-down tiles filled in from its row."""
        row = iter(self.rows.get(seat, ()))
        for trick in self.tricks:
            for play in trick.plays:
                if play.seat == seat:
                    yield play if play.tiles else play._replace(tiles=sorted_tiles(islice(row, trick.size)))

    def _leaders_view(self, seat: int, hand: Tiles, stacks: tuple[int, ...], own_plays: list[Play]) -> View:
        """Return the view that another seat had when it led, after it had made `own_plays`."""
        tricks = tuple(
            trick._replace(plays=tuple(own if play.seat == seat else play for play in trick.seen_by(None).plays))
            for trick, own in zip(self.tricks, own_plays, strict=False)
        )
        return replace(self.view, seat=seat, to_play=seat, hand=hand, stacks=stacks, tricks=tricks, trick=None)

    def _dealt(self, seat: int) -> list[Tile]:
        """Return the tiles that a seat began play with."""
        return [*self._face_up(seat), *self.rows.get(seat, self.view.hand)]

    def _face_up(self, seat: int, since: int = 0) -> list[Tile]:
        """Return the tiles that the view has seen a seat play, from trick number `since` on."""
        return [
            tile for trick in self.tricks[since:] for play in trick.plays if play.seat == seat for tile in play.tiles
        ]


def _count_open_hand_faults(view: View) -> int:
    """Count the tiles that a leader laid face up and does not hold, or 1 if it should have laid its hand open."""
    lay_open = view.rules.variant_spec.open_hand
    if not lay_open:
        return 0
    if view.open_hand:
        return (Counter(view.open_hand.tiles) - Counter(view.hand)).total()
    return 1 if lay_open(view, lambda: HEAVEN) else 0  # any throw will do
