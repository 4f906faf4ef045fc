"""One hand being played at the table: whose tiles are on show, which are chosen, and the moves."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tiengow import bots
from tiengow.activities.kit.choosing import ChosenTiles, check_turn, tiles_due
from tiengow.activities.play.table.custom_bots import CustomBot
from tiengow.activities.play.table.narration import Viewer
from tiengow.core.errors import IllegalMove
from tiengow.core.game import Game, renamed
from tiengow.core.language import gettext
from tiengow.core.seats import WINDS, round_from
from tiengow.core.tiles import Tiles, places
from tiengow.core.tricks import Move
from tiengow.core.view import View
from tiengow.core.words import sentences
from tiengow.draw.portraits import BOT_NAMES


def with_bot_names(game: Game, people: tuple[int, ...], custom_bots: Sequence[CustomBot] = ()) -> Game:
    """Return a copy of the game in which the bots have the names that are shown on screen, in place of their winds."""
    names = list(game.names)
    for seat, bot in _by_seat(custom_bots, game, people).items():
        if names[seat] == WINDS[seat]:
            names[seat] = bot.name
    for seat, name in zip(round_from(people[0], len(names))[1:], BOT_NAMES, strict=False):
        if seat not in people and names[seat] == WINDS[seat] and name not in names:
            names[seat] = name
    return renamed(game, tuple(names))


def playable_tiles(view: View) -> list[Tiles]:
    """Return the tiles of each move that the seat may make face up. In a trick, these beat the best play so far."""
    return [move.tiles for move in view.legal_moves() if move.verb == "play"]


def _by_seat(custom_bots: Sequence[CustomBot], game: Game, people: tuple[int, ...]) -> dict[int, CustomBot]:
    """Return the custom bots by seat. They take the free seats in playing order, after the first person's."""
    free_seats = [seat for seat in round_from(people[0], game.rules.players) if seat not in people]
    return dict(zip(free_seats, custom_bots, strict=False))


@dataclass
class Turns:
    """People and bots taking turns at a game. The reader is the person at `seat`, who is looking at the screen."""

    game: Game
    people: tuple[int, ...]
    """The seats that people play."""
    bot: str
    """The name of the bot that plays any other seat, and that moves for a custom bot which errs."""
    custom_bots: Sequence[CustomBot] = ()
    fixed_moves: int = 0
    """How many moves at the start of the history cannot be undone."""
    chosen: ChosenTiles = field(default_factory=ChosenTiles)
    hint: bots.Hint | None = None
    faults: list[bots.BotError] = field(default_factory=list)
    """Each error that a custom bot has made in this hand."""
    fault: str = ""
    """The latest of those errors in words, until the next move."""

    def __post_init__(self) -> None:
        self.seat = self.people[0]
        """The seat that is drawn nearest."""
        self.tiles_shown = len(self.people) == 1
        """Whether that seat's tiles are face up. People who share a screen must ask to see theirs."""
        self._begin_turn()

    @property
    def view(self) -> View:
        """What the reader's seat knows."""
        return self.game.view(self.seat)

    @property
    def named_game(self) -> Game:
        """A copy of the game, with the players' names as the table shows them."""
        return with_bot_names(self.game, self.people, self.custom_bots)

    @property
    def viewer(self) -> Viewer:
        """Whose face-down tiles may be drawn."""
        if self.game.is_over:
            return "all"
        return self.seat if self.tiles_shown else None

    @property
    def is_readers_turn(self) -> bool:
        """Whether the reader is to play, and can see their tiles."""
        return self.tiles_shown and self.game.to_play == self.seat

    @property
    def is_bots_turn(self) -> bool:
        """Whether a bot is to play."""
        return self.game.to_play not in (None, *self.people)

    @property
    def is_opening_choice(self) -> bool:
        """Whether this turn is a choice before the first lead, such as whether to demand a redeal."""
        game = self.game
        return not (game.is_over or game.tricks_so_far) and all(move.verb != "play" for move in game.legal_moves())

    @property
    def hand(self) -> Tiles:
        """The reader's tiles."""
        return self.game.hands[self.seat]

    @property
    def chosen_tiles(self) -> Tiles:
        """The tiles that the reader has tapped."""
        return self.chosen.of(self.hand)

    @property
    def undo_index(self) -> int | None:
        """The index in the history of the last move that a person made, or None if there is none to undo."""
        history = self.game.history
        for index in reversed(range(self.fixed_moves, len(history))):
            if history[index].seat in self.people and history[index].verb != "pass":
                return index
        return None

    def show_tiles(self) -> None:
        """Turn up the reader's tiles, if it is their turn."""
        if self.game.to_play == self.seat:
            self.tiles_shown = True
        self._choose_if_forced()

    def pick(self, place: str) -> None:
        """Choose the tile at a place in the hand, or put it back. It need not be the reader's turn."""
        self.chosen.tap(place, self.hand, tiles_due(self.game, self.seat))
        self._choose_if_forced()  # out of habit, people tap a last tile that is already chosen
        self.hint = None

    def choose(self, tiles: Tiles) -> None:
        """Choose these tiles, and no others."""
        self.chosen.places = places(tiles, self.hand)

    def put_down(self, verb: str) -> None:
        """Make the reader's move with the chosen tiles."""
        self._check_readers_turn()
        move = Move(verb, self.chosen_tiles) if self.is_opening_choice else self.chosen.move(verb, self.hand)
        self.move_for_reader(move)

    def move_for_reader(self, move: Move) -> None:
        """Make a move for the reader, or raise IllegalMove."""
        self._check_readers_turn()
        self.game.apply(move)
        self._clear_and_begin_turn()

    def move_for_bot(self, move: Move | None = None) -> None:
        """Make this move for the bot that is to play, or with no move let it choose one."""
        self.fault = ""
        self.game.apply(move or self._bots_move())
        self._begin_turn()

    def rewind(self, index: int) -> None:
        """Go back to just before the move at this index in the history."""
        while len(self.game.history) > index:
            self.game.undo()
        self._clear_and_begin_turn()

    def ask_coach(self) -> bots.Hint:
        """Return the coach's hint, and choose the tiles that it names."""
        self._check_readers_turn()
        self.hint = self.hint or bots.hint(self.view)
        self.choose(self.hint.move.tiles)
        return self.hint

    def why_illegal(self, move: Move) -> str:
        """Return the reason that the game would give for refusing a move, or "" if it is legal."""
        try:
            self.game.after(move)
        except IllegalMove as error:
            return str(error)
        return ""

    def _check_readers_turn(self) -> None:
        check_turn(self.game, self.seat if self.tiles_shown else None)

    def _bots_move(self) -> Move:
        """Return the move of the bot that is to play. If a custom bot errs, note that and move for it."""
        view = self.game.view(self.game.to_play)
        if custom_bot := _by_seat(self.custom_bots, self.game, self.people).get(view.seat):
            try:
                return custom_bot.move(self.game)
            except bots.BotError as error:
                self.faults.append(error)
                self.fault = sentences(str(error), gettext("The table has moved for it."))
        return bots.named(self.bot, seed=0)(view)

    def _clear_and_begin_turn(self) -> None:
        self.fault = ""
        self.chosen.clear()
        self._begin_turn()

    def _begin_turn(self) -> None:
        """Make the opening choices that need no person, then turn the table to whoever is to play."""
        game = self.game
        self.hint = None
        # The reader may open each of these, and it closes again at the next turn.
        self.shows_more_leads = self.shows_hint_value = self.shows_ranks = False
        # People who share a screen are all asked, since to pass one over would show that they had no choice.
        is_alone = len(self.people) == 1
        while self.is_opening_choice and (self.is_bots_turn or (is_alone and len(game.legal_moves()) == 1)):
            game.apply(self._bots_move())
        if not is_alone and game.to_play != self.seat:
            self.tiles_shown = False
            self.chosen.clear()
            if game.to_play in self.people:
                self.seat = game.to_play
        self._choose_if_forced()

    def _choose_if_forced(self) -> None:
        if self.tiles_shown and not self.is_opening_choice:
            self.chosen.choose_if_forced(self.game, self.seat)
