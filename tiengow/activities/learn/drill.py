"""Endless practice, in which missed questions come back."""

from tiengow.activities.kit import controls
from tiengow.activities.learn import task_views
from tiengow.activities.learn.attempt import Answering, Attempt
from tiengow.core import chance
from tiengow.course.practice import drills, progress
from tiengow.course.tasks.level import Judgement
from tiengow.draw import pieces
from tiengow.draw.markup import Html, el, join


class Drill(Answering):
    """`kind` is "names", "wins", "sets", "unseen" or "score". Without one, the reader chooses."""

    title = "Drills"

    def __init__(self, kind: str | None = None) -> None:
        self._choosing = kind is None
        self._rng = chance.generator(1)
        self._begin(drills.Deck("names" if kind is None else kind))

    def on_start(self, value: str) -> None:
        # A newcomer keeps the question that was on the page, and may already have answered it.
        self._rng = chance.generator(self.entropy)
        if self._best() or self._deck.missed(self.store):
            self._ask()

    def on_link(self, value: str) -> None:
        if self._choosing and value in drills.KINDS:
            self._begin(drills.Deck(value))

    def on_kind(self, value: str) -> None:
        """Change to another drill."""
        self._begin(drills.Deck(value))
        self._announce()

    def on_next(self, value: str) -> None:
        """Go on to another question."""
        self._ask()
        self._announce()
        self.effects.focus = ".tg-prompt"

    def on_reveal(self, value: str) -> None:
        """Give up, and see the answer. The question will come back."""
        attempt = self._attempt
        if not attempt.over:
            attempt.slips += 1
            attempt.shown = attempt.task.solve(attempt.done) or []
            for answer in attempt.shown:
                self.on_answer(answer)
            self.effects.say = attempt.feedback.text if attempt.feedback else ""
            self._answers = ()  # they were the engine's
            self._answered(self._asking, "", False, self.effects.say)

    def render(self) -> Html:
        attempt, question = self._attempt, self._question
        onward = controls.button("Next", "next", primary=True)
        reveal = controls.quiet("Show me", "reveal")
        asked = el(
            "div",
            el("p", "You missed this one before", cls="tg-label tg-again") if self._again else None,
            controls.prompt(question.goal, [" ", pieces.name(question.name)] if question.name else None),
            task_views.board(attempt),
            self.refusal(),
            task_views.reason(attempt),
            el("div", onward if attempt.over else reveal, cls="tg-onward"),
            cls="tg-stack tg-level tg-no-badges",
            data_key=f"{self._deck.kind} {self._item}",
        )
        chooser = controls.choice("Drill", "kind", drills.KINDS, self._deck.kind) if self._choosing else None
        return join(chooser, asked, self._tally())

    def _begin(self, deck: drills.Deck) -> None:
        self._deck, self._run = deck, 0
        self._ask()

    def _ask(self) -> None:
        self._item = self._deck.draw(self.store, self._rng)
        self._again = self._item in self._deck.missed(self.store)
        self._question = drills.question(self._deck.kind, self._item, self._rng)
        self._attempt = Attempt(self._question.task)

    def _announce(self) -> None:
        goal, _, name = self._question
        self.effects.say = f"{goal} {name.english}" if name else goal

    @property
    def _asking(self) -> str:
        return f"{self._deck.kind}/{self._item}"

    def _judged(self, feedback: Judgement) -> None:
        if self._attempt.slips:
            self._run = 0
            self._deck.note(self.store, self._item, clean=False)
        elif feedback.final:
            self._run += 1
            self._deck.note(self.store, self._item, clean=True)
            progress.put(self.store, f"run/{self._deck.kind}", max(self._run, self._best()))

    def _best(self) -> int:
        return progress.number(self.store, f"run/{self._deck.kind}")

    def _tally(self) -> Html:
        counts = {"In a row": self._run, "Best": self._best(), "To come back": len(self._deck.missed(self.store))}
        return el("ul", [el("li", el("span", name), el("b", count)) for name, count in counts.items()], cls="tg-totals")
