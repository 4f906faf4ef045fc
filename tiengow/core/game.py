"""One hand, from the deal to the settlement. Every move is checked."""

from collections.abc import Iterable
from functools import partial
from typing import Any, SupportsIndex

from tiengow.core import chance, record, referee
from tiengow.core.combinations import Ranking, with_pips
from tiengow.core.deal import Deal, checked_deal
from tiengow.core.display import DrawnList, DrawnTuple, drawn
from tiengow.core.errors import IllegalMove, of_type, quote
from tiengow.core.language import N_, gettext, translated
from tiengow.core.notation import TilesLike
from tiengow.core.opening import Opening
from tiengow.core.result import Payment, Result
from tiengow.core.rules import Rules, checked_rules
from tiengow.core.seats import WINDS, YOU, checked_seat
from tiengow.core.tiles import Tile, Tiles, without
from tiengow.core.tricks import PLAYS, Move, OpenHand, Play, Trick, face_up_tiles
from tiengow.core.variant import Leads, OpeningChoice
from tiengow.core.view import View
from tiengow.core.words import listing, sentence, sentences


@drawn
class Game:
    """A hand of Tien Gow. Seats are numbered from 0 in playing order.

    To start at an ending, give shorter hands with the `stacks` already won and the `leader`.
    `throws` scripts the dice and `chips` sets the players' holdings, in a game that has them. For one die, script
    its double. `migrated` is for records: it counts the moves that an earlier version of the rules allowed.
    """

    _to_play: int | None
    _trick: Trick | None
    _result: Result | None

    def __init__(
        self,
        hands: Iterable[TilesLike],
        banker: int = 0,
        term: int = 1,
        rules: Rules | str | None = None,
        *,
        names: Iterable[str] | None = None,
        stacks: Iterable[int] | None = None,
        leader: int | None = None,
        throws: TilesLike = (),
        chips: Iterable[int] | None = None,
        migrated: int | None = None,
    ) -> None:
        self._begin(
            checked_deal(hands, banker, term, checked_rules(rules), names, stacks, leader, throws, chips, migrated)
        )

    @classmethod
    def deal(
        cls,
        seed: chance.Seed = None,
        rules: Rules | str | None = None,
        *,
        banker: int | None = None,
        term: int = 1,
        names: Iterable[str] | None = None,
        chips: Iterable[int] | None = None,
    ) -> "Game":
        """Shuffle and deal. A seed, number or text, gives the same deal everywhere. Dice choose the banker."""
        rules = checked_rules(rules)
        rng = chance.generator(seed)
        wall = chance.shuffled(rng, rules.ranking().full_set)
        size = rules.variant_spec.hand_size
        hands = [wall[seat * size : (seat + 1) * size] for seat in range(rules.players)]
        if banker is None:
            banker = chance.first_banker(rng, rules.players)
        return cls(hands, banker, term, rules, names=names, chips=chips)

    @classmethod
    def from_record(cls, text: str) -> "Game":
        """Open a record, checking every move."""
        return record.read(text, "record", record.MAX_RECORD, partial(record.parse_game, cls))

    def to_record(self) -> str:
        """Write the deal and every move so far as text."""
        return record.write(self)

    @property
    def start(self) -> Deal:
        """How the hand began: the hands as dealt, the stacks, the leader and the chips."""
        return self._deal

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._deal.rules

    @property
    def banker(self) -> int:
        """The banker's seat."""
        return self._deal.banker

    @property
    def term(self) -> int:
        """How many hands the banker has banked in a row, this one included."""
        return self._deal.term

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names."""
        return self._deal.names

    @property
    def hands(self) -> tuple[Tiles, ...]:
        """What each seat still holds."""
        return DrawnTuple(self._hands)

    @property
    def stacks(self) -> tuple[int, ...]:
        """The stacks that each seat has won."""
        return tuple(self._stacks)

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks, with their face-down tiles."""
        return DrawnTuple(self._tricks)

    @property
    def trick(self) -> Trick | None:
        """The trick under way; None before a lead."""
        return self._trick

    @property
    def tricks_so_far(self) -> tuple[Trick, ...]:
        """The finished tricks, then the one under way."""
        return (*self.tricks, self.trick) if self.trick else self.tricks

    @property
    def history(self) -> tuple[Play, ...]:
        """Every move that a player has chosen."""
        return DrawnTuple(self._history)

    @property
    def opening(self) -> tuple[Play, ...]:
        """Throws and choices before the first lead."""
        return self._opening.plays

    @property
    def open_hands(self) -> tuple[OpenHand, ...]:
        """Each time that a Bagchen hand has been laid face up, as a last resort."""
        return self._open_hands

    @property
    def point(self) -> Tile | None:
        """The throw that named Bagchen's points."""
        return self._opening.point

    @property
    def ranking(self) -> Ranking:
        """Every combination of this hand's game."""
        return self._ranking

    @property
    def to_play(self) -> int | None:
        """The seat whose turn it is; None once the hand is over."""
        return self._to_play

    @property
    def is_over(self) -> bool:
        """Whether the hand has ended."""
        return self._to_play is None

    @property
    def bonuses(self) -> tuple[Payment, ...]:
        """What has been paid during the hand so far. The result includes it."""
        return tuple(self._variant.bonuses(self)) if self._variant.bonuses else ()

    @property
    def result(self) -> Result:
        """The stacks, the winner and the settlement."""
        if self._to_play is not None:
            raise IllegalMove(
                gettext("There is no result yet: {player} is to play.", player=self._seat_label(self._to_play)),
                "not-over",
            )
        if self._result is None:
            self._result = self._opening.result or self._variant.settle(self)
        return self._result

    @property
    def last_play_unbeatable(self) -> bool:
        """Whether the latest finished trick was taken by a play that no tile unseen by its winner could beat."""
        if not self._tricks:
            return False
        last = self._tricks[-1]
        return not self.view(last.winner).threats(last.best)

    def correction(self, names: tuple[str, ...] | None = None) -> str:
        """Explain how corrected rules changed the points of a hand from an earlier release; "" if they did not."""
        explain = self._variant.correction
        return explain(self, names or self.names) if explain and self._deal.migrated else ""

    def legal_moves(self) -> list[Move]:
        """Return every move open to the seat whose turn it is."""
        seat = self._to_play
        if seat is None:
            return []
        if self._trick:
            return DrawnList(referee.replies(self._trick, self._hands[seat], self._ranking, self._is_barred(seat)))
        return DrawnList(self._choice.moves if self._choice else self._leads(seat).moves)

    def view(self, seat: int | None) -> View:
        """Return what one seat knows."""
        if seat is None and self.is_over:
            raise IllegalMove("The hand is over, so nobody is to play. Name a seat to see its view.", "hand-over")
        seat = checked_seat("The seat", seat, len(self._hands))
        return self._view(seat, self.legal_moves() if seat == self._to_play else [])

    def play(self, tiles: TilesLike, seat: int | None = None) -> None:
        """Lead these tiles, or beat the trick with them, face up."""
        self.apply(Move("play", self._read(tiles)), seat)

    def discard(self, tiles: TilesLike, seat: int | None = None) -> None:
        """Give these tiles face down."""
        self.apply(Move("discard", self._read(tiles)), seat)

    def apply(self, move: Move, seat: int | None = None) -> None:
        """Make a move for the seat whose turn it is. Give `seat` to have the turn checked too.

        An illegal move raises `IllegalMove` with the reason, and changes nothing.
        """
        seat = self._checked_turn(move, seat)
        play = Play(seat, *move)

        # Some games have choices before the first lead.
        if self._choice:
            self._choose(self._choice, play)
            return

        # Check the move before anything is changed.
        rest = self._hand_without(seat, play.tiles)
        trick = self._follow(self._trick, play) if self._trick else self._lead(play)

        # Put the tiles down, and pass the turn on.
        self._hands[seat] = rest
        self._history.append(play)
        if len(trick.plays) < len(self._hands):
            self._trick = trick
            self._to_play = (seat + 1) % len(self._hands)
        else:
            self._finish_trick(trick)

    def undo(self) -> Move:
        """Take back the last move, and return it."""
        if not self._history:
            raise IllegalMove(gettext("There is no move to undo."), "nothing-to-undo")
        *earlier, last = self._history
        deal = self._deal
        if deal.migrated:  # a move that is taken back is no longer one of the old record's
            deal = deal._replace(migrated=min(deal.migrated, len(earlier)))
        self._replay(deal, earlier)
        return last.move

    def copy(self, moves: int | None = None) -> "Game":
        """Return a separate game in the same position, or as it stood after so many moves."""
        if moves is not None:
            of_type("moves", moves, SupportsIndex, "a whole number")
        other = object.__new__(type(self))
        other._replay(self._deal, self._history[:moves])
        return other

    def after(self, move: Move) -> "Game":
        """Return a separate game, one move on."""
        other = self.copy()
        other.apply(move)
        return other

    def _lead(self, play: Play) -> Trick:
        """Return the trick that a play begins, if it may be led."""
        seat, verb, tiles = play
        if verb == "discard":
            text = gettext("{player} has the lead, and a lead is played face up.", player=self._seat_label(seat))
            raise IllegalMove(text, "must-lead")
        lead = self._ranking.find(tiles) if verb == "play" else self._ranking.face_down_leads.get(verb)
        if lead is None:
            raise IllegalMove(f"{quote(verb)} is not a way to lead under these rules.", "not-a-move")
        if verb != "play" and len(tiles) != 1:
            raise IllegalMove(gettext("A face-down lead is one tile, not {count}.", count=len(tiles)), "wrong-count")
        if self._variant.leads:
            allowed = self._leads(seat)
            if play.move not in allowed.moves:
                raise IllegalMove(allowed.text, allowed.reason)
        return Trick((play,), lead, best=lead, winner=seat)

    def _follow(self, trick: Trick, play: Play) -> Trick:
        """Return the trick after a reply, if the rules allow it."""
        # Any other count of tiles has a reason of its own, which the referee gives.
        if play.verb == "play" and len(play.tiles) == 1 and self._is_barred(play.seat):
            raise IllegalMove(translated(referee.EARLY_DEATH), "early-death")
        after = referee.follow(trick, play, self._ranking)
        if self._deal.rules.must_beat and play.verb == "discard":
            first = self.legal_moves()[0]  # a winning play, if there is one
            if first.verb == "play":
                winning = sentence(self._ranking.find(first.tiles).phrase)
                text = gettext("Under these rules a player who can beat must. {play} can.", play=winning)
                raise IllegalMove(text, "must-beat")
        return after

    def _finish_trick(self, trick: Trick) -> None:
        """Give the winner its stacks and the lead, or end the hand if no tiles are left."""
        self._tricks.append(trick)
        self._stacks[trick.winner] += trick.size
        self._trick = None
        self._to_play = trick.winner if self._hands[trick.winner] else None
        self._open_hand_if_required()

    def _replay(self, deal: Deal, plays: Iterable[Play]) -> None:
        """Play some moves from a deal. A game is no more than these, so undo, copy and pickle all come here."""
        self._begin(deal)
        for _, verb, tiles in plays:
            self.apply(tuple.__new__(Move, (verb, tiles)))  # the tiles need no reading or sorting again

    def _begin(self, deal: Deal) -> None:
        """Set the table as it is before the first move."""
        self._deal = deal
        self._opening = Opening(deal)
        self._hands = self._opening.hands
        self._stacks = list(deal.stacks)
        self._history: list[Play] = []
        self._tricks: list[Trick] = []
        self._trick = None
        self._open_hands: tuple[OpenHand, ...] = ()
        self._tricks_by_seat: list[tuple[Trick, ...]] = [()] * len(deal.hands)  # a cache for `_view`
        self._result = None
        self._variant = deal.rules.variant_spec
        self._choices = self._variant.opening(self._opening) if self._variant.opening else None
        self._offer_choice(next(self._choices, None) if self._choices else None)

    def _offer_choice(self, choice: OpeningChoice | None) -> None:
        """Put the opening's next choice to its seat. With none left, play begins, unless the hand is already won."""
        self._choice = choice
        self._ranking = self.rules.ranking(self._opening.point)
        if choice:
            self._to_play = choice.seat
        else:
            self._to_play = None if self._opening.result else self._deal.leader
            self._open_hand_if_required()

    def _open_hand_if_required(self) -> None:
        """Show the hand of the seat that is to lead, if its game says that it must."""
        seat = self._to_play
        if seat is None or not self._variant.open_hand:
            return
        if open_hand := self._variant.open_hand(self._view(seat, []), self._opening.two_dice):
            self._open_hands += (open_hand,)
            self._opening.show(seat, [*face_up_tiles(self._tricks, seat), *open_hand.tiles])

    def _choose(self, choice: OpeningChoice, play: Play) -> None:
        """Answer a choice of the opening, and go on to the next."""
        if play.move not in choice.moves:
            allowed = gettext(
                "Before the first lead, {player} may {moves}.",
                player=self._seat_label(play.seat),
                moves=listing(choice.moves),
            )
            raise IllegalMove(sentences(choice.refusals.get(play.verb), allowed), "opening")
        assert self._choices
        self._history.append(play)
        self._opening.plays += (play,)
        try:
            self._offer_choice(self._choices.send(play.move))
        except StopIteration:
            self._offer_choice(None)

    def _checked_turn(self, move: Move, seat: int | None) -> int:
        """Return the seat to play. Refuse a finished hand, anything but a `Move`, and a `seat` that is out of turn."""
        turn = self._to_play
        if turn is None:
            raise IllegalMove(gettext("The hand is over."), "hand-over")
        if not isinstance(move, Move):
            text = f"{quote(move)} is not a move. Take one from legal_moves(), or use play() or discard()."
            raise IllegalMove(text, "not-a-move")
        if seat is not None and checked_seat("The seat", seat, len(self._hands)) != turn:
            text = gettext(
                "It is the turn of {player}, not of {other}.",
                player=self._seat_label(turn),
                other=self._seat_label(seat),
            )
            raise IllegalMove(text, "out-of-turn")
        return turn

    def _read(self, tiles: TilesLike) -> Tiles:
        """Read typed tiles. The hand of the seat to play settles a name that leaves a choice, such as Nine."""
        return self._ranking.read(tiles, None if self._to_play is None else self._hands[self._to_play])

    def _hand_without(self, seat: int, tiles: Tiles) -> Tiles:
        """Return what a seat would have left after giving these tiles, which it must hold."""
        hand = self._hands[seat]
        try:
            return without(hand, tiles)
        except ValueError:
            lacking = next(tile for tile in tiles if tiles.count(tile) > hand.count(tile))
            if lacking in hand:
                template = N_("It is the turn of {player}, who holds only {count} of {tile}.")
            else:
                template = N_("It is the turn of {player}, who does not hold {tile}.")
            named = with_pips(lacking.name, lacking)
            text = translated(template, player=self._seat_label(seat), tile=named, count=hand.count(lacking))
            raise IllegalMove(text, "not-held") from None

    def _is_barred(self, seat: int) -> bool:
        """Return whether early death bars a seat from winning this trick."""
        return referee.is_barred(self._deal.rules, len(self._hands[seat]), self._stacks[seat])

    def _leads(self, seat: int) -> Leads:
        """Return what a seat may lead: every combination that it holds, unless its game says otherwise."""
        held = self._ranking.held_in(self._hands[seat])
        if self._variant.leads:
            return self._variant.leads(self._view(seat, []), held)
        return Leads([PLAYS[lead.tiles] for lead in held])

    def _view(self, seat: int, moves: list[Move]) -> View:
        """Build a seat's view, with these as its legal moves."""
        deal = self._deal
        opening = self._opening
        for trick in self._tricks[len(self._tricks_by_seat[seat]) :]:
            self._tricks_by_seat[seat] += (trick.seen_by(seat),)
        # By position, in the order of View's fields: bots ask for one at every move, and keywords are slower.
        return View(
            seat,
            self._hands[seat],
            self._to_play,
            tuple(self._stacks),
            self._tricks_by_seat[seat],
            self._trick.seen_by(seat) if self._trick else None,
            deal.banker,
            deal.term,
            deal.rules,
            deal.chips,
            opening.plays,
            opening.point,
            opening.swaps,
            opening.shown,
            tuple(moves),
            self._open_hands,
            deal.migrated,
        )

    def _seat_label(self, seat: int) -> str:
        """Return a player's name and seat: "Ann (seat 0)"."""
        return gettext("{name} (seat {seat})", name=self.names[seat], seat=seat)

    def __getstate__(self) -> tuple[Deal, list[Play]]:
        return self._deal, self._history

    def __setstate__(self, state: tuple[Deal, list[Play]]) -> None:
        self._replay(*state)

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, Game) and self.to_record() == other.to_record()

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        state = "over" if self._to_play is None else f"{self._seat_label(self._to_play)} to play"
        return f"<Game: {self.rules.to_text()}; stacks {self.stacks}; {state}>"


def renamed(game: Game, names: tuple[str, ...]) -> Game:
    """Return a separate game in the same position, whose players go by other names."""
    other = object.__new__(Game)
    other._replay(game.start._replace(names=names), game.history)
    return other


def addressing(game: Game, seat: int) -> Game:
    """Return a copy of a game in which this seat, and no other, is called "You", unless it has a name of its own."""
    names = [wind if name is YOU else name for wind, name in zip(WINDS, game.names, strict=False)]
    if names[seat] == WINDS[seat]:
        names[seat] = YOU
    return renamed(game, tuple(names))


def checked_game(name: str, given: Game | str) -> Game:
    """Return a game, given as itself or as its record."""
    return Game.from_record(given) if isinstance(given, str) else of_type(name, given, Game, "a Game or its record")
