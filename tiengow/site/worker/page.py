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
        before Python was up, or else afresh. An event with `forget` frees those slots.
        """
        event = json.loads(text)
        if "forget" in event:
            for slot in event["forget"]:
                self._activities.pop(slot, None)
                self._snapshots.pop(slot, None)
            return "{}"
        with language(event.get("language", ENGLISH)):
            return json.dumps(self._answer(event))

    def _answer(self, event: Message) -> Message:
        slot = event["slot"]
        restored = None
        if event.get("recipe"):
            restored = _from_snapshot(event.get("snapshot")) or _from_taps(event)
            self._activities[slot] = restored or made(event["recipe"])
            if restored and event["action"] == "start":
                event |= {"action": "" if event.get("link") is None else "link", "value": event.get("link")}
        activity = self._activities[slot]
        is_held = activity in _held
        if is_held:  # running its cell again must begin afresh, so it has a store of its own, as in a notebook
            event["store"] = activity.store
        try:
            reply = respond(activity, event)
        except ModuleNotFoundError:  # the worker will fetch the rest of the library, and ask again
            self._activities[slot] = _from_snapshot(self._snapshots.get(slot)) or activity
            raise
        reply |= {"snapshot": "", "address": activity.address, "restored": bool(restored)}
        if is_held:
            reply["changes"] = {}
        else:
            pickled = zlib.compress(pickle.dumps(activity), 1)
            reply["snapshot"] = self._snapshots[slot] = base64.b64encode(pickled).decode()
        return reply


def made(recipe: str) -> Activity:
    """A new activity, from the JSON in its root element's `data-recipe`."""
    name, args, kwargs = json.loads(recipe)
    if name != _HELD:
        return make(name, *args, **kwargs)
    return _held[int(args[0])]


def _from_taps(event: Message) -> Activity | None:
    """A new activity that has been sent the event's `taps`, if it has any.

    The page has already stored what they changed, so they go to a store of their own.
    """
    if not event.get("taps"):
        return None
    activity = made(event["recipe"])
    for tap in event["taps"]:
        respond(activity, {**tap, "site": event["site"]})
    return activity


def _from_snapshot(snapshot: str | None) -> Activity | None:
    """The activity in a snapshot, which comes only from this release in this tab: never from a link or a file."""
    if not snapshot:
        return None
    try:
        activity: Activity = pickle.loads(zlib.decompress(base64.b64decode(snapshot)))
    except Exception:  # it holds only the reader's place, so the activity can begin again from the store
        return None
    return activity
