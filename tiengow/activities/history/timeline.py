"""Explore the dates of the game."""

from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.core.errors import one_of
from tiengow.core.words import counted
from tiengow.draw.markup import Html, join
from tiengow.figures.history.timeline import EVENTS, timeline

_KINDS = {"all": "All", "legend": "Legend", "disputed": "Disputed", "record": "Record"}


class Timeline(Activity):
    """Nine centuries, with legend and record told apart. Each event opens on its evidence."""

    title = "The timeline"

    def __init__(self) -> None:
        self._kind = "all"
        self._opened = False

    def on_kind(self, value: str) -> None:
        """Show only one kind of event, or all."""
        self._kind = one_of("The kind", value, _KINDS)
        shown = [event for event in EVENTS if value in ("all", event.kind)]
        self.effects.say = f"{counted(len(shown), 'event')}."

    def on_unfold(self, value: str) -> None:
        """Open every event, or close them again."""
        self._opened = one_of("The choice", value, ("open", "close")) == "open"
        self.effects.say = "Every event shows its evidence." if self._opened else "The evidence is folded away."

    def render(self) -> Html:
        words, value = ("Close them all", "close") if self._opened else ("Open them all", "open")
        return join(
            controls.prompt("Tap an event to see how we know."),
            controls.choice("Which events", "kind", _KINDS, self._kind),
            timeline(self._kind, opened=self._opened),
            controls.buttons(controls.button(words, "unfold", value, data_key="unfold")),
        )
