"""Put a suit in order, and hear why when a tile is out of place."""

from tiengow.activities.kit import controls
from tiengow.activities.learn.attempt import Attempt
from tiengow.activities.learn.quiz import Quiz
from tiengow.core import chance
from tiengow.core.errors import one_of
from tiengow.core.tiles import CIVIL, MILITARY, Tile, Tiles
from tiengow.course.tasks.tapping import Order
from tiengow.draw import pieces
from tiengow.draw.markup import Html, el, join

_SUITS = {"civil": CIVIL, "military": MILITARY}


class RankOrder(Quiz):
    """Tap the tiles of one suit from the highest down."""

    title = "Put a suit in order"

    def __init__(self, suit: str = "military") -> None:
        self._rng = chance.generator(9)
        self.on_suit(suit)

    def on_suit(self, value: str) -> None:
        """Mix up a suit."""
        self._suit = one_of("The suit", value, _SUITS)
        self._ask(0)

    def on_pick(self, value: str) -> None:
        """Put this tile next."""
        self.on_answer(value)

    def render(self) -> Html:
        attempt = self._attempt
        spots = [el("div", el("span", pieces.tile(pips)), cls="tg-spot") for pips in attempt.done]
        spots += [el("div", cls="tg-spot")] * (len(self._mixed) - len(spots))
        return join(
            controls.choice("Suit", "suit", {suit: suit.title() for suit in _SUITS}, self._suit),
            controls.prompt(self._prompt()),
            el("div", el("div", spots, cls="tg-sorted"), cls="tg-felt"),
            controls.buttons(controls.button("Mix them again", "suit", self._suit, primary=True))
            if attempt.over
            else el("div", map(self._pick, self._mixed), cls="tg-loose tg-no-badges"),
            attempt.wrong and self._reason(),
        )

    def _new_attempt(self) -> Attempt:
        self._mixed = Tiles(chance.shuffled(self._rng, _SUITS[self._suit]))
        return Attempt(Order(str(self._mixed)), self._suit)

    def _prompt(self) -> str:
        if self._attempt.over:
            return f"That is the {self._suit} suit, high to low."
        return "Which comes next?" if self._attempt.done else f"Tap the highest {self._suit} tile."

    def _pick(self, tile: Tile) -> Html:
        """A tile to tap. After a mistake, the highest that is left is pointed at."""
        attempt = self._attempt
        left = [str(other) for other in _SUITS[self._suit] if str(other) not in attempt.done]
        is_placed = str(tile) not in left
        mark = attempt.mark(str(tile), left[0]) if attempt.wrong and not is_placed else ""
        picture = pieces.captioned(pieces.tile(tile), pieces.name(tile.names))
        return controls.pick(picture, "pick", tile, mark=mark, disabled=is_placed)
