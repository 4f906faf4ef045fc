"""The book's editions in other languages, and where their pages are. docs/languages.md says how to add one."""

from typing import NamedTuple

from tiengow.core.language import ENGLISH, current_language


class Translation(NamedTuple):
    """The pages that a family uses at the table, in one language."""

    tag: str
    name: str
    """What the language calls itself."""
    offered_to: tuple[str, ...]
    """The languages, as a browser names them, whose readers are offered it."""

    @property
    def folder(self) -> str:
        """Where its pages are in the site, such as "zh-hant/". English is at the top."""
        return "" if self.tag == ENGLISH else f"{self.tag.lower()}/"

    @property
    def prefix(self) -> str:
        """How the names of its own files start, in a folder that all languages share."""
        return self.folder.replace("/", "-")

    def page(self, english: str) -> str:
        """Its own page for one of `PAGES`."""
        return self.folder + english.rpartition("/")[2] if self.folder else english


ORIGINAL = Translation(ENGLISH, "English", ())
"""The English book, for code that treats every language alike."""
TRANSLATIONS = {edition.tag: edition for edition in [Translation("zh-Hant", "中文", ("zh", "yue"))]}
PAGES = (
    "book/index",
    "book/first-hand",
    "book/play",
    "book/replay",
    "book/calculator",
    "notebooks/house-rules",
    "book/questions",
    "book/rules",
    "book/card",
    "book/glossary",
)
"""The pages that every edition has, in its order."""


def local(address: str) -> str:
    """An English page's address in the book, as a link in the present language should have it."""
    page, suffix, rest = address.partition(".html")
    if page not in PAGES:
        return address
    return TRANSLATIONS.get(current_language(), ORIGINAL).page(page) + suffix + rest
