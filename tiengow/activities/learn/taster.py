"""The front page's first taste: a few duels between tiles, each with a surprise."""

from tiengow.activities.kit import controls
from tiengow.activities.learn.attempt import Attempt
from tiengow.activities.learn.quiz import MultipleChoice, Quiz
from tiengow.core import notation
from tiengow.core.referee import combination
from tiengow.draw import pieces
from tiengow.draw.markup import Html, el, join

# The first of each is played first, and the second answers it.
_DUELS = (("5-5", "1-1"), ("6-3", "6-2"), ("2-1", "6-6"), ("5-2", "4-3"))


class Taster(Quiz):
    """Guess which of two tiles wins."""

    title = "Which tile wins?"
    _stays_open = False
    _count = len(_DUELS)

    def on_guess(self, value: str) -> None:
        """Say that the first tile wins, with 0, or the second, with 1."""
        self.on_answer(controls.item(value, _DUELS[self._at]))

    def render(self) -> Html:
        duel = self._pick(0, "played first"), el("span", "or", cls="tg-or"), self._pick(1, "played second")
        return join(
            controls.prompt("Which tile wins? Tap one."),
            el("div", el("div", duel, cls="tg-duel tg-no-badges"), cls="tg-felt"),
            self._reason(),
            self._onward() if self._attempt.over else controls.aside(f"{self._at + 1} of {self._count}"),
        )

    def _new_attempt(self) -> Attempt:
        duel = _DUELS[self._at]
        lead, reply = map(combination, duel)
        if reply.beats(lead):
            winner = duel[1]
            reason = f"The second tile wins. {lead.compare(reply)}"
        else:
            winner = duel[0]
            reason = f"The first tile wins. {reply.compare(lead)}"
        return Attempt(MultipleChoice(dict.fromkeys(duel, reason), winner), " or ".join(duel))

    def _prompt(self) -> str:
        return self.title

    def _judged(self) -> None:
        self._attempt.close()

    def _pick(self, place: int, caption: str) -> Html:
        pips = _DUELS[self._at][place]
        picture = pieces.captioned(pieces.tile(pips), pieces.name(notation.tile(pips).names), caption)
        return controls.pick(picture, "guess", place, mark=self._attempt.mark(pips), disabled=self._attempt.over)

    def _onward(self) -> Html:
        play = None
        if self._is_last and self.site:
            play = controls.link("Now play a hand", f"{self.site}book/first-hand.html", primary=True)
        another = controls.button("Start again" if self._is_last else "Another", "next", primary=not play)
        return controls.buttons(play, another)
