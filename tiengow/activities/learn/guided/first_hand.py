"""Three hands at the playing table, with a guide who says less each time."""

from tiengow.activities.kit import controls
from tiengow.activities.kit.controls import button
from tiengow.activities.learn.guided import screens
from tiengow.activities.learn.guided.paying import Paying
from tiengow.activities.play.table import board, menu, moments, narration, records
from tiengow.activities.play.table.saved_match import SavedMatch
from tiengow.activities.play.table.table import Table
from tiengow.core.errors import IllegalMove, NotationError
from tiengow.core.language import N_, gettext, translated
from tiengow.core.tiles import places
from tiengow.core.tricks import Move
from tiengow.core.words import sentences
from tiengow.course.guide import guide
from tiengow.course.guide.hands import HAND_ON_TABLE, HANDS, READER, GuidedHand
from tiengow.course.practice import progress
from tiengow.draw.markup import Html, el, join


class FirstHand(Table):
    """Play and score a first hand with a guide, then two more with less help."""

    title = N_("Your first hand")
    _paying: Paying | None

    def __init__(self) -> None:
        self._number = 1
        self._begin_saving(_dealt(HANDS[0]), HANDS[0].save_key)

    def on_link(self, value: str) -> None:
        """The deals are fixed, so a link brings nothing."""

    def on_begin(self, value: str) -> None:
        """Let the play start."""
        self._begun, self.effects.focus = True, ".tg-board"
        self._resume()

    def on_step(self, value: str) -> None:
        if not self._paused:
            super().on_step(value)

    def on_pick(self, value: str) -> None:
        self._begun = self._begun or self.turns.ready
        super().on_pick(value)

    def on_hint(self, value: str) -> None:
        """Choose the guide's tiles, or once the hand has left its way ask the coach."""
        if move := guide.next_move(self._hand, self.turns.game):
            self._asked, self.turns.chosen.places = True, places(move.tiles, self.turns.hand)
            self.effects.say = guide.order(self.turns.game, move)
        else:
            super().on_hint(value)

    def on_rejoin(self, value: str) -> None:
        """Go back to just before the move that left the guide's way."""
        if (at := self._departure) is not None:
            self.turns.undo(at)
        self._screen, self.effects.focus = "table", ".tg-board"
        self._moved()
        self.effects.say = sentences(gettext("Taken back."), self.effects.say)

    def on_insist(self, value: str) -> None:
        """Play on from that move."""
        self._insisted = self._departure
        self._resume()

    def on_settle(self, value: str) -> None:
        """Begin to score the finished hand."""
        if not self.turns.game.is_over:
            raise IllegalMove(gettext("Play the hand out first."), "not-over")
        self._paying = self._paying or Paying(self.turns.seated, from_scratch=self._number == 1)
        self._go("score", self._paying.spoken)

    def on_pay(self, value: str) -> None:
        """Answer the question about a payment."""
        if paying := self._paying:
            if (chosen := paying.choose(value)) is not None:
                self._answered(paying.asked.question, chosen, paying.right, paying.spoken)
            self.effects.say, self.effects.focus = paying.spoken, "[data-primary]" if paying.right else ""
            if paying.right and paying.last:
                progress.record(self.store, self._hand.progress_key, paying.slips)

    def on_paid(self, value: str) -> None:
        """Go on to the next payment, or after the last to what comes next."""
        if (paying := self._paying) and paying.right and paying.last:
            self._go("done", screens.what_next(self._hand))
        elif paying:
            paying.go_on()
            self._go("score", paying.spoken)

    def on_hand(self, value: str) -> None:
        """Turn to another of the hands, as it was left."""
        number = HANDS[controls.number(value, len(HANDS))].number
        self.store[HAND_ON_TABLE] = str(number)
        if number != self._number:
            self._turn_to(number)
        self._screen = "table" if self._screen == "menu" else self._screen
        self._resume()
        self.effects.focus = ".tg-match"

    def on_next(self, value: str) -> None:
        """Turn to the hand after this one."""
        self.on_hand(str(self._number % len(HANDS)))

    def on_again(self, value: str) -> None:
        """Deal this hand afresh."""
        self.saved = _dealt(self._hand).like(self.saved)
        self._begin_match()
        self._save()
        self._resume()
        self.effects.focus = ".tg-board"

    @property
    def _hand(self) -> GuidedHand:
        return HANDS[self._number - 1]

    @property
    def _departure(self) -> int | None:
        return guide.departure(self._hand, self.turns.game)

    @property
    def _paused(self) -> str:
        """What the guide must say before anyone plays on."""
        game, at = self.turns.game, self._departure
        if not (self._begun or game.history):
            return translated(self._hand.opening)
        return guide.what_changed(self._hand, game, at) if at == len(game.history) - 1 != self._insisted else ""

    def _scene(self) -> Html:
        if self._screen == "menu":
            return self._menu()
        if self._screen == "done":
            return screens.scored(self._hand, self.turns.seated, self.site)
        if self._screen == "score" and self._paying:
            return self._paying.render()
        label = gettext("Hand {number}", number=self._number)
        corner = button(gettext("Menu"), "menu", data_keys="m")
        return board.board(
            self.turns,
            self.saved.look,
            helped=self._helped,
            label=label,
            corner=corner,
            tallies=(),
            refusal=self._note(),
            guidance=self._guidance(),
        )

    def _guidance(self) -> board.Guidance:
        game, words = self.turns.seated, self._paused
        astray = self._departure is not None
        back = button(gettext("Go back"), "rejoin", primary=bool(words), data_keys="z") if astray else None
        if game.is_over:
            score = button(gettext("Score it"), "settle", primary=not words, data_keys="n")
            remark = _said(words) if words else moments.banner(game, READER, scored=False)
            ending = el("p", narration.last_word(game), cls="tg-last-word")
            return board.Guidance(remark, ending=ending, buttons=[back, score] if back else [score])
        if words and back:
            on = button(gettext("Play on"), "insist", data_keys="n")
            return board.Guidance(_said(words), gettext("Go back, or play on?"), buttons=[on, back])
        if words:
            begin = button(gettext("Begin"), "begin", primary=True, data_keys="n")
            return board.Guidance(_said(words), self._hand.title, buttons=[begin])
        move = guide.next_move(self._hand, game) if self._number == 1 or self._asked else None
        idea = guide.idea(self._hand, game) if self.turns.ready else ""
        if self.turns.waiting and not game.history:
            idea = gettext("{name} is the banker (莊), and so plays first, or leads.", name=game.names[game.banker])
        return board.Guidance(_said(idea) if idea else None, guide.order(game, move) if move else "", move, undo=back)

    def _menu(self) -> Html:
        return join(
            controls.buttons(button(gettext("Back to the table"), "back", primary=True, data_keys="Escape")),
            screens.chooser(self._hand, self.store),
            menu.settings(self.saved, helped=self._helped),
            el("div", menu.put_aside(self._match_store, self._note()), cls="tg-folds"),
        )

    def _turn_to(self, number: int) -> None:
        self._number = number
        self._begin_saving(_dealt(self._hand).like(self.saved), self._hand.save_key)
        super()._catch_up()

    def _catch_up(self) -> None:
        numbers = {str(hand.number): hand.number for hand in HANDS}
        was_reset = self._stored_text is not None and self._key not in self.store
        number = numbers.get(self.store.get(HAND_ON_TABLE, ""), 1 if was_reset else self._number)
        if was_reset or number != self._number:
            self._turn_to(number)
        super()._catch_up()

    def _read(self, text: str) -> SavedMatch:
        saved = super()._read(text)
        if saved.match.game.start != self._hand.dealt().start:
            raise NotationError(gettext("It holds another deal."))
        return saved

    def _replace(self, saved: SavedMatch) -> None:
        raise IllegalMove(gettext("This table plays only the guided hands."), "not-a-move")

    def _begin_match(self) -> None:
        super()._begin_match()
        self._begun = self._asked = False
        self._insisted, self._paying = None, None
        if self.turns.game.is_over and progress.number(self.store, self._hand.progress_key):
            self._screen = "done"

    def _retell(self) -> None:
        super()._retell()
        if self._paying:
            self._paying.retell()

    def _bots_move(self) -> Move:
        return guide.opponents_move(self._hand, self.turns.game)

    def _moved(self) -> None:
        self._begun, self._asked, self._paying = True, False, None
        if self._departure != self._insisted:
            self._insisted = None
        super()._moved()

    def _resume(self) -> None:
        super()._resume()
        if words := self._paused:
            self.effects.say, self.effects.later = words, None
        elif self.turns.ready:
            game = self.turns.game
            move = guide.next_move(self._hand, game) if self._number == 1 else None
            said = guide.idea(self._hand, game), guide.order(game, move) if move else ""
            self.effects.say = sentences(self.effects.say, *said)


def _dealt(hand: GuidedHand) -> SavedMatch:
    return SavedMatch(records.match_of(hand.dealt()), (READER,))


def _said(words: str) -> Html:
    return el("div", el("p", words), cls="tg-guide")
