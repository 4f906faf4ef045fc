"""The book's citations and links, rewritten in the Markdown that JupyterLab reads."""

import posixpath
import re
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from tiengow.site.publish import PublishError
from tiengow.site.publish.contents import BookPage

_CITATION = re.compile(r"\s*\{cite(?::\w+)?\}`([^`]+)`")
_LINK = re.compile(r"(?<!!)\[([^\[\]]+)\]\((?!\w+:)([^)#\s]*)(?:#([^)\s]+))?\)")


def with_links(text: str, here: str, pages: dict[str, BookPage], copied: Collection[str]) -> str:
    """Links to `copied` pages get JupyterLab's anchors. Any other becomes words that say where the page is."""

    def rewritten(link: re.Match[str]) -> str:
        words, address, anchor = link.groups()
        path = posixpath.normpath(posixpath.join(posixpath.dirname(here), address)) if address else here
        if path not in pages:
            return words
        part, headings = pages[path]
        section = next((each for each in headings if _slug(each) == anchor), None)
        if path == here or path in copied:
            address = address or posixpath.basename(here)  # JupyterLab does not follow a bare anchor
            return f"[{words}]({address}#{quote(section.replace(' ', '-'))})" if section else f"[{words}]({address})"
        return f"{words} (in `tiengow book`: {' ▸ '.join(filter(None, (part, headings[0], section)))})"

    return _LINK.sub(rewritten, text)


def with_citations(text: str, cited: list[str], bibliography: Path) -> str:
    """Citations as numbers, each a link to its source. `cited` holds the notebook's keys so far, and gains any new."""

    def numbered(key: str) -> str:
        if (entry := _entries(bibliography).get(key)) is None:
            raise PublishError(f"{bibliography} has no entry for {key!r}, which a notebook cites.")
        number = cited.index(key) + 1
        return f"[{number}](<{entry.fields['url']}>)" if "url" in entry.fields else str(number)

    def rewritten(citation: re.Match[str]) -> str:
        keys = [key.strip() for key in citation[1].split(",")]
        cited.extend(key for key in keys if key not in cited)
        return f"\u00a0&#91;{', '.join(map(numbered, sorted(keys, key=cited.index)))}&#93;"

    return _CITATION.sub(rewritten, text)


def source_list(cited: list[str], bibliography: Path) -> str:
    """The section that lists what those numbers stand for."""
    entries = _entries(bibliography)
    return "## Sources\n\n" + "\n".join(f"{at}. {_described(entries[key])}" for at, key in enumerate(cited, 1))


def _slug(heading: str) -> str:
    """A heading's anchor in the book."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


@cache
def _entries(bibliography: Path) -> Any:
    from pybtex.database import parse_file

    return parse_file(bibliography, "bibtex", encoding="utf-8").entries


def _described(entry: Any) -> str:
    from pybtex.richtext import Text

    people = [" ".join([*each.bibtex_first_names, *each.last_names]) for each in entry.persons.get("author", [])]
    author, title, year, note = (
        str(Text.from_latex(latex))
        for latex in (", ".join(people), *(entry.fields.get(name, "") for name in ("title", "year", "note")))
    )
    title = f"[{title}](<{entry.fields['url']}>)" if "url" in entry.fields else f"*{title}*"
    return ", ".join(filter(None, (author, title, year))) + (f". {note}." if note else ".")
