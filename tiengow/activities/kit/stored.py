"""One thing that an activity keeps in the reader's store. What this release cannot read is never overwritten."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from tiengow.activities.kit import controls
from tiengow.core.errors import NotationError, TienGowError
from tiengow.core.language import gettext
from tiengow.core.words import sentences
from tiengow.draw.markup import Html

Value = TypeVar("Value")


class NewerError(NotationError):
    """Something that a later release saved."""


class Stored(Generic[Value]):
    """What is stored under `key`. If `read` refuses that, it stays as it is, and this release works beside it."""

    def __init__(self, store: dict[str, str], key: str, read: Callable[[str], Value]) -> None:
        self._store = store
        self.value: Value | None = None
        self.unread: str | None = None
        """The text that could not be read."""
        self.why = ""
        while key in store:
            try:
                self.value = read(store[key])
                break
            except TienGowError as error:
                self.unread, self.why, key = store[key], str(error), f"{key}/beside"
        self._key = key

    def save(self, text: str) -> None:
        """Store its new text."""
        self._store[self._key] = text

    def forget(self) -> None:
        """Erase it. What could not be read stays."""
        self._store.pop(self._key, None)

    def warning(self) -> Html | None:
        """Tells of what could not be read. Its button sends `rescue`, to hand that over as a file."""
        if self.unread is None:
            return None
        rescue = controls.button(gettext("Save it as a file"), "rescue")
        return controls.note(sentences(self.why, gettext("It is kept aside, unchanged.")), " ", rescue, tone="warning")


@contextmanager
def saved_json(text: str, what: str, version: int) -> Iterator[dict[str, Any]]:
    """The JSON of a save that is no newer than `version`. Any fault that is found in it is told as damage."""
    try:
        stored = json.loads(text)
        if stored["version"] > version:
            raise NewerError(
                gettext("The saved {what} was made by a newer release of the book: reload to get that.", what=what)
            )
        yield stored
    except NewerError:
        raise
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise NotationError(gettext("The saved {what} is damaged, and cannot be read.", what=what)) from error
