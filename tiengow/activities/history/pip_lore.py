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
        self._name = "Heaven"
        self._counted = False

    def on_count(self, value: str) -> None:
        """Count the pips of one pair, or of the set."""
        self._name = one_of("The choice", value, LORE)
        self._counted = True
        self.effects.say = f"{self._describe_count()} {self._describe_meaning()}"

    def render(self) -> Html:
        picture = el("div", counted_pips(self._name, counted=self._counted), cls="tg-felt tg-easel tg-wide")
        if not self._counted:
            start = controls.button("Count them", "count", self._name, primary=True)
            return join(
                controls.prompt(f"How many pips has a pair of {self._name}s?"), picture, controls.buttons(start)
            )
        return join(
            controls.prompt(self._describe_count()),
            picture,
            controls.choice("Count the pips of", "count", {name: name for name in LORE}, self._name),
            controls.note(self._describe_meaning()),
        )

    def _describe_count(self) -> str:
        lore = LORE[self._name]
        subject = f"The {self._name} pair" if lore.is_pair else self._name
        return f"{subject} has {lore.pips} pips."

    def _describe_meaning(self) -> str:
        lore = LORE[self._name]
        return f"Lore says that they stand for {lore.meaning}. We draw {lore.sight}."
