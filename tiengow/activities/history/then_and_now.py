"""One trick, judged today and as Pan Zhiheng would have judged it."""

from typing import NamedTuple

from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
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


class ThenAndNow(Activity):
    """Say who takes one trick today, and who takes it in our reconstruction of Pan Zhiheng's game."""

    title = "One trick, today and in 1610"

    def __init__(self) -> None:
        self._rules = next(iter(_ERAS))
        self._guesses: dict[str, int] = {}
        self._solved: frozenset[str] = frozenset()
        """These stay so while the other plays' reasons are read."""

    def on_era(self, value: str) -> None:
        """Move the trick to another time."""
        self._rules = one_of("The time", value, _ERAS)
        self.effects.say = _ERAS[value].question

    def on_seat(self, value: str) -> None:
        """Say who takes it."""
        seat = self._guesses[self._rules] = controls.number(value, len(_PLAYS))
        if right := seat == _winner(self._rules):
            self._solved |= {self._rules}
        self._answered(_ERAS[self._rules].question, WINDS[seat], right, self._reason(seat))
        self.effects.say = self._reason(seat)

    def render(self) -> Html:
        trick, _ = judge(_PLAYS, self._rules)
        guess, solved = self._guesses.get(self._rules), self._rules in self._solved
        tone = "right" if guess == trick.winner else "wrong"
        seats = [
            self._seat(play, tone if play.seat == guess else "right" if solved and play.seat == trick.winner else "")
            for play in trick.plays
        ]
        return join(
            controls.choice("When", "era", {rules: era.name for rules, era in _ERAS.items()}, self._rules),
            el("div", controls.prompt(_ERAS[self._rules].question), cls="tg-two-lines"),
            el("div", seats, cls="tg-felt tg-eras tg-no-badges", role="group", aria_label="The four plays"),
            None if guess is None else controls.note(self._reason(guess), tone=tone),
            self._onward() if solved else None,
        )

    def _onward(self) -> Html:
        if left := [rules for rules in _ERAS if rules not in self._solved]:
            return controls.buttons(
                controls.button(f"Now try {_ERAS[left[0]].name.lower()}", "era", left[0], primary=True)
            )
        winners = [el("li", el("span", era.name), el("b", WINDS[_winner(rules)])) for rules, era in _ERAS.items()]
        return el("ul", winners, cls="tg-totals", aria_label="Who takes it")

    def _reason(self, seat: int) -> str:
        trick, verdicts = judge(_PLAYS, self._rules)
        if seat == trick.winner:
            return f"{WINDS[seat]} takes it. {verdicts[seat].text}"
        # A play that went face up lost to the next one that did.
        loss = (
            next(play.seat for play in trick.plays[seat + 1 :] if play.face_up) if trick.plays[seat].face_up else seat
        )
        return f"Not {WINDS[seat]}. {verdicts[loss].text}"

    def _seat(self, play: Play, mark: str) -> Html:
        character, suit = _ERAS[self._rules].suits[play.tiles[0].suit]
        name = f"{WINDS[play.seat]} leads" if play.seat == 0 else WINDS[play.seat]
        shown = pieces.captioned(pieces.tiles(play.tiles), name, pieces.chinese(character), suit)
        return controls.pick(shown, "seat", play.seat, mark=mark)


def _winner(rules: str) -> int:
    return judge(_PLAYS, rules)[0].winner
