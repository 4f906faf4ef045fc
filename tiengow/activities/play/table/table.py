"""Sit down and play: against bots or round one screen, under any rules, with a coach."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Self

from tiengow.activities.kit import controls, files
from tiengow.activities.play.table import board, menu, new_match, records, settlement
from tiengow.activities.play.table.base import BaseTable
from tiengow.activities.play.table.custom_bots import checked_bots
from tiengow.activities.play.table.match_store import MatchStore
from tiengow.activities.play.table.review import Review
from tiengow.activities.play.table.saved_match import SavedMatch
from tiengow.activities.play.table.turns import Turns
from tiengow.bots import Bot
from tiengow.core.chance import generator
from tiengow.core.errors import IllegalMove, RulesError
from tiengow.core.game import Game, checked_game
from tiengow.core.language import N_, gettext, translated
from tiengow.core.rules import Rules, checked_rules
from tiengow.core.words import sentences
from tiengow.draw.markup import Html, join
from tiengow.messages import reports
from tiengow.sharing import links


class Table(BaseTable):
    """A match. `rules` is a rule set's text, `face` is how tiles are drawn, and `seed` is a deal code.

    Tables with the same arguments share one saved match: give a `name` to keep one apart.

    `game` is a position of your own, or its record, and is not changed. You take `seat`, or else the seat that is
    to play. `bots` has a name, a function or a file for each other seat in playing order, or is one for them all.
    If a bot raises an error, moves illegally or takes over 10 seconds, the table says so, and makes that move for it.
    """

    title = N_("The playing table")
    wanted_file = files.RECORD
    _review: Review | None
    _given_game: Game | None = None
    """The position that was given as `game`. Its moves cannot be undone."""
    _offer: SavedMatch | None = None
    """The match in a link, while the reader decides whether to play it."""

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
        rule_set = checked_rules(rules)
        code = "" if seed is None else str(seed)
        if game is None:
            saved = SavedMatch.from_rules(rule_set, code)
            if seat is not None:
                saved = SavedMatch.from_position(saved.match.game, seat)
        elif seed is None and (rules == "hong-kong" or rule_set == checked_game("game", game).rules):
            saved = SavedMatch.from_position(checked_game("game", game), seat)
            self._given_game = saved.match.game.copy()
        else:
            raise RulesError("A game brings its own rules and deal, so give game without rules or seed.")
        saved = replace(saved, code=code, look=face, custom_bots=checked_bots(bots, saved.match.game.rules.players - 1))
        key = f"{rule_set.to_text()}/{face}/{code}"
        if game is not None or seat is not None:
            key += f"/{_checksum(saved.to_text())}"
        self._match_store = MatchStore(f"table/{name or key}", saved)
        self._form: dict[str, str] = {}
        """What has been entered in the menu."""
        self._last_action = ""
        self._confirmation = ""
        """Where to find what the last action saved."""
        self._begin_hand()

    def send(self, action: str, value: str | bytes = "", **fields: str) -> Self:
        self._last_action = action
        self._confirmation = ""
        return super().send(action, value, **fields)

    # Playing

    def on_answer(self, value: str) -> None:
        """Answer a question before the first lead."""
        self.turns.move_for_reader(controls.item(value, self.turns.view.legal_moves()))
        self._after_move()

    def on_more_leads(self, value: str) -> None:
        """Offer the ways to lead face down, or put them away."""
        self.turns.shows_more_leads = self.turns.is_readers_turn and not self.turns.shows_more_leads
        self.effects.focus = ".tg-leads > button"

    def on_step(self, value: str) -> None:
        """Let a bot play, if it is a bot's turn and the table is being watched."""
        if self._bot_may_play and not self._offer:
            self.turns.move_for_bot()
            self._after_move()

    def on_show(self, value: str) -> None:
        """The screen has been passed: show its new holder's tiles."""
        self.turns.show_tiles()
        self._continue_play()

    def on_settle(self, value: str) -> None:
        """Show the score of a finished hand."""
        game = self.turns.named_game
        say = reports.scores(game.result.totals, game.names)
        if not self._is_second_try:
            so_far = reports.scores(self.saved.match.totals, game.names)
            say = gettext("This hand: {hand} The match so far: {match}", hand=say, match=so_far)
        self._show_screen("score", say)
        if not self._is_second_try and self._match_store.is_played:
            settlement.note_points_lost(self.store, self.saved)

    def on_next(self, value: str) -> None:
        """Deal the next hand."""
        self.saved.deal_again(self.entropy)
        self._play_new_hand()

    # The coach's review

    def on_review(self, value: str) -> None:
        """Have the coach go through one seat's finished hand."""
        game = self.saved.named_game
        if not game.is_over:
            raise IllegalMove(gettext("Play the hand out first: a review looks at every tile."), "not-over")
        seat = controls.number(value, game.rules.players)
        if not (self._review and self._review.seat == seat):
            self._review = Review(game, seat)
        self._show_screen("review", self._review.summary)
        if self._review.pending:
            self.effects.later = ("weigh", 0)

    def on_weigh(self, value: str) -> None:
        """Judge one more decision, and come back for the next, so that taps are answered in between."""
        review = self._review
        if self._screen == "review" and review and review.pending:
            review.judge_next()
            if review.pending:
                self.effects.later = ("weigh", 0)
            else:
                self.effects.say = review.summary

    def on_retry(self, value: str) -> None:
        """Play on from a mistake, in a copy of the hand."""
        self.on_replay_from(str(controls.item(value, self._review.mistakes if self._review else []).index))

    def on_replay_from(self, value: str) -> None:
        """Play on from this place in the history of the hand under review, in a copy of the hand."""
        if self._review:
            self.try_again(self._review.seat, controls.number(value, len(self._review.game.history)))

    def try_again(self, seat: int, moves: int) -> None:
        """Begin a second try of the latest hand, from a seat, as it stood after so many moves."""
        self.turns = Turns(self.saved.match.game.copy(moves), (seat,), self.saved.bot, self.saved.custom_bots, moves)
        self.on_back("")

    def on_leave(self, value: str) -> None:
        """Go back from a second try to the review."""
        if self._review:
            self.turns = self._match_turns()
            self._show_screen("review", self._review.summary)

    # The menu

    def on_back(self, value: str) -> None:
        """Go back to the table. What was typed in the menu waits there."""
        if self._screen == "menu":
            self.on_arrange("")
        super().on_back(value)

    def on_arrange(self, value: str) -> None:
        """Fit the form for a new match to what has been chosen so far."""
        self._form = new_match.entered_fields(self.saved, self.fields)

    def on_deal(self, value: str) -> None:
        """Start the match that the form describes."""
        self._switch_to(new_match.Form(self.saved, self.fields).deal(self.entropy))

    def on_open(self, value: str) -> None:
        """Carry on from a record."""
        match = records.read(value or self.fields.get("record", ""))
        self._switch_to(SavedMatch.from_match(match).with_settings_of(self.saved))

    def on_resume(self, value: str) -> None:
        """Bring back a match that was put aside."""
        self._match_store.resume(value)
        self._play_new_match()

    def on_save(self, value: str) -> None:
        """Save the "match", or else the hand, as a record."""
        match = self.saved.match
        if value == "match":
            self.effects.download = ("tien-gow-match.txt", match.to_record())
        else:
            self.effects.download = ("tien-gow-hand.txt", match.game.to_record())
        self._confirmation = N_("Look for {file} among your downloads.", file=self.effects.download[0])
        self.effects.say = translated(self._confirmation)

    def on_share(self, value: str) -> None:
        """Copy a link to the replay of the "hand", or else to the deal."""
        game = self.saved.match.game
        if value == "hand":
            self.effects.copy = records.hand_link(self.site, game, self.saved.look)
            self.effects.say = gettext("Link copied. It opens a replay of this hand.")
        else:
            self.effects.copy = records.deal_link(self.site, game, self.saved.people[0])
            self.effects.say = gettext("Link copied. It opens this deal.")

    # Links

    def on_link(self, value: str) -> None:
        """Offer the match in a link, or play it at once if that displaces nothing."""
        self._offer = None  # a damaged link withdraws an earlier offer
        self._offer = self._match_to_offer(value)
        store = self._match_store
        if store.text is None or (self.saved.link and not (store.is_played or store.read_error)):
            self.on_accept("")
        self.on_start("")

    def on_accept(self, value: str) -> None:
        """Play what the link holds."""
        if self._offer:
            self._switch_to(self._offer)

    def on_decline(self, value: str) -> None:
        """Stay with the match on the table."""
        self._offer = None
        self._continue_play()

    def _match_to_offer(self, link: str) -> SavedMatch | None:
        """Return the match that a link starts, or None if it has none or that match is on the table already."""
        rules = links.unpack("rules", link)
        if rules is not None:
            saved = SavedMatch.from_rules(Rules.from_text(rules), new_match.random_code(self.entropy))
        elif match := records.match_in_link(link):
            saved = SavedMatch.from_match(match)
        else:
            return None
        saved.link = _checksum(link)
        if saved.link == self.saved.link and (rules is not None or len(self.saved.match.games) == 1):
            return None
        return saved.with_settings_of(self.saved)

    def _draw_screen(self) -> Html:
        saved = self.saved
        turns = self.turns
        if self._offer:
            return menu.link_offer(self._offer, self._match_store)
        note = self.refusal()
        if self._confirmation:
            note = controls.note(self._confirmation)
        if self._screen == "menu":
            notes = {self._last_action: note}
            return menu.menu(self._match_store, self._form, self.site, notes, helped=self._is_help_on)
        if self._screen == "review" and self._review:
            return self._review.render(saved.look)
        if self._screen == "score" and self._is_second_try:
            return settlement.second_try_result(turns, saved.match.game)
        if self._screen == "score":
            return settlement.settlement(saved, turns, self.site, note, self.store)
        if turns.fault and not note:
            press = gettext("Press Next play.") if turns.is_bots_turn else ""
            note = controls.note(sentences(turns.fault, press), tone="warning")
        hand = None if self._is_second_try else len(saved.match.games)
        tallies = [] if self._is_second_try else settlement.running_scores(saved.match)
        drawn = board.board(turns, saved.look, hand, note, helped=self._is_help_on, tallies=tallies)
        return join(drawn, settlement.corrections(saved.match, turns.named_game.names))

    @property
    def _is_second_try(self) -> bool:
        """Whether the hand on show is a second try from the review, and so no part of the match."""
        return self.turns.game is not self.saved.match.game

    def _match_turns(self) -> Turns:
        """Return new turns for the match's latest hand. If that goes on from the given game, undo stops there."""
        saved = self.saved
        given = self._given_game
        fixed_moves = len(given.history) if given and saved.match.game.copy(len(given.history)) == given else 0
        return Turns(saved.match.game, saved.people, saved.bot, saved.custom_bots, fixed_moves)

    def _begin_hand(self) -> None:
        self.turns = self._match_turns()
        self._screen = "table"
        self._review = None

    def _switch_to(self, saved: SavedMatch) -> None:
        """Play another match, and put the present one aside."""
        self._match_store.switch_to(saved)
        self._play_new_match()

    def _play_new_match(self) -> None:
        self._offer = None
        self._form = {}
        self._play_new_hand()

    def _after_move(self) -> None:
        """Carry on after a move or an undo. A second try is not saved, and any other move makes the review stale."""
        if self._is_second_try:
            self._continue_play()
        else:
            self._review = None
            super()._after_move()


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode('utf-8', 'replace')):08x}"
