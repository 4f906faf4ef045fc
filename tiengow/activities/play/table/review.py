"""The coach's review of one seat's hand, worked out a decision at a time."""

from tiengow import bots
from tiengow.activities.kit import controls
from tiengow.activities.play.table import advice
from tiengow.core.game import Game
from tiengow.core.language import N_, gettext, ngettext, translated
from tiengow.core.tricks import Move
from tiengow.core.view import View
from tiengow.core.words import sentence
from tiengow.draw import pieces, tricks
from tiengow.draw.markup import Html, el, join, with_bold

SHOWN = 3


class Review:
    """The costliest decisions found so far, and those still to be weighed."""

    def __init__(self, game: Game, seat: int) -> None:
        self.game, self.seat = game, seat
        self.pending = bots.decisions(game, seat)
        self.total = len(self.pending)
        self.mistakes: list[bots.Mistake] = []

    def weigh(self) -> None:
        """Judge one more decision."""
        if mistake := bots.review_move(self.game, self.pending.pop(0)):
            self.mistakes = sorted([*self.mistakes, mistake], key=lambda each: -each.cost)[:SHOWN]

    def retell(self) -> None:
        """Give the reasons again, in the present language."""
        self.mistakes = [bots.review_move(self.game, each.index) or each for each in self.mistakes]

    @property
    def summary(self) -> str:
        """How it stands, in a sentence."""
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
        """A meter while the coach works, and then a card for each mistake."""
        done = self.total - len(self.pending)
        cards = [self._card(at, mistake, look) for at, mistake in enumerate(self.mistakes)]
        return join(
            controls.prompt(self.summary),
            el(
                "p",
                gettext("A move is judged by what you could see at the time, not by how it turned out."),
                cls="tg-aside",
            ),
            controls.meter(done, self.total, gettext("{done} of {total}", done=done, total=self.total))
            if self.pending
            else cards,
            controls.buttons(controls.button(gettext("Back to the score"), "settle", primary=True)),
        )

    def _card(self, at: int, mistake: bots.Mistake, look: str) -> Html:
        view = self.game.copy(mistake.index).view(self.seat)
        estimate, number = f"{mistake.cost:.1f}{advice.margin(mistake.error)}", len(view.tricks) + 1
        cost = gettext("*Trick {number}* cost {estimate} points on average.", number=number, estimate=estimate)
        return el(
            "section",
            el("p", with_bold(cost)),
            el("div", _position(view, self.game.names, look), cls=f"tg-felt {tricks.badges(view.ranking)}"),
            pieces.row(
                _move(gettext("Your move"), mistake.move, view, look),
                _move(gettext("Better"), mistake.better, view, look),
            ),
            el("p", mistake.reason),
            _hindsight(mistake.hindsight),
            controls.buttons(controls.button(gettext("Try it again"), "retry", at)),
            cls="tg-mistake tg-stack",
        )


def _position(view: View, names: tuple[str, ...], look: str) -> Html:
    plays = [
        pieces.captioned(tricks.played(play, view.trick.size, look), names[play.seat])
        for play in (view.trick.plays if view.trick else ())
        if view.trick
    ]
    held = ngettext("Your tiles, with {count} stack won", "Your tiles, with {count} stacks won", view.stacks[view.seat])
    return join(pieces.row(plays) if plays else None, pieces.row(pieces.captioned(pieces.tiles(view.hand, look), held)))


def _move(label: str, move: Move, view: View, look: str) -> Html:
    if move.verb in view.rules.family.verbs:
        deed = sentence(advice.order(view, move))
    elif move.verb == "discard":
        deed = gettext("Discard")
    else:
        deed = gettext("Play") if view.trick else gettext("Lead")
    return pieces.captioned(pieces.tiles(move.tiles, look), label, deed)


def _hindsight(gain: float | None) -> Html | None:
    if gain is None:
        return None
    if abs(gain) < 0.05:
        words = N_("As the hidden tiles really lay, the better move would have made no difference.")
    elif gain > 0:
        words = N_("As the hidden tiles really lay, the better move would have gained about {points} points.")
    else:
        words = N_("As the hidden tiles really lay, the better move would have lost about {points} points.")
    outcome = translated(words, points=f"{abs(gain):.1f}")
    return el("p", el("b", gettext("In hindsight."), " "), outcome, cls="tg-hindsight")
