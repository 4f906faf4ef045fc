"""Guess who the dice game favours, then throw it many times, then see the exact answer."""

from tiengow import dice
from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.core.errors import TienGowError, one_of
from tiengow.draw import pieces
from tiengow.draw.markup import Html, el, join

_GUESSES = {"banker": "The banker", "neither": "Neither", "others": "The others"}
_TIES = {"push": "No points", "banker": "Banker wins", "rethrow": "Rethrow"}
_BATCH, _MOST = 200, 20_000


class BankersEdge(Activity):
    """Predict, then see."""

    title = "Who does the dice game favour?"

    def __init__(self) -> None:
        self._guess = ""
        self._reset("push")

    def on_guess(self, value: str) -> None:
        """Commit to a prediction."""
        self._guess = one_of("The guess", value, _GUESSES)
        self.on_tie(self._tie)

    def on_tie(self, value: str) -> None:
        """Change what a tie does, and start counting again."""
        self._reset(one_of("The tie rule", value, _TIES))
        self.effects.say = self._verdict()

    def on_run(self, value: str) -> None:
        """Play a batch of rounds against one opponent."""
        if self._game.rounds >= _MOST:
            raise TienGowError(
                f"That is {_MOST:,} rounds, the most that this page plays. Choose a tie rule to restart."
            )
        for _ in range(_BATCH):
            banker = self._game.banker
            before = self._game.totals[banker]
            self._game.play_round()
            self._won += self._game.totals[banker] - before
        self.effects.say = f"After {self._game.rounds:,} rounds the banker has {pieces.signed(self._won)} points."

    def render(self) -> Html:
        if not self._guess:
            choices = [controls.button(guess.title(), "guess", guess) for guess in _GUESSES]
            return join(controls.prompt("Over many rounds, who comes out ahead?"), controls.buttons(choices))
        rounds = self._game.rounds
        figures = {
            "Rounds": f"{rounds:,}",
            "Banker has": pieces.signed(self._won),
            "Expected": pieces.signed(round(dice.banker_edge(self._tie) * rounds)),
        }
        tone = "right" if self._guess == self._favoured() else "wrong"
        return join(
            controls.note(self._verdict(), tone=tone if self._tie == "push" else ""),  # the guess was about that rule
            el("ul", [el("li", el("span", name), el("b", shown)) for name, shown in figures.items()], cls="tg-totals"),
            controls.buttons(controls.button(f"Play {_BATCH} rounds", "run", primary=True)),
            el("p", "What happens in a tie?", cls="tg-aside"),
            controls.choice("What happens in a tie", "tie", _TIES, self._tie),
        )

    def _reset(self, tie: str) -> None:
        self._tie, self._won = tie, 0
        self._game = dice.Game(2, tie, self.entropy)

    def _favoured(self) -> str:
        edge = dice.banker_edge(self._tie)
        return "banker" if edge > 0 else "others" if edge < 0 else "neither"

    def _verdict(self) -> str:
        edge = dice.banker_edge(self._tie)
        return (
            f"{_GUESSES[self._favoured()]}, by exactly {abs(edge)} of a point per round. That is about "
            f"{float(abs(edge)) * 100:.1f} points from each opponent in 100 rounds. See how well luck hides it."
        )
