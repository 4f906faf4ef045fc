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
    """The value under one key of a store. `read` makes it from its text, or raises a TienGowError.

    Text that cannot be read may belong to a newer release, so it is left as it is, and `KEY/beside` is used instead.
    """

    def __init__(self, store: dict[str, str], key: str, read: Callable[[str], Value]) -> None:
        self.value: Value | None = None
        """What was stored, or None if nothing readable was."""
        self.why = ""
        """Why something stored could not be read, if it could not."""
        while key in store:
            try:
                self.value = read(store[key])
                break
            except TienGowError as error:
                self._unreadable_key = key
                self.why = str(error)
                key += "/beside"
        self._store = store
        self._key = key

    def save(self, text: str) -> None:
        """Store the text of a new value."""
        self._store[self._key] = text

    def forget(self) -> None:
        """Erase the value. What could not be read stays."""
        self._store.pop(self._key, None)

    def warning(self) -> Html | None:
        """Return a note about what could not be read, if anything. An `ActivityWithSave` answers its button."""
        if not self.why:
            return None
        rescue = rescue_button(self._unreadable_key)
        return controls.note(sentences(self.why, gettext("It is kept aside, unchanged.")), " ", rescue, tone="warning")


class ActivityWithSave(Activity):
    """An activity that lets the reader download a save which it cannot read."""

    rescue_file: ClassVar[str]
    """The name of the downloaded file."""

    def on_rescue(self, value: str) -> None:
        """Download the text that is stored under the key `value`."""
        self.effects.download = (self.rescue_file, self.store.get(value, ""))


def rescue_button(key: str) -> Html:
    """Return the button that downloads what is stored under a key."""
    return controls.button(gettext("Save it as a file"), "rescue", key)


@contextmanager
def saved_json(text: str, what: str, version: int) -> Iterator[dict[str, Any]]:
    """Yield the JSON object in a save that is no newer than `version`. `what` names the save in a refusal.

    The block may trust its shape: a missing key or a wrong type there becomes a NotationError that says it is damaged.
    """
    newer = N_("The saved {what} was made by a newer release of the book: reload to get that.", what=what)
    damaged = N_("The saved {what} is damaged, and cannot be read.", what=what)
    saved = saves.load(text, version, newer=newer, damaged=damaged)
    try:
        yield saved
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise NotationError(translated(damaged)) from error
