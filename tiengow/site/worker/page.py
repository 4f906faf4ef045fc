"""The activities of a page of the book, driven by JSON from the worker's script."""

import base64
import json
import pickle
import zlib

from tiengow.activities.kit.base import Activity
from tiengow.activities.kit.host import Message, constructor_json, make, respond, static_html
from tiengow.core.errors import TienGowError, quote
from tiengow.core.language import ENGLISH
from tiengow.draw.markup import Html
from tiengow.translations import language

_HELD = "held"
_held: list[Activity] = []


def hold(activity: Activity) -> Html:
    """Show an activity that a lab's cell has made. It may hold the reader's own functions, so it is not made again."""
    if not isinstance(activity, Activity):
        raise TienGowError(f"show() takes an activity, such as WhoWins(), not {quote(activity)}.")
    if constructor_json(activity):
        return static_html(activity)
    _held.append(activity)
    return static_html(activity, json.dumps([_HELD, [len(_held) - 1], {}]))


class Page:
    """The activities on show in one tab, as its worker sees them."""

    def __init__(self) -> None:
        self._activities: dict[int, Activity] = {}
        self._snapshots: dict[int, str] = {}

    def handle(self, text: str) -> str:
        """Answer an event for the activity in its `slot`, with a `snapshot` of how that then stands.

        An event with a `recipe` first makes the activity: from its `snapshot`, or from the `taps` that were answered
        before Python was up, or else afresh. An event with `forget` frees those slots. With `retell`, the snapshot
        is from a page in another `language`.
        """
        event = json.loads(text)
        with language(event.get("language", ENGLISH)):
            return self._answer(event)

    def _answer(self, event: Message) -> str:
        restored = None
        if "forget" in event:
            for slot in event["forget"]:
                self._activities.pop(slot, None)
                self._snapshots.pop(slot, None)
            return "{}"
        slot = event["slot"]
        if event.get("recipe"):
            restored = _restored(event.get("snapshot")) or _replayed(event)
            self._activities[slot] = restored or made(event["recipe"])
            if restored and event.get("retell"):
                restored._retell()
            if restored and event["action"] == "start":
                event |= {"action": "" if event.get("link") is None else "link", "value": event.get("link")}
        activity = self._activities[slot]
        held = activity in _held
        try:
            # Running the cell again must begin afresh, so a held activity has a store of its own, as in a notebook.
            reply = respond(activity, {**event, "store": activity.store} if held else event)
        except ModuleNotFoundError:  # the worker will fetch the rest of the library, and ask again
            self._activities[slot] = _restored(self._snapshots.get(slot)) or activity
            raise
        pickled = b"" if held else zlib.compress(pickle.dumps(activity), 1)
        reply |= {"changes": {}} if held else {}
        snapshot = self._snapshots[slot] = base64.b64encode(pickled).decode("ascii")
        return json.dumps({**reply, "snapshot": snapshot, "address": activity.address, "restored": bool(restored)})


def made(made_by: str) -> Activity:
    """A new activity, from what its root element says."""
    name, args, kwargs = json.loads(made_by)
    if name != _HELD:
        return make(name, *args, **kwargs)
    return _held[int(args[0])]


def _replayed(event: Message) -> Activity | None:
    """The page has already stored what these taps changed, so they go to a store of their own."""
    if not event.get("taps"):
        return None
    activity = made(event["recipe"])
    for tap in event["taps"]:
        respond(activity, {**tap, "site": event["site"]})
    return activity


def _restored(snapshot: str | None) -> Activity | None:
    """A snapshot comes only from this release in this tab, and never from a link or a file."""
    if not snapshot:
        return None
    try:
        activity: Activity = pickle.loads(zlib.decompress(base64.b64decode(snapshot)))
    except Exception:  # it holds only the reader's place, so the activity can begin again from the store
        return None
    return activity
