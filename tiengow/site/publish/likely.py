"""Which events a newcomer is likely to send next, and so which are worth answering before Python is up."""

import html
import re
from math import inf
from typing import Any

from bs4 import BeautifulSoup

from tiengow.activities.kit.base import Activity

Tap = tuple[str, str]
"""A button's action and value."""

# What a tap costs. The cheapest ways through an activity are prepared first.
_TIMER = 0
_LIKELY = 1
_BACK = 2
_STRAY = 8

_USUAL_REPLIES = 80
_MOST_REPLIES = {
    "FirstHand": inf,
    "Course": 200,
    "CulinsBowl": 300,
    "Likenesses": 120,
    "YourMove": 6,  # each reply takes a search
    "HandoutMaker": 0,  # each reply holds whole sheets
}


def most_replies(activity: Activity) -> float:
    """Return how many replies to prepare for an activity. With no limit, only its `likely_taps` are followed."""
    return _MOST_REPLIES.get(type(activity).__name__, _USUAL_REPLIES)


def tap_costs(activity: Activity, view: str, timer: str) -> dict[Tap, int]:
    """Return what may come next, with its cost: a button in the view, Back, or the action of a running `timer`."""
    likely = set(activity.likely_taps())
    costs = {}
    # A regular expression is much quicker than a parser, and `el` writes every tag alike.
    for tag in re.findall("<button[^>]* data-action=[^>]*>", view):
        attributes = dict(re.findall(r' ([\w-]+)(?:="([^"]*)")?', tag))
        tap = (attributes["data-action"], html.unescape(attributes.get("data-value", "")))
        if "disabled" in attributes:
            continue
        if tap in likely:
            costs[tap] = _LIKELY
        elif most_replies(activity) < inf:
            costs[tap] = _LIKELY if "data-primary" in attributes else costs.get(tap, _STRAY)
    if activity.address:
        costs["link", ""] = _BACK
    if timer:
        costs[timer, ""] = _TIMER
    return costs


def unchanged_fields(view: str) -> dict[str, str]:
    """Return what a view's named inputs hold until the reader changes them."""
    fields: dict[str, Any] = {}
    inputs = "".join(re.findall(r"(?s)<input [^>]*>|<select .*?</select>|<textarea .*?</textarea>", view))
    for tag in BeautifulSoup(inputs, "html.parser").select("[name]"):
        name = str(tag["name"])
        kind = tag.get("type")
        if kind in ("checkbox", "radio"):
            ticked = "on" if kind == "checkbox" else tag.get("value", "on")
            fields[name] = ticked if tag.has_attr("checked") else fields.get(name, "")
        elif option := tag.select_one("[selected]") or tag.option:
            fields[name] = option.get("value", option.text)
        else:
            fields[name] = tag.get("value", tag.text)
    return fields
