"""What one game of the family may change. The trick loop asks this record, and never a game's name."""

from collections.abc import Callable, Generator, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeAlias

from tiengow.core.combinations import Combination, Ranking
from tiengow.core.result import Payment, Result
from tiengow.core.scoring import against_par
from tiengow.core.tiles import SET, Tile, Tiles
from tiengow.core.tricks import Move, OpenHand, Trick

if TYPE_CHECKING:
    from tiengow.core.deal import Deal
    from tiengow.core.game import Game
    from tiengow.core.opening import Opening
    from tiengow.core.view import View


class OpeningChoice(NamedTuple):
    """A choice put to one seat before the first lead. `refusals` says why a verb is not among the moves."""

    seat: int
    moves: tuple[Move, ...]
    refusals: Mapping[str, str]


class Leads(NamedTuple):
    """The leads that a seat may make, with the rule that forbids the rest."""

    moves: list[Move]
    reason: str = ""
    text: str = ""


OpeningChoices: TypeAlias = Generator[OpeningChoice, Move, None]
"""An opening, as a generator that yields each choice and is sent the move that was chosen."""


class Verb(NamedTuple):
    """The words for one of a game's own moves. Each template may have the field `tiles`."""

    report: str
    """The sentence that says that the player called `name` made the move."""
    report_to_you: str
    """The sentence that says that the reader made it."""
    order: str = ""
    """What follows "You may": "demand a redeal"."""
    button: str = ""
    hint: str = ""
    """How a coach advises it."""
    unanswered: str = ""
    """What is said if every other seat then passes."""


class PlayedHand(Protocol):
    """All that scoring may read. A `Game` is one, and so is a hand that a bot has imagined.

    An imagined hand does not say who held which tiles: `start.hands` is empty, and a trick's only play is its lead.
    """

    @property
    def start(self) -> "Deal": ...
    @property
    def ranking(self) -> Ranking: ...
    @property
    def stacks(self) -> tuple[int, ...]: ...
    @property
    def tricks(self) -> tuple[Trick, ...]: ...
    @property
    def bonuses(self) -> tuple[Payment, ...]: ...
    @property
    def is_over(self) -> bool: ...
    @property
    def last_play_unbeatable(self) -> bool: ...


@dataclass(frozen=True, eq=False)
class Variant:
    """A game of the family: data, and the few functions that are its own."""

    title: str
    ranking: type[Ranking]
    settle: Callable[[PlayedHand], Result]
    named_sets: Mapping[str, Mapping[str, object]]
    """Its named rule sets, each as changes to the defaults of `Rules`."""
    scoring: str
    """How it is scored, in a few words."""
    players: tuple[int, ...] = (4,)
    tiles: Tiles = SET
    """One set of its tiles."""
    copies: int = 1
    """How many sets it takes."""
    hand_size: int = 8
    largest_set: int = 4
    """The most that the option of this name may be."""
    par: int | None = None
    has_banker: bool = False
    """Whether the first leader is a banker, whose payments are multiplied, or just the dealer."""
    hong_kong_scoring: bool = False
    """Whether `settle()`, the calculator and the rule card are true of it."""
    clockwise: bool = False
    last_trick_wins: bool = True
    reconstruction: bool = False
    chips: int | None = None
    """What each player starts a match with, if a match can be lost outright."""
    set_titles: Mapping[str, str] = field(default_factory=dict)
    """What players call its named sets, where `title` will not do."""
    verbs: Mapping[str, Verb] = field(default_factory=dict)
    """Its own moves, by the verb that a record has."""
    opening: "Callable[[Opening], OpeningChoices | None] | None" = None
    """What happens between the deal and the first lead."""
    leads: "Callable[[View, list[Combination]], Leads] | None" = None
    """Narrows or widens the leads, given every combination in the hand."""
    open_hand: "Callable[[View, Callable[[], Tile]], OpenHand | None] | None" = None
    """Whether the seat that is to lead must first lay its hand face up. It is given a way to throw the dice."""
    bonuses: Callable[[PlayedHand], Iterable[Payment]] | None = None
    """What has been paid during play so far."""
    record_version: int = 1
    """The version that its records have. The moves of an earlier one are migrated."""
    correction: "Callable[[Game, tuple[str, ...]], str] | None" = None
    """Says how the points of a migrated hand have changed."""


PLAIN: Mapping[str, object] = {
    "banker_streak": False,
    "supreme_bonus": 0,
    "quad_bonus": 0,
    "supreme_finish": 1,
    "quad_finish": 1,
    "low_finish": 1,
    "capture_finish": 1,
    "slams": False,
}
"""No streak, bonus, finish or slam."""


def settle_by_stacks(hand: PlayedHand) -> Result:
    """Score each seat its stacks, less par if the game has one. A tie for most goes to whoever won a trick latest."""
    stacks = hand.stacks
    par = hand.start.rules.variant_spec.par
    latest_win = {trick.winner: index for index, trick in enumerate(hand.tricks)}
    most = tuple(seat for seat, won in enumerate(stacks) if won == max(stacks))
    winner = max(most, key=lambda seat: latest_win.get(seat, -1))
    scores = (Payment(None, seat, won - (par or 0), "stacks", against_par(won, par)) for seat, won in enumerate(stacks))
    return Result(stacks, winner, tuple(scores), hand.tricks[-1].winner, most_stacks=most)
