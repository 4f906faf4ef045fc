"""Play the dice game."""

from tiengow import dice
from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.core.errors import one_of
from tiengow.core.seats import YOU, about
from tiengow.core.tiles import HEAVEN
from tiengow.draw import pieces
from tiengow.draw.markup import Html, el, join
from tiengow.draw.tricks import plate
from tiengow.messages import reports

_NAMES = (YOU, "Mei", "Kit", "Lok", "Yan", "Ho", "Wing", "Fai")
_TIES = {"push": "Nothing moves", "banker": "The banker wins", "rethrow": "Throw again"}


class DiceTable(Activity):
    """Throwing Heaven and Nine, one throw to a tap. You bank first."""

    title = "Throwing Heaven and Nine"

    def __init__(self, players: int = 4, tie: str = "push", seed: int | None = None) -> None:
        self._seed = seed
        self._game = dice.Game(players, tie, seed or 0)
        self._throws = 0

    def on_start(self, value: str) -> None:
        if not self._throws:
            seed = self.entropy if self._seed is None else self._seed
            self._game = dice.Game(self._game.players, self._game.tie, seed)

    def on_throw(self, value: str) -> None:
        """Throw for whoever is next."""
        self._game.throw()
        self._throws += 1
        self.effects.say = f"{self._last_outcome()} {self._prompt()}"

    def on_tie(self, value: str) -> None:
        """Play by another rule for ties, from the next throw on."""
        self._game.tie = one_of("The tie rule", value, _TIES)

    def render(self) -> Html:
        game = self._game
        thrown = el("span", pieces.dice(game.round[-1].tile if game.round else HEAVEN), data_key=self._throws)
        seats = el("ul", map(self._seat, range(game.players)), cls="tg-throwers")
        label = "Throw" if game.to_throw == 0 else f"Throw for {_NAMES[game.to_throw]}"
        return join(
            controls.prompt(self._prompt()),
            el("div", el("div", thrown, cls="tg-bowl"), seats, cls="tg-felt tg-stack"),
            controls.buttons(controls.button(label, "throw", primary=True)),
            el("div", controls.note(self._last_outcome()), cls="tg-steady"),
            controls.select("In a tie", "tie", _TIES, game.tie, "tie"),
        )

    def _seat(self, seat: int) -> Html:
        """Draw a player's name, latest throw of this round, and points."""
        game = self._game
        thrown = [throw.tile for throw in game.round if throw.seat == seat]
        total = game.totals[seat]
        return el(
            "li",
            plate(_NAMES[seat], banker=seat == game.banker, to_play=seat == game.to_throw),
            el("span", pieces.dice(thrown[-1]) if thrown else None, cls="tg-thrown"),
            el("span", el("b", pieces.signed(total)), " point" if abs(total) == 1 else " points"),
        )

    def _prompt(self) -> str:
        """Return a sentence on who banks next, or on what the next throw must beat."""
        game = self._game
        if game.between_rounds:
            return reports.banker(_NAMES[game.banker])
        return about(
            _NAMES[game.to_throw],
            "{name} needs to beat {throw}.",
            "You need to beat {throw}.",
            throw=game.round[0].tile.name,
        )

    def _last_outcome(self) -> str:
        """Return sentences on what came of the last throw."""
        throws = self._game.round
        if not throws:
            return "Your throw decides the suit. Then each of the others plays you for one point."
        outcome = f"{_NAMES[throws[-1].seat]}: {throws[-1].text}"
        if self._game.banker != throws[0].seat:
            outcome += " The banker had to pay, so the bank moves on."
        return outcome
