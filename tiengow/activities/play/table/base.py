"""The actions that the playing table and the guided hands have in common."""

from typing import Self

from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.activities.play.table import advice, menu, ranks
from tiengow.activities.play.table.match_store import MatchStore
from tiengow.activities.play.table.saved_match import PACES, SavedMatch
from tiengow.activities.play.table.turns import Turns
from tiengow.core.errors import IllegalMove, one_of
from tiengow.core.game import Game
from tiengow.core.language import N_, gettext
from tiengow.core.words import sentence, sentences
from tiengow.draw.markup import Html, el, join
from tiengow.draw.pieces import in_cards

_AFTER_A_TRICK = 1.8
"""A finished trick stays on the table this much longer than a single play."""
_HELP_KEY = "table-help"


class BaseTable(Activity):
    """Turns taps into moves, and saves them. A subclass supplies `_begin_hand` and `_draw_screen`."""

    turns: Turns
    """The hand being played."""
    _match_store: MatchStore
    _screen: str
    """"table", "menu", or a screen of the subclass's own."""

    @property
    def saved(self) -> SavedMatch:
        """The match on the table."""
        return self._match_store.saved

    def send(self, action: str, value: str | bytes = "", **fields: str) -> Self:
        self._load()
        return super().send(action, value, **fields)

    def on_start(self, value: str) -> None:
        self._resume()
        self.effects.say = self.effects.focus = ""

    def on_afresh(self, value: str) -> None:
        """Put an unreadable save aside, and play on."""
        self._match_store.start_afresh()
        self._resume()

    def on_rescue(self, value: str) -> None:
        """Hand over an unreadable save as a file: the one put aside under this number, or else the table's own."""
        self.effects.download = (
            "tien-gow-save.txt",
            self._match_store.aside().get(value, self._match_store.text or ""),
        )

    def on_pick(self, value: str) -> None:
        """Choose a tile, or put it back. The value begins with its place in the hand."""
        turns = self.turns
        if turns.open and not turns.game.is_over:
            turns.pick(value.partition(" ")[0])
            if chosen := ranks.chosen(turns):
                words = gettext("{name}: {place}.", name=chosen.phrase, place=ranks.place(chosen, turns.view))
                self.effects.say = sentence(words)

    def on_move(self, value: str) -> None:
        """Put the chosen tiles down. The value is the verb, such as "play" or "discard"."""
        turns = self.turns
        question = f"hand {len(self.saved.match.games)}/trick {len(turns.game.tricks) + 1}"
        tried = f"{value} {turns.tiles}" if turns.ready and turns.tiles else ""
        try:
            turns.put_down(value)
        except IllegalMove as error:
            if tried:
                self._answered(question, tried, False, str(error))
            raise
        self._answered(question, tried or value, True, "", solved=False)
        self._moved()

    def on_undo(self, value: str) -> None:
        """Take back a person's last move, and all that followed it."""
        self._undo(self.turns.undoable)

    def on_ranks(self, value: str) -> None:
        """Lay the ladder of ranks over the felt, or put it away. The bots wait meanwhile."""
        self.turns.ladder = not self.turns.ladder
        if not self.turns.ladder:
            self._resume()

    def on_hint(self, value: str) -> None:
        """Ask the coach."""
        self.effects.say = self.turns.advise().reason

    def on_worth(self, value: str) -> None:
        """Show what the coach expects its move to bring, or hide it again."""
        self.turns.worth = not self.turns.worth
        if self.turns.worth and self.turns.hint:
            self.effects.say = advice.worth(self.turns.hint)

    def on_menu(self, value: str) -> None:
        """Open the menu. The bots wait."""
        self._show("menu", gettext("Menu."))

    def on_back(self, value: str) -> None:
        """Go back to the table."""
        self._screen = "table"
        self.effects.focus = ".tg-board"
        self._resume()

    def on_pace(self, value: str) -> None:
        """Change how long each play stays before the next."""
        self._match_store.save(pace=value)

    def on_face(self, value: str) -> None:
        """Change how the tiles are drawn."""
        self._match_store.save(look=value)

    def on_help(self, value: str) -> None:
        """Turn the help with rank "on" or "off", for every table."""
        self.store[_HELP_KEY] = one_of(N_("The help"), value, menu.HELP)

    def html(self) -> Html:
        self._load()
        return in_cards(super().html(), self.saved.look)

    def render(self) -> Html:
        why = self._match_store.unreadable
        return el("div", _unreadable(why) if why else self._draw_screen(), cls="tg-match tg-stack")

    def _begin_hand(self) -> None:
        """Set `turns` and `_screen` for the latest hand of `saved`, which is new."""
        raise NotImplementedError

    def _draw_screen(self) -> Html:
        raise NotImplementedError

    @property
    def _helped(self) -> bool:
        return self.store.get(_HELP_KEY) != "off"

    @property
    def _bot_may_play(self) -> bool:
        """Whether it is a bot's turn, and nothing hides the felt."""
        hidden = self._screen != "table" or self.turns.ladder or self._match_store.unreadable
        return self.turns.waiting and not hidden

    def _position(self) -> Game:
        return self.turns.game

    def _load(self) -> None:
        """Take up what a reload finds, or what another tab has written."""
        if self._match_store.load(self.store):
            self._begin_hand()

    def _show(self, screen: str, say: str) -> None:
        self._screen = screen
        self.effects.say = say
        self.effects.focus = ".tg-match"

    def _play_new_hand(self) -> None:
        self._begin_hand()
        self._match_store.save()
        self.on_back("")

    def _undo(self, index: int | None) -> None:
        if index is None:
            raise IllegalMove(gettext("There is no move to undo."), "nothing-to-undo")
        self.turns.rewind(index)
        self._moved()
        self.effects.say = sentences(gettext("Taken back."), self.effects.say)

    def _moved(self) -> None:
        """Save after a move or an undo, and carry on."""
        self._match_store.save()
        self._resume()

    def _resume(self) -> None:
        """Say how things stand, and set the timer for the next bot's play."""
        turns = self.turns
        self.effects.say = advice.situation(turns)
        pause = PACES[self.saved.pace]
        if turns.waiting and pause and not turns.fault:  # a fault stays until it has been read
            self.effects.later = ("step", pause if turns.game.trick else round(pause * _AFTER_A_TRICK))


def _unreadable(why: str) -> Html:
    return join(
        controls.prompt(gettext("Your saved match cannot be opened.")),
        controls.note(why, tone="warning"),
        controls.aside(gettext("It has not been changed. If you play on, it is put aside under Menu.")),
        controls.buttons(
            controls.button(gettext("Save it as a file"), "rescue"),
            controls.button(gettext("Play on"), "afresh", primary=True),
        ),
    )
