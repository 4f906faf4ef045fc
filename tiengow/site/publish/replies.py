"""An activity's replies to its likely first taps, made by its own Python, for a page that is still loading its own.

The file is JSON. Each of its `states` maps an event, as `event_key` writes it, to a place in `replies`; state 0 is
before the start. A reply names the state that it leads `to`, and its `html` lists places in `pieces`. They hold for a
reader who has stored nothing else under the keys in `reads`. `site/scripts/prepared.js` plays them.
"""

import heapq
import html
import io
import json
import pickle
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count, cycle
from pathlib import Path
from typing import Any, Self

from bs4 import BeautifulSoup

from tiengow.activities.kit.base import Activity
from tiengow.activities.kit.host import LISTED, Message, WatchedStore, reply_of
from tiengow.site.publish import likely
from tiengow.site.publish.cache import cached, digest
from tiengow.site.publish.likely import Press
from tiengow.site.publish.runtime import package_files
from tiengow.site.worker.page import made

SITE = "https://site.invalid/"
"""Stands for the book's address, which only the page knows."""
_ENTROPIES = range(1, 13)  # where an activity uses chance, a reply is shipped only if all of these give it
_TO_KEEP = ("download", "copy", "print")
_PIECE = re.compile("(?=<(?:div|button|p|svg|li|tr|span)[ >])")


def source_digest() -> str:
    """Changes whenever any activity's replies might."""
    here = Path(__file__)
    return digest(here.read_bytes(), here.with_name("likely.py").read_bytes(), *package_files().values())


def prepared(recipe: str, source: str) -> bytes:
    """The file for one activity, in the present language; empty if even its first view depends on chance.

    `source` is `source_digest()`, with whatever names the catalogue.
    """
    return cached("replies", digest(source.encode(), recipe.encode()), lambda: _Preparer(recipe).run(), most=200)


def event_key(event: Message) -> str:
    """An event as the page looks it up."""
    parts = [event["action"], event["value"], sorted(event["fields"].items())]
    return json.dumps(parts, ensure_ascii=False, separators=(",", ":"))


@dataclass(frozen=True)
class _State:
    """How an activity may stand: one pickle, or one for each entropy once chance has entered it unseen."""

    pickles: tuple[bytes, ...] = field(compare=False)
    fingerprint: str
    store: tuple[tuple[str, str], ...]
    timer: str

    @classmethod
    def of(cls, activities: Sequence[Activity], timer: str = "") -> Self:
        # Without its memo, pickle writes equal states alike however they were reached, but forgets what is shared.
        flat = io.BytesIO()
        pickler = pickle.Pickler(flat)
        pickler.fast = True
        pickler.dump(activities)
        store = tuple(sorted(activities[0].store.items()))
        return cls(tuple(map(pickle.dumps, activities)), digest(flat.getvalue()), store, timer)


class _Preparer:
    """Goes through an activity's taps, the likeliest first."""

    def __init__(self, recipe: str) -> None:
        self._first = made(recipe)
        self._numbers = {_State.of([self._first]): 0}
        self._states: list[dict[str, int]] = [{}]
        self._replies: dict[str, int] = {}
        self._pieces: dict[str, int] = {}
        self._reads: set[str] = set()

    def run(self) -> bytes:
        order, (state,) = count(), self._numbers
        start = {"action": "start", "value": "", "fields": _fields(self._first.html())}
        waiting, tried = [(0, next(order), state, start)], 0
        while waiting and tried < likely.most_replies(self._first):
            cost, _, state, event = heapq.heappop(waiting)
            tried += 1
            if not (answer := self._answer(state, event)):
                continue
            reply, after = answer
            if after not in self._numbers:
                self._numbers[after] = len(self._states)
                self._states.append({})
                fields = _fields(reply["html"])
                for tap, more in _taps(after, reply).items():
                    heapq.heappush(waiting, (cost + more, next(order), after, {**tap._asdict(), "fields": fields}))
            self._note(state, event, reply, after)
        if not self._replies:
            return b""
        replies = [*map(json.loads, self._replies)]
        file = {"reads": sorted(self._reads), "states": self._states, "replies": replies, "pieces": [*self._pieces]}
        return json.dumps({"site": SITE, **file}, ensure_ascii=False, separators=(",", ":")).encode()

    def _answer(self, state: _State, event: Message) -> tuple[Message, _State] | None:
        """The reply and the state after it, unless they may differ from reader to reader."""
        outcomes = [_apply(state.pickles[0], dict(state.store), event, None)] if len(state.pickles) == 1 else [None]
        if outcomes == [None]:
            tries = zip(cycle(state.pickles), _ENTROPIES)
            outcomes = [_apply(pickled, dict(state.store), event, entropy) for pickled, entropy in tries]
        replies, activities, used = zip(*filter(None, outcomes), strict=True)
        reply, reads = replies[0], set().union(*used)
        effects = reply["effects"]
        if any(other != reply for other in replies) or LISTED in reads or any(map(effects.get, _TO_KEEP)):
            return None
        self._reads |= reads
        # A timer runs until it is answered or replaced.
        timer = (effects["later"] or ["" if event["action"] == state.timer else state.timer])[0]
        return reply, _State.of(activities, timer)

    def _note(self, state: _State, event: Message, reply: Message, after: _State) -> None:
        pieces = [self._pieces.setdefault(piece, len(self._pieces)) for piece in _PIECE.split(reply["html"])]
        effects = {name: effect for name, effect in reply["effects"].items() if effect}
        text = json.dumps({**reply, "html": pieces, "effects": effects, "to": self._numbers[after]})
        self._states[self._numbers[state]][event_key(event)] = self._replies.setdefault(text, len(self._replies))


def _apply(
    pickled: bytes, store: dict[str, str], event: Message, entropy: int | None
) -> tuple[Message, Activity, set[str]] | None:
    """The reply to an event, the activity after it and the keys used; None if it wants `entropy` and has none."""
    activity, watched = pickle.loads(pickled), WatchedStore(store)
    activity.store, activity.site, activity.entropy = watched, SITE, entropy
    if entropy is None:
        del activity.entropy
    try:
        view = activity.send(event["action"], event["value"], **event["fields"]).html()
    except AttributeError as error:
        if error.name == "entropy":
            return None
        raise
    activity.store = watched.held
    reply = {**reply_of(activity, view, store), "address": activity.address}
    return reply, activity, watched.used


def _taps(state: _State, reply: Message) -> dict[Press, int]:
    """What may come next, and its cost: a button, the timer, or Back."""
    offered, primary = [], []
    for tag in re.findall("<button[^>]* data-action=[^>]*>", reply["html"]):
        attributes = dict(re.findall(r' ([\w-]+)(?:="([^"]*)")?', tag))
        if "disabled" not in attributes:
            offered.append(Press(attributes["data-action"], html.unescape(attributes.get("data-value", ""))))
            primary += offered[-1:] * ("data-primary" in attributes)
    taps = likely.costs(pickle.loads(state.pickles[0]), offered, primary)
    if reply["address"]:
        taps[Press("link")] = likely.BACK
    if state.timer:
        taps[Press(state.timer)] = likely.SURE
    return taps


def _fields(view: str) -> dict[str, str]:
    """What a view's named inputs hold until the reader changes them."""
    fields: dict[str, Any] = {}
    for tag in BeautifulSoup(view, "html.parser").select("[name]") if ' name="' in view else ():
        name, kind = str(tag["name"]), tag.get("type")
        if kind in ("checkbox", "radio"):
            ticked = "on" if kind == "checkbox" else tag.get("value", "on")
            fields[name] = ticked if tag.has_attr("checked") else fields.get(name, "")
        elif option := tag.select_one("[selected]") or tag.option:
            fields[name] = option.get("value", option.text)
        else:
            fields[name] = tag.get("value", tag.text)
    return fields
