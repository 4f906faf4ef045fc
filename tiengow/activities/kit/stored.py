"""One thing that an activity keeps in the reader's store. What this release cannot read is never overwritten."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, Generic, TypeVar

from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.core.errors import NotationError, TienGowError
from tiengow.core.language import N_, gettext, translated
from tiengow.core.words import sentences
from tiengow.draw.markup import Html
from tiengow.sharing import saves

Value = TypeVar("Value")


class Stored(Generic[Value]):
    """What is stored under `key`. If `read` refuses that, it stays as it is, and this release works beside it."""

    def __init__(self, store: dict[str, str], key: str, read: Callable[[str], Value]) -> None:
        self.value: Value | None = None
        self.unread: str | None = None
        """The text that could not be read."""
        self.why = ""
        """Why that text could not be read."""
        while key in store:
            try:
                self.value = read(store[key])
                break
            except TienGowError as error:
                self.unread = store[key]
                self.why = str(error)
                key += "/beside"
        self._store = store
        self._key = key

    def save(self, text: str) -> None:
        """Store its new text."""
        self._store[self._key] = text

    def forget(self) -> None:
        """Erase it. What could not be read stays."""
        self._store.pop(self._key, None)

    def warning(self) -> Html | None:
        """A note about what could not be read, if anything. An `ActivityWithSave` answers its button."""
        if self.unread is None:
            return None
        rescue = controls.button(gettext("Save it as a file"), "rescue")
        return controls.note(sentences(self.why, gettext("It is kept aside, unchanged.")), " ", rescue, tone="warning")


class ActivityWithSave(Activity):
    """An activity that shows the `warning` of its `_stored`."""

    rescue_file: ClassVar[str]
    """The name under which an unreadable save is downloaded."""

    @property
    def _stored(self) -> Stored[Any]:
        raise NotImplementedError

    def on_rescue(self, value: str) -> None:
        """Hand over a save that cannot be read, as a file."""
        self.effects.download = (self.rescue_file, self._stored.unread or "")


@contextmanager
def saved_json(text: str, what: str, version: int) -> Iterator[dict[str, Any]]:
    """The JSON of a save that is no newer than `version`. Any fault that is found in it is told as damage."""
    newer = N_("The saved {what} was made by a newer release of the book: reload to get that.", what=what)
    damaged = N_("The saved {what} is damaged, and cannot be read.", what=what)
    saved = saves.load(text, version, newer=newer, damaged=damaged)
    try:
        yield saved
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise NotationError(translated(damaged)) from error
