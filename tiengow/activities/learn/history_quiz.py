"""A few questions on a chapter. Every choice, right or wrong, has its own answer."""

from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.activities.learn.quiz_topics import TOPICS
from tiengow.core.errors import IllegalMove, one_of
from tiengow.draw.markup import Html, el, join


class HistoryQuiz(Activity):
    """A short quiz. `topic` is "history", or one of its parts ("culin", "lore", "timeline"), or "cousins"."""

    title = "A quiz"

    def __init__(self, topic: str = "timeline") -> None:
        self._questions = TOPICS[one_of("The topic", topic, TOPICS)]()
        self._at = 0
        self._chosen: int | None = None
        self._solved = False
        """It stays so while the other answers are read."""

    def on_choose(self, value: str) -> None:
        """Try an answer."""
        options = self._questions[self._at].options
        self._chosen = controls.number(value, len(options))
        option = options[self._chosen]
        self._solved = self._solved or option.right
        self._answered(self._questions[self._at].prompt, f"choice {self._chosen + 1}", option.right, option.reply)
        self.effects.say = f"{'Yes.' if option.right else 'No.'} {option.reply}"

    def on_next(self, value: str) -> None:
        """Go on, or start again after the last question."""
        if not self._solved:
            raise IllegalMove("Find the answer to this one first.", "not-over")
        self._at, self._chosen, self._solved = (self._at + 1) % len(self._questions), None, False
        self.effects.say, self.effects.focus = self._questions[self._at].prompt, ".tg-guesses > button"

    def render(self) -> Html:
        question, count, solved = self._questions[self._at], len(self._questions), self._solved
        tone = "right" if self._chosen is not None and question.options[self._chosen].right else "wrong"
        picks = [
            controls.pick(
                option.shown,
                "choose",
                at,
                mark=tone if at == self._chosen else "right" if solved and option.right else "",
            )
            for at, option in enumerate(question.options)
        ]
        last = self._at + 1 == count
        onward = controls.button("Start again" if last else "Next", "next", primary=not last)
        return join(
            controls.prompt(question.prompt),
            el("div", picks, cls="tg-guesses tg-no-badges", role="group", aria_label="Answers", data_key=self._at),
            None if self._chosen is None else controls.note(question.options[self._chosen].reply, tone=tone),
            el("p", "That was the last, and you found every answer.", cls="tg-aside") if solved and last else None,
            controls.buttons(onward) if solved else None,
            controls.meter(self._at + solved, count, f"{self._at + 1} of {count}"),
        )
