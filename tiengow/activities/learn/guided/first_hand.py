"""Three hands at the playing table, with a guide who says less each time."""

from collections.abc import Iterator

from tiengow.activities.kit import controls
from tiengow.activities.learn.guided import screens
from tiengow.activities.learn.guided.commentary import Guide
from tiengow.activities.learn.guided.scoring_quiz import ScoringQuiz
from tiengow.activities.play.table import board, menu, records
from tiengow.activities.play.table.base import BaseTable
from tiengow.activities.play.table.match_store import MatchStore
from tiengow.activities.play.table.saved_match import SavedMatch
from tiengow.activities.play.table.turns import Turns
from tiengow.core.errors import IllegalMove
from tiengow.core.language import N_, gettext
from tiengow.core.words import sentences
from tiengow.course.guide import guide
from tiengow.course.guide.hands import HAND_ON_TABLE, HANDS, READER, GuidedHand
from tiengow.course.practice import progress
from tiengow.draw.markup import Html, el, join


class FirstHand(BaseTable):
    """Play and score a first hand with a guide, then two more with less help."""

    title = N_("Your first hand")
    _quiz: ScoringQuiz | None

    def __init__(self) -> None:
        self._open(HANDS[0], _new_match(HANDS[0]))

    def on_begin(self, value: str) -> None:
        """Let the play start."""
        self._guide.has_begun = True
        self.on_back("")

    def on_step(self, value: str) -> None:
        """Make the next opponent's move, unless the guide is speaking."""
        if self._bot_may_play and not self._guide.interruption:
            self.turns.move_for_bot(guide.opponents_move(self._guided_hand, self.turns.game))
            self._after_move()

    def on_pick(self, value: str) -> None:
        """Choose a tile. At the reader's turn, that also dismisses the opening words."""
        if self.turns.is_readers_turn:
            self._guide.has_begun = True
        super().on_pick(value)

    def on_hint(self, value: str) -> None:
        """Choose the guide's tiles, or once the hand has left its way ask the coach."""
        if move := self._guide.next_move:
            self._guide.hint_asked = True
            self.turns.choose(move.tiles)
            self.effects.say = guide.instruction(self.turns.game, move)
        else:
            super().on_hint(value)

    def on_rejoin(self, value: str) -> None:
        """Go back to just before the move that left the guide's way."""
        departure = self._guide.departure
        self._screen = "table"
        self.effects.focus = ".tg-board"
        self._undo(len(self.turns.game.history) if departure is None else departure)

    def on_insist(self, value: str) -> None:
        """Play on from the move that left the guide's way."""
        self._guide.accepted_departure = self._guide.departure
        self._continue_play()

    def on_settle(self, value: str) -> None:
        """Begin to score the finished hand."""
        if not self.turns.game.is_over:
            raise IllegalMove(gettext("Play the hand out first."), "not-over")
        self._quiz = self._quiz or ScoringQuiz(self.turns.named_game, from_scratch=self._hand_number == 1)
        self._show_screen("score", self._quiz.announcement)

    def on_pay(self, value: str) -> None:
        """Answer the question about a payment."""
        if quiz := self._quiz:
            if quiz.choose(value):
                self._answered(quiz.question.text, quiz.last_answer, quiz.is_right, quiz.announcement)
            self.effects.say = quiz.announcement
            if quiz.is_right:
                self.effects.focus = "[data-primary]"
            if quiz.is_finished:
                progress.record(self.store, self._guided_hand.progress_key, quiz.mistakes)

    def on_paid(self, value: str) -> None:
        """Go on to the next payment, or after the last to what comes next."""
        if self._quiz and self._quiz.is_finished:
            self._show_screen("done", screens.what_next(self._guided_hand))
        elif self._quiz:
            self._quiz.advance()
            self._show_screen("score", self._quiz.announcement)

    def on_hand(self, value: str) -> None:
        """Turn to another of the hands, as it was left."""
        self.store[HAND_ON_TABLE] = str(controls.item(value, HANDS).number)
        self._load()
        if self._screen == "menu":
            self._screen = "table"
        self._continue_play()
        self.effects.focus = ".tg-match"

    def on_next(self, value: str) -> None:
        """Turn to the hand after this one."""
        self.on_hand(str(self._hand_number % len(HANDS)))

    def on_again(self, value: str) -> None:
        """Deal this hand afresh."""
        self._match_store.saved = _new_match(self._guided_hand).with_settings_of(self.saved)
        self._play_new_hand()

    def on_resume(self, value: str) -> None:
        """Refuse to bring back a match that was put aside."""
        raise IllegalMove(gettext("This table plays only the guided hands."), "not-a-move")

    def likely_taps(self) -> Iterator[tuple[str, str]]:
        """Yield the taps that follow the guide, and on the main line also a wrong tile or amount and the way back."""
        if self.turns.shows_ranks:
            yield "ranks", ""
            return
        history = self.turns.game.history
        on_main_line = history == self._guided_hand.main_line.history[: len(history)]
        yield from self._guide.likely_taps(with_slips=on_main_line)
        if self._guide.departure is not None:
            yield "rejoin", ""
            return
        yield from [("begin", ""), ("settle", ""), ("paid", "")]
        if self._quiz:
            yield from self._quiz.likely_taps(with_slips=on_main_line)

    @property
    def _guided_hand(self) -> GuidedHand:
        return self._guide.hand

    def _draw_screen(self) -> Html:
        if self._screen == "menu":
            return join(
                menu.back_button(),
                screens.hand_chooser(self._guided_hand, self.store),
                menu.settings(self.saved, helped=self._is_help_on),
                el("div", menu.matches_put_aside(self._match_store, self.refusal()), cls="tg-folds"),
            )
        if self._screen == "done":
            return screens.scored_screen(self._guided_hand, self.turns.named_game, self.site)
        if self._screen == "score" and self._quiz:
            return self._quiz.render()
        guidance = self._guide.guidance()
        return board.board(
            self.turns, self.saved.look, self._hand_number, self.refusal(), helped=self._is_help_on, guide=guidance
        )

    def _open(self, hand: GuidedHand, dealt: SavedMatch) -> None:
        """Turn to this hand. It is played from `dealt`, unless `_load` finds a save."""
        self._hand_number = hand.number
        self._match_store = MatchStore(hand.save_key, dealt, fixed_deal=True)
        self._begin_hand()

    def _load(self) -> None:
        """Turn to the hand that the store names. If the course's progress has been reset, begin again."""
        was_reset = self._match_store.text is not None and self._match_store.key not in self.store
        by_number = {str(hand.number): hand for hand in HANDS}
        hand = by_number.get(self.store.get(HAND_ON_TABLE, ""), HANDS[0] if was_reset else self._guided_hand)
        if was_reset or hand is not self._guided_hand:
            self._open(hand, _new_match(hand).with_settings_of(self.saved))
        super()._load()

    def _begin_hand(self) -> None:
        self.turns = Turns(self.saved.match.game, self.saved.people, self.saved.bot)
        self._guide = Guide(self._hand_number, self.turns)
        self._quiz = None
        is_scored = self.turns.game.is_over and progress.number(self.store, self._guided_hand.progress_key)
        self._screen = "done" if is_scored else "table"

    def _after_move(self) -> None:
        self._guide.note_move()
        self._quiz = None
        super()._after_move()

    def _continue_play(self) -> None:
        """Say what the guide has to say. The bots wait while it interrupts."""
        if words := self._guide.interruption:
            self.effects.say = words
            return
        super()._continue_play()
        if self.turns.is_readers_turn:
            game = self.turns.game
            move = self._guide.next_move if self._hand_number == 1 else None
            self.effects.say = sentences(
                self.effects.say, guide.idea_to_explain(self._guided_hand, game), guide.instruction(game, move)
            )


def _new_match(hand: GuidedHand) -> SavedMatch:
    return SavedMatch(records.match_of(hand.dealt()), (READER,))
