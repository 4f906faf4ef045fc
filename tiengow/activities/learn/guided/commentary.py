"""The guide who talks the reader through one hand."""

from collections.abc import Iterator
from dataclasses import dataclass

from tiengow.activities.kit.choosing import tiles_due
from tiengow.activities.kit.controls import button
from tiengow.activities.play.table import moments, narration
from tiengow.activities.play.table.board import Guidance
from tiengow.activities.play.table.turns import Turns
from tiengow.core.language import gettext, translated
from tiengow.core.tricks import Move
from tiengow.course.guide import guide
from tiengow.course.guide.hands import HANDS, READER, GuidedHand
from tiengow.draw.markup import el


@dataclass
class Guide:
    """What the guide has to say now. A departure is a move after which the hand cannot end as it was meant to."""

    number: int
    """The number of the guided hand, from 1."""
    turns: Turns
    has_begun: bool = False
    """Whether the reader has gone past the opening words."""
    hint_asked: bool = False
    """Whether the reader has asked for a hint at this turn."""
    accepted_departure: int | None = None
    """The departure from which the reader has chosen to play on."""

    @property
    def hand(self) -> GuidedHand:
        """The deal, and how it is meant to go."""
        return HANDS[self.number - 1]

    @property
    def next_move(self) -> Move | None:
        """The reader's move, while the hand can still go as it was meant to."""
        return guide.next_move(self.hand, self.turns.game)

    @property
    def departure(self) -> int | None:
        """The index in the history of the reader's departure, if there has been one."""
        return guide.departure(self.hand, self.turns.game)

    @property
    def interruption(self) -> str:
        """What must be said before anyone plays on, if anything."""
        game = self.turns.game
        if not (self.has_begun or game.history):
            return translated(self.hand.opening)
        last = len(game.history) - 1
        if self.departure == last and self.accepted_departure != last:
            return guide.what_changed(self.hand, game, last)
        return ""

    def note_move(self) -> None:
        """Bring the guide up to date after a move or an undo."""
        self.has_begun = True
        self.hint_asked = False
        if self.departure != self.accepted_departure:
            self.accepted_departure = None

    def guidance(self) -> Guidance:
        """Return what the board shows in place of its own words and buttons."""
        game = self.turns.named_game
        words = self.interruption
        back = None
        if self.departure is not None:
            back = button(gettext("Go back"), "rejoin", primary=bool(words), data_keys="z")
        if game.is_over:
            score = button(gettext("Score it"), "settle", primary=not words, data_keys="n")
            remark = _remark(words) or moments.banner(game, READER, scored=False)
            ending = el("p", narration.last_trick_summary(game), cls="tg-last-word")
            return Guidance(remark, ending=ending, buttons=[back, score])
        if words and back:
            play_on = button(gettext("Play on"), "insist", data_keys="n")
            return Guidance(_remark(words), gettext("Go back, or play on?"), buttons=[play_on, back])
        if words:
            begin = button(gettext("Begin"), "begin", primary=True, data_keys="n")
            return Guidance(_remark(words), self.hand.title, buttons=begin)
        if self.turns.is_readers_turn:
            words = guide.idea_to_explain(self.hand, game)
        elif not game.history:
            words = gettext("{name} is the banker (莊), and so plays first, or leads.", name=game.names[game.banker])
        move = self.next_move if self.number == 1 or self.hint_asked else None
        return Guidance(_remark(words), guide.instruction(game, move), move, undo=back)

    def likely_taps(self, *, with_slips: bool) -> Iterator[tuple[str, str]]:
        """Yield the taps on the board that follow the guide. `with_slips` adds a wrong tile, and the way back."""
        turns = self.turns
        chosen = turns.chosen.places
        move = self.next_move
        # To finish a wrong move, it is enough to prepare one tile: the first that is not chosen.
        filler = 1 if 0 in chosen else 0
        is_short = len(chosen) < (tiles_due(turns.game, READER) or 0)
        for place, tile in enumerate(turns.hand):
            if self.departure is not None:
                is_likely = not chosen
            elif move and tile in move.tiles and place not in chosen:
                is_likely = len(chosen) <= len(move.tiles)
            else:
                is_likely = with_slips and (not chosen or place in chosen or (is_short and place == filler))
            if is_likely:
                yield "pick", f"{place} {tile}"
        if with_slips or (move and turns.chosen_tiles == move.tiles):
            yield from [("move", "play"), ("move", "discard")]
        if with_slips and turns.is_readers_turn and not chosen:
            yield "ranks", ""


def _remark(words: str) -> str:
    return words and el("div", el("p", words), cls="tg-guide")
