"""The coach's review of one seat's hand, worked out a decision at a time."""

from tiengow import bots
from tiengow.activities.kit import controls
from tiengow.activities.play.table import advice, analysis
from tiengow.bots.contrasts import contrast
from tiengow.core.game import Game
from tiengow.core.language import gettext, ngettext
from tiengow.core.view import View
from tiengow.draw import pieces, tricks
from tiengow.draw.advice import assumption, mistake_card
from tiengow.draw.markup import Html, el, join, with_bold

_MOST_SHOWN = 3


class Review:
    """The costliest mistakes that have been found so far, and the decisions that are still to be judged."""

    def __init__(self, game: Game, seat: int) -> None:
        self.game = game
        self.seat = seat
        self.pending = bots.decisions(game, seat)
        self.total = len(self.pending)
        self.mistakes: list[bots.Mistake] = []
        self._has_master = bots.has_master(game.rules)
        while self._has_master and self.pending:  # only a search is slow enough to need spreading out
            self.judge_next()

    def judge_next(self) -> None:
        """Judge one more decision."""
        if mistake := bots.review_move(self.game, self.pending.pop(0)):
            self.mistakes = sorted([*self.mistakes, mistake], key=lambda mistake: -mistake.cost)[:_MOST_SHOWN]

    @property
    def summary(self) -> str:
        """How the review stands, in a sentence."""
        if self.pending:
            return gettext("The coach is going through your hand…")
        if not self.mistakes:
            return ngettext(
                "Well played: no clear mistake in {count} decision.",
                "Well played: no clear mistake in {count} decisions.",
                self.total,
            )
        if len(self.mistakes) == 1:
            return gettext("Your costliest decision, of {total}.", total=self.total)
        return gettext("Your costliest {count} decisions, of {total}.", count=len(self.mistakes), total=self.total)

    def render(self, look: str) -> Html:
        """Draw a meter while the coach works, and then a card for each mistake."""
        if self.pending:
            done = self.total - len(self.pending)
            body = [controls.meter(done, self.total, gettext("{done} of {total}", done=done, total=self.total))]
        else:
            body = [self._card(place, mistake, look) for place, mistake in enumerate(self.mistakes)]
        return join(
            controls.prompt(self.summary),
            self._has_master and analysis.course_of_hand(self.game, self.seat, "replay-from"),
            body,
            assumption(self._has_master),
            controls.buttons(controls.button(gettext("Back to the score"), "settle", primary=True)),
        )

    def _card(self, place: int, mistake: bots.Mistake, look: str) -> Html:
        """Draw one mistake: the position, the move beside a better one, and the reason."""
        view = self.game.copy(mistake.index).view(self.seat)
        estimate = f"{mistake.cost:.1f}{advice.margin(mistake.error)}"
        cost = gettext(
            "*Trick {number}* cost {estimate} points on average.", number=len(view.tricks) + 1, estimate=estimate
        )
        return el(
            "section",
            el("p", with_bold(cost)),
            el("div", _draw_position(view, self.game.names, look), cls=f"tg-felt {tricks.badges(view.ranking)}"),
            mistake_card(mistake, contrast(view, mistake.better, mistake.move), view, look),
            controls.buttons(controls.button(gettext("Try it again"), "retry", place)),
            cls="tg-mistake tg-stack",
        )


def _draw_position(view: View, names: tuple[str, ...], look: str) -> Html:
    """Draw the trick so far, if there is one, above the player's tiles."""
    rows = []
    if trick := view.trick:
        rows.append([pieces.captioned(tricks.played(play, trick.size, look), names[play.seat]) for play in trick.plays])
    held = ngettext("Your tiles, with {count} stack won", "Your tiles, with {count} stacks won", view.stacks[view.seat])
    rows.append([pieces.captioned(pieces.tiles(view.hand, look), held)])
    return join(map(pieces.row, rows))
