"""Scoring a guided hand, a payment at a time."""

from collections.abc import Iterator

from tiengow.activities.kit import controls
from tiengow.core.game import Game
from tiengow.core.language import gettext
from tiengow.core.result import totals
from tiengow.core.words import number, sentences, signed
from tiengow.course.guide.hands import READER
from tiengow.course.guide.scoring_questions import Question, reckonings
from tiengow.draw import tricks
from tiengow.draw.markup import Html, el
from tiengow.draw.portraits import portrait


class ScoringQuiz:
    """How far the reader has come through a hand's payments. The last question is the reader's own total."""

    def __init__(self, game: Game, *, from_scratch: bool) -> None:
        self._game = game
        self._from_scratch = from_scratch
        self._index = 0
        self.tried: int | None = None
        """The latest answer to the question on show."""
        self.right = False
        self.slips = 0

    @property
    def question(self) -> Question:
        """The question on show."""
        return self._questions()[self._index]

    @property
    def finished(self) -> bool:
        """Whether every question has been answered."""
        return self.right and self._index == len(self._questions()) - 1

    @property
    def spoken(self) -> str:
        """The reply to the last answer, or else the question."""
        question = self.question
        if self.tried is None:
            return sentences(question.rule, question.text)
        return sentences(gettext("Right.") if self.right else gettext("Not that."), question.reply(self.tried))

    def choose(self, value: str) -> bool:
        """Give the answer at this place among the choices. Return whether it counts as a new try."""
        question = self.question
        amount = controls.item(value, question.choices)
        if self.right or amount == self.tried:
            return False
        self.tried = amount
        self.right = amount == question.answer
        if not self.right:
            self.slips += 1
        return True

    def advance(self) -> None:
        """Turn to the next question, if this one has been answered."""
        if self.right:
            self._index += 1
            self.tried = None
            self.right = False

    def likely_taps(self, *, with_slips: bool) -> Iterator[tuple[str, str]]:
        """The right answer. `with_slips` adds any first try."""
        question = self.question
        for place, amount in enumerate(question.choices):
            if amount == question.answer or (with_slips and self.tried is None):
                yield "pay", str(place)

    def render(self) -> Html:
        """The players, the question, and the reply."""
        questions = self._questions()
        question = questions[self._index]
        written = signed if question is questions[-1] else number
        verdict = "right" if self.right else "wrong"
        picks = [
            controls.pick(
                written(amount), "pay", place, mark=verdict if amount == self.tried else "", disabled=self.right
            )
            for place, amount in enumerate(question.choices)
        ]
        return el(
            "div",
            self._players(questions),
            question.rule and el("p", question.rule, cls="tg-rule"),
            controls.prompt(question.text),
            el("div", picks, cls="tg-words tg-amounts"),
            self.tried is not None and controls.note(question.reply(self.tried), tone=verdict),
            self.right and controls.buttons(controls.button(gettext("Next"), "paid", primary=True, data_keys="n")),
            cls="tg-stack tg-paying",
            data_key=self._index,
        )

    def _questions(self) -> list[Question]:
        return reckonings(self._game, READER, from_scratch=self._from_scratch)

    def _players(self, questions: list[Question]) -> Html:
        """Everyone with their stacks, and the points that have moved so far."""
        game = self._game
        answered = questions[: self._index + 1 if self.right else self._index]
        payments = tuple(payment for question in answered for payment in question.settled)
        points = totals(payments, len(game.names))
        met = {seat for question in answered for seat in question.seats} | {payment.payer for payment in payments}
        items = []
        for seat, name in enumerate(game.names):
            # The reader's own total is the last question, so it is not given away.
            is_known = answered == questions if seat == READER else seat in met
            items.append(
                el(
                    "li",
                    portrait(name, tricks.banker_mark() if seat == game.banker else None),
                    tricks.plate(name),
                    tricks.stacks(game.stacks[seat]),
                    el("small", seat == game.result.winner and gettext("★ winner")),
                    el("b", signed(points[seat]) if is_known else "?"),
                    data_asked=seat in questions[self._index].seats,
                )
            )
        return el("ul", items, cls="tg-felt tg-payers")
