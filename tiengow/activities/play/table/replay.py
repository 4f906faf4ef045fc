"""A hand or a match, stepped through with the reason for every play."""

from typing import Self

from tiengow import bots, draw
from tiengow.activities.kit import controls, files
from tiengow.activities.kit.base import Activity
from tiengow.activities.kit.controls import button
from tiengow.activities.play.table import menu, narration, records, settlement
from tiengow.activities.play.table.board import fold
from tiengow.activities.play.table.turns import with_bot_names
from tiengow.core.errors import NotationError, one_of
from tiengow.core.game import Game
from tiengow.core.language import N_, gettext
from tiengow.core.match import Match
from tiengow.core.seats import YOU
from tiengow.core.words import sentences
from tiengow.draw import endings
from tiengow.draw.markup import Html, el, join
from tiengow.draw.pieces import in_cards
from tiengow.draw.shapes import LOOKS
from tiengow.draw.text import ending
from tiengow.messages import reports

_SAMPLE = "261"


class Replay(Activity):
    """`record` is a hand or a match; without one, the reader may open their own. `face` is how tiles are drawn."""

    title = N_("The replay of a hand")
    wanted_file = files.RECORD
    _seat: int | None
    """The seat from which the hand is watched; None to see every tile."""
    _moves: int
    """How many moves have been made in the position on show."""

    def __init__(self, record: str = "", face: str = "tiles") -> None:
        self._look = one_of(N_("The face"), face, LOOKS)
        self._fixed = bool(record)
        self._opening = False
        """Whether a refusal belongs with the controls that open a hand."""
        self._load(records.read(record) if record else _played(_SAMPLE))

    def send(self, action: str, value: str | bytes = "", **fields: str) -> Self:
        self._opening = action in ("open", "code")
        return super().send(action, value, **fields)

    @property
    def address(self) -> str:
        return self._linked  # so that the page can be bookmarked, or passed on

    def on_link(self, value: str) -> None:
        if not self._fixed and (match := records.linked(value)):
            self._load(match)
            self._linked = value
            self._look = records.look_in(value)

    def on_open(self, value: str) -> None:
        """Open a file, or a pasted record or link."""
        self._load(records.read(value or self.fields.get("record", "")))
        self.effects.focus = ".tg-replay"

    def on_code(self, value: str) -> None:
        """Watch bots play the deal that has this code."""
        code = self.fields.get("code", value).strip()
        if not code:
            raise NotationError(gettext("Type a deal code first: any number or word."))
        self._load(_played(code))
        self.effects.focus = ".tg-replay"

    def on_hand(self, value: str) -> None:
        """Turn to another hand of the match."""
        self._hand = controls.number(value, len(self._match.games))
        self._go(0)

    def on_seat(self, value: str) -> None:
        """Watch from one seat, or with "all" see every tile."""
        self._seat = None if value == "all" else controls.number(value, self._game.rules.players)

    def on_face(self, value: str) -> None:
        """Change how the tiles are drawn."""
        self._look = one_of(N_("The face"), value, LOOKS)

    def on_next(self, value: str) -> None:
        """One play forward."""
        self._go(self._moves + 1)

    def on_back(self, value: str) -> None:
        """One play back."""
        self._go(self._moves - 1)

    def on_go(self, value: str) -> None:
        """Go to the position after so many moves."""
        self._go(controls.number(value, len(self._game.history) + 1))

    def on_save(self, value: str) -> None:
        """Save the hand as a record."""
        self.effects.download = ("tien-gow-hand.txt", self._game.to_record())

    def html(self) -> Html:
        return in_cards(super().html(), self._look)

    def render(self) -> Html:
        now = self._now()
        last = len(self._game.history)
        move, why, outcome = self._told(now)
        seats = {"all": gettext("All hands"), **{str(seat): name for seat, name in enumerate(now.names)}}
        talk = [controls.prompt(move), why and el("p", why), outcome and el("p", el("b", outcome))]
        steps = [
            button(gettext("Start"), "go", 0, data_keys="Home", disabled=self._moves == 0, data_key="first"),
            button(gettext("Back"), "back", data_keys="ArrowLeft", disabled=self._moves == 0),
            button(
                gettext("Next"),
                "next",
                primary=self._moves < last,
                data_keys="ArrowRight",
                disabled=self._moves == last,
            ),
            button(gettext("End"), "go", last, data_keys="End", disabled=self._moves == last, data_key="last"),
        ]
        return join(
            None if self._opening else self.refusal(),
            el(
                "div",
                endings.open_table(now, seen_by=self._seat, look=self._look),
                el("div", talk, cls="tg-story"),
                el("div", steps, cls="tg-transport"),
                controls.meter(self._moves, last, gettext("Move {number} of {count}", number=self._moves, count=last)),
                cls="tg-replay tg-stack",
            ),
            controls.choice(
                gettext("Whose tiles to show"), "seat", seats, "all" if self._seat is None else str(self._seat)
            ),
            self._hand_chooser(),
            draw.settlement(now.result, now.names) if now.is_over else None,
            settlement.corrections(self._match, now.names),
            None if self._fixed else self._folds(),
        )

    @property
    def _game(self) -> Game:
        return self._match.games[self._hand]

    @property
    def _known(self) -> tuple[int, ...]:
        return tuple(range(self._game.rules.players)) if self._seat is None else (self._seat,)

    def _load(self, match: Match) -> None:
        self._match = match
        self._hand = 0
        self._linked = ""
        self._seat = None
        self._go(0)

    def _go(self, moves: int) -> None:
        self._moves = max(0, min(moves, len(self._game.history)))
        self.effects.say = sentences(*self._told(self._now()))

    def _position(self) -> Game:
        return self._game.copy(self._moves)

    def _now(self) -> Game:
        """The position on show. A link from the table is told with the names that the table used."""
        now = self._position()
        people = tuple(seat for seat, name in enumerate(now.names) if name is YOU)
        return with_bot_names(now, people) if self._linked and people else now

    def _told(self, now: Game) -> narration.Told:
        """The last move of the position on show, its reason and its outcome."""
        if now.tricks_so_far:
            told = narration.latest(now, self._known)
        elif now.history:
            move = narration.tell(now, now.history[-1])
            told = narration.Told(move, sentences(*narration.opening(now, self._known, now.history[-1])))
        else:
            rules = gettext("{game}.", game=narration.title(now.rules))
            told = narration.Told(reports.first_player(now), sentences(rules, *narration.opening(now, self._known)))
        if self._moves < len(self._game.history):
            return told
        if now.is_over:
            return told._replace(outcome=ending(now.result, now.names))
        return told._replace(outcome=sentences(told.outcome, gettext("The record stops here.")))

    def _hand_chooser(self) -> Html | None:
        if len(self._match.games) == 1:
            return None
        hands = {str(index): gettext("Hand {number}", number=index + 1) for index in range(len(self._match.games))}
        return controls.select(gettext("Hand of the match"), "hand", hands, str(self._hand), "hand")

    def _folds(self) -> Html:
        code = controls.field(gettext("Or watch bots play a deal code"), "code", maxlength=40)
        by_code = controls.inline_form(code, gettext("Watch"), "code")
        return el(
            "div",
            fold(N_("Pieces"), menu.look_chooser(self._look)),
            fold(N_("Open another hand"), records.opener(), by_code, self.refusal() if self._opening else None),
            fold(N_("This hand’s record"), self._record()),
            cls="tg-folds",
        )

    def _record(self) -> Html:
        if self._seat is not None:
            return el("p", gettext("A record holds every tile. Choose “All hands” to read it."))
        return join(
            el("pre", self._game.to_record(), cls="tg-transcript"), controls.buttons(button(gettext("Save it"), "save"))
        )


def _played(code: str) -> Match:
    """A match whose first hand, the deal with this code, has been played out by bots."""
    match = Match(code)
    bot = bots.named("counter", seed=0)
    while not match.game.is_over:
        match.game.apply(bot(match.game.view(match.game.to_play)))
    return match
