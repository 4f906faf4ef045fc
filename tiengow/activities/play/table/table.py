"""Sit down and play: against bots or round one screen, under any rules, with a coach."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import replace

from tiengow.activities.kit import controls
from tiengow.activities.play.table import advice, board, menu, narration, ranks, settlement
from tiengow.activities.play.table.guests import guests
from tiengow.activities.play.table.review import Review
from tiengow.activities.play.table.saved_match import PACES, SavedMatch
from tiengow.activities.play.table.saving import SavingActivity
from tiengow.activities.play.table.turns import Turns
from tiengow.bots import Bot, hint
from tiengow.core.chance import generator
from tiengow.core.errors import IllegalMove, RulesError, one_of
from tiengow.core.game import Game, checked_game
from tiengow.core.language import N_, gettext
from tiengow.core.result import totals
from tiengow.core.rules import checked_rules
from tiengow.core.tricks import Move
from tiengow.core.words import sentence, sentences
from tiengow.draw.markup import Html, el, join
from tiengow.draw.pieces import in_cards, signed
from tiengow.messages import reports

_AFTER_A_TRICK = 1.8
"""A finished trick stays on the table this much longer than a single play."""
_HELP = "table-help"
_MENU_PARTS = {"save": "share", "arrange": "deal", "rescue": "resume"}


class Table(SavingActivity):
    """A match. `rules` is a rule set's text, `face` is how tiles are drawn, and `seed` is a deal code.

    Tables with the same arguments share one saved match: give a `name` to keep one apart.

    `game` is a position of your own, or its record, and is not changed. You take `seat`, or else the seat that is
    to play. `bots` has a name, a function or a file for each other seat in playing order, or is one for them all.
    If a bot raises an error, moves illegally or takes over 10 seconds, the table says so, and makes that move for it.
    """

    title = N_("The playing table")
    _screen: str
    _review: Review | None
    _given: Game | None = None

    def __init__(
        self,
        rules: str = "hong-kong",
        face: str = "tiles",
        seed: int | str | None = None,
        name: str = "",
        *,
        game: Game | str | None = None,
        seat: int | None = None,
        bots: str | Bot | Iterable[str | Bot] | Mapping[str, str | Bot] | None = None,
    ) -> None:
        if isinstance(rules, Game):
            raise RulesError("Name that argument: Table(game=game).")
        generator(seed)  # refuses what cannot be a deal code
        checked = checked_rules(rules)
        if game is None:
            dealt = SavedMatch.dealt(checked, "" if seed is None else str(seed))
            if seat is not None:
                dealt = replace(SavedMatch.at(dealt.match.game, seat), code=dealt.code)
        elif seed is None and (rules == "hong-kong" or checked == checked_game("game", game).rules):
            dealt = SavedMatch.at(checked_game("game", game), seat)
            self._given = dealt.match.game.copy()
        else:
            raise RulesError("A game brings its own rules and deal, so give game without rules or seed.")
        dealt = replace(dealt, look=face, guests=guests(bots, dealt.match.game.rules.players - 1))
        own = "" if game is None and seat is None else f"/{zlib.crc32(dealt.to_text().encode()):08x}"
        self._begin_saving(dealt, f"table/{name or f'{checked.to_text()}/{face}/{dealt.code}{own}'}")

    def on_pick(self, value: str) -> None:
        """Choose a tile, or put it back. The value begins with its place in the hand."""
        turns = self.turns
        if turns.open and not turns.game.is_over:
            turns.pick(value.partition(" ")[0])
            if made := ranks.chosen(turns):
                named = gettext("{name}: {place}.", name=made.phrase, place=ranks.place(made, turns.view))
                self.effects.say = sentence(named)

    def on_move(self, value: str) -> None:
        """Put the chosen tiles down. The value is the verb, such as "play" or "discard"."""
        turns = self.turns
        asked = f"hand {len(self.saved.match.games)}/trick {len(turns.game.tricks) + 1}"
        tried = f"{value} {turns.tiles}" if turns.ready and turns.tiles else ""
        try:
            turns.put_down(value)
        except IllegalMove as error:
            if tried:
                self._answered(asked, tried, False, str(error))
            raise
        self._answered(asked, tried or value, True, "", solved=False)
        self._moved()

    def on_answer(self, value: str) -> None:
        """Answer a question before the first lead."""
        moves = self.turns.view.legal_moves()
        self.turns.move(moves[controls.number(value, len(moves))])
        self._moved()

    def on_more_leads(self, value: str) -> None:
        """Offer the ways to lead face down, or put them away."""
        self.turns.more_leads = self.turns.ready and not self.turns.more_leads
        self.effects.focus = ".tg-leads > button"

    def on_step(self, value: str) -> None:
        """Let a bot play, if it is a bot's turn and the table is being watched."""
        if self.turns.waiting and self._screen == "table" and not (self.turns.ladder or self._question()):
            self.turns.step(self._bots_move())
            self._moved()

    def on_ranks(self, value: str) -> None:
        """Lay the ladder over the felt, or put it away. The bots wait meanwhile."""
        self.turns.ladder = not self.turns.ladder
        if not self.turns.ladder:
            self._resume()

    def on_show(self, value: str) -> None:
        """The screen has been passed: show its new holder's tiles."""
        self.turns.show()
        self._resume()

    def on_undo(self, value: str) -> None:
        """Take back a person's last move, and all that followed it."""
        self.turns.undo()
        self._moved()
        self.effects.say = sentences(gettext("Taken back."), self.effects.say)

    def on_hint(self, value: str) -> None:
        """Ask the coach."""
        self.turns.advise()
        if self.turns.hint:
            self.effects.say = self.turns.hint.reason

    def on_worth(self, value: str) -> None:
        """Show what the coach expects its move to bring, or hide it again."""
        self.turns.worth = not self.turns.worth
        if self.turns.worth and self.turns.hint:
            self.effects.say = advice.worth(self.turns.hint)

    def on_settle(self, value: str) -> None:
        """Show the score of a finished hand."""
        game = self.turns.seated
        said = reports.scores(game.result.totals, game.names)
        self._go("score", said if self._retrying else settlement.spoken(self.saved.match, game.names))

    def on_next(self, value: str) -> None:
        """Deal the next hand."""
        self.saved.deal_again(self.entropy)
        self._begin_match()
        self._moved()
        self.effects.focus = ".tg-board"

    def on_review(self, value: str) -> None:
        """Have the coach go through one seat's finished hand."""
        game = self.saved.match.game
        if not game.is_over:
            raise IllegalMove(gettext("Play the hand out first: a review looks at every tile."), "not-over")
        seat = controls.number(value, game.rules.players)
        if not (self._review and self._review.seat == seat):
            self._review = Review(self.saved.seated, seat)
        self._go("review", self._review.summary)
        self.effects.later = ("weigh", 0)

    def on_weigh(self, value: str) -> None:
        """Judge one more decision, and come back for the next, so that taps are answered in between."""
        if self._screen == "review" and self._review and self._review.pending:
            self._review.weigh()
            if self._review.pending:
                self.effects.later = ("weigh", 0)
            else:
                self.effects.say = self._review.summary

    def on_retry(self, value: str) -> None:
        """Play on from a mistake, in a copy of the hand."""
        review = self._review
        mistakes = review.mistakes if review else []
        index = mistakes[controls.number(value, len(mistakes))].index
        assert review
        self.turns = Turns(review.game.copy(), (review.seat,), self.saved.bot, index, self.saved.guests)
        self.turns.undo(index)
        self.on_back("")

    def on_leave(self, value: str) -> None:
        """Go back from a second try to the review."""
        if self._review:
            self.turns = self._match_turns()
            self._go("review", self._review.summary)

    def on_menu(self, value: str) -> None:
        """Open the menu. The bots wait."""
        self._go("menu", gettext("Menu."))

    def on_back(self, value: str) -> None:
        """Go back to the table. What was typed in the menu waits there."""
        if self._screen == "menu":
            self.on_arrange("")
        self._screen, self.effects.focus = "table", ".tg-board"
        self._resume()

    def on_pace(self, value: str) -> None:
        """Change how long each play stays before the next."""
        self._restyle(pace=value, look=self.saved.look)

    def on_face(self, value: str) -> None:
        """Change how the tiles are drawn."""
        self._restyle(pace=self.saved.pace, look=value)

    def on_help(self, value: str) -> None:
        """Turn the help with rank "on" or "off", for every table."""
        self.store[_HELP] = one_of(N_("The help"), value, menu.HELP)

    def html(self) -> Html:
        return in_cards(super().html(), self.saved.look)

    def render(self) -> Html:
        return el("div", self._question() or self._scene(), cls="tg-match tg-stack")

    def _scene(self) -> Html:
        saved, turns, note = self.saved, self.turns, self._note()
        if self._screen == "menu":
            notes = {_MENU_PARTS.get(self._action, self._action): note}
            return menu.menu(saved, self._form, self._match_store, self.site, notes, helped=self._helped)
        if self._screen == "review" and self._review:
            return self._review.render(saved.look)
        if self._screen == "score" and self._retrying:
            return settlement.retried(turns, saved.match.game.result.totals[turns.seat])
        if self._screen == "score":
            return settlement.settlement(saved, turns, self.site, note)
        if self._retrying:
            label, corner, tallies = gettext("Second try"), controls.button(gettext("Leave"), "leave"), []
        else:
            label, corner = (
                gettext("Hand {number}", number=len(saved.match.games)),
                controls.button(gettext("Menu"), "menu", data_keys="m"),
            )
            tallies = self._tallies()
        if turns.fault and not note:
            note = controls.note(sentences(turns.fault, gettext("Press Next play.") * turns.waiting), tone="warning")
        drawn = board.board(
            turns, saved.look, helped=self._helped, label=label, corner=corner, tallies=tallies, refusal=note
        )
        return join(drawn, settlement.corrections(saved.match, turns.names))

    @property
    def _helped(self) -> bool:
        return self.store.get(_HELP) != "off"

    @property
    def _retrying(self) -> bool:
        return self.turns.game is not self.saved.match.game

    def _tallies(self) -> list[str]:
        """The match so far, with what has been paid in this hand."""
        match, game = self.saved.match, self.saved.match.game
        paid = totals(() if game.is_over else game.bonuses, game.rules.players)
        if match.chips:
            return [str(chips + more) for chips, more in zip(match.chips, paid, strict=True)]
        so_far = [signed(total + more) for total, more in zip(match.totals, paid, strict=True)]
        return so_far if len(match.games) > 1 or any(paid) else []

    def _bots_move(self) -> Move | None:
        """A move to make in place of the bot's own choice."""
        return None

    def _match_turns(self) -> Turns:
        saved, given = self.saved, self._given
        floor = len(given.history) if given and saved.match.game.copy(len(given.history)) == given else 0
        return Turns(saved.match.game, saved.people, saved.bot, floor, saved.guests)

    def _retell(self) -> None:
        super()._retell()
        self.turns.hint = self.turns.hint and hint(self.turns.view)
        if self._review:
            self._review.retell()

    def _position(self) -> Game:
        return self.turns.game

    def _begin_match(self) -> None:
        self.turns, self._screen = self._match_turns(), "table"
        self._review = None

    def _go(self, screen: str, words: str) -> None:
        self._screen, self.effects.say, self.effects.focus = screen, words, ".tg-match"

    def _restyle(self, pace: str, look: str) -> None:
        self.saved = replace(self.saved, pace=pace, look=look)
        self._save()

    def _moved(self) -> None:
        if not self._retrying:
            self._review = None
            self._save()
        self._resume()

    def _resume(self) -> None:
        turns, game = self.turns, self.turns.seated
        told = narration.latest(game, turns.known)
        words = [turns.fault, told.move, told.why if narration.died(game) else "", told.outcome, advice.warning(turns)]
        self.effects.say = sentences(*words, "" if turns.waiting else advice.task(turns))
        if turns.waiting and (pause := PACES[self.saved.pace]) and not turns.fault:  # a fault stays to be read
            self.effects.later = ("step", pause if game.trick else round(pause * _AFTER_A_TRICK))
