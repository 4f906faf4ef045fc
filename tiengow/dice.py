"""Throwing Heaven and Nine, the dice game, and its exact odds."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache
from itertools import islice
from operator import add
from typing import NamedTuple

from tiengow.core import chance as _chance
from tiengow.core.combinations import contrasted, with_pips
from tiengow.core.display import DrawnTuple, drawn
from tiengow.core.errors import IllegalMove, one_of, whole_number
from tiengow.core.language import N_, gettext, ngettext, translated
from tiengow.core.names import TERMS
from tiengow.core.notation import TileLike, TilesLike, domino, tiles
from tiengow.core.referee import combination
from tiengow.core.result import Payment, totals
from tiengow.core.seats import checked_seat, round_from
from tiengow.core.tiles import FACES, Tile, face
from tiengow.core.words import counted, sentences

__all__ = [
    "PASSES",
    "THROWERS",
    "TIES",
    "Game",
    "Throw",
    "banker_edge",
    "chance",
    "edge_after",
    "grid",
    "outright",
    "rounds_as_banker",
    "suit_chance",
    "ways",
]

TIES = ("push", "banker", "rethrow")
"""What a tie does: nothing moves, the banker wins, or that opponent throws again."""
THROWERS = ("all", "until-beaten")
"""Who throws against the banker: every opponent, or each until one wins. Those who are left play for nothing."""
PASSES = ("paid", "out-thrown")
"""When the bank passes: after any round in which the banker paid, or only if an opponent threw higher."""

_LOWEST = {thrown.suit: thrown.rank for thrown in FACES}
"""The last rank of each suit, since the faces run from high to low."""


def grid() -> list[list[Tile]]:
    """Return the 36 ways that two dice can fall, in rows by the first die."""
    return [[face(first, second) for second in range(1, 7)] for first in range(1, 7)]


_WAYS = Counter(thrown for row in grid() for thrown in row)


def ways(throw: TileLike) -> int:
    """Count the ways, of the 36, in which this throw comes up."""
    return _WAYS[domino(throw)]


def chance(throws: TilesLike) -> Fraction:
    """Return the chance of any one of these throws."""
    return Fraction(sum(map(ways, set(tiles(throws)))), _WAYS.total())


def suit_chance(suit: str) -> Fraction:
    """Return the chance of a "civil" or a "military" throw."""
    one_of("The suit", suit, _LOWEST)
    return chance(thrown for thrown in FACES if thrown.suit == suit)


def outright(throw: TileLike) -> int:
    """Return 1 if the banker wins at once with this throw, -1 if the banker loses at once, and otherwise 0."""
    thrown = domino(throw)
    if thrown.rank == 1:
        return 1
    return -1 if thrown.rank == _LOWEST[thrown.suit] else 0


def edge_after(throw: TileLike, tie: str = "push") -> Fraction:
    """Return what the banker gains on average, for each point played for, after opening with this throw."""
    one_of("tie", tie, TIES)
    thrown = domino(throw)
    if at_once := outright(thrown):
        return Fraction(at_once)
    return _chance_of_gain(1, thrown, tie) - _chance_of_gain(-1, thrown, tie)


def banker_edge(tie: str = "push", *, throwers: str = "all", players: int = 4) -> Fraction:
    """Return what the banker gains on average for each point played for. `players` matters only if not all throw."""
    one_of("tie", tie, TIES)
    one_of("throwers", throwers, THROWERS)
    opponents = _checked_players(players) - 1

    def share_thrown_for(thrown: Tile) -> Fraction:
        """Return the share of the opponents who get to throw against this opening, on average."""
        if throwers == "all" or outright(thrown):
            return Fraction(1)
        unbeaten = 1 - _chance_of_gain(-1, thrown, tie)
        return sum((unbeaten**earlier for earlier in range(opponents)), Fraction()) / opponents

    return _average(lambda thrown: edge_after(thrown, tie) * share_thrown_for(thrown))


def rounds_as_banker(tie: str = "push", *, passes: str = "paid", players: int = 4) -> Fraction:
    """Return the average number of rounds for which a banker keeps the bank."""
    one_of("tie", tie, TIES)
    one_of("passes", passes, PASSES)
    opponents = _checked_players(players) - 1

    def chance_of_passing(thrown: Tile) -> Fraction:
        if at_once := outright(thrown):
            return Fraction(1 if at_once < 0 and passes == "paid" else 0)
        return 1 - (1 - _chance_of_gain(-1, thrown, tie)) ** opponents

    return 1 / _average(chance_of_passing)


def _average(value: Callable[[Tile], Fraction]) -> Fraction:
    """Return the average of some value over the 36 throws."""
    return sum((chance(thrown) * value(thrown) for thrown in FACES), Fraction())


def _checked_players(players: int) -> int:
    return whole_number("The number of players", players, 2, 8)


@cache
def _chance_of_gain(gain: int, bankers: Tile, tie: str) -> Fraction:
    """Return the chance that one opponent's last throw gains the banker so much."""
    gains = [_gain(bankers, reply, tie) for reply in _WAYS.elements()]
    return Fraction(gains.count(gain), len(gains) - gains.count(None))


def _gain(bankers: Tile, reply: Tile, tie: str) -> int | None:
    """Return the banker's gain from one reply, which is 1, 0 or -1; None if the opponent must throw again."""
    verdict = combination(reply).compare(combination(bankers))
    if verdict.reason == "equal-rank":
        return {"push": 0, "banker": 1, "rethrow": None}[tie]
    if verdict.reason == "wrong-suit":
        return None
    return -1 if verdict.beats else 1


class Throw(NamedTuple):
    """One throw and what came of it."""

    seat: int
    tile: Tile
    outcome: str
    """For the banker "wins-all", "pays-all" or "sets-suit"; for an opponent "again", "wins", "loses" or "ties"."""
    text: str
    payments: tuple[Payment, ...]

    def _repr_svg_(self) -> str:
        from tiengow.draw import display_hooks

        return display_hooks.svg_of_dice(self.tile)


@drawn
class Game:
    """Round after round for 2 to 8 players. Each opponent plays the banker for `points`.

    `throws` scripts the dice; after those, or without them, `seed` decides. `tie`, `throwers` and `passes` are rules.
    """

    def __init__(
        self,
        players: int = 4,
        tie: str = "push",
        seed: _chance.Seed = None,
        *,
        banker: int = 0,
        points: int | Iterable[int] = 1,
        throws: TilesLike = (),
        throwers: str = "all",
        passes: str = "paid",
    ) -> None:
        self.players = _checked_players(players)
        self.tie = one_of("tie", tie, TIES)
        self.throwers = one_of("throwers", throwers, THROWERS)
        self.passes = one_of("passes", passes, PASSES)
        self.banker = checked_seat("The banker's seat", banker, players)
        given = list(islice(points, players + 1)) if isinstance(points, Iterable) else [points] * players
        whole_number("The length of points", len(given), players, players)
        self.points = tuple(whole_number("points", number, 1, 1_000_000) for number in given)
        self.totals = (0,) * players
        """Points won or lost by each seat."""
        self.rounds = 0
        """How many rounds have finished."""
        self.round: tuple[Throw, ...] = ()
        """The throws of the round under way, or of the one that has just finished."""
        self._waiting: list[int] = []
        """The opponents who have still to throw in this round."""
        self._script = iter(tiles(throws))
        self._rng = _chance.generator(seed)

    @property
    def to_throw(self) -> int:
        """The seat that throws next."""
        return self._waiting[0] if self._waiting else self.banker

    @property
    def between_rounds(self) -> bool:
        """Whether the next throw is the banker's."""
        return not self._waiting

    def throw(self, dice: TileLike | None = None, seat: int | None = None) -> Throw:
        """Throw for the seat whose turn it is. Give `dice` to enter a throw of real ones."""
        if seat is not None and seat != self.to_throw:
            raise IllegalMove(f"It is the turn of seat {self.to_throw}, not of seat {seat}.", "out-of-turn")
        if dice is None:
            dice = next(self._script, None) or _chance.throw(self._rng)
        thrown = domino(dice)
        throw = self._reply(thrown) if self._waiting else self._open(thrown)
        self.round += (throw,)
        self.totals = tuple(map(add, self.totals, totals(throw.payments, self.players)))
        if throw.outcome == "wins" and self.throwers == "until-beaten":
            self._waiting.clear()
        if not self._waiting:
            self.rounds += 1
            outcomes = {earlier.outcome for earlier in self.round}
            if "wins" in outcomes or ("pays-all" in outcomes and self.passes == "paid"):
                self.banker = (self.banker + 1) % self.players
        return throw

    def play_round(self) -> tuple[Throw, ...]:
        """Throw until the round is over, and return its throws."""
        self.throw()
        while self._waiting:
            self.throw()
        return DrawnTuple(self.round)

    def _open(self, thrown: Tile) -> Throw:
        """Begin a round with the banker's throw."""
        opponents = round_from(self.banker, self.players)[1:]
        gain = outright(thrown)
        label = with_pips(thrown.name, thrown)
        suit = TERMS[thrown.suit].english
        self.round = ()
        if not gain:
            self._waiting = opponents
            text = gettext("{throw} is {suit}, so only {suit} throws count this round.", throw=label, suit=suit)
            return Throw(self.banker, thrown, "sets-suit", text, ())
        if gain > 0:
            outcome = "wins-all"
            template = N_("{throw} is the highest {suit} throw: the banker wins from everyone at once.")
        else:
            outcome = "pays-all"
            template = N_("{throw} is the lowest {suit} throw: the banker pays everyone at once.")
        text = translated(template, throw=label, suit=suit)
        return Throw(self.banker, thrown, outcome, text, tuple(self._pay(seat, gain, text) for seat in opponents))

    def _reply(self, thrown: Tile) -> Throw:
        """Judge the next opponent's throw against the banker's."""
        seat = self._waiting[0]
        bankers = self.round[0].tile
        gain = _gain(bankers, thrown, self.tie)
        verdict = combination(thrown).compare(combination(bankers))
        why = verdict.text
        if verdict.reason == "equal-rank":
            why = contrasted(N_("{reply} ties with {best}."), combination(thrown), combination(bankers))
        if gain is None:
            return Throw(seat, thrown, "again", sentences(why, gettext("Throw again.")), ())
        self._waiting.pop(0)
        if not gain:
            return Throw(seat, thrown, "ties", sentences(why, gettext("No points move.")), ())
        if gain > 0:
            outcome = "loses"
            payout = ngettext("The banker wins {count} point.", "The banker wins {count} points.", self.points[seat])
        else:
            outcome = "wins"
            payout = ngettext("The banker pays {count} point.", "The banker pays {count} points.", self.points[seat])
        return Throw(seat, thrown, outcome, sentences(why, payout), (self._pay(seat, gain, why),))

    def _pay(self, seat: int, gain: int, reason: str) -> Payment:
        """Return the payment between an opponent and the banker, who gains or loses."""
        if gain > 0:
            return Payment(seat, self.banker, self.points[seat], "throw", reason)
        return Payment(self.banker, seat, self.points[seat], "throw", reason)

    def __repr__(self) -> str:
        return f"<dice.Game: {counted(self.rounds, 'round')}; totals {self.totals}; seat {self.banker} banks>"
