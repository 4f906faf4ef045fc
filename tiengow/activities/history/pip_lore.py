"""Count the pips that lore counts."""

from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.core.errors import one_of
from tiengow.draw.markup import Html, el, join
from tiengow.figures.history.counts import LORE, counted_pips


class PipLore(Activity):
    """The pairs of the Big Four, and the whole set, with what their pips are said to stand for."""

    title = "The lore of the pips"

    def __init__(self) -> None:
        self._name, self._counted = next(iter(LORE)), False

    def on_count(self, value: str) -> None:
        """Count the pips of one pair, or of the set."""
        self._name, self._counted = one_of("The choice", value, LORE), True
        self.effects.say = f"{self._count()} {self._meaning()}"

    def render(self) -> Html:
        start = controls.buttons(controls.button("Count them", "count", self._name, primary=True))
        return join(
            controls.prompt(self._count() if self._counted else f"How many pips has a pair of {self._name}s?"),
            el("div", counted_pips(self._name, counted=self._counted), cls="tg-felt tg-easel tg-wide"),
            controls.choice("Count the pips of", "count", {name: name for name in LORE}, self._name)
            if self._counted
            else start,
            controls.note(self._meaning()) if self._counted else None,
        )

    def _count(self) -> str:
        lore = LORE[self._name]
        return f"The {self._name} pair has {lore.pips} pips." if lore.is_pair else f"{self._name} has {lore.pips} pips."

    def _meaning(self) -> str:
        lore = LORE[self._name]
        return f"Lore says that they stand for {lore.meaning}. We draw {lore.sight}."
