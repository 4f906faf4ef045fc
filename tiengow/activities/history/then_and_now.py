"""One trick, judged today and as Pan Zhiheng would have judged it."""

from typing import NamedTuple

from tiengow.activities.kit import controls
from tiengow.activities.learn.attempt import Attempt
from tiengow.activities.learn.quiz import MultipleChoice, Quiz
from tiengow.core.errors import one_of
from tiengow.core.referee import judge
from tiengow.core.seats import WINDS
from tiengow.core.tricks import Play
from tiengow.draw import pieces
from tiengow.draw.markup import Html, el, join

_PLAYS = ("6-3 5-4", "6-2 5-3", "6-6 6-6", "1-1 1-1")  # Nines led, which is the case that needs the fewest rulings


class Era(NamedTuple):
    """When a trick is judged, and what the suits were called then."""

    name: str
    question: str
    suits: dict[str, tuple[str, str]]
    """For each suit, its character and its name."""


_ERAS = {
    "hong-kong": Era(
        "Today", "Who takes this trick in Hong Kong today?", {"civil": ("文", "civil"), "military": ("武", "military")}
    ),
    "pan-1610": Era(
        "About 1610",
        "Who takes it in 1610, by our reconstruction?",
        {"civil": ("華", "Chinese"), "military": ("夷", "barbarian")},
    ),
}
"""By the name of the rules."""


class ThenAndNow(Quiz):
    """Say who takes one trick today, and who takes it in our reconstruction of Pan Zhiheng's game."""

    title = "One trick, today and in 1610"
    _count = len(_ERAS)

    def __init__(self) -> None:
        # Each time keeps its attempt, so that the reader can go to and fro.
        self._attempts = {rules: Attempt(_who_takes_it(rules), era.question) for rules, era in _ERAS.items()}
        super().__init__()

    def on_era(self, value: str) -> None:
        """Move the trick to another time."""
        self._ask(list(_ERAS).index(one_of("The time", value, _ERAS)))

    def on_seat(self, value: str) -> None:
        """Say that this seat takes the trick."""
        self.on_answer(controls.item(value, WINDS))

    def render(self) -> Html:
        trick, _ = judge(_PLAYS, self._rules)
        seats = map(self._seat, trick.plays)
        return join(
            controls.choice("When", "era", {rules: era.name for rules, era in _ERAS.items()}, self._rules),
            el("div", controls.prompt(self._prompt()), cls="tg-two-lines"),
            el("div", seats, cls="tg-felt tg-eras tg-no-badges", role="group", aria_label="The four plays"),
            self._reason(),
            self._attempt.over and self._onward(),
        )

    @property
    def _rules(self) -> str:
        return list(_ERAS)[self._at]

    def _new_attempt(self) -> Attempt:
        return self._attempts[self._rules]

    def _onward(self) -> Html:
        """A button to the time that is still to be solved, or else the two winners."""
        winners = []
        for rules, attempt in self._attempts.items():
            when = _ERAS[rules].name
            if not attempt.over:
                return controls.buttons(controls.button(f"Now try {when.lower()}", "era", rules, primary=True))
            winners.append(el("li", el("span", when), el("b", attempt.done)))
        return el("ul", winners, cls="tg-totals", aria_label="Who takes it")

    def _seat(self, play: Play) -> Html:
        character, suit = _ERAS[self._rules].suits[play.tiles[0].suit]
        wind = WINDS[play.seat]
        name = f"{wind} leads" if play.seat == 0 else wind
        picture = pieces.captioned(pieces.tiles(play.tiles), name, pieces.chinese(character), suit)
        return controls.pick(picture, "seat", play.seat, mark=self._attempt.mark(wind))


def _who_takes_it(rules: str) -> MultipleChoice:
    trick, verdicts = judge(_PLAYS, rules)
    reasons = {}
    for seat, play in enumerate(trick.plays):
        wind = WINDS[seat]
        if seat == trick.winner:
            reasons[wind] = f"{wind} takes it. {verdicts[seat]}"
        else:
            # A play that went face up lost to the next one that did.
            decisive = next(later for later in trick.plays[seat + 1 :] if later.face_up) if play.face_up else play
            reasons[wind] = f"Not {wind}. {verdicts[decisive.seat]}"
    return MultipleChoice(reasons, WINDS[trick.winner])
