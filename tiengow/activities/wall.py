"""The deal at a real table: count the dice round, and see who draws which piles."""

from collections.abc import Callable
from typing import NamedTuple

from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.core import chance, notation
from tiengow.core.errors import one_of
from tiengow.core.seats import WINDS, checked_seat, round_from
from tiengow.core.words import commas, listing
from tiengow.draw import pieces
from tiengow.draw.markup import Html, el, join

PILES = 8
LAYERS = 4
SEATS = 4
_PLACES = ("near", "right", "far", "left")


class Way(NamedTuple):
    """A named way of drawing. `turn(pile, layer)`, all counted from 0, is the draw that takes a tile."""

    chinese: str
    method: str
    turn: Callable[[int, int], int]


WAYS = {
    "Along the row": Way("開邊", "Two piles each, from one end.", lambda pile, _: pile // 2),
    "Twice round": Way("輪棟", "One pile each, twice round the table.", lambda pile, _: pile % SEATS),
    "Every other pile": Way("間棟", "Two piles each, skipping one between.", lambda pile, _: pile // 4 * 2 + pile % 2),
    "By layers": Way("片面", "One whole layer each.", lambda _, layer: layer),
    "Middle first": Way("挖心", "The two middle piles, then outwards.", lambda pile, _: max(3 - pile, pile - 4)),
    "Ends first": Way("切耳", "The two end piles, then inwards.", lambda pile, _: min(pile, PILES - 1 - pile)),
}


class Wall(Activity):
    """The dice count and the draw. `throw` is the first throw; the player opposite `banker` throws."""

    title = "Who draws first?"

    def __init__(self, throw: str = "4-3", banker: int = 0) -> None:
        self._throw = notation.domino(throw)
        self._banker = checked_seat("The banker's seat", banker, SEATS)
        self.thrower = (banker + 2) % SEATS
        self._way = "Along the row"
        self._guess: int | None = None
        self._throws = 0

    @property
    def first(self) -> int:
        """The seat that draws first. The thrower counts as 1."""
        return (self.thrower + self._throw.pips - 1) % SEATS

    @property
    def explanation(self) -> str:
        """The count in words."""
        return f"With {WINDS[self.thrower]} as 1, a count of {self._throw.pips} ends at {WINDS[self.first]}."

    def on_guess(self, value: str) -> None:
        """Say who draws first."""
        self._guess = controls.number(value, SEATS)
        self.effects.say = f"{self._verdict()} {self._draws()}"

    def on_way(self, value: str) -> None:
        """Choose another way of drawing."""
        self._way = one_of("The way of drawing", value, WAYS)
        self.effects.say = self._draws()

    def on_throw(self, value: str) -> None:
        """Throw again."""
        self._throws += 1
        self._throw = chance.throw(chance.generator(f"{self.entropy}/{self._throws}"))
        self._guess = None
        self.effects.say = self._question()
        self.effects.focus = "[data-opening]"

    def render(self) -> Html:
        question = controls.prompt(self._question(), opening=True)
        table = el("div", map(self._seat, range(SEATS)), pieces.dice(self._throw), cls="tg-felt tg-wall-count")
        if self._guess is None:
            return join(question, table, self._wall(), controls.aside("The wall from the side: 8 piles of 4 tiles."))
        ways = {words: f"{words} ({way.chinese})" for words, way in WAYS.items()}
        return join(
            question,
            table,
            controls.note(self._verdict(), tone="right" if self._guess == self.first else "wrong"),
            self._wall(),
            controls.select("The way of drawing", "way", ways, self._way, "way"),
            controls.aside(self._draws()),
            controls.buttons(controls.button("Throw again", "throw", primary=True)),
        )

    def _question(self) -> str:
        return f"{WINDS[self.thrower]} throws {self._throw.pips}. Who draws first?"

    def _verdict(self) -> str:
        """Say whether the guess is right, name the likely mistake if it is not, and give the count."""
        counted_clockwise = (self.thrower - self._throw.pips + 1) % SEATS
        if self._guess == self.first:
            verdict = "Yes."
        elif self._guess == (self.first + 1) % SEATS:
            verdict = "The thrower is 1, not the next player."
        elif self._guess == counted_clockwise:
            verdict = "The count goes counter-clockwise, as play does."
        else:
            verdict = "Count again, counter-clockwise."
        return f"{verdict} {self.explanation}"

    def _draws(self) -> str:
        """Return sentences on how the wall is shared, and in what order the seats draw."""
        order = listing((WINDS[seat] for seat in round_from(self.first, SEATS)), "and")
        return f"{WAYS[self._way].method} {order} draw in that order."

    def _seat(self, seat: int) -> Html:
        """Return a seat's button. It has the seat's role until the guess, and then the numbers that fall on it."""
        if self._guess is None:
            label = [WINDS[seat], el("small", {self._banker: "banker", self.thrower: "thrower"}.get(seat))]
        else:
            counts = range((seat - self.thrower) % SEATS + 1, self._throw.pips + 1, SEATS)
            label = ["★ " if seat == self.first else "", WINDS[seat], el("small", commas(counts))]
        return el("div", controls.button(label, "guess", seat), style=f"grid-area:{_PLACES[seat]}")

    def _wall(self) -> Html:
        """Draw the wall from the side. After the guess, each tile has the initial of the seat that draws it."""
        words = "The wall from the side: 8 piles of 4."
        if self._guess is None:
            tiles = [el("span")] * (PILES * LAYERS)
        else:
            turns = [WAYS[self._way].turn(pile, layer) for layer in range(LAYERS) for pile in range(PILES)]
            tiles = [el("span", WINDS[(self.first + turn) % SEATS][0], data_turn=turn) for turn in turns]
            words += f" {self._draws()}"
        numbers = [el("small", pile + 1) for pile in range(PILES)]
        return el("div", tiles, numbers, cls="tg-wall", role="img", aria_label=words)
