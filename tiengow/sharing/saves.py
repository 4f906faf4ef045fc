"""Reading a save: a JSON object with a version number."""

import json
from typing import Any

from tiengow.core.errors import NotationError, quote
from tiengow.core.language import translated


def load(text: str, latest: int, *, newer: str, damaged: str, not_json: str = "") -> dict[str, Any]:
    """Return the object in a save whose version is from 1 to `latest`. Anything else raises a NotationError.

    The keywords are the messages. `newer` may have the field `{version}`. `not_json`, which is `damaged` unless it
    is given, may have `{where}`.
    """
    try:
        saved = json.loads(text)
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise NotationError(translated(not_json or damaged, where=where)) from None
    if not isinstance(saved, dict) or type(saved.get("version")) is not int or saved["version"] < 1:
        raise NotationError(translated(damaged))
    if saved["version"] > latest:
        raise NotationError(translated(newer, version=quote(saved["version"])))
    return saved
