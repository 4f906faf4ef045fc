"""An activity's replies to its likely first taps, made by its own Python, for a page that is still loading its own.

The file is JSON. Each of its `states` maps an event, as `[action, value, fields]`, to a place in `replies`; state 0 is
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
from tiengow.activities.kit.host import Message, respond
from tiengow.sharing.store import WILDCARD
from tiengow.site.publish import likely
from tiengow.site.publish.cache import cached, digest
from tiengow.site.publish.runtime import package_files
from tiengow.site.worker.page import made

SITE = "https://site.invalid/"
"""Stands for the book's address, which only the page knows."""
_ENTROPIES = range(1, 13)  # where an activity uses chance, a reply is shipped only if all of these give it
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
        """The file's content; empty if no reply could be prepared."""
        order = count()  # breaks ties, so that the first to be found is the first to be tried
        (first_state,) = self._numbers
        start = {"action": "start", "value": "", "fields": _fields(self._first.html())}
        waiting = [(0, next(order), first_state, start)]
        tried = 0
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
                for (action, value), extra in _next_taps(after, reply).items():
                    tap = {"action": action, "value": value, "fields": fields}
                    heapq.heappush(waiting, (cost + extra, next(order), after, tap))
            self._record(state, event, reply, after)
        if not self._replies:
            return b""
        file = {
            "site": SITE,
            "reads": sorted(self._reads),
            "states": self._states,
            "replies": list(map(json.loads, self._replies)),
            "pieces": list(self._pieces),
        }
        return _compact_json(file).encode()

    def _answer(self, state: _State, event: Message) -> tuple[Message, _State] | None:
        """The reply and the state after it; None if they may differ from reader to reader."""
        replies, activities = zip(*_outcomes(state, event), strict=True)
        reads = {key for reply in replies for key in reply.pop("reads")}
        reply = replies[0]
        effects = reply["effects"]
        if any(other != reply for other in replies) or any(key.endswith(WILDCARD) for key in reads):
            return None
        if effects["download"] or effects["copy"] or effects["print"]:
            return None
        self._reads |= reads
        # A timer runs until it is answered or replaced.
        timer = "" if event["action"] == state.timer else state.timer
        if effects["later"]:
            timer, _ = effects["later"]
        return reply, _State.of(activities, timer)

    def _record(self, state: _State, event: Message, reply: Message, after: _State) -> None:
        """Add a reply to the file, sharing the pieces of its markup with the others."""
        pieces = [self._pieces.setdefault(piece, len(self._pieces)) for piece in _PIECE.split(reply["html"])]
        effects = {name: effect for name, effect in reply["effects"].items() if effect}
        text = json.dumps({**reply, "html": pieces, "effects": effects, "to": self._numbers[after]})
        key = _compact_json([event["action"], event["value"], sorted(event["fields"].items())])
        self._states[self._numbers[state]][key] = self._replies.setdefault(text, len(self._replies))


def _outcomes(state: _State, event: Message) -> list[tuple[Message, Activity]]:
    """The reply to an event and the activity after it: once, or if chance enters into it, for each of `_ENTROPIES`."""
    event = {**event, "store": dict(state.store), "site": SITE}
    if len(state.pickles) == 1:
        try:
            return [_apply(state.pickles[0], event)]
        except AttributeError as error:
            if error.name != "entropy":
                raise
    tries = zip(cycle(state.pickles), _ENTROPIES)
    return [_apply(pickled, {**event, "entropy": entropy}) for pickled, entropy in tries]


def _apply(pickled: bytes, event: Message) -> tuple[Message, Activity]:
    activity = pickle.loads(pickled)
    del activity.entropy  # so that using it is an AttributeError, unless the event brings one
    return {**respond(activity, event), "address": activity.address}, activity


def _next_taps(state: _State, reply: Message) -> dict[likely.Tap, int]:
    """What may come next, and its cost: a button, the timer, or Back."""
    offered = []
    primary = []
    for tag in re.findall("<button[^>]* data-action=[^>]*>", reply["html"]):
        attributes = dict(re.findall(r' ([\w-]+)(?:="([^"]*)")?', tag))
        tap = (attributes["data-action"], html.unescape(attributes.get("data-value", "")))
        if "disabled" not in attributes:
            offered.append(tap)
            if "data-primary" in attributes:
                primary.append(tap)
    taps = likely.costs(pickle.loads(state.pickles[0]), offered, primary)
    if reply["address"]:
        taps["link", ""] = likely.BACK
    if state.timer:
        taps[state.timer, ""] = likely.SURE
    return taps


def _compact_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _fields(view: str) -> dict[str, str]:
    """What a view's named inputs hold until the reader changes them."""
    fields: dict[str, Any] = {}
    for tag in BeautifulSoup(view, "html.parser").select("[name]") if ' name="' in view else ():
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
