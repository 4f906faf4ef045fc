"""Guess who the dice game favours, then throw it many times, then see the exact answer."""

from tiengow import dice
from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.core.errors import TienGowError, one_of
from tiengow.draw import pieces
from tiengow.draw.markup import Html, join

_GUESSES = {"banker": "The banker", "neither": "Neither", "others": "The others"}
_TIES = {"push": "No points", "banker": "Banker wins", "rethrow": "Rethrow"}
_ROUNDS_PER_RUN = 200
_MAX_ROUNDS = 20_000


class BankersEdge(Activity):
    """Guess who the dice game favours, then see the exact edge beside the results of many rounds."""

    title = "Who does the dice game favour?"

    def __init__(self) -> None:
        self._guess = ""
        self.on_tie("push")

    def on_guess(self, value: str) -> None:
        """Commit to a prediction."""
        self._guess = one_of("The guess", value, _GUESSES)
        self.on_tie(self._game.tie)

    def on_tie(self, value: str) -> None:
        """Change what a tie does, and start counting again."""
        self._game = dice.Game(2, one_of("The tie rule", value, _TIES), self.entropy)
        self._edge = dice.banker_edge(value)
        self._banker_points = 0
        self.effects.say = self._verdict()

    def on_run(self, value: str) -> None:
        """Play a batch of rounds against one opponent."""
        if self._game.rounds >= _MAX_ROUNDS:
            raise TienGowError(
                f"That is {_MAX_ROUNDS:,} rounds, the most that this page plays. Choose a tie rule to restart."
            )
        for _ in range(_ROUNDS_PER_RUN):
            banker = self._game.banker
            before = self._game.totals[banker]
            self._game.play_round()
            self._banker_points += self._game.totals[banker] - before
        points = pieces.signed(self._banker_points)
        self.effects.say = f"After {self._game.rounds:,} rounds the banker has {points} points."

    def render(self) -> Html:
        if not self._guess:
            choices = [controls.button(guess.title(), "guess", guess) for guess in _GUESSES]
            return join(controls.prompt("Over many rounds, who comes out ahead?"), controls.buttons(choices))
        rounds = self._game.rounds
        counts = {
            "Rounds": f"{rounds:,}",
            "Banker has": pieces.signed(self._banker_points),
            "Expected": pieces.signed(round(self._edge * rounds)),
        }
        tone = "right" if self._guess == self._favoured() else "wrong"
        return join(
            controls.note(self._verdict(), tone=tone if self._game.tie == "push" else ""),  # the rule of the guess
            pieces.counters(counts),
            controls.buttons(controls.button(f"Play {_ROUNDS_PER_RUN} rounds", "run", primary=True)),
            controls.aside("What happens in a tie?"),
            controls.choice("What happens in a tie", "tie", _TIES, self._game.tie),
        )

    def _favoured(self) -> str:
        """Return the guess that is right under the present tie rule."""
        if not self._edge:
            return "neither"
        return "banker" if self._edge > 0 else "others"

    def _verdict(self) -> str:
        """Return sentences that say who the game favours, and by how much."""
        size = abs(self._edge)
        return (
            f"{_GUESSES[self._favoured()]}, by exactly {size} of a point per round. That is about "
            f"{float(size) * 100:.1f} points from each opponent in 100 rounds. See how well luck hides it."
        )
