"""See where the family of games is played."""

from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.core.errors import one_of
from tiengow.draw.markup import Html, el, join
from tiengow.figures.history.places import PLACES, label_style, outline
from tiengow.figures.history.sources import source_links


class FamilyMap(Activity):
    """A map with places and no borders. Tap a place to see what is played there."""

    title = "Where the family is played"

    def __init__(self) -> None:
        self._name = next(iter(PLACES))

    def on_place(self, value: str) -> None:
        """Visit a place."""
        self._name = one_of("The place", value, PLACES)
        self.effects.say = f"{value}: {PLACES[value].game}. {PLACES[value].story}"

    def render(self) -> Html:
        place = PLACES[self._name]
        names = [
            controls.pick(el("span", name), "place", name, pressed=name == self._name, style=label_style(marked))
            for name, marked in PLACES.items()
        ]
        chapter = self.site and el("a", "Read its chapter", href=f"{self.site}notebooks/{place.chapter}.html")
        card = [el("p", el("b", f"{self._name}: {place.game}")), el("p", place.story, " ", chapter)]
        credit = el("a", "Natural Earth", href="https://www.naturalearthdata.com/", target="_blank", rel="noopener")
        return join(
            controls.prompt("Tap a place."),
            el("div", outline(self._name), names, cls="tg-map"),
            el("div", card, source_links(place.sources), cls="tg-report"),
            controls.aside(
                "A dot may stand for a wide region, and a hollow one is in the past. Coasts from ",
                credit,
                ", in the public domain.",
            ),
        )
