"""What a learner has done, one store key for each level or item, and the file that carries it elsewhere."""

import json
import re
from collections.abc import Mapping, MutableMapping

from tiengow.core.errors import NotationError, quote
from tiengow.course.tasks.level import Level, Stage
from tiengow.sharing import saves
from tiengow.sharing.store import names_under

VERSION = 2
STARS = 3
MAX_TEXT = 200_000
MAX_ITEMS = 2000
LOST = "lost/"
"""What begins the key of the points lost in a hand at the table."""

_FORMAT = "tiengow-progress"
_NAME = r"[a-z0-9][a-z0-9 _./-]{0,79}"
_VALUES = {
    f"level/{_NAME}": "[123]",
    f"puzzle/{_NAME}": "1",
    f"missed/{_NAME}": "[12]",
    r"missed/moves/hand\.1\.[A-Za-z0-9_-]{1,1500}": "[12]",
    LOST + "[0-9a-f]{8}": "[0-9]{1,12} [0-9]{1,9}",
    f"run/{_NAME}": "[0-9]{1,6}",
    "setting/names": "english|traditional|simplified",
    "setting/badges": "on|off",
}
"""Patterns for the keys of progress, each with the pattern for its values."""
_OTHER_FILE = "That is not a Tien Gow progress file. Choose one that was exported from the course."
_NEWER = f"That file is from a newer book (format {{version}}; this one reads {VERSION}). Open it there."
_DAMAGED = "That progress file is damaged: it needs a version number and its items."
_CUT_SHORT = "That progress file is damaged or cut short{where}. Export it again."


def earned(slips: int) -> int:
    """Return the stars for a solved level: three with no slip, two with one slip, and otherwise one."""
    return max(STARS - slips, 1)


def stars(store: Mapping[str, str], level: Level) -> int:
    """Return the most stars that have been won at a level, or 0 if it has not been solved."""
    return number(store, key_of(level))


def won(store: Mapping[str, str], stage: Stage) -> list[int]:
    """Return the stars for each level of a stage."""
    return [stars(store, level) for level in stage.levels]


def key_of(level: Level) -> str:
    """Return the store's key for a level's stars."""
    return f"level/{level.id}"


def record(store: MutableMapping[str, str], key: str, slips: int) -> None:
    """Note a solved level or a scored hand. A worse result never replaces a better one."""
    put(store, key, max(earned(slips), number(store, key)))


def put(store: MutableMapping[str, str], key: str, count: int | str) -> None:
    """Store a count, or forget it if it is 0. A value that is not understood may be a newer release's, and stays."""
    if _is_foreign(store, key):
        return
    if count:
        store[key] = str(count)
    else:
        store.pop(key, None)


def number(store: Mapping[str, str], key: str) -> int:
    """Return a stored count, or 0 if it is missing or corrupt."""
    return int(store[key]) if _is_valid(key, store.get(key)) else 0


def numbers(store: Mapping[str, str], key: str) -> tuple[int, ...]:
    """Return the numbers in a stored value. There are none if it is missing or corrupt."""
    return tuple(map(int, store[key].split())) if _is_valid(key, store.get(key)) else ()


def export(store: Mapping[str, str]) -> str:
    """Return the progress and settings as the text of a file."""
    items = {key: value for key, value in sorted(store.items()) if _is_valid(key, value)}
    # Version 1 holds all but these, and an older copy of the book can open it.
    version = VERSION if any(key.startswith((LOST, "missed/moves/")) for key in items) else 1
    return json.dumps({"format": _FORMAT, "version": version, "items": items}, indent=1) + "\n"


def merge(store: MutableMapping[str, str], text: str) -> int:
    """Add a file's progress, keeping the better of two results, and return how many items changed.

    The file's settings replace those here. A file with any fault changes nothing.
    """
    changed = 0
    items = _read(text)
    for key, value in items.items():
        is_news = (
            value != store.get(key)
            if key.startswith("setting/")
            else numbers(items, key) > (numbers(store, key) or (0,))
        )
        if is_news and not _is_foreign(store, key):
            store[key] = value
            changed += 1
    return changed


def reset(store: MutableMapping[str, str]) -> None:
    """Forget this release's levels, puzzles, drills and points lost. Settings, games and newer items stay."""
    from tiengow.course import levels, puzzles  # drills imports this module
    from tiengow.course.guide.hands import HANDS
    from tiengow.course.practice import drills, readiness

    known = {*map(key_of, levels()), *(f"puzzle/{puzzle.id}" for puzzle in puzzles())}
    known |= {
        *(hand.progress_key for hand in HANDS),
        readiness.BEST,
        *(readiness.MISSED + level for level in readiness.LEVELS),
    }
    known |= {LOST + name for name in names_under(store, LOST)}
    for kind in drills.ALL_KINDS:
        known |= {f"run/{kind}", *(f"missed/{kind}/{item}" for item in drills.Deck(kind).missed(store))}
    for key in known:
        put(store, key, 0)


def _is_foreign(store: Mapping[str, str], key: str) -> bool:
    """Return whether the key holds something that this release does not understand."""
    return key in store and not _is_valid(key, store[key])


def _is_valid(key: str, value: object) -> bool:
    """Return whether this release knows the key, and the value is one that it may hold."""
    return isinstance(value, str) and any(
        re.fullmatch(keys, key) and re.fullmatch(values, value) for keys, values in _VALUES.items()
    )


def _read(text: str) -> dict[str, str]:
    """Return the items in a progress file. Raise a NotationError that names any fault."""
    if len(text) > MAX_TEXT:
        raise NotationError(f"That file has {len(text):,} characters; a progress file has at most {MAX_TEXT:,}.")
    text = text.strip("\ufeff \t\r\n\x1a")
    if not text:
        raise NotationError("That file is empty.")
    if _FORMAT not in text:
        raise NotationError(_OTHER_FILE)
    saved = saves.load(text, VERSION, newer=_NEWER, damaged=_DAMAGED, not_json=_CUT_SHORT)
    if saved.get("format") != _FORMAT:
        raise NotationError(_OTHER_FILE)
    items = saved.get("items")
    if not isinstance(items, dict):
        raise NotationError(_DAMAGED)
    if len(items) > MAX_ITEMS:
        raise NotationError(f"That file has {len(items):,} items; the limit is {MAX_ITEMS:,}.")
    found = {key: str(value) if type(value) is int else value for key, value in items.items()}
    for key, value in found.items():
        if not _is_valid(key, value):
            raise NotationError(f"That progress file is damaged: {quote(key)} cannot be {quote(value)}.")
    return found
