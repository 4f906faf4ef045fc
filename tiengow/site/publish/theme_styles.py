"""Shrinks the stylesheets that the theme and the cells bring, since every page waits for them."""

import re
from pathlib import Path

from tiengow.site.publish.files import write_whole
from tiengow.site.scripts import minified_css

_SHEETS = ("styles/pydata-sphinx-theme.css", "mystnb.*.css", "pygments.css", "basic.css")
UNUSED = re.compile(
    r"\.(?:(?!sd-)[\w-]+-(?:sm|md|lg|xl|xxl)-"  # Bootstrap's spacing and grid for each width
    r"|accordion|carousel|offcanvas|toast|popover|tooltip|modal|spinner|placeholder|progress|pagination|page-link"
    r"|list-group|form-(?:check|select|range|floating|switch)|input-group|was-validated|btn-(?:outline|close)"
    r"|-Color\[class\*=-(?:BG)?C\d)"  # a terminal's 256 colours
)
"""The classes that no page has. A test checks that."""
_RULE = re.compile(r"(?<=[{}])([^{}@]+)\{[^{}]*\}")


def shrink(site: Path) -> None:
    """Minify those stylesheets in a built site, and drop the rules that only the unused classes could match."""
    for path in (path for pattern in _SHEETS for path in site.glob(f"_static/{pattern}")):
        write_whole(path, _RULE.sub(_if_used, minified_css([path])).encode())


def _if_used(rule: re.Match[str]) -> str:
    selectors = re.sub(r"\(.*?\)", "", rule[1]).split(",")  # a class inside `:not(...)` is not needed for a match
    return "" if all(map(UNUSED.search, selectors)) else rule[0]
