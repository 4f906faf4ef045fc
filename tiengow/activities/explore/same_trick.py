"""One trick, judged by every game of the family."""

from tiengow import draw, figures
from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.core import notation
from tiengow.core.errors import IllegalMove, one_of
from tiengow.core.referee import judge
from tiengow.core.rules import Rules
from tiengow.core.seats import WINDS
from tiengow.core.tiles import FACES
from tiengow.draw import pieces
from tiengow.draw.markup import Html, el, join

_TRICKS = {
    "Singles": "4-2 5-4 5-1 6-5",
    "Ties": "2-2 3-3 5-5 6-4",
    "Pairs": "6-3 5-4  5-1 5-1  6-6 6-6  4-2 2-1",
    "Triples": "1-1 1-1 6-2  6-6 6-3 5-4  4-4 4-4 5-2  3-1 4-1 3-2",
}


class SameTrick(Activity):
    """Start from a ready trick, change any tile, and see who takes it in each game."""

    title = "The same trick in every game"

    def __init__(self, trick: str = "Singles") -> None:
        self.on_trick(trick)

    def on_trick(self, value: str) -> None:
        """Lay out a ready trick."""
        self._trick_name: str | None = one_of("The trick", value, _TRICKS)
        self._tiles = list(notation.tiles(_TRICKS[value]))
        self._changing: int | None = None
        self.effects.say = self._summary()

    def on_change(self, value: str) -> None:
        """Choose the tile to change, or leave it after all."""
        at = controls.number(value, len(self._tiles))
        self._changing = None if at == self._changing else at
        self.effects.say = self._instruction()

    def on_pick(self, value: str) -> None:
        """Put this face in the chosen tile's place."""
        if self._changing is None:
            raise IllegalMove("First tap the tile that you want to change.", "not-held")
        self._tiles[self._changing] = notation.domino(value)
        self.effects.focus = f'[data-action="change"][data-value="{self._changing}"]'
        self._trick_name = None
        self._changing = None
        self.effects.say = self._summary()

    def render(self) -> Html:
        faces = [controls.pick(pieces.tile(tile), "pick", tile) for tile in FACES]
        tray = el("div", faces, cls="tg-tray tg-no-badges", role="group", aria_label="The 21 faces")
        return join(
            controls.choice("Ready tricks", "trick", {name: name for name in _TRICKS}, self._trick_name),
            controls.prompt(self._instruction()),
            el("div", map(self._draw_seat, range(len(WINDS))), cls="tg-felt tg-same-trick tg-no-badges"),
            self._changing is not None and tray,
            el("div", map(self._draw_ruling, figures.games()), cls="tg-rulings tg-no-badges", data_key="rulings"),
        )

    def _instruction(self) -> str:
        return "Tap a tile to change it." if self._changing is None else "Choose its new face."

    def _indexes_of(self, seat: int) -> range:
        """Return the indexes of a seat's tiles among all those of the trick."""
        size = len(self._tiles) // len(WINDS)
        return range(seat * size, (seat + 1) * size)

    def _draw_seat(self, seat: int) -> Html:
        picks = [
            controls.pick(pieces.tile(self._tiles[at]), "change", at, pressed=at == self._changing)
            for at in self._indexes_of(seat)
        ]
        name = f"{WINDS[seat]} leads" if seat == 0 else WINDS[seat]
        return el("div", el("div", picks), el("b", name), role="group", aria_label=name)

    def _judge(self, rules: Rules) -> tuple[str, Html]:
        """Return the trick's outcome under these rules in a word or two, and a drawing with the reasons."""
        plays = [[self._tiles[at] for at in self._indexes_of(seat)] for seat in range(len(WINDS))]
        try:
            trick, verdicts = judge(plays, rules)
        except IllegalMove as error:
            return "Not allowed", controls.note(str(error))
        return f"{WINDS[trick.winner]} wins", draw.trick(trick, verdicts=verdicts)

    def _draw_ruling(self, rules: Rules) -> Html:
        outcome, reasons = self._judge(rules)
        return controls.details([rules.title, " ", el("b", outcome)], reasons, data_key=rules.variant)

    def _summary(self) -> str:
        """Return the outcome in every game, for a screen reader."""
        return " ".join(f"{rules.title}: {self._judge(rules)[0]}." for rules in figures.games())
