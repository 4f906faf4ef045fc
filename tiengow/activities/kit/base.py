"""What every activity is: state, an event in, HTML out."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self

from tiengow.activities.kit import files
from tiengow.core.errors import TienGowError, quote
from tiengow.core.game import Game
from tiengow.core.language import N_, current_language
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
    """Text for the clipboard. The host shows `say`, or else "Copied.", only if the browser takes it."""
    print: str = ""
    """A whole HTML document, to print in place of the page."""


class Answer(NamedTuple):
    """One try at a question. A right answer has `solved` it, unless there are more steps."""

    question: str
    answer: str
    right: bool
    solved: bool
    reason: str


def handler_name(action: str) -> str:
    """Return the name of the method that an action calls."""
    return "on_" + action.replace("-", "_")


class Activity:
    """One interactive thing. A control with `data-action="x"` calls `on_x(value)`.

    For a page of the book, constructor arguments must be plain values, because it makes the activity again from them.
    The first `render()` must depend on those alone. The page pickles the activity, to find it again after a reload.
    The reader may have changed language by then, so keep codes or `N_` values, and make the words in `render`.
    """

    title: ClassVar[str] = ""
    """Names the activity for screen readers."""
    wanted_file: ClassVar[tuple[str, str]] = (N_("a text file"), N_("Save it as plain text, and try again."))
    """What its file chooser takes, and what to do about a file that is something else."""

    arguments: tuple[tuple[Any, ...], dict[str, Any]]
    store: dict[str, str]
    """What the reader keeps. The host refreshes it before each event, and saves only the keys that change."""
    fields: dict[str, str]
    """The named inputs' values at the time of the event. A checkbox is "on" or ""."""
    link = ""
    """What follows `#` in a link that the reader has just followed to the page."""
    site = ""
    """The book's address, ending in `/`; empty in a notebook or the offline file."""
    entropy: int
    """A fresh random number from the host; 0 in the static view and in tests."""
    effects: Effects
    problem = ""
    """Why the last event was refused."""
    _language = ""
    """The language of the last event, and so of `problem`."""
    _answers: tuple[Answer, ...] = ()
    """What the last event answered, for a notebook's widget to gather."""

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        # This is not in __init__, so that a subclass need not pass its arguments on.
        self = super().__new__(cls)
        self.arguments = (args, kwargs)
        self.store = {}
        self.fields = {}
        self.effects = Effects()
        self.entropy = 0
        return self

    def render(self) -> Html:
        """Draw the activity as it stands. Every subclass supplies this."""
        raise NotImplementedError

    def on_start(self, value: str) -> None:
        """Take up any saved work from `store`. This is the first event. After a tap, a reload does not repeat it."""

    def on_link(self, value: str) -> None:
        """Act on what follows `#`. The host sends a link once, when it is followed."""

    @property
    def address(self) -> str:
        """What the page's address should have after `#`, if anything. Back sends an earlier one as a link."""
        return ""

    def send(self, action: str, value: str | bytes = "", **fields: str) -> Self:
        """Act as if a control had been used, or with bytes a file chosen. A refusal is shown, not raised."""
        handler = getattr(self, handler_name(action), None)
        if handler is None:
            raise TienGowError(f"{type(self).__name__} has no action {quote(action)}.")
        self.fields = fields
        self.effects = Effects()
        self.problem = ""
        self._answers = ()
        self._language = current_language()
        try:
            handler(files.text_of(value, *self.wanted_file) if isinstance(value, bytes) else value)
            if action == "start" and self.link:
                self.on_link(self.link)
        except TienGowError as error:
            self.problem = self.effects.say = str(error)
        return self

    def html(self) -> Html:
        """Return the view, with the reason for a refusal under it unless `render` has placed that itself."""
        view = self.render()
        refusal = self.refusal()
        return view if refusal in view else join(view, refusal)

    def refusal(self) -> Html:
        """Return `problem` as a note. It is empty if there is none, or if the reader has since changed language."""
        if self.problem and self._language == current_language():
            return el("p", self.problem, cls="tg-note tg-wrong")
        return Html()

    def likely_taps(self) -> Iterable[tuple[str, str]]:
        """Return the action and value of each button, besides the primary one, that a newcomer may well press now.

        The book's build prepares the replies to these first. It ignores any that the view does not offer.
        """
        return ()

    def _answered(self, question: str, answer: object, right: bool, reason: str, *, solved: bool = True) -> None:
        """Report one try at a question."""
        self._answers += (Answer(question, str(answer), right, right and solved, reason),)

    def _position(self) -> Game | None:
        """Return the hand on show, in an activity that has one."""
        return None

    def __getstate__(self) -> dict[str, Any]:
        """Leave out of a pickle what the host brings with each event."""
        return {**vars(self), "store": {}, "fields": {}, "effects": Effects(), "entropy": 0, "_answers": ()}

    def __repr__(self) -> str:
        args, kwargs = self.arguments
        parts = [*map(repr, args), *(f"{name}={value!r}" for name, value in kwargs.items())]
        return f"{type(self).__name__}({', '.join(parts)})"
