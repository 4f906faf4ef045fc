"""Put a suit in order, and hear why when a tile is out of place."""

from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.core import chance, notation
from tiengow.core.errors import IllegalMove, one_of
from tiengow.core.referee import combination
from tiengow.core.tiles import CIVIL, MILITARY, Tile
from tiengow.draw import pieces
from tiengow.draw.markup import Html, el, join

_SUITS = {"civil": CIVIL, "military": MILITARY}


class RankOrder(Activity):
    """Tap the tiles of one suit from the highest down."""

    title = "Put a suit in order"

    def __init__(self, suit: str = "military") -> None:
        self._rng = chance.generator(9)
        self.on_suit(suit)

    def on_suit(self, value: str) -> None:
        """Mix up a suit."""
        self._suit = one_of("The suit", value, _SUITS)
        self._loose = chance.shuffled(self._rng, _SUITS[value])
        self._placed: list[Tile] = []
        self._slip: tuple[Tile, Tile] | None = None
        self.effects.say = self._task()

    def on_pick(self, value: str) -> None:
        """Place a tile, if nothing that is left beats it."""
        tile, left = notation.tile(value), [each for each in _SUITS[self._suit] if each not in self._placed]
        if tile not in left:
            raise IllegalMove(f"{pieces.label(tile)} is not among the tiles left.", "not-held")
        if combination(left[0]).beats(combination(tile)):
            self._slip, why = (tile, left[0]), combination(tile).compare(combination(left[0])).text
            self._answered(self._suit, tile, False, why)
            raise IllegalMove(why, "lower")
        self._placed, self._slip = [*self._placed, tile], None
        self.effects.say = f"{pieces.label(tile)}. {self._task()}"
        self._answered(self._suit, tile, True, self.effects.say, solved=len(left) == 1)

    def render(self) -> Html:
        marks = dict(zip(self._slip or (), ("wrong", "hint"), strict=False))
        picks = [
            controls.pick(
                pieces.captioned(pieces.tile(tile), pieces.name(tile.names)),
                "pick",
                tile,
                mark=marks.get(tile, ""),
                disabled=tile in self._placed,
            )
            for tile in self._loose
        ]
        places = [el("div", el("span", pieces.tile(tile)), cls="tg-spot") for tile in self._placed]
        places += [el("div", cls="tg-spot")] * (len(self._loose) - len(self._placed))
        done = len(self._placed) == len(self._loose)
        return join(
            controls.choice("Suit", "suit", {suit: suit.title() for suit in _SUITS}, self._suit),
            controls.prompt(self._task()),
            el("div", el("div", places, cls="tg-sorted"), cls="tg-felt"),
            controls.buttons(controls.button("Mix them again", "suit", self._suit, primary=True))
            if done
            else el("div", picks, cls="tg-loose tg-no-badges"),
        )

    def _task(self) -> str:
        if len(self._placed) == len(self._loose):
            return f"That is the {self._suit} suit, high to low."
        return "Which comes next?" if self._placed else f"Tap the highest {self._suit} tile."
