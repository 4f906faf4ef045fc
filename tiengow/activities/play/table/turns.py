"""One hand being played at the table: whose tiles are on show, which are chosen, and the moves."""

from collections.abc import Sequence

from tiengow import bots
from tiengow.activities.kit.choosing import ChosenTiles, check_turn, tiles_due
from tiengow.activities.play.table.guests import CustomBot
from tiengow.core.errors import IllegalMove
from tiengow.core.game import Game, renamed
from tiengow.core.language import gettext
from tiengow.core.seats import WINDS, round_from
from tiengow.core.tiles import Tiles, places
from tiengow.core.tricks import Move
from tiengow.core.view import View
from tiengow.core.words import sentences
from tiengow.draw.portraits import BOT_NAMES


def with_regulars(game: Game, people: tuple[int, ...], guests: Sequence[CustomBot] = ()) -> Game:
    """The game as the table tells it: a bot with no name of its own goes by a regular's. Records keep the winds."""
    return renamed(game, _names_on_screen(game, people, guests))


def _names_on_screen(game: Game, people: tuple[int, ...], guests: Sequence[CustomBot]) -> tuple[str, ...]:
    names = list(game.names)
    for seat, guest in _seats_of(guests, people, len(names)).items():
        names[seat] = guest.name if names[seat] == WINDS[seat] else names[seat]
    for seat, regular in zip(round_from(people[0], len(names))[1:], BOT_NAMES, strict=False):
        if seat not in people and names[seat] == WINDS[seat] and regular not in names:
            names[seat] = regular
    return tuple(names)


def _seats_of(guests: Sequence[CustomBot], people: tuple[int, ...], players: int) -> dict[int, CustomBot]:
    """Guests take the free seats in playing order, after the first person's."""
    return dict(zip((seat for seat in round_from(people[0], players) if seat not in people), guests, strict=False))


class Turns:
    """People and bots taking turns at a game. Moves before `floor` cannot be undone.

    `bot` plays the seats that no guest has, and stands in for a guest that errs.
    """

    def __init__(
        self, game: Game, people: tuple[int, ...], bot: str, floor: int = 0, guests: Sequence[CustomBot] = ()
    ) -> None:
        self.game, self.people, self.floor = game, people, floor
        self._bot, self._guests = bots.named(bot, seed=0), guests
        self.faults: list[bots.BotError] = []
        """Each time that a guest has erred in this hand."""
        self.fault = ""
        """The same in words, until the next move."""
        self.seat = people[0]
        """The seat that is drawn nearest."""
        self.open = len(people) == 1
        """Whether that seat's tiles are on show. People who share a screen must ask to see theirs."""
        self.chosen = ChosenTiles()
        self.hint: bots.Hint | None = None
        self.more_leads = False
        """Whether the face-down leads are on offer."""
        self.worth = False
        """Whether the hint's value is on show."""
        self.ladder = False
        """Whether the ladder lies over the felt."""
        self._arrive()

    @property
    def view(self) -> View:
        """What the nearest seat knows."""
        return self.game.view(self.seat)

    @property
    def seated(self) -> Game:
        """The game with the names that the table uses."""
        return with_regulars(self.game, self.people, self._guests)

    @property
    def names(self) -> tuple[str, ...]:
        """The names that the table uses."""
        return _names_on_screen(self.game, self.people, self._guests)

    @property
    def known(self) -> tuple[int, ...]:
        """The seats whose face-down tiles may be drawn."""
        if self.game.is_over:
            return tuple(range(self.game.rules.players))
        return (self.seat,) if self.open else ()

    @property
    def ready(self) -> bool:
        """Whether the person who is looking is to play."""
        return self.open and self.game.to_play == self.seat

    @property
    def waiting(self) -> bool:
        """Whether a bot is to play."""
        return not self.game.is_over and self.game.to_play not in self.people

    @property
    def asking(self) -> bool:
        """Whether the turn is a question before the first lead."""
        game = self.game
        return not (game.is_over or game.trick or game.tricks) and all(m.verb != "play" for m in game.legal_moves())

    @property
    def hand(self) -> Tiles:
        """The nearest seat's tiles."""
        return self.game.hands[self.seat]

    @property
    def tiles(self) -> Tiles:
        """The chosen tiles."""
        return self.chosen.of(self.hand)

    @property
    def undoable(self) -> int | None:
        """The place in the history of the last move that a person made."""
        moves = list(enumerate(self.game.history))[self.floor :]
        return max((at for at, play in moves if play.seat in self.people and play.verb != "pass"), default=None)

    def show(self) -> None:
        """Turn up the tiles of the person whose turn it is."""
        self.open = self.open or self.game.to_play == self.seat
        self._choose_if_forced()

    def pick(self, value: str) -> None:
        """Choose a tile or put it back, even while waiting."""
        self.chosen.tap(value, self.hand, tiles_due(self.game, self.seat))
        self._choose_if_forced()  # out of habit, people tap a last tile that is already chosen
        self.hint = None

    def put_down(self, verb: str) -> None:
        """Make a move of the chosen tiles."""
        self._check_ready()
        self.move(Move(verb, self.tiles) if self.asking else self.chosen.move(verb, self.hand))

    def move(self, move: Move) -> None:
        """Make a person's move."""
        self._check_ready()
        self.game.apply(move)
        self.fault = ""
        self.chosen.clear()
        self._arrive()

    def step(self, move: Move | None = None) -> None:
        """Make this move for the bot, or let it choose."""
        self.fault = ""
        self.game.apply(move or self._bots_move())
        self._arrive()

    def undo(self, at: int | None = None) -> None:
        """Go back to a place in the history, or to just before a person's last move."""
        if (at := self.undoable if at is None else at) is None:
            raise IllegalMove(gettext("There is no move to undo."), "nothing-to-undo")
        while len(self.game.history) > at:
            self.game.undo()
        self.fault = ""
        self.chosen.clear()
        self._arrive()

    def advise(self) -> None:
        """Ask the coach, and choose the tiles that it names."""
        self._check_ready()
        self.hint = self.hint or bots.hint(self.view)
        self.chosen.places = places(self.hint.move.tiles, self.hand)

    def objection(self, move: Move) -> IllegalMove | None:
        """What the engine would say against a move."""
        try:
            self.game.after(move)
        except IllegalMove as error:
            return error
        return None

    def _check_ready(self) -> None:
        check_turn(self.game, self.seat if self.open else None)

    def _bots_move(self) -> Move:
        view = self.game.view(self.game.to_play)
        if guest := _seats_of(self._guests, self.people, view.rules.players).get(view.seat):
            try:
                return guest.move(self.game)
            except bots.BotError as error:
                self.faults.append(error)
                self.fault = sentences(str(error), gettext("The table has moved for it."))
        return self._bot(view)

    def _arrive(self) -> None:
        """Get through the questions that need no person, then turn the table to whoever is to play."""
        game, self.hint = self.game, None
        self.more_leads = self.worth = self.ladder = False
        # People who share a screen are all asked, since to pass one over would show that they had no choice.
        is_alone = len(self.people) == 1
        while self.asking and (self.waiting or (is_alone and len(game.legal_moves()) == 1)):
            game.apply(self._bots_move())
        if len(self.people) > 1 and game.to_play != self.seat:
            self.open = False
            self.chosen.clear()
            self.seat = game.to_play if game.to_play is not None and not self.waiting else self.seat
        self._choose_if_forced()

    def _choose_if_forced(self) -> None:
        if self.open and not self.asking:
            self.chosen.choose_if_forced(self.game, self.seat)
