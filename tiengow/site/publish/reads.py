"""What an activity depends on: the keys that it reads, a link, and parts of the package.

`site/scripts/basis.js` compares the keys with the reader's store.
"""

import html
import json
import re
from functools import cache

from tiengow.activities.kit.base import Activity
from tiengow.activities.kit.host import respond
from tiengow.site.publish.runtime import parts_for
from tiengow.site.worker.page import from_recipe

RECIPE = re.compile('data-recipe="([^"]*)"')


def marked(markup: str) -> str:
    """Return the markup with `data-reads` and `data-parts` on each activity, and `data-takes-links` if it takes one."""
    return RECIPE.sub(lambda found: found[0] + _attributes(html.unescape(found[1])), markup)


@cache
def _attributes(recipe: str) -> str:
    """Start the activity that a recipe makes, and return the attributes that say what it depends on."""
    activity = from_recipe(recipe)
    reads = respond(activity, {"action": "start"})["reads"]
    links = "" if type(activity).on_link is Activity.on_link else " data-takes-links"
    parts = " ".join(parts_for(type(activity).__module__))
    return f' data-reads="{html.escape(json.dumps(reads))}" data-parts="{parts}"{links}'
