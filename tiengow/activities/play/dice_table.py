"""Play the dice game."""

from tiengow import dice
from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.core.errors import one_of
from tiengow.core.seats import YOU, about
from tiengow.core.tiles import HEAVEN
from tiengow.core.words import sentences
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
            self._game = dice.Game(
                self._game.players, self._game.tie, self.entropy if self._seed is None else self._seed
            )

    def on_throw(self, value: str) -> None:
        """Throw for whoever is next."""
        self._game.throw()
        self._throws += 1
        self.effects.say = f"{self._news()} {self._task()}"

    def on_tie(self, value: str) -> None:
        """Play by another rule for ties, from the next throw on."""
        self._game.tie = one_of("The tie rule", value, _TIES)

    def render(self) -> Html:
        game = self._game
        last = game.round[-1] if game.round else None
        thrown = el("span", pieces.dice(last.tile if last else HEAVEN), data_key=self._throws)
        seats = el("ul", map(self._seat, range(game.players)), cls="tg-throwers")
        label = "Throw" if game.to_throw == 0 else f"Throw for {_NAMES[game.to_throw]}"
        return join(
            controls.prompt(self._task()),
            el("div", el("div", thrown, cls="tg-bowl"), seats, cls="tg-felt tg-stack"),
            controls.buttons(controls.button(label, "throw", primary=True)),
            el("div", controls.note(self._news()), cls="tg-steady"),
            controls.select("In a tie", "tie", _TIES, game.tie, "tie"),
        )

    def _seat(self, seat: int) -> Html:
        game = self._game
        thrown = [each.tile for each in game.round if each.seat == seat]
        total = game.totals[seat]
        return el(
            "li",
            plate(_NAMES[seat], banker=seat == game.banker, to_play=seat == game.to_throw),
            el("span", pieces.dice(thrown[-1]) if thrown else None, cls="tg-thrown"),
            el("span", el("b", pieces.signed(total)), " point" if abs(total) == 1 else " points"),
        )

    def _task(self) -> str:
        game = self._game
        if game.between_rounds:
            return reports.banker(_NAMES[game.banker])
        return about(
            _NAMES[game.to_throw],
            "{name} needs to beat {throw}.",
            "You need to beat {throw}.",
            throw=game.round[0].tile.name,
        )

    def _news(self) -> str:
        game = self._game
        if not game.round:
            return "Your throw decides the suit. Then each of the others plays you for one point."
        last, passed = game.round[-1], game.banker != game.round[0].seat
        return sentences(
            f"{_NAMES[last.seat]}: {last.text}", "The banker had to pay, so the bank moves on." if passed else ""
        )
