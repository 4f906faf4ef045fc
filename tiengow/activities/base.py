"""What every activity is: state, an event in, HTML out."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

from tiengow._core.errors import TienGowError, quote
from tiengow.draw.markup import Html, el, join


@dataclass
class Effects:
    """What an activity asks of its host, besides a redraw. Cleared after each event."""

    say: str = ""
    """Words for screen readers."""
    later: tuple[str, int] | None = None
    """An action to send back after so many milliseconds. A newer one replaces it."""
    focus: str = ""
    """A CSS selector, inside the activity, for what takes the keyboard."""
    download: tuple[str, str] | None = None
    """A file name and its text, to save."""
    copy: str = ""
    """Text for the clipboard."""


class Activity:
    """One interactive thing. A control with `data-action="x"` calls `on_x(value)`.

    Constructor arguments must be plain JSON, because the built page makes the activity again from them.
    The first `render()` must depend on those alone.
    """

    title: ClassVar[str] = ""
    """Names the activity for screen readers."""

    arguments: tuple[tuple[Any, ...], dict[str, Any]]
    store: dict[str, str]
    """What the reader keeps. The host refreshes it before each event, and saves only the keys that change."""
    fields: dict[str, str]
    """The named inputs' values at the time of the event. A checkbox is "on" or ""."""
    link: str
    """What follows `#` in the page's address."""
    site: str
    """The book's address, ending in `/`; empty in a notebook or the offline file."""
    entropy: int
    """A fresh random number from the host; 0 in the still view and in tests."""
    effects: Effects
    problem: str
    """Why the last event was refused."""

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        self = super().__new__(cls)
        self.arguments = (args, kwargs)
        self.store, self.fields, self.effects = {}, {}, Effects()
        self.link = self.site = self.problem = ""
        self.entropy = 0
        return self

    def render(self) -> Html:
        """The activity as it stands."""
        raise NotImplementedError

    def on_start(self, value: str) -> None:
        """The host's first event, sent again after a restart: pick up `store` and `link` here."""

    def send(self, action: str, value: str = "", **fields: str) -> Self:
        """Act as if a control had been used. A refusal is shown, not raised."""
        handler = getattr(self, "on_" + action.replace("-", "_"), None)
        if handler is None:
            raise TienGowError(f"{type(self).__name__} has no action {quote(action)}.")
        self.fields, self.effects, self.problem = fields, Effects(), ""
        try:
            handler(value)
        except TienGowError as error:
            self.problem = self.effects.say = str(error)
        return self

    def html(self) -> Html:
        """The view, with the reason for a refusal under it unless `render` has placed that itself."""
        view = self.render()
        refusal = self.refusal()
        return view if refusal in view else join(view, refusal)

    def refusal(self) -> Html:
        """Why the last event was refused, as a note; empty if it was not."""
        return el("p", self.problem, cls="tg-note tg-wrong") if self.problem else Html()

    def __repr__(self) -> str:
        args, kwargs = self.arguments
        given = [*map(repr, args), *(f"{name}={value!r}" for name, value in kwargs.items())]
        return f"{type(self).__name__}({', '.join(given)})"
