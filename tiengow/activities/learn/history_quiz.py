"""A few questions on a chapter. Every choice, right or wrong, has its own reply."""

from tiengow.activities.kit import controls
from tiengow.activities.learn.attempt import Attempt
from tiengow.activities.learn.quiz import Quiz
from tiengow.activities.learn.quiz_topics import TOPICS
from tiengow.core.errors import one_of
from tiengow.draw.markup import Html, el, join


class HistoryQuiz(Quiz):
    """A short quiz. `topic` is "history", or one of its parts ("culin", "lore", "timeline"), or "cousins"."""

    title = "A quiz"

    def __init__(self, topic: str = "timeline") -> None:
        self._questions = TOPICS[one_of("The topic", topic, TOPICS)]()
        self._count = len(self._questions)
        super().__init__()

    def on_choose(self, value: str) -> None:
        """Give the answer at this place, counted from 0."""
        self.on_answer(controls.item(value, self._attempt.task.answers()))

    def render(self) -> Html:
        question = self._questions[self._at]
        picks = [
            controls.pick(question.draw(answer), "choose", place, mark=self._attempt.mark(answer))
            for place, answer in enumerate(question.reasons)
        ]
        return join(
            controls.prompt(self._prompt()),
            el("div", picks, cls="tg-guesses tg-no-badges", role="group", aria_label="Answers", data_key=self._at),
            self._reason(),
            self._finished_count == self._count and controls.aside("That was the last, and you found every answer."),
            self._footer("Start again", f"{self._at + 1} of {self._count}"),
        )

    def _new_attempt(self) -> Attempt:
        question = self._questions[self._at]
        return Attempt(question, question.prompt)
