"""The front page's first taste: a few duels between tiles, each with a surprise."""

from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.core.referee import combination
from tiengow.draw import pieces
from tiengow.draw.markup import Html, el, join

# The first of each is played first, and the second answers it.
_DUELS = (("5-5", "1-1"), ("6-3", "6-2"), ("2-1", "6-6"), ("5-2", "4-3"))


class Taster(Activity):
    """Guess which of two tiles wins."""

    title = "Which tile wins?"

    def __init__(self) -> None:
        self._at = 0
        self._guess: int | None = None

    def on_guess(self, value: str) -> None:
        """Choose the first tile or the second."""
        self._guess = controls.number(value, 2)
        self.effects.say, duel = self._answer(), _DUELS[self._at]
        self.effects.focus = "[data-primary]"
        self._answered(" or ".join(duel), duel[self._guess], self._guess == self._winner(), self.effects.say)

    def on_next(self, value: str) -> None:
        """Go on to another duel."""
        self._at, self._guess = (self._at + 1) % len(_DUELS), None
        self.effects.say, self.effects.focus = "Which tile wins?", ".tg-pick"

    def render(self) -> Html:
        duel = el("div", self._side(0), el("span", "or", cls="tg-or"), self._side(1), cls="tg-duel tg-no-badges")
        top = join(controls.prompt("Which tile wins? Tap one."), el("div", duel, cls="tg-felt"))
        if self._guess is None:
            return join(top, el("p", f"{self._at + 1} of {len(_DUELS)}", cls="tg-aside"))
        last = self._at + 1 == len(_DUELS)
        onward = (
            last and self.site and controls.link("Now play a hand", f"{self.site}book/first-hand.html", primary=True)
        )
        more = controls.button("Start again" if last else "Another", "next", primary=not onward)
        tone = "right" if self._guess == self._winner() else "wrong"
        return join(top, controls.note(self._answer(), tone=tone), controls.buttons(onward, more))

    def _winner(self) -> int:
        lead, reply = map(combination, _DUELS[self._at])
        return int(reply.beats(lead))

    def _side(self, side: int) -> Html:
        tile = combination(_DUELS[self._at][side]).tiles[0]
        picture = pieces.captioned(pieces.tile(tile), pieces.name(tile.names), ("played first", "played second")[side])
        mark = "" if self._guess is None else {self._guess: "wrong", self._winner(): "right"}.get(side, "")
        return controls.pick(picture, "guess", side, mark=mark, disabled=self._guess is not None)

    def _answer(self) -> str:
        lead, reply = map(combination, _DUELS[self._at])
        verdict = reply.compare(lead)
        why = (lead.compare(reply) if verdict else verdict).text
        return f"The {('first', 'second')[self._winner()]} tile wins. {why}"
