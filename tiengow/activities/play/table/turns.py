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


def with_bot_names(game: Game, people: tuple[int, ...], guests: Sequence[CustomBot] = ()) -> Game:
    """A copy of the game in which the bots have the names that are shown on screen. Records keep the winds."""
    names = list(game.names)
    for seat, guest in _seats_of(guests, people, len(names)).items():
        if names[seat] == WINDS[seat]:
            names[seat] = guest.name
    for seat, name in zip(round_from(people[0], len(names))[1:], BOT_NAMES, strict=False):
        if seat not in people and names[seat] == WINDS[seat] and name not in names:
            names[seat] = name
    return renamed(game, tuple(names))


def _seats_of(guests: Sequence[CustomBot], people: tuple[int, ...], players: int) -> dict[int, CustomBot]:
    """The custom bots by seat. They take the free seats in playing order, after the first person's."""
    free = [seat for seat in round_from(people[0], players) if seat not in people]
    return dict(zip(free, guests, strict=False))


class Turns:
    """People and bots taking turns at a game. Moves before `floor` cannot be undone.

    `guests` are a notebook's own bots. The `bot` of this name plays the other seats, and moves for a guest that errs.
    """

    def __init__(
        self, game: Game, people: tuple[int, ...], bot: str, floor: int = 0, guests: Sequence[CustomBot] = ()
    ) -> None:
        self.game = game
        self.people = people
        self._floor = floor
        self._bot = bots.named(bot, seed=0)
        self._guests = guests
        self.faults: list[bots.BotError] = []
        """Each time that a guest has erred in this hand."""
        self.fault = ""
        """The latest fault in words, until the next move."""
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
        self._begin_turn()

    @property
    def view(self) -> View:
        """What the nearest seat knows."""
        return self.game.view(self.seat)

    @property
    def seated(self) -> Game:
        """The game with the names that the table uses."""
        return with_bot_names(self.game, self.people, self._guests)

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
        return not (game.is_over or game.tricks_so_far) and all(move.verb != "play" for move in game.legal_moves())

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
        """The index in the history of the last move that a person made; None if there is none to undo."""
        plays = enumerate(self.game.history[self._floor :], self._floor)
        return max((index for index, play in plays if play.seat in self.people and play.verb != "pass"), default=None)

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
        self._clear_and_begin_turn()

    def step(self, move: Move | None = None) -> None:
        """Make this move for the bot, or let it choose."""
        self.fault = ""
        self.game.apply(move or self._bots_move())
        self._begin_turn()

    def rewind(self, index: int) -> None:
        """Go back to just before the move at this index in the history."""
        while len(self.game.history) > index:
            self.game.undo()
        self._clear_and_begin_turn()

    def choose(self, tiles: Tiles) -> None:
        """Choose these tiles, and no others."""
        self.chosen.places = places(tiles, self.hand)

    def advise(self) -> bots.Hint:
        """Ask the coach, choose the tiles that it names, and return its hint."""
        self._check_ready()
        self.hint = self.hint or bots.hint(self.view)
        self.choose(self.hint.move.tiles)
        return self.hint

    def objection(self, move: Move) -> str:
        """Why the game would refuse a move; empty if it is legal."""
        try:
            self.game.after(move)
        except IllegalMove as error:
            return str(error)
        return ""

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

    def _clear_and_begin_turn(self) -> None:
        self.fault = ""
        self.chosen.clear()
        self._begin_turn()

    def _begin_turn(self) -> None:
        """Get through the questions that need no person, then turn the table to whoever is to play."""
        game = self.game
        self.hint = None
        self.more_leads = self.worth = self.ladder = False
        # People who share a screen are all asked, since to pass one over would show that they had no choice.
        is_alone = len(self.people) == 1
        while self.asking and (self.waiting or (is_alone and len(game.legal_moves()) == 1)):
            game.apply(self._bots_move())
        if not is_alone and game.to_play != self.seat:
            self.open = False
            self.chosen.clear()
            if game.to_play in self.people:
                self.seat = game.to_play
        self._choose_if_forced()

    def _choose_if_forced(self) -> None:
        if self.open and not self.asking:
            self.chosen.choose_if_forced(self.game, self.seat)
