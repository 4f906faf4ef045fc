"""The book's editions in other languages, and where their pages are. docs/languages.md says how to add one."""

from typing import NamedTuple

from tiengow.core.language import current_language


class Translation(NamedTuple):
    """The pages that a family uses at the table, in one language."""

    tag: str
    name: str
    """What the language calls itself."""
    offered_to: tuple[str, ...]
    """The languages, as a browser names them, whose readers are offered it."""

    @property
    def folder(self) -> str:
        return f"{self.tag.lower()}/"

    def page(self, english: str) -> str:
        """Its own page for one of `PAGES`."""
        return self.folder + english.rpartition("/")[2]


TRANSLATIONS = {edition.tag: edition for edition in [Translation("zh-Hant", "中文", ("zh", "yue"))]}
PAGES = (
    "book/index",
    "book/first-hand",
    "book/play",
    "book/replay",
    "book/calculator",
    "notebooks/house-rules",
    "book/rules",
    "book/card",
)
"""The pages that every edition has, in its order."""


def local(address: str) -> str:
    """An English page's address in the book, as a link in the present language should have it."""
    edition, (page, suffix, rest) = TRANSLATIONS.get(current_language()), address.partition(".html")
    return edition.page(page) + suffix + rest if edition and page in PAGES else address
