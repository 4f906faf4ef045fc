"""One hand being played at the table: whose tiles are on show, which are chosen, and the moves."""

from tiengow import bots
from tiengow._core.errors import IllegalMove
from tiengow._core.game import Game
from tiengow._core.tiles import Tiles, places
from tiengow._core.tricks import Move
from tiengow._core.view import View
from tiengow.activities._kit.controls import toggled


class Turns:
    """People and a bot taking turns at a game. Moves before `floor` cannot be undone."""

    def __init__(self, game: Game, people: tuple[int, ...], bot: str, floor: int = 0) -> None:
        self.game, self.people, self.floor = game, people, floor
        self._bot = bots.named(bot, seed=0)
        self.seat = people[0]
        """The seat that is drawn nearest."""
        self.open = len(people) == 1
        """Whether that seat's tiles are on show. People who share a screen must ask to see theirs."""
        self.chosen: list[int] = []
        self.hint: bots.Hint | None = None
        self.more_leads = False
        """Whether the face-down leads are on offer."""
        self._arrive()

    @property
    def view(self) -> View:
        """What the nearest seat knows."""
        return self.game.view(self.seat)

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
    def tiles(self) -> Tiles:
        """The chosen tiles."""
        return Tiles(self.game.hands[self.seat][at] for at in sorted(self.chosen))

    @property
    def undoable(self) -> int | None:
        """The place in the history of the last move that a person made."""
        moves = list(enumerate(self.game.history))[self.floor :]
        return max((at for at, play in moves if play.seat in self.people and play.verb != "pass"), default=None)

    def show(self) -> None:
        """Turn up the tiles of the person whose turn it is."""
        self.open = self.open or self.game.to_play == self.seat
        self._choose_if_forced()

    def pick(self, at: int) -> None:
        """Choose a tile or put it back. One too many for the trick takes the place of the earliest."""
        trick, self.hint = self.game.trick, None
        self.chosen = toggled(self.chosen, at, trick.size if trick and self.ready else None)

    def move(self, move: Move) -> None:
        """Make a person's move."""
        self._check_ready()
        if not (move.tiles or self.asking):
            raise IllegalMove("Tap your tiles first, to choose what to put down.", "wrong-count")
        self.game.apply(move)
        self.chosen = []
        self._arrive()

    def step(self) -> None:
        """Make a bot's move."""
        self.game.apply(self._bot(self.game.view(self.game.to_play)))
        self._arrive()

    def undo(self) -> None:
        """Go back to just before a person's last move."""
        if (at := self.undoable) is None:
            raise IllegalMove("There is no move to undo.", "nothing-to-undo")
        while len(self.game.history) > at:
            self.game.undo()
        self.chosen = []
        self._arrive()

    def advise(self) -> None:
        """Ask the coach, and choose the tiles that it names."""
        self._check_ready()
        self.hint = self.hint or bots.hint(self.view)
        self.chosen = places(self.hint.move.tiles, self.game.hands[self.seat])

    def objection(self, move: Move) -> IllegalMove | None:
        """What the engine would say against a move."""
        try:
            self.game.copy().apply(move)
        except IllegalMove as error:
            return error
        return None

    def _check_ready(self) -> None:
        if not self.ready:
            raise IllegalMove("The hand is over." if self.game.is_over else "It is not your turn yet.", "out-of-turn")

    def _arrive(self) -> None:
        """Get through the questions that need no person, then turn the table to whoever is to play."""
        game, self.hint, self.more_leads = self.game, None, False
        while self.asking and (self.waiting or len(game.legal_moves()) == 1):
            game.apply(self._bot(game.view(game.to_play)))
        if len(self.people) > 1 and game.to_play != self.seat:
            self.open, self.chosen = False, []
            self.seat = game.to_play if game.to_play is not None and not self.waiting else self.seat
        self._choose_if_forced()

    def _choose_if_forced(self) -> None:
        hand, trick = self.game.hands[self.seat], self.game.trick
        if self.ready and not self.asking and len(hand) == (trick.size if trick else 1):
            self.chosen = list(range(len(hand)))
