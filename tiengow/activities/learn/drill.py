"""Endless practice, in which missed questions come back."""

from tiengow.activities.kit import controls
from tiengow.activities.learn import task_views
from tiengow.activities.learn.attempt import Answering, Attempt
from tiengow.core import chance
from tiengow.course.practice import drills, progress
from tiengow.draw import pieces
from tiengow.draw.markup import Html, el, join


class Drill(Answering):
    """`kind` is "names", "wins", "sets", "unseen", "score" or "moves". Without one, the reader chooses."""

    title = "Drills"

    def __init__(self, kind: str | None = None) -> None:
        self._offers_kinds = kind is None
        self._rng = chance.generator(1)
        self._begin("names" if kind is None else kind)

    def on_start(self, value: str) -> None:
        # A newcomer keeps the question that was on the page, and may already have answered it.
        self._rng = chance.generator(self.entropy)
        if self._best() or self._deck.missed(self.store):
            self._ask()

    def on_link(self, value: str) -> None:
        if self._offers_kinds and value in drills.ALL_KINDS:
            self._begin(value)

    def on_kind(self, value: str) -> None:
        """Change to another drill."""
        self._begin(value)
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
                self.effects.say = attempt.answer(answer).text
            self._judged()
            self._answered(attempt.name, "", False, self.effects.say)
            self.effects.focus = "[data-primary]"

    def render(self) -> Html:
        goal, _, name = self._question
        is_from_table = self._deck.kind == drills.MOVES and not self._item.isdecimal()
        again = "From a hand that you played" if is_from_table else "You missed this one before"
        above = (
            self._was_missed and el("p", again, cls="tg-label tg-again"),
            controls.prompt(goal, name and [" ", pieces.name(name)]),
        )
        button = (
            controls.button("Next", "next", primary=True) if self._attempt.over else controls.quiet("Show me", "reveal")
        )
        below = el("div", button, cls="tg-onward")
        return join(
            self._offers_kinds and controls.choice("Drill", "kind", drills.ALL_KINDS, self._deck.kind),
            task_views.question(self._attempt, above, self.refusal(), below, key=f"{self._deck.kind} {self._item}"),
            self._tally(),
        )

    def _begin(self, kind: str) -> None:
        self._deck = drills.Deck(kind)
        self._run = 0
        """Clean answers in a row."""
        self._ask()

    def _ask(self) -> None:
        self._item = self._deck.draw(self.store, self._rng)
        self._was_missed = self._item in self._deck.missed(self.store)
        self._question = drills.question(self._deck.kind, self._item, self._rng)
        self._attempt = Attempt(self._question.task, f"{self._deck.kind}/{self._item}")

    def _announce(self) -> None:
        goal, _, name = self._question
        self.effects.say = f"{goal} {name.english}" if name else goal

    def _judged(self) -> None:
        if self._attempt.slips:
            self._run = 0
            self._deck.note(self.store, self._item, clean=False)
        elif self._attempt.over:
            self._run += 1
            self._deck.note(self.store, self._item, clean=True)
            progress.put(self.store, f"run/{self._deck.kind}", max(self._run, self._best()))

    def _best(self) -> int:
        return progress.number(self.store, f"run/{self._deck.kind}")

    def _tally(self) -> Html:
        counts = {"In a row": self._run, "Best": self._best(), "To come back": len(self._deck.missed(self.store))}
        return pieces.counters(counts)
