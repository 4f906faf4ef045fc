"""The coach's review of one seat's hand, worked out a decision at a time."""

from tiengow import bots
from tiengow._core.game import Game
from tiengow._core.tricks import Move
from tiengow._core.view import View
from tiengow._core.words import counted, sentence
from tiengow.activities._kit import controls
from tiengow.activities._play.table import advice
from tiengow.draw import _tables, pieces
from tiengow.draw.markup import Html, el, join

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

    @property
    def summary(self) -> str:
        """How it stands, in a sentence."""
        if self.pending:
            return "The coach is going through your hand…"
        if not self.mistakes:
            return f"Well played: no clear mistake in {counted(self.total, 'decision')}."
        found = len(self.mistakes)
        return f"Your costliest {'decision' if found == 1 else f'{found} decisions'}, of {self.total}."

    def render(self, face: str) -> Html:
        """A meter while the coach works, and then a card for each mistake."""
        done = self.total - len(self.pending)
        cards = [self._card(at, mistake, face) for at, mistake in enumerate(self.mistakes)]
        return join(
            controls.prompt(self.summary),
            el("p", "A move is judged by what you could see at the time, not by how it turned out.", cls="tg-aside"),
            controls.meter(done, self.total, f"{done} of {self.total}") if self.pending else cards,
            controls.buttons(controls.button("Back to the score", "settle", primary=True)),
        )

    def _card(self, at: int, mistake: bots.Mistake, face: str) -> Html:
        view = self.game.copy(mistake.index).view(self.seat)
        cost = f"cost {mistake.cost:.1f}{advice.margin(mistake.error)} points on average"
        return el(
            "section",
            el("p", el("b", f"Trick {len(view.tricks) + 1}"), f" {cost}."),
            el("div", _position(view, self.game.names, face), cls=f"tg-felt {_tables.badges(view.ranking)}"),
            pieces.row(_move("Your move", mistake.move, view, face), _move("Better", mistake.better, view, face)),
            el("p", mistake.reason),
            _hindsight(mistake.hindsight),
            controls.buttons(controls.button("Try it again", "retry", at)),
            cls="tg-mistake tg-stack",
        )


def _position(view: View, names: tuple[str, ...], face: str) -> Html:
    plays = [
        pieces.captioned(_tables.played(play, view.trick.size, face), names[play.seat])
        for play in (view.trick.plays if view.trick else ())
        if view.trick
    ]
    held = f"Your tiles, with {counted(view.stacks[view.seat], 'stack')} won"
    return join(pieces.row(plays) if plays else None, pieces.row(pieces.captioned(pieces.tiles(view.hand, face), held)))


def _move(label: str, move: Move, view: View, face: str) -> Html:
    own = move.verb in view.rules.family.verbs
    deed = advice.words(view, Move(move.verb)) if own else move.verb if view.trick else "lead"
    return pieces.captioned(pieces.tiles(move.tiles, face), label, sentence(deed))


def _hindsight(gain: float | None) -> Html | None:
    if gain is None:
        return None
    size = f"about {abs(gain):.1f} points"
    outcome = "made no difference" if abs(gain) < 0.05 else f"gained {size}" if gain > 0 else f"lost {size}"
    words = f"As the hidden tiles really lay, the better move would have {outcome}."
    return el("p", el("b", "In hindsight. "), words, cls="tg-hindsight")
