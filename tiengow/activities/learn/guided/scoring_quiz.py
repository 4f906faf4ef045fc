"""Scoring a guided hand, a payment at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

from tiengow.activities.kit import controls
from tiengow.core.game import Game
from tiengow.core.language import gettext
from tiengow.core.result import totals
from tiengow.core.words import number, sentences, signed
from tiengow.course.guide.hands import READER
from tiengow.course.guide.scoring_questions import Question, scoring_questions
from tiengow.draw import tricks
from tiengow.draw.markup import Html, el
from tiengow.draw.portraits import portrait


@dataclass
class ScoringQuiz:
    """How far the reader has come through a hand's payments. The last question is the reader's own total."""

    game: Game
    from_scratch: bool
    """Whether even the plainest rules of scoring are explained."""
    last_answer: int | None = None
    """The latest answer to the question on show."""
    is_right: bool = False
    mistakes: int = 0
    _index: int = 0

    @property
    def question(self) -> Question:
        """The question on show."""
        return self._questions()[self._index]

    @property
    def is_finished(self) -> bool:
        """Whether every question has been answered."""
        return self.is_right and self._index == len(self._questions()) - 1

    @property
    def announcement(self) -> str:
        """What a screen reader should say: the reply to the last answer, or else the question."""
        question = self.question
        if self.last_answer is None:
            return sentences(question.rule, question.text)
        return sentences(gettext("Right.") if self.is_right else gettext("Not that."), question.reply(self.last_answer))

    def choose(self, value: str) -> bool:
        """Give the answer at this place among the choices. Return whether it counts as a new try."""
        question = self.question
        amount = controls.item(value, question.choices)
        if self.is_right or amount == self.last_answer:
            return False
        self.last_answer = amount
        self.is_right = amount == question.answer
        if not self.is_right:
            self.mistakes += 1
        return True

    def advance(self) -> None:
        """Turn to the next question, if this one has been answered."""
        if self.is_right:
            self._index += 1
            self.last_answer = None
            self.is_right = False

    def likely_taps(self, *, with_slips: bool) -> Iterator[tuple[str, str]]:
        """Yield the tap on the right answer. `with_slips` adds any first try."""
        question = self.question
        for place, amount in enumerate(question.choices):
            if amount == question.answer or (with_slips and self.last_answer is None):
                yield "pay", str(place)

    def render(self) -> Html:
        """Draw the players, the question, and the reply to the last answer."""
        questions = self._questions()
        question = questions[self._index]
        format_points = signed if question is questions[-1] else number
        verdict = "right" if self.is_right else "wrong"
        picks = [
            controls.pick(
                format_points(amount),
                "pay",
                place,
                mark=verdict if amount == self.last_answer else "",
                disabled=self.is_right,
            )
            for place, amount in enumerate(question.choices)
        ]
        return el(
            "div",
            self._players(questions),
            question.rule and el("p", question.rule, cls="tg-rule"),
            controls.prompt(question.text),
            el("div", picks, cls="tg-words tg-amounts"),
            self.last_answer is not None and controls.note(question.reply(self.last_answer), tone=verdict),
            self.is_right and controls.buttons(controls.button(gettext("Next"), "paid", primary=True, data_keys="n")),
            cls="tg-stack tg-paying",
            data_key=self._index,
        )

    def _questions(self) -> list[Question]:
        """Return the questions. They are made afresh, so that they are in the reader's present language."""
        return scoring_questions(self.game, READER, from_scratch=self.from_scratch)

    def _players(self, questions: list[Question]) -> Html:
        """Draw the players with their stacks, and the points that have moved so far."""
        game = self.game
        answered = questions[: self._index + 1 if self.is_right else self._index]
        payments = tuple(payment for question in answered for payment in question.settled)
        points = totals(payments, len(game.names))
        settled_seats = {seat for question in answered for seat in question.seats} | {
            payment.payer for payment in payments
        }
        items = []
        for seat, name in enumerate(game.names):
            # The reader's own total is the last question, so it is not given away.
            is_known = answered == questions if seat == READER else seat in settled_seats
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
