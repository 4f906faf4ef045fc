"""An edition's pages are the English Markdown, with each heading, paragraph, item and cell taken from the catalogue."""

import re
from collections.abc import Callable

from tiengow.core.language import current_catalogue
from tiengow.translations import PAGE_CONTEXT
from tiengow.translations.editions import PAGES

SOURCES = {page: f"{page}.md" for page in PAGES} | {
    "book/index": "book/editions/index.md",
    "notebooks/house-rules": "book/editions/house-rules.md",
}
"""What each page is translated from. Two lead to too much that is English alone, and so have texts of their own."""

_DIRECTIVE = re.compile(r"(?ms)(^```.*?^```$)")
_ITEM = r"[-*] |\d+\. "
_PASSAGE = re.compile(
    rf"(?m)^(#+ |{_ITEM}|:::\{{grid-item-card\}} |(?![:|\s]))(.+(?:\n(?!{_ITEM}|[:|#\n]).+)*)"
    r"|(\| )([^|\n]*[a-z][^|\n]*?)(?= \|)"
)


def passages(markdown: str) -> list[str]:
    """What there is to translate in a page, each on one line."""
    found: list[str] = []

    def note(passage: str) -> str:
        found.append(passage)
        return passage

    _rewritten(markdown, note)
    return found


def translate(markdown: str) -> str:
    """A page in the present language."""
    catalogue = current_catalogue()
    return _rewritten(markdown, lambda passage: catalogue.pgettext(PAGE_CONTEXT, passage)) if catalogue else markdown


def _rewritten(markdown: str, rewrite: Callable[[str], str]) -> str:
    def one(found: re.Match[str]) -> str:
        start, passage = found.group(1, 2) if found[2] else found.group(3, 4)
        return start + rewrite(" ".join(passage.split()))

    return "".join(part if at % 2 else _PASSAGE.sub(one, part) for at, part in enumerate(_DIRECTIVE.split(markdown)))
