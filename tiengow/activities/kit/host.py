"""The Python half of both hosts: an event in, a reply out, all plain JSON."""

import base64
import json
from collections.abc import Iterator, MutableMapping
from typing import Any, cast

from tiengow import activities
from tiengow.activities.kit.base import Activity, Effects
from tiengow.core.errors import TienGowError, quote, suggestion
from tiengow.core.words import sentences
from tiengow.draw.markup import Html, el

Message = dict[str, Any]
LISTED = ""


class WatchedStore(MutableMapping[str, str]):
    """Notes which keys are used. Listing them is noted as `LISTED`."""

    def __init__(self, items: dict[str, str]) -> None:
        self.held = dict(items)
        self.used: set[str] = set()

    def __getitem__(self, key: str) -> str:
        self.used.add(key)
        return self.held[key]

    def __setitem__(self, key: str, value: str) -> None:
        self.used.add(key)
        self.held[key] = value

    def __delitem__(self, key: str) -> None:
        self.used.add(key)
        del self.held[key]

    def __iter__(self) -> Iterator[str]:
        self.used.add(LISTED)
        return iter(self.held)

    def __len__(self) -> int:
        self.used.add(LISTED)
        return len(self.held)


def make(name: str, /, *args: Any, **kwargs: Any) -> Activity:
    """Make one of the listed activities."""
    if name not in activities._MODULES:
        raise TienGowError(
            sentences(f"There is no activity called {quote(name)}.", suggestion(name, activities._MODULES))
        )
    activity: Activity = getattr(activities, name)(*args, **kwargs)
    return activity


def constructor_json(activity: Activity) -> str | None:
    """What a page needs to make this activity again; None if it is not listed or its arguments are not JSON."""
    name = type(activity).__name__
    if name not in activities._MODULES:
        return None
    try:
        return json.dumps([name, *activity.arguments], ensure_ascii=False)
    except TypeError:
        return None


def static_html(activity: Activity, made_by: str | None = None) -> Html:
    """The activity's root element, holding its present view. `made_by` takes the place of its recipe."""
    made_by = made_by or constructor_json(activity)
    return el(
        "div",
        el("div", activity.html(), cls="tg-view"),
        cls="tg tg-activity",
        role="group",
        aria_label=activity.title or type(activity).__name__,
        data_state="starting" if made_by else "still",
        data_activity=type(activity).__name__,
        data_recipe=made_by,
    )


def respond(activity: Activity, event: Message) -> Message:
    """Apply an event. One with no action only redraws, for when the store has changed.

    The reply's `reads` are the keys of the store that were used.
    """
    before = dict(event.get("store", activity.store))
    watched = WatchedStore(before)
    activity.store = cast(dict[str, str], watched)
    activity.link, activity.site = event.get("link") or "", event.get("site", "")
    activity.entropy = event.get("entropy", 0)
    try:
        if event.get("action"):
            value = base64.b64decode(event["file"]) if "file" in event else event.get("value", "")
            activity.send(event["action"], value, **event.get("fields", {}))
        html = activity.html()
    finally:
        activity.store = watched.held
    redrawn = {"html": html, "effects": vars(Effects()), "changes": {}, "refused": False}
    reply = reply_of(activity, html, before) if event.get("action") else redrawn
    return {**reply, "reads": sorted(watched.used)}


def reply_of(activity: Activity, html: Html, before: dict[str, str]) -> Message:
    """The reply to the event that has just been sent. `before` is the store as that found it."""
    after = activity.store
    changes = {key: after.get(key) for key in before | after if before.get(key) != after.get(key)}
    return {"html": html, "effects": vars(activity.effects), "changes": changes, "refused": bool(activity.problem)}
