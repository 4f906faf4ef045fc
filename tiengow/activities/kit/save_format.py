"""A kind of JSON save, described once and then loaded and saved by that description."""

import json
from collections.abc import Callable
from typing import Any, Generic, NamedTuple

from tiengow.activities.kit.stored import Stored, Value, saved_json


class SaveFormat(NamedTuple, Generic[Value]):
    """The store's key, the save's name in messages, its newest version, and what makes a value of its fields."""

    key: str
    what: str
    version: int
    from_json: Callable[[dict[str, Any]], Value]

    def parse(self, text: str) -> Value:
        """The value in a save. One that is damaged or newer raises a NotationError."""
        with saved_json(text, self.what, self.version) as fields:
            return self.from_json(fields)

    def load(self, store: dict[str, str]) -> Stored[Value]:
        """What the store holds under the key."""
        return Stored(store, self.key, self.parse)

    def save(self, store: dict[str, str], **fields: object) -> None:
        """Store these fields, with the version."""
        self.load(store).save(json.dumps({"version": self.version, **fields}, ensure_ascii=False))
