"""Driving an activity with events and replies that are plain JSON. The book's page and Jupyter both use this."""

import base64
import json
from typing import Any, cast

from tiengow import activities
from tiengow.activities.kit.base import Activity, Effects
from tiengow.core.errors import TienGowError, quote, suggestion
from tiengow.core.words import sentences
from tiengow.draw.markup import Html, el
from tiengow.sharing.store import WatchedStore

Message = dict[str, Any]


def make(name: str, /, *args: Any, **kwargs: Any) -> Activity:
    """Make an activity from its class name, which must be listed in `tiengow.activities`."""
    if name not in activities._MODULES:
        raise TienGowError(
            sentences(f"There is no activity called {quote(name)}.", suggestion(name, activities._MODULES))
        )
    activity: Activity = getattr(activities, name)(*args, **kwargs)
    return activity


def constructor_json(activity: Activity) -> str | None:
    """Return the recipe from which a page can make this activity again: its name and arguments, as JSON.

    Return None if it is not listed, or if JSON cannot hold its arguments.
    """
    name = type(activity).__name__
    if getattr(activities, name, None) is not type(activity):
        return None
    try:
        return json.dumps([name, *activity.arguments], ensure_ascii=False)
    except TypeError:
        return None


def static_html(activity: Activity, recipe: str | None = None) -> Html:
    """Return the activity's root element, with its present view inside. A `recipe` takes the place of its own."""
    recipe = recipe or constructor_json(activity)
    kind = type(activity)
    is_authors = not recipe and not kind.__module__.startswith("tiengow.")
    return el(
        "div",
        el("div", activity.html(), cls="tg-view"),
        cls="tg tg-activity",
        role="group",
        aria_label=activity.title or kind.__name__,
        data_state="starting" if recipe else "still",
        data_activity=kind.__name__,
        data_recipe=recipe,
        # From this, the book's build makes a recipe for an author's own class.
        data_made_by=f"{kind.__module__} {Activity.__repr__(activity)}" if is_authors else None,
    )


def respond(activity: Activity, event: Message) -> Message:
    """Apply an event, and return the reply. An event with no action only redraws, for when the store has changed.

    The reply's `changes` are what to write to the store, with None to delete. Its `reads` are the keys that were used.
    """
    before = event.get("store", activity.store)
    watched = WatchedStore(before)
    activity.store = cast(dict[str, str], watched)
    activity.link = event.get("link") or ""
    activity.site = event.get("site", "")
    if "entropy" in event:
        activity.entropy = event["entropy"]
    action = event.get("action")
    try:
        if action:
            value = base64.b64decode(event["file"]) if "file" in event else event.get("value", "")
            activity.send(action, value, **event.get("fields", {}))
        html = activity.html()
    finally:
        activity.store = after = watched.held
    return {
        "html": html,
        "effects": vars(activity.effects if action else Effects()),
        "changes": {key: after.get(key) for key in before | after if before.get(key) != after.get(key)},
        "refused": bool(action and activity.problem),
        "reads": sorted(watched.used),
    }
