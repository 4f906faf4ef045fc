"""A real position with two moves to choose between. The coach then weighs both."""

from itertools import count

from tiengow import draw
from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.bots import Hint, hint, named
from tiengow.bots.dilemmas import DILEMMAS
from tiengow.bots.own_hand import PLACES
from tiengow.core.combinations import with_pips
from tiengow.core.errors import TienGowError, of_type, one_of
from tiengow.core.game import Game
from tiengow.core.tiles import THREE
from tiengow.core.tricks import Move
from tiengow.core.view import View
from tiengow.draw import advice, pieces
from tiengow.draw.markup import Html, el, join

_QUESTIONS = {
    "duck": "Beat it, or duck?",
    "suit": "You cannot win this trick. Which tile do you give up?",
    "low finish": "Your lead. Which goes first?",
}


class YourMove(Activity):
    """`theme` is "duck", "suit" or "low finish". The first position is found by dealing on from `seed`."""

    title = "Your move"
    _view: View
    _moves: list[Move]
    _verdict: tuple[Move, Hint] | None
    """The move that was chosen, and what the coach makes of both."""

    def __init__(self, theme: str = "duck", seed: int = 0) -> None:
        self._theme = one_of("The theme", theme, DILEMMAS)
        self._find(of_type("seed", seed, int, "a whole number"))

    def on_choose(self, value: str) -> None:
        """Make one of the two moves, and hear what each is worth."""
        if self._verdict:
            raise TienGowError("You have chosen. Try another position.")
        chosen = self._moves[controls.number(value, len(self._moves))]
        self._verdict = chosen, hint(self._view, among=self._moves)
        self.effects.say, tone = _judgement(*self._verdict)
        self._answered(f"{self._theme}/{self._seed}", chosen, tone != "wrong", self.effects.say)

    def on_next(self, value: str) -> None:
        """Find another position."""
        self._find(self._seed + 1)
        self.effects.say = f"Your tiles: {self._view.hand}. {_QUESTIONS[self._theme]}"

    def render(self) -> Html:
        view = self._view
        names = [PLACES[(seat - view.seat) % len(PLACES)] for seat in range(len(PLACES))]
        hand = el("div", pieces.tiles(view.hand), cls="tg-row", role="group", aria_label="Your tiles")
        asked = [controls.button(_label(move), "choose", at) for at, move in enumerate(self._moves)]
        gone = sorted(tile for trick in view.tricks for play in trick.plays for tile in play.tiles)
        seen = pieces.row(pieces.tiles(gone, size="small"))
        return join(
            controls.prompt(_QUESTIONS[self._theme]),
            draw.table(view, names, cleared=not view.trick),
            hand,
            self._feedback(*self._verdict) if self._verdict else controls.buttons(asked),
            controls.details("Tiles you saw in earlier tricks", seen, data_key="seen") if gone else None,
        )

    def _feedback(self, chosen: Move, weighed: Hint) -> Html:
        words, tone = _judgement(chosen, weighed)
        return join(
            controls.note(words, tone=tone),
            advice.options(weighed, self._view, made=chosen),
            advice.assumption(has_master=True),
            controls.buttons(controls.button("Another position", "next", primary=True)),
        )

    def _find(self, seed: int) -> None:
        """Set the first dilemma of the theme, in the deals from `seed` on."""
        self._verdict = None
        master = named("master")
        for self._seed in count(seed):
            game = Game.deal(f"your move/{self._seed}")
            # A low finish is rare, so a deal is given up as soon as its 2-1 has gone.
            while not game.is_over and (self._theme != "low finish" or any(THREE in hand for hand in game.hands)):
                self._view = game.view(game.to_play)
                # Ducks are common, so the seed says how far into the hand to start looking.
                if len(game.tricks) >= self._seed % 5 and (dilemma := DILEMMAS[self._theme](self._view)):
                    self._moves = sorted(dilemma[:2], key=lambda move: (move.verb != "play", move.tiles))
                    return
                game.apply(master(self._view))


def _judgement(chosen: Move, weighed: Hint) -> tuple[str, str]:
    """What to say of the move that was chosen, and the tone of the note."""
    if weighed.close:
        return "Too close to call: either move will do.", ""
    why = f"better by about {weighed.cost(weighed.options[1].move):.1f} points. {weighed.reason}"
    return (f"Yes, {why}", "right") if chosen == weighed.move else (f"The other move is {why}", "wrong")


def _label(move: Move) -> str:
    (tile,) = move.tiles
    return f"{move.verb.capitalize()} {with_pips(tile.name, tile)}"
