"""What could make an activity's still view wrong for a reader: the keys that it reads, and a link.

`site/scripts/basis.js` compares them with the reader's store.
"""

import html
import json
import re
from functools import cache
from typing import Any

from tiengow.activities.kit.base import Activity
from tiengow.activities.kit.host import LISTED, respond
from tiengow.site.worker.page import made

RECIPE = re.compile('data-recipe="([^"]*)"')


def marked(markup: str) -> str:
    """The markup, with `data-reads` on each activity, and `data-takes-links` on each that does."""
    return RECIPE.sub(lambda found: found[0] + _marks(html.unescape(found[1])), markup)


class _AnyKey(str):
    """An item for an activity to find when it lists the store. It notes the prefixes that are looked for."""

    def __init__(self, text: str) -> None:
        self.prefixes: set[str] = set()

    def startswith(self, prefix: Any, *span: Any) -> bool:
        self.prefixes.update([prefix] if isinstance(prefix, str) else prefix)
        return False


@cache
def _marks(recipe: str) -> str:
    activity = made(recipe)
    any_key = _AnyKey(LISTED)
    reads = respond(activity, {"action": "start", "store": {any_key: ""}})["reads"]
    if LISTED in reads:
        reads.remove(LISTED)
        reads += [f"{prefix}*" for prefix in sorted(any_key.prefixes)] or ["*"]
    links = "" if type(activity).on_link is Activity.on_link else " data-takes-links"
    return f' data-reads="{html.escape(json.dumps(reads))}"{links}'
