"""The activities of a page of the book, driven by JSON from the worker's script."""

import base64
import json
import pickle
import zlib

from tiengow.activities._kit.base import Activity
from tiengow.activities._kit.host import make, respond


class Page:
    """The activities of one page of the book, as its worker sees them."""

    def __init__(self) -> None:
        self._activities: dict[int, Activity] = {}

    def handle(self, text: str) -> str:
        """Answer an event for the activity in its `slot`, with a `snapshot` of how that then stands.

        An event with a `recipe` makes the activity: from its snapshot if it has one, and otherwise afresh.
        """
        event, restored = json.loads(text), None
        if event.get("recipe"):
            name, args, kwargs = json.loads(event["recipe"])
            restored = _restored(event.get("snapshot"))
            self._activities[event["slot"]] = restored or make(name, *args, **kwargs)
            if restored:
                event |= {"action": "" if event.get("link") is None else "link", "value": event.get("link")}
        activity = self._activities[event["slot"]]
        reply = respond(activity, event)
        snapshot = base64.b64encode(zlib.compress(pickle.dumps(activity), 1)).decode("ascii")
        return json.dumps({**reply, "snapshot": snapshot, "address": activity.address, "restored": bool(restored)})


def _restored(snapshot: str | None) -> Activity | None:
    """A snapshot comes only from this release in this tab, and never from a link or a file."""
    if not snapshot:
        return None
    try:
        activity: Activity = pickle.loads(zlib.decompress(base64.b64decode(snapshot)))
    except Exception:  # it holds only the reader's place, so the activity can begin again from the store
        return None
    return activity
