"""Whole games that fit what one seat has seen."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from random import Random

from tiengow.bots.model import model_of
from tiengow.bots.playout import Position
from tiengow.bots.scores import stacks_before
from tiengow.core import chance
from tiengow.core.errors import IllegalMove, NotationError, quote
from tiengow.core.game import Game
from tiengow.core.tiles import HEAVEN, Tile, Tiles, holds, sorted_tiles, without
from tiengow.core.tricks import Move, Play, Trick
from tiengow.core.view import View

_FRESH_DEALS = 20
_SWAPS = 200_000
_SETBACK = 0.01
"""How often a swap that makes matters worse is kept, to get out of a dead end."""


def sample(view: View, seed: chance.Seed = None) -> Game:
    """A game that this seat could not tell from its own: `sample(view).view(view.seat) == view`.

    The hidden tiles are dealt at random, heeding only what the rules prove. Where they prove much, as
    when players must beat, a deal is mended by swapping tiles, and is not exactly uniform.
    """
    table, rng = _HiddenTiles(checked_view(view)), chance.generator(seed)
    for _ in range(_FRESH_DEALS):
        table.deal(rng)
        if not any(map(table.faults, table.seats)) and not table.opening_faults():
            return table.game()
    table.mend(rng)
    return table.game()


def checked_view(view: View) -> View:
    """Return `view` if it is one."""
    if not isinstance(view, View):
        raise NotationError(f"Give a seat's view, such as game.view(game.to_play), not {quote(view)}.")
    return view


class _HiddenTiles:
    """The hidden tiles in a row for each other seat, in the order they leave the hand. Undealt ones come last."""

    def __init__(self, view: View) -> None:
        self.view, self.model = view, model_of(view.ranking)
        self.seats = [seat for seat in range(len(view.stacks)) if seat != view.seat]
        self.stacks, self.leader = stacks_before(view.stacks, view.tricks), Position.first(view).seat
        self.tricks = view.tricks_so_far
        self.rows: dict[int | None, list[Tile]] = {}
        self.shown = {seat: self._still_shown(seat) for seat in self.seats}
        self.ducks: dict[int, list[tuple[int, int]]] = {seat: [] for seat in self.seats}
        """By seat, where beating is a must: the trick of each discard, and what the hand cannot have held."""
        at = Position.first(view)
        for play in view.plays if view.rules.must_beat else ():
            if play.verb == "discard" and play.seat != view.seat:
                self.ducks[play.seat].append((len(at.tricks), at.bar))
            at = at.then(at.group(play.move, self.model.place(play.tiles)))

    def deal(self, rng: Random) -> None:
        pool = chance.shuffled(rng, without(self.view.unseen, [tile for row in self.shown.values() for tile in row]))
        dealt = self.view.rules.family.hand_size - sum(self.stacks)
        for seat in self.seats:
            count = dealt - len(self._face_up(seat)) - len(self.shown[seat])
            row = chance.shuffled(rng, self.shown[seat] + pool[:count])
            self.rows[seat] = self._open_hands_last(seat, row)
            pool = pool[count:]
        self.rows[None] = pool

    def mend(self, rng: Random) -> None:
        """Swap tiles until no move breaks a rule."""
        faults, opening = {seat: self.faults(seat) for seat in self.rows}, self.opening_faults()
        slots = [(seat, at) for seat, row in self.rows.items() for at in range(len(row))]
        for _ in range(_SWAPS):
            if not opening and not any(faults.values()):
                return
            (one, here), (two, there) = (slots[chance.below(rng, len(slots))] for _ in range(2))
            first, second = self.rows[one], self.rows[two]
            if first[here] is second[there] or not (opening or faults[one] or faults[two] or rng.random() < 0.2):
                continue
            first[here], second[there] = second[there], first[here]
            if self._holds_shown(one) and self._holds_shown(two):
                after = faults | {seat: self.faults(seat) for seat in (one, two)}
                opened = opening if one == two else self.opening_faults()
                if sum(after.values()) + opened <= sum(faults.values()) + opening or rng.random() < _SETBACK:
                    faults, opening = after, opened
                    continue
            first[here], second[there] = second[there], first[here]
        raise NotationError("No deal was found that fits this view.")

    def faults(self, seat: int | None) -> int:
        """How far a seat's plays are from being legal with these tiles."""
        leads = self.view.rules.family.leads
        if seat is None or not (leads or self.ducks[seat]):
            return 0
        plays, model = list(self._plays(seat)), self.model
        hand, count = self._dealt(seat), 0
        held, bars = model.place(hand), dict(self.ducks[seat])
        stacks = list(self.stacks)
        for number, (trick, play) in enumerate(zip(self.tricks, plays, strict=False)):
            if number in bars:
                count += (model.hand(held) & bars[number]).bit_count()
            if leads and trick.leader == seat:
                view = self._view_of(seat, model.tiles(held), tuple(stacks), plays[:number])
                allowed = leads(view, view.combinations()).moves
                count += 0 if play.move in allowed else len(allowed)
                count += self._open_hand_faults(view)
            held ^= model.place(play.tiles, held)
            stacks[trick.winner] += trick.size
        if self.view.to_play == seat and not self.view.trick:
            count += self._open_hand_faults(self._view_of(seat, model.tiles(held), self.view.stacks, plays))
        return count

    def opening_faults(self) -> int:
        """How much of what happened before play would have gone otherwise."""
        view = self.view
        if not view.opening and not view.rules.instant_wins:
            return 0
        try:
            game = self._opened()
        except ValueError:  # a tile that changed hands is not where it went
            return 2 * len(view.opening) + 2
        alike = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(game.opening, view.opening, strict=False))))
        seen = game.view(view.seat)
        looks_alike = seen.swaps == view.swaps and all(map(holds, view.shown, seen.shown))
        return 2 * (len(view.opening) - alike) or int(not looks_alike)

    def game(self) -> Game:
        game = self._opened()
        plays = [self._plays(seat) for seat in range(len(self.stacks))]
        for play in self.view.plays:
            game.apply(next(plays[play.seat]).move)
        return game

    def _open_hand_faults(self, view: View) -> int:
        """How far a leader's tiles are from those that it laid face up, or from having no need to."""
        lay_open = view.rules.family.open_hand
        if not lay_open:
            return 0
        if view.open_hand:
            return (Counter(view.open_hand.tiles) - Counter(view.hand)).total()
        return 1 if lay_open(view, lambda: HEAVEN) else 0

    def _open_hands_last(self, seat: int, row: list[Tile]) -> list[Tile]:
        """A row in which the tiles of a hand that was laid face up had not yet left it."""
        for laid in self.view.open_hands:
            if laid.seat == seat:
                kept = without(laid.tiles, self._face_up(seat, laid.trick))
                row = [*sorted(kept, key=row.index), *without(row, kept)]
        return row[::-1] if self.view.open_hands else row

    def _opened(self) -> Game:
        """The game up to the first lead, or to the first choice that this deal does not allow."""
        view, hands = self.view, [self._dealt(seat) for seat in range(len(self.stacks))]
        for giver, taker, tile in reversed(view.swaps):
            hands[taker].remove(tile)
            hands[giver].append(tile)
        throws = [play.tiles[0] for play in view.opening if play.verb == "throw"]
        throws += [laid.throw for laid in view.open_hands if laid.throw]
        start = {"stacks": self.stacks, "leader": self.leader, "throws": throws, "chips": view.chips or None}
        game = Game(hands, view.banker, view.term, view.rules, migrated=view.migrated, **start)  # type: ignore[arg-type]
        for seat, verb, tiles in view.opening:
            try:
                if verb != "throw":
                    game.apply(Move(verb, tiles), seat)
            except IllegalMove:
                break
        return game

    def _plays(self, seat: int) -> Iterator[Play]:
        """A seat's plays, with the face-down tiles filled in."""
        row = iter(self.rows.get(seat, ()))
        for trick in self.tricks:
            for play in trick.plays:
                if play.seat == seat:
                    yield (
                        play if play.tiles else play._replace(tiles=sorted_tiles(next(row) for _ in range(trick.size)))
                    )

    def _view_of(self, seat: int, hand: Tiles, stacks: tuple[int, ...], own: list[Play]) -> View:
        """What another seat knew when it led, after its `own` plays."""
        tricks: list[Trick] = []
        for trick, play in zip(self.tricks, own, strict=False):
            seen = trick.seen_by(None).plays
            tricks.append(trick._replace(plays=tuple(play if each.seat == seat else each for each in seen)))
        return replace(self.view, seat=seat, to_play=seat, hand=hand, stacks=stacks, tricks=tuple(tricks), trick=None)

    def _dealt(self, seat: int) -> list[Tile]:
        return [*self._face_up(seat), *(self.view.hand if seat == self.view.seat else self.rows[seat])]

    def _face_up(self, seat: int, since: int = 0) -> list[Tile]:
        plays = [play for trick in self.tricks[since:] for play in trick.plays]
        return [tile for play in plays if play.seat == seat for tile in play.tiles]

    def _still_shown(self, seat: int) -> list[Tile]:
        shown, played = self.view.shown[seat], self._face_up(seat)
        return [face for face in dict.fromkeys(shown) for _ in range(shown.count(face) - played.count(face))]

    def _holds_shown(self, seat: int | None) -> bool:
        shown = [] if seat is None else self.shown[seat]
        return all(self.rows[seat].count(face) >= shown.count(face) for face in shown)
