"""The actions that the playing table and the guided hands have in common."""

from typing import Self

from tiengow.activities.kit import controls
from tiengow.activities.kit.stored import ActivityWithSave, rescue_button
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

_TRICK_PAUSE_FACTOR = 1.8
"""A finished trick stays on the table this many times as long as a single play."""
_HELP_KEY = "table-help"


class BaseTable(ActivityWithSave):
    """An activity that turns taps into moves, and saves them. A subclass supplies `_begin_hand` and `_draw_screen`."""

    rescue_file = "tien-gow-save.txt"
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
        """Let the bots carry on, without announcing anything."""
        self._continue_play()
        self.effects.say = self.effects.focus = ""

    def on_afresh(self, value: str) -> None:
        """Put an unreadable save aside, and play on."""
        self._match_store.start_afresh()
        self._continue_play()

    def on_pick(self, value: str) -> None:
        """Choose a tile, or put it back. The value begins with its place in the hand."""
        turns = self.turns
        if turns.tiles_shown and not turns.game.is_over:
            turns.pick(value.partition(" ")[0])
            if chosen := ranks.chosen_combination(turns):
                words = gettext("{name}: {place}.", name=chosen.phrase, place=ranks.rank_in_words(chosen, turns.view))
                self.effects.say = sentence(words)

    def on_move(self, value: str) -> None:
        """Put the chosen tiles down. The value is the verb, such as "play" or "discard"."""
        turns = self.turns
        question = f"hand {len(self.saved.match.games)}/trick {len(turns.game.tricks) + 1}"
        answer = f"{value} {turns.chosen_tiles}" if turns.is_readers_turn and turns.chosen_tiles else ""
        try:
            turns.put_down(value)
        except IllegalMove as error:
            if answer:
                self._answered(question, answer, False, str(error))
            raise
        self._answered(question, answer or value, True, "", solved=False)
        self._after_move()

    def on_undo(self, value: str) -> None:
        """Take back a person's last move, and all that followed it."""
        self._undo(self.turns.undo_index)

    def on_ranks(self, value: str) -> None:
        """Lay the ladder of ranks over the felt, or put it away. The bots wait meanwhile."""
        self.turns.shows_ranks = not self.turns.shows_ranks
        if not self.turns.shows_ranks:
            self._continue_play()

    def on_hint(self, value: str) -> None:
        """Ask the coach for a move, and choose its tiles."""
        self.effects.say = self.turns.ask_coach().reason

    def on_worth(self, value: str) -> None:
        """Show what the coach expects its move to bring, or hide it again."""
        self.turns.shows_hint_value = not self.turns.shows_hint_value
        if self.turns.shows_hint_value and self.turns.hint:
            self.effects.say = advice.hint_value(self.turns.hint)

    def on_menu(self, value: str) -> None:
        """Open the menu. The bots wait."""
        self._show_screen("menu", gettext("Menu."))

    def on_back(self, value: str) -> None:
        """Go back to the table."""
        self._screen = "table"
        self.effects.focus = ".tg-board"
        self._continue_play()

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
        screen = _unreadable_screen(self._match_store) if self._match_store.read_error else self._draw_screen()
        return el("div", screen, cls="tg-match tg-stack")

    def _begin_hand(self) -> None:
        """Set `turns` and `_screen` for the latest hand of `saved`, which is new."""
        raise NotImplementedError

    def _draw_screen(self) -> Html:
        """Draw the screen that `_screen` names."""
        raise NotImplementedError

    @property
    def _is_help_on(self) -> bool:
        return self.store.get(_HELP_KEY) != "off"

    @property
    def _bot_may_play(self) -> bool:
        """Whether it is a bot's turn, and nothing hides the felt."""
        is_hidden = self._screen != "table" or self.turns.shows_ranks or self._match_store.read_error
        return self.turns.is_bots_turn and not is_hidden

    def _position(self) -> Game:
        return self.turns.game

    def _load(self) -> None:
        """Switch to the stored match, if it is not the one on the table: another tab may have played."""
        if self._match_store.load(self.store):
            self._begin_hand()

    def _show_screen(self, screen: str, say: str) -> None:
        self._screen = screen
        self.effects.say = say
        self.effects.focus = ".tg-match"

    def _play_new_hand(self) -> None:
        """Put the latest hand of `saved` on the table, and save it."""
        self._begin_hand()
        self._match_store.save()
        self.on_back("")

    def _undo(self, index: int | None) -> None:
        """Take back the move at this index in the history, and all that followed it. None is refused."""
        if index is None:
            raise IllegalMove(gettext("There is no move to undo."), "nothing-to-undo")
        self.turns.rewind(index)
        self._after_move()
        self.effects.say = sentences(gettext("Taken back."), self.effects.say)

    def _after_move(self) -> None:
        """Save after a move or an undo, and carry on."""
        self._match_store.save()
        self._continue_play()

    def _continue_play(self) -> None:
        """Say how things stand, and set the timer for the next bot's play."""
        turns = self.turns
        self.effects.say = advice.spoken_summary(turns)
        pause = PACES[self.saved.pace]
        if turns.is_bots_turn and pause and not turns.fault:  # a fault stays until it has been read
            self.effects.later = ("step", pause if turns.game.trick else round(pause * _TRICK_PAUSE_FACTOR))


def _unreadable_screen(store: MatchStore) -> Html:
    """Draw why the save cannot be read, with buttons to download it and to play on."""
    return join(
        controls.prompt(gettext("Your saved match cannot be opened.")),
        controls.note(store.read_error, tone="warning"),
        controls.aside(gettext("It has not been changed. If you play on, it is put aside under Menu.")),
        controls.buttons(
            rescue_button(store.key),
            controls.button(gettext("Play on"), "afresh", primary=True),
        ),
    )
