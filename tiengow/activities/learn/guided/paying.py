"""Scoring a guided hand, a payment at a time."""

from tiengow.activities.kit import controls
from tiengow.core.game import Game
from tiengow.core.language import gettext
from tiengow.core.result import totals
from tiengow.core.words import number, sentences, signed
from tiengow.course.guide.hands import READER
from tiengow.course.guide.scoring_questions import Reckoning, reckonings
from tiengow.draw import tricks
from tiengow.draw.markup import Html, el
from tiengow.draw.portraits import portrait


class Paying:
    """How far the reader has come through a hand's payments."""

    def __init__(self, game: Game, *, from_scratch: bool) -> None:
        self._game, self._from_scratch = game, from_scratch
        self._at = self.slips = 0
        self._tried: int | None = None
        self.retell()

    def retell(self) -> None:
        """Put the questions in the present language."""
        self._all = reckonings(self._game, READER, from_scratch=self._from_scratch)

    @property
    def asked(self) -> Reckoning:
        """The question on show."""
        return self._all[self._at]

    @property
    def right(self) -> bool:
        """Whether it has been answered."""
        return self._tried == self.asked.answer

    @property
    def last(self) -> bool:
        """Whether it is the reader's total."""
        return self._at == len(self._all) - 1

    @property
    def spoken(self) -> str:
        """The reply to the last choice, or else the question."""
        asked = self.asked
        if self._tried is None:
            return sentences(asked.rule, asked.question)
        return sentences(gettext("Right.") if self.right else gettext("Not that."), asked.reply(self._tried))

    def choose(self, value: str) -> int | None:
        """Give the answer at this place among the choices, and return it unless it changes nothing."""
        choices = self.asked.choices
        chosen = choices[controls.number(value, len(choices))]
        if self.right or chosen == self._tried:
            return None
        self._tried = chosen
        self.slips += not self.right
        return chosen

    def go_on(self) -> None:
        """Turn to the next question, once this one is answered."""
        if self.right and not self.last:
            self._at, self._tried = self._at + 1, None

    def render(self) -> Html:
        """The players, the question, and the reply."""
        asked, right = self.asked, self.right
        picks = [
            controls.pick(
                signed(each) if self.last else number(each),
                "pay",
                at,
                mark="" if each != self._tried else "right" if right else "wrong",
                disabled=right,
            )
            for at, each in enumerate(asked.choices)
        ]
        reply = None if self._tried is None else asked.reply(self._tried)
        return el(
            "div",
            self._players(),
            el("p", asked.rule, cls="tg-rule") if asked.rule else None,
            controls.prompt(asked.question),
            el("div", picks, cls="tg-words tg-amounts"),
            controls.note(reply, tone="right" if right else "wrong") if reply else None,
            controls.buttons(controls.button(gettext("Next"), "paid", primary=True, data_keys="n")) if right else None,
            cls="tg-stack tg-paying",
            data_key=self._at,
        )

    def _players(self) -> Html:
        """Everyone with their stacks, and the points that have moved so far."""
        game, done = self._game, self._all[: self._at + self.right]
        points = totals(tuple(payment for each in done for payment in each.settled), len(game.names))
        met = {seat for each in done for seat in each.seats} | {each.payer for one in done for each in one.settled}
        items = []
        for seat, name in enumerate(game.names):
            # The reader's own total is the last question, so it is not given away.
            known = self.last and self.right if seat == READER else seat in met
            items.append(
                el(
                    "li",
                    portrait(name, tricks.banker_mark() if seat == game.banker else None),
                    tricks.plate(name),
                    tricks.stacks(game.stacks[seat]),
                    el("small", gettext("★ winner")) if seat == game.result.winner else el("small"),
                    el("b", signed(points[seat]) if known else "?"),
                    data_asked=seat in self.asked.seats,
                )
            )
        return el("ul", items, cls="tg-felt tg-payers")
