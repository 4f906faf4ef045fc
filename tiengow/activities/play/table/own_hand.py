"""The analysis board for a real table: the reader types their own tiles, and each play as it is made."""

import json
from functools import lru_cache

from tiengow import bots, draw
from tiengow.activities.kit import controls
from tiengow.activities.kit.controls import button, field, select
from tiengow.activities.kit.stored import ActivityWithSave, Stored, saved_json
from tiengow.activities.play.table import narration
from tiengow.bots.own_hand import PLACES, own_game, split_plays
from tiengow.core.deal import MAX_TERM
from tiengow.core.errors import NotationError, TienGowError
from tiengow.core.game import Game
from tiengow.core.language import N_, gettext, translated
from tiengow.core.match import bank_after
from tiengow.core.rules import Rules
from tiengow.core.view import View
from tiengow.core.words import sentences
from tiengow.draw import advice, pieces
from tiengow.draw.markup import Content, Html, el, join

VERSION = 1
_KEY = "own-hand"
_BLANK = {"hand": "", "banker": "0", "term": "1", "rules": "hong-kong", "changes": "", "played": ""}


class OwnHand(ActivityWithSave):
    """Keeps the form's entries in the store, and works the position out from them each time."""

    rescue_file = "tien-gow-own-hand.txt"
    _is_editing = False
    _before_edit: dict[str, str] | None = None
    """The entries of the position from which the reader came to the form."""

    def __init__(self, look: str) -> None:
        self._look = look

    def on_draft(self, value: str) -> None:
        """Keep the form as it is being filled in."""
        self._is_editing = True
        self._save({name: self.fields.get(name, entry) for name, entry in self._entries.items()})

    def on_begin(self, value: str) -> None:
        """Take up the position that the form describes."""
        self.on_draft("")
        self._show(self._entries)

    def on_edit(self, value: str) -> None:
        """Go back to the form."""
        self._before_edit = self._entries
        self._is_editing = True
        self.effects.focus = ".tg-own-hand"

    def on_cancel(self, value: str) -> None:
        """Leave the form for the position that was on show before it."""
        self._show(self._before_edit or self._entries)

    def on_again(self, value: str) -> None:
        """Empty the form for the next hand, and pass the bank on."""
        banker, term = bank_after(_game_of(**self._entries))
        self.on_edit("")
        self._save(self._entries | {"hand": "", "played": "", "banker": str(banker), "term": str(term)})

    def on_enter(self, value: str) -> None:
        """Add a play: the one that a button holds, or else the one that was typed."""
        plays = split_plays(value or self.fields.get("play", ""))
        if not plays:
            raise NotationError(gettext("Type the tiles that went face up, such as 6-4."))
        self._show_plays(split_plays(self._entries["played"]) + plays)

    def on_face_down(self, value: str) -> None:
        """Add another player's discard. The value differs at each turn, so the page drops half of a double tap."""
        self.on_enter("-")

    def on_retract(self, value: str) -> None:
        """Take back the last play."""
        self._show_plays(split_plays(self._entries["played"])[:-1])

    def render(self) -> Html:
        is_typing = self._is_editing or not self._entries["hand"]
        try:
            body = self._form(self.refusal()) if is_typing else self._board(_game_of(**self._entries))
        except TienGowError as error:  # the form was left unfinished, or the master's file has not come
            body = self._form(self.refusal() or controls.note(str(error), tone="warning"))
        return el("div", self._stored.warning(), body, cls="tg-own-hand tg-stack")

    @property
    def _stored(self) -> Stored[dict[str, str]]:
        return Stored(self.store, _KEY, _read)

    @property
    def _entries(self) -> dict[str, str]:
        return self._stored.value or _BLANK

    def _save(self, entries: dict[str, str]) -> None:
        self._stored.save(json.dumps({"version": VERSION} | entries, ensure_ascii=False))

    def _show_plays(self, plays: list[str]) -> None:
        tricks = [" | ".join(plays[start : start + len(PLACES)]) for start in range(0, len(plays), len(PLACES))]
        self._show(self._entries | {"played": "\n".join(tricks)})

    def _show(self, entries: dict[str, str]) -> None:
        """Keep these entries and show their position, unless they are refused."""
        view = _game_of(**entries).view(0)
        self.effects.say = sentences(_question(view), bots.hint(view).reason if view.to_play == 0 else "")
        self.effects.focus = ".tg-own-hand .tg-prompt" if not view.to_play else ".tg-own-hand input"
        self._is_editing = False
        self._before_edit = None
        self._save(entries)

    def _form(self, fault: Html) -> Html:
        entries = self._entries
        rule_sets = [Rules.named(name) for name in Rules.names()]
        games = {
            rules.to_text(): narration.rules_title(rules) for rules in rule_sets if rules.variant_spec.hong_kong_scoring
        }
        seats = {str(seat): name for seat, name in enumerate(PLACES)}
        plays = el(
            "textarea",
            entries["played"],
            name="played",
            rows=6,
            maxlength=2000,
            spellcheck="false",
            data_action="draft",
        )
        return el(
            "form",
            controls.prompt(gettext("Which eight tiles were you dealt?")),
            field(
                gettext("Your tiles"), "hand", entries["hand"], "draft", placeholder="6-6 1-1 5-5 6-4 5-1 6-3 4-2 2-1"
            ),
            el(
                "div",
                select(gettext("Banker"), "banker", seats, entries["banker"], "draft"),
                select(gettext("Hands in a row"), "term", controls.terms(entries["term"]), entries["term"], "draft"),
                cls="tg-fields",
            ),
            select(gettext("Game"), "rules", games, entries["rules"], "draft"),
            field(gettext("House rules, if any"), "changes", entries["changes"], "draft"),
            controls.labelled(gettext("Plays so far, if any"), plays),
            controls.aside(
                gettext("One trick to a line, as in 6-4 | - | 6-6 | discard 5-1. A dash is another player’s discard.")
            ),
            fault,
            controls.buttons(
                self._before_edit and button(gettext("Cancel"), "cancel"),
                controls.submit(gettext("Get advice"), primary=True),
            ),
            cls="tg-stack",
            data_action="begin",
        )

    def _board(self, game: Game) -> Html:
        view = game.view(0)
        if view.to_play is None:
            onward = controls.buttons(button(gettext("Next hand"), "again", primary=True))
            asked: Content = draw.settlement(game.result, PLACES), onward
        elif view.to_play:
            box = field(gettext("Tiles played face up"), "play", data_key=len(view.plays))
            face_down = view.trick and controls.buttons(
                button(gettext("It went face down"), "face-down", len(view.plays))
            )
            asked = controls.inline_form(box, gettext("Add"), "enter"), face_down
        else:
            hint = bots.hint(view)
            options = advice.options(hint, view, self._look, action="enter")
            asked = controls.note(hint.reason), options, advice.assumption(bots.has_master(view.rules))
        return join(
            draw.table(view, PLACES, self._look),
            pieces.row(pieces.tiles(view.hand, self._look, size="small")),
            controls.prompt(_question(view)),
            self.refusal(),
            asked,
            controls.buttons(
                button(gettext("Undo"), "retract", disabled=not view.plays), button(gettext("Edit the hand"), "edit")
            ),
        )


def _question(view: View) -> str:
    """Say what the board is waiting for."""
    if view.to_play is None:
        return gettext("The hand is over.")
    if view.to_play == 0:
        return gettext("Your turn. Tap the move that you make.")
    text = N_("What did {name} play?") if view.trick else N_("What did {name} lead?")
    return translated(text, name=PLACES[view.to_play])


@lru_cache(maxsize=1)  # an event checks the entries, and then they are drawn
def _game_of(hand: str, banker: str, term: str, rules: str, changes: str, played: str) -> Game:
    """Return a game that fits the form's entries, or raise an error that says what is wrong with them."""
    rules = ", ".join(filter(str.strip, (rules, changes)))
    return own_game(hand, played, controls.number(banker, len(PLACES)), controls.number(term, MAX_TERM + 1), rules)


def _read(text: str) -> dict[str, str]:
    with saved_json(text, N_("hand of your own"), VERSION) as saved:
        return {name: str.__str__(saved[name]) for name in _BLANK}
