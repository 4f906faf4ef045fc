"""The activities of a page of the book, driven by JSON from the worker's script."""

import base64
import json
import pickle
import sys
import zlib
from importlib import import_module
from types import ModuleType
from typing import Any, cast

from tiengow.activities.kit.base import Activity
from tiengow.activities.kit.host import Message, constructor_json, make, respond, static_html
from tiengow.core.errors import TienGowError, quote
from tiengow.core.language import ENGLISH
from tiengow.draw.markup import Html
from tiengow.site.worker import own_modules
from tiengow.translations import language

_HELD = "held"
_held: list[Activity] = []


def hold(activity: Activity) -> Html:
    """Return the markup for an activity that a lab's cell shows.

    One that no recipe can make, since it has the reader's own functions for instance, is held here as it is.
    """
    if not isinstance(activity, Activity):
        raise TienGowError(f"show() takes an activity, such as WhoWins(), not {quote(activity)}.")
    if constructor_json(activity):
        return static_html(activity)
    _held.append(activity)
    return static_html(activity, json.dumps([_HELD, [len(_held) - 1], {}]))


def stand_in(name: str, **contents: object) -> None:
    """Install a module in place of one that only a kernel has."""
    sys.modules[name] = ModuleType(name)
    vars(sys.modules[name]).update(contents)


def worker_page() -> "Page":
    """Return the worker's one page. The code that it runs may call `show`."""
    stand_in("tiengow.widgets", show=hold)
    return Page()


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
        """Return the reply to an event, first making or restoring its activity if it brings a recipe."""
        slot = event["slot"]
        restored = None
        if event.get("recipe"):
            _read_recipe(event["recipe"])  # a snapshot needs its modules too
            restored = _from_snapshot(event.get("snapshot")) or _from_taps(event)
            self._activities[slot] = restored or from_recipe(event["recipe"])
            if restored and event["action"] == "start":
                # It has already started, so it needs only a redraw, or the link that has been followed.
                link = event.get("link")
                event |= {"action": "" if link is None else "link", "value": link}
        activity = self._activities[slot]
        is_held = activity in _held
        if is_held:  # running its cell again must begin afresh, so it has a store of its own, as in a notebook
            event["store"] = activity.store
        try:
            reply = respond(activity, event)
        except ImportError:  # the worker will fetch more of the package or the library, and ask again
            self._activities[slot] = _from_snapshot(self._snapshots.get(slot)) or activity
            raise
        reply |= {"snapshot": "", "address": activity.address, "restored": bool(restored)}
        if is_held:
            reply["changes"] = {}
        else:
            pickled = zlib.compress(pickle.dumps(activity), 1)
            reply["snapshot"] = self._snapshots[slot] = base64.b64encode(pickled).decode()
        return reply


def from_recipe(recipe: str) -> Activity:
    """Return the activity that the JSON in a root element's `data-recipe` describes."""
    name, args, kwargs = _read_recipe(recipe)
    module, _, kind = name.rpartition(".")
    if module:
        return cast(Activity, getattr(import_module(module), kind)(*args, **kwargs))
    return _held[args[0]] if name == _HELD else make(name, *args, **kwargs)


def _read_recipe(recipe: str) -> tuple[str, list[Any], dict[str, Any]]:
    """Return a recipe's name and arguments. One for an author's own class also brings modules, which are installed."""
    name, args, kwargs, *sources = json.loads(recipe)
    own_modules.install(dict(*sources))
    return name, args, kwargs


def _from_taps(event: Message) -> Activity | None:
    """Return a new activity that has been sent the event's `taps`, if it has any.

    The page has already stored what they changed, so they go to a store of their own.
    """
    if not event.get("taps"):
        return None
    activity = from_recipe(event["recipe"])
    for tap in event["taps"]:
        respond(activity, {**tap, "site": event["site"]})
    return activity


def _from_snapshot(snapshot: str | None) -> Activity | None:
    """Unpickle a snapshot, if that works. It comes only from this release in this tab, never from a link or a file."""
    try:
        return cast(Activity, pickle.loads(zlib.decompress(base64.b64decode(snapshot or ""))))
    except ImportError:
        raise
    except Exception:  # it holds only the reader's place, so the activity can begin again from the store
        return None
