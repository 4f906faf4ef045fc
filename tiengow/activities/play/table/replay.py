"""A hand or a match, stepped through with the reason for every play and the value of every move."""

from typing import Self

from tiengow import bots, draw
from tiengow.activities.kit import controls, files
from tiengow.activities.kit.base import Activity, handler_name
from tiengow.activities.kit.controls import button
from tiengow.activities.play.table import analysis, menu, narration, records, settlement
from tiengow.activities.play.table.board import fold
from tiengow.activities.play.table.own_hand import OwnHand
from tiengow.activities.play.table.table import Table
from tiengow.activities.play.table.turns import with_bot_names
from tiengow.bots.contrasts import verdict
from tiengow.core.errors import IllegalMove, NotationError, TienGowError, one_of
from tiengow.core.game import Game, renamed
from tiengow.core.language import N_, gettext
from tiengow.core.match import Match
from tiengow.core.seats import WINDS, YOU, about
from tiengow.core.tricks import Move
from tiengow.core.words import sentences
from tiengow.draw import endings
from tiengow.draw.markup import Content, Html, el, join
from tiengow.draw.pieces import in_cards
from tiengow.draw.shapes import LOOKS
from tiengow.draw.text import ending
from tiengow.messages import reports

_SAMPLE_DEAL = "261"
_MODES = {"whole": N_("A whole hand"), "own": N_("Only my tiles")}


class Replay(Activity):
    """`record` is a hand or a match; without one, the reader may open their own. `face` is how tiles are drawn."""

    title = N_("The replay of a hand")
    wanted_file = files.RECORD
    _viewer: narration.Viewer
    """The seat from which the hand is watched, or "all" to see every tile."""
    _moves: int
    """How many moves have been made in the position on show."""
    _searched: bots.Hint | None
    """What the coach found in the position on show, in a game where it has to search."""
    _compared: Move | None
    """The option that was tapped."""
    _inner: Table | OwnHand | None
    """What is shown in place of the board, and takes the actions that the board lacks."""

    def __init__(self, record: str = "", face: str = "tiles") -> None:
        self._look = one_of(N_("The face"), face, LOOKS)
        self._has_given_record = bool(record)
        self._was_opening = False
        """Whether the last event tried to open a hand, so that a refusal belongs beside those controls."""
        self._load(records.read(record) if record else _played_by_bots(_SAMPLE_DEAL))

    def send(self, action: str, value: str | bytes = "", **fields: str) -> Self:
        self._was_opening = action in ("open", "code")
        inner = self._inner
        if inner and not hasattr(self, handler_name(action)):
            inner.store = self.store
            inner.send(action, value, **fields)
            self.effects = inner.effects
            self.problem = inner.problem
            return self
        # A bot's timer may outlast the table that set it.
        return super().send("start" if action == "step" else action, value, **fields)

    @property
    def address(self) -> str:
        return self._opened_link  # so that the page can be bookmarked, or passed on

    def on_link(self, value: str) -> None:
        """Replay the hand in a link, unless a record was given."""
        if not self._has_given_record and (match := records.match_in_link(value)):
            self._load(match)
            self._opened_link = value
            self._look = records.look_in_link(value)
            self._go(0)  # speaks again, with the table's names

    def on_open(self, value: str) -> None:
        """Open a file, or a pasted record or link."""
        self._load(records.read(value or self.fields.get("record", "")))
        self.effects.focus = ".tg-replay"

    def on_code(self, value: str) -> None:
        """Watch bots play the deal that has this code."""
        code = self.fields.get("code", value).strip()
        if not code:
            raise NotationError(gettext("Type a deal code first: any number or word."))
        self._load(_played_by_bots(code))
        self.effects.focus = ".tg-replay"

    def on_hand(self, value: str) -> None:
        """Turn to another hand of the match."""
        self._hand_index = controls.number(value, len(self._match.games))
        self._go(0)

    def on_seat(self, value: str) -> None:
        """Watch from one seat, or with "all" see every tile."""
        self._viewer = "all" if value == "all" else controls.number(value, self._game.rules.players)

    def on_face(self, value: str) -> None:
        """Change how the tiles are drawn."""
        self._look = one_of(N_("The face"), value, LOOKS)

    def on_next(self, value: str) -> None:
        """Go one play forward."""
        self._go(self._moves + 1)

    def on_back(self, value: str) -> None:
        """Go one play back."""
        self._go(self._moves - 1)

    def on_go(self, value: str) -> None:
        """Go to the position after so many moves."""
        self._go(controls.number(value, len(self._game.history) + 1))

    def on_turn(self, value: str) -> None:
        """Go to a turn that was tapped under the chart, and bring the table back into sight."""
        self.on_go(value)
        self.effects.focus = ".tg-replay"

    def on_save(self, value: str) -> None:
        """Save the hand as a record."""
        self.effects.download = ("tien-gow-hand.txt", self._game.to_record())

    def on_ask(self, value: str) -> None:
        """Have the coach search the position on show, and the move that was made there."""
        game = self._unfinished_position()
        view = game.view(game.to_play)
        self._searched = bots.hint(view)
        moves = [option.move for option in self._searched.options]
        if self._next_move and self._next_move not in moves:
            self._searched = bots.hint(view, among=[*moves, self._next_move])
        self.effects.focus = ".tg-values"

    def on_compare(self, value: str) -> None:
        """Say how one option compares with the best."""
        game = self._unfinished_position()
        view = game.view(game.to_play)
        if self._viewer not in ("all", view.seat):  # a tap that was waiting must not speak of hidden tiles
            return
        hint = self._searched or bots.hint(view)
        moves = {str(option.move): option.move for option in hint.options}
        if value in moves:  # the position may have moved on since the tap
            self._compared = moves[value]
            self.effects.say = verdict(view, hint, moves[value])

    def on_try(self, value: str) -> None:
        """Play on from the position on show against masters: from the seat that is watched, or else the one to play."""
        to_play = self._unfinished_position().to_play or 0
        seat = self._viewer if isinstance(self._viewer, int) else to_play
        winds = renamed(self._game, WINDS[: self._game.rules.players])
        self._inner = table = Table(face=self._look, game=winds, seat=seat)
        table.saved.bot = "master"
        table.try_again(seat, self._moves)
        self.effects = table.effects

    def on_mode(self, value: str) -> None:
        """Turn to the reader's "own" tiles, or back to the "whole" hand."""
        self._inner = OwnHand(self._look) if one_of(N_("The view"), value, _MODES) == "own" else None

    def on_leave(self, value: str) -> None:
        """Come back from playing on."""
        self._inner = None
        self.effects.focus = ".tg-replay"

    def html(self) -> Html:
        inner = self._inner
        mode = "own" if inner else "whole"
        has_modes = not (self._has_given_record or isinstance(inner, Table))
        modes = has_modes and controls.choice(gettext("What to analyse"), "mode", _MODES, mode)
        if inner:
            inner.store = self.store
        return join(modes, in_cards(inner.html() if inner else super().html(), self._look))

    def render(self) -> Html:
        game = self._named_position()
        last = len(self._game.history)
        move, reason, outcome = self._narrate(game)
        seats = {"all": gettext("All hands"), **{str(seat): name for seat, name in enumerate(game.names)}}
        talk = [controls.prompt(move), reason and el("p", reason), outcome and el("p", el("b", outcome))]
        at_start = self._moves == 0
        at_end = self._moves == last
        steps = [
            button(gettext("Start"), "go", 0, data_keys="Home", disabled=at_start, data_key="first"),
            button(gettext("Back"), "back", data_keys="ArrowLeft", disabled=at_start),
            button(gettext("Next"), "next", primary=not at_end, data_keys="ArrowRight", disabled=at_end),
            button(gettext("End"), "go", last, data_keys="End", disabled=at_end, data_key="last"),
        ]
        return join(
            None if self._was_opening else self.refusal(),
            el(
                "div",
                endings.open_table(game, seen_by=None if self._viewer == "all" else self._viewer, look=self._look),
                el("div", talk, cls="tg-story"),
                el("div", steps, cls="tg-transport"),
                controls.meter(self._moves, last, gettext("Move {number} of {count}", number=self._moves, count=last)),
                cls="tg-replay tg-stack",
            ),
            controls.choice(gettext("Whose tiles to show"), "seat", seats, str(self._viewer)),
            self._analysis(game),
            self._hand_chooser(),
            draw.settlement(game.result, game.names) if game.is_over else None,
            settlement.corrections(self._match, game.names),
            None if self._has_given_record else self._folds(),
        )

    @property
    def _game(self) -> Game:
        return self._match.games[self._hand_index]

    @property
    def _next_move(self) -> Move | None:
        """The move that was made in the position on show, unless the record stops there."""
        return next((play.move for play in self._game.history[self._moves :]), None)

    def _analysis(self, game: Game) -> Content:
        """Draw the options of the seat to play, unless its tiles are hidden, and the course of one seat's hand."""
        whole = renamed(self._game, game.names)
        you = next((seat for seat, name in enumerate(game.names) if name is YOU), game.banker)
        seat = self._viewer if isinstance(self._viewer, int) else you
        has_master = bots.has_master(game.rules)
        try:
            course = has_master and analysis.course_of_hand(whole, seat, "turn", self._moves)
            return el("div", not game.is_over and self._decision(game, has_master), course, cls="tg-analyses")
        except TienGowError as error:  # the replay is still of use without the master's file
            return controls.note(str(error), tone="warning")

    def _decision(self, game: Game, has_master: bool) -> Html:
        view = game.view(game.to_play)
        name = game.names[view.seat]
        hint = bots.hint(view) if has_master else self._searched
        if self._viewer not in ("all", view.seat):
            body = controls.aside(gettext("These options are hidden, since they would show that player’s tiles."))
        elif hint:
            body = analysis.decision(view, hint, self._look, self._next_move, self._compared)
        else:
            body = controls.buttons(button(gettext("Weigh the options"), "ask"))
        return el(
            "section",
            el("p", el("b", about(name, N_("{name} is next. The options:"), N_("You are next. Your options:")))),
            body,
            controls.buttons(button(gettext("Play on from here"), "try")),
            cls="tg-analysis tg-stack",
        )

    def _unfinished_position(self) -> Game:
        game = self._game.copy(self._moves)
        if game.is_over:
            raise IllegalMove(gettext("The hand is over."), "hand-over")
        return game

    def _load(self, match: Match) -> None:
        self._match = match
        self._hand_index = 0
        self._opened_link = ""
        self._viewer = "all"
        self._inner = None
        self._go(0)

    def _go(self, moves: int) -> None:
        """Show the position after so many moves, or the nearest that there is, and say what has happened."""
        self._moves = max(0, min(moves, len(self._game.history)))
        self._searched = self._compared = None
        self.effects.say = sentences(*self._narrate(self._named_position()))

    def _position(self) -> Game:
        return self._inner.turns.game if isinstance(self._inner, Table) else self._game.copy(self._moves)

    def _named_position(self) -> Game:
        """Return the position on show. A link from the table is told with the names that the table used."""
        game = self._game.copy(self._moves)
        people = tuple(seat for seat, name in enumerate(game.names) if name is YOU)
        return with_bot_names(game, people) if self._opened_link and people else game

    def _narrate(self, game: Game) -> tuple[str, str, str]:
        """Return sentences for the last move in the position on show, its reason and its outcome."""
        outcome = ""
        if game.tricks_so_far:
            move, reason, outcome = narration.latest(game, self._viewer)
        elif game.history:
            move = narration.describe_play(game, game.history[-1])
            reason = sentences(*narration.opening_sentences(game, self._viewer, game.history[-1]))
        else:
            move = reports.first_player(game)
            rules = gettext("{game}.", game=narration.rules_title(game.rules))
            reason = sentences(rules, *narration.opening_sentences(game, self._viewer))
        if game.is_over:
            outcome = ending(game.result, game.names)
        elif self._moves == len(self._game.history):
            outcome = sentences(outcome, gettext("The record stops here."))
        return move, reason, outcome

    def _hand_chooser(self) -> Html | None:
        if len(self._match.games) == 1:
            return None
        hands = {str(index): gettext("Hand {number}", number=index + 1) for index in range(len(self._match.games))}
        return controls.select(gettext("Hand of the match"), "hand", hands, str(self._hand_index), "hand")

    def _folds(self) -> Html:
        code = controls.field(gettext("Or watch bots play a deal code"), "code", maxlength=40)
        by_code = controls.inline_form(code, gettext("Watch"), "code")
        looks = menu.look_chooser(self._look, self._match.game.rules)
        return el(
            "div",
            looks and fold(N_("Pieces"), looks),
            fold(
                N_("Open another hand"), records.open_controls(), by_code, self.refusal() if self._was_opening else None
            ),
            fold(N_("This hand’s record"), self._record()),
            cls="tg-folds",
        )

    def _record(self) -> Html:
        """Draw the hand's record, unless that would give away tiles that are being hidden."""
        if self._viewer != "all":
            return el("p", gettext("A record holds every tile. Choose “All hands” to read it."))
        return join(
            el("pre", self._game.to_record(), cls="tg-transcript"), controls.buttons(button(gettext("Save it"), "save"))
        )


def _played_by_bots(code: str) -> Match:
    """Return a match whose first hand, the deal with this code, has been played out by bots."""
    match = Match(code)
    bot = bots.named("counter", seed=0)
    while not match.game.is_over:
        match.game.apply(bot(match.game.view(match.game.to_play)))
    return match
