"""An activity's replies to its likely first taps, made by its own Python, for a page that is still loading its own.

The file is JSON. Each of its `states` maps an event, as `[action, value, fields]`, to a place in `replies`; state 0 is
before the start. A reply names the state that it leads `to`, and its `html` lists places in `pieces`. They hold for a
reader who has stored nothing else under the keys in `reads`. `site/scripts/prepared.js` plays them.
"""

import heapq
import io
import json
import pickle
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import count, cycle
from pathlib import Path
from typing import Self

from tiengow.activities.kit.base import Activity
from tiengow.activities.kit.host import Message, respond
from tiengow.sharing.store import WILDCARD
from tiengow.site.publish import likely
from tiengow.site.publish.cache import cached, digest
from tiengow.site.publish.runtime import package_files
from tiengow.site.worker.page import from_recipe

SITE = "https://site.invalid/"
"""Stands for the book's address, which only the page knows."""
_ENTROPIES = range(1, 13)
"""Where an activity uses chance, a reply is shipped only if all of these give it."""
_PIECE = re.compile("(?=<(?:div|button|p|svg|li|tr|span)[ >])")
"""Where a view is cut into pieces. Most pieces recur, and the file holds each only once."""


@cache
def source_digest() -> str:
    """Return a digest that changes whenever any activity's replies might."""
    here = Path(__file__)
    return digest(here.read_bytes(), here.with_name("likely.py").read_bytes(), *package_files().values())


def prepared(recipe: str, source: str) -> bytes:
    """Return the file for one activity, in the present language. It is empty if no reply can be prepared.

    `source` is `source_digest()`, with whatever names the catalogue.
    """
    return cached("replies", digest(source.encode(), recipe.encode()), lambda: _Preparer(recipe).run(), most=200)


@dataclass(frozen=True)
class _State:
    """How an activity stands after some taps. Two ways that lead to equal states are followed as one."""

    pickles: tuple[bytes, ...] = field(compare=False)
    """The activity. Once chance has entered it without showing, there is one for each of `_ENTROPIES`."""
    fingerprint: str
    store: tuple[tuple[str, str], ...]
    timer: str
    """The action that a running timer will send, if there is one."""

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
    """Searches through an activity's taps, the likeliest first, and gathers the replies into a file."""

    def __init__(self, recipe: str) -> None:
        self._first = from_recipe(recipe)
        # Each of these gives a thing's place in the file.
        self._states: dict[_State, int] = {}
        self._replies: dict[str, int] = {}
        self._pieces: dict[str, int] = {}
        self._events: list[dict[str, int]] = []
        """For each state, the place of the reply to each event."""
        self._reads: set[str] = set()
        self._queue: list[tuple[int, int, _State, Message]] = []
        """A heap of the events still to try: the cost of the way to each, a tie-breaker, its state, and itself."""
        self._order = count()

    def run(self) -> bytes:
        """Return the file's content, which is empty if no reply could be prepared."""
        self._add_state(_State.of([self._first]), self._first.html(), {("start", ""): 0}, 0)
        tried = 0
        while self._queue and tried < likely.most_replies(self._first):
            cost, _, state, event = heapq.heappop(self._queue)
            self._try_event(state, event, cost)
            tried += 1
        file = {
            "site": SITE,
            "reads": sorted(self._reads),
            "states": self._events,
            "replies": list(map(json.loads, self._replies)),
            "pieces": list(self._pieces),
        }
        return _compact_json(file).encode() if self._replies else b""

    def _add_state(self, state: _State, view: str, taps: dict[likely.Tap, int], cost: int) -> None:
        """Number a new state that it took `cost` to reach, and queue the taps that may follow."""
        self._states[state] = len(self._states)
        self._events.append({})
        fields = likely.unchanged_fields(view)
        for (action, value), tap_cost in taps.items():
            event = {"action": action, "value": value, "fields": fields}
            heapq.heappush(self._queue, (cost + tap_cost, next(self._order), state, event))

    def _try_event(self, state: _State, event: Message, cost: int) -> None:
        """Add the reply to an event to the file, unless it may differ from reader to reader or hands them something."""
        replies, activities = zip(*_outcomes(state, event), strict=True)
        reads = {key for reply in replies for key in reply.pop("reads")}
        reply = replies[0]
        effects = {name: effect for name, effect in reply["effects"].items() if effect}
        if any(other != reply for other in replies) or any(key.endswith(WILDCARD) for key in reads):
            return
        if effects.keys() & {"download", "copy", "print"}:
            return
        # A timer runs until it is answered or replaced.
        timer = "" if event["action"] == state.timer else state.timer
        if "later" in effects:
            timer, _ = effects["later"]
        after = _State.of(activities, timer)
        view = reply["html"]
        if after not in self._states:
            self._add_state(after, view, likely.tap_costs(activities[0], view, timer), cost)
        pieces = [self._pieces.setdefault(piece, len(self._pieces)) for piece in _PIECE.split(view)]
        text = json.dumps({**reply, "html": pieces, "effects": effects, "to": self._states[after]})
        key = _compact_json([event["action"], event["value"], sorted(event["fields"].items())])
        self._events[self._states[state]][key] = self._replies.setdefault(text, len(self._replies))
        self._reads |= reads


def _outcomes(state: _State, event: Message) -> list[tuple[Message, Activity]]:
    """Return the reply to an event and the activity after it: once, or if it uses chance, for each of `_ENTROPIES`."""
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
    """Send an event to a copy of an activity. Return the reply and the copy."""
    activity = pickle.loads(pickled)
    del activity.entropy  # so that using it is an AttributeError, unless the event brings one
    return {**respond(activity, event), "address": activity.address}, activity


def _compact_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
