"""The book's citations and links, rewritten in the Markdown that JupyterLab reads."""

import posixpath
import re
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from tiengow.site.publish import PublishError
from tiengow.site.publish.contents import BookPage

_CITATION = re.compile(r"\s*\{cite(?::\w+)?\}`([^`]+)`")
_LINK = re.compile(r"(?<!!)\[([^\[\]]+)\]\((?!\w+:)([^)#\s]*)(?:#([^)\s]+))?\)")


def with_links(text: str, here: str, pages: dict[str, BookPage], copied: dict[str, str]) -> str:
    """The Markdown of the page `here`, with links that JupyterLab can follow.

    `copied` has each copy's name in the folder. A link to any other page becomes words that say where it is.
    """

    def rewrite(link: re.Match[str]) -> str:
        words, address, anchor = link.groups()
        path = _resolved(address, here)
        if path not in pages:
            return words
        part, headings = pages[path]
        section = next((heading for heading in headings if _slug(heading) == anchor), None)
        if path in copied:  # JupyterLab does not follow a bare anchor, so even a link within the page names its file
            address = posixpath.relpath(copied[path], posixpath.dirname(copied[here]))
            if section:
                address += "#" + quote(section.replace(" ", "-"))
            return f"[{words}]({address})"
        return f"{words} (in `tiengow book`: {' ▸ '.join(filter(None, (part, headings[0], section)))})"

    return _LINK.sub(rewrite, text)


def with_site_links(text: str, here: str, site: str) -> str:
    """The Markdown of the page `here`, with each link leading to the built book at `site`."""

    def rewrite(link: re.Match[str]) -> str:
        words, address, anchor = link.groups()
        page = re.sub(r"\.(md|ipynb)$", ".html", _resolved(address, here))
        if anchor:
            page += f"#{anchor}"
        return f"[{words}]({site}{page})"

    return _LINK.sub(rewrite, text)


def _resolved(address: str, here: str) -> str:
    """The path in the book that a link in the page `here` leads to."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(here), address)) if address else here


class Citations:
    """Numbers the citations of one notebook, in the order in which they first appear."""

    def __init__(self, bibliographies: list[Path]) -> None:
        self._entries = {key: entry for path in bibliographies for key, entry in _entries(path).items()}
        self.numbers: dict[str, int] = {}

    def numbered(self, text: str) -> str:
        """Some Markdown with its citations as numbers, each a link to its source."""
        return _CITATION.sub(self._rewrite, text)

    def source_list(self) -> str:
        """The section that says what the numbers stand for."""
        lines = (f"{number}. {_describe(self._entries[key])}" for key, number in self.numbers.items())
        return "## Sources\n\n" + "\n".join(lines)

    def _rewrite(self, citation: re.Match[str]) -> str:
        links = {}
        for key in citation[1].replace(",", " ").split():
            entry = self._entries.get(key)
            if entry is None:
                raise PublishError(f"The bibliography has no entry for {key!r}, which a notebook cites.")
            number = self.numbers.setdefault(key, len(self.numbers) + 1)
            links[number] = f"[{number}](<{entry.fields['url']}>)" if "url" in entry.fields else str(number)
        return f"\u00a0&#91;{', '.join(links[number] for number in sorted(links))}&#93;"


def _slug(heading: str) -> str:
    """A heading's anchor in the book."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


@cache
def _entries(bibliography: Path) -> Any:
    """A BibTeX file's entries, by their keys."""
    from pybtex.database import parse_file

    return parse_file(bibliography, "bibtex", encoding="utf-8").entries


def _describe(entry: Any) -> str:
    """A BibTeX entry as a line of Markdown."""
    from pybtex.richtext import Text

    names = [" ".join(person.bibtex_first_names + person.last_names) for person in entry.persons.get("author", [])]
    latex = [", ".join(names), *(entry.fields.get(name, "") for name in ("title", "year", "note"))]
    authors, title, year, note = (str(Text.from_latex(field)) for field in latex)
    title = f"[{title}](<{entry.fields['url']}>)" if "url" in entry.fields else f"*{title}*"
    return ", ".join(filter(None, (authors, title, year))) + (f". {note}." if note else ".")
