"""Adds each edition's pages to the Sphinx build. They have no files of their own.

Sphinx's own gettext is not used. It makes one language to a build, and cannot tell two meanings of a word apart.
"""

import re
from collections.abc import Iterable
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.project import Project

from tiengow import translations
from tiengow.site.publish import passages
from tiengow.translations.editions import ORIGINAL, PAGES, TRANSLATIONS, Translation

_TRANSLATED = (*PAGES, "search")
_ENGLISH_PAGES = {edition.page(page): page for edition in TRANSLATIONS.values() for page in _TRANSLATED}
_SOURCES = {page: passages.SOURCES[english] for page, english in _ENGLISH_PAGES.items() if english in PAGES}


def exist_in(book: Path) -> bool:
    """Whether the book in a folder has the editions' front page. A draft does not."""
    return (book / passages.SOURCES[PAGES[0]]).exists()


def in_book(app: Sphinx) -> list[Translation]:
    """The editions that this build makes, English first."""
    if app.config.tiengow_draft or not exist_in(app.srcdir):
        return [ORIGINAL]
    return [ORIGINAL, *TRANSLATIONS.values()]


def edition_of(address: str) -> Translation:
    """The edition that a page or a file belongs to."""
    return next(edition for edition in (*TRANSLATIONS.values(), ORIGINAL) if address.startswith(edition.folder))


def same_page_in(edition: Translation, page: str) -> str | None:
    """An edition's version of a page, if it has one."""
    english = _ENGLISH_PAGES.get(page, page)
    return edition.page(english) if edition is ORIGINAL or english in _TRANSLATED else None


class _ProjectWithEditions(Project):
    """Tells Sphinx that the editions' pages exist, and that their sources are the English files."""

    def discover(self, *patterns: Iterable[str]) -> set[str]:  # type: ignore[override]
        super().discover(*patterns)
        self.docnames.update(page for page, source in _SOURCES.items() if (self.srcdir / source).exists())
        return self.docnames

    def doc2path(self, docname: str, absolute: bool) -> str:
        if docname not in _SOURCES:
            return super().doc2path(docname, absolute)
        return str(self.srcdir / _SOURCES[docname]) if absolute else _SOURCES[docname]


def _add_pages(app: Sphinx) -> None:
    if in_book(app) != [ORIGINAL]:
        project = _ProjectWithEditions(app.srcdir, app.config.source_suffix)
        project.restore(app.project)
        app.project = app.env.project = project


def _translate_source(app: Sphinx, page: str, source: list[str]) -> None:
    if page in _SOURCES:
        tag = edition_of(page).tag
        app.env.note_dependency(str(translations.path(tag)))
        app.env.temp_data["tiengow_headings"] = re.findall("(?m)^#+ (.+)", source[0])
        source[0] = "---\norphan: true\n---\n" + passages.translate(source[0], tag)


def _keep_english_anchors(app: Sphinx, doctree: nodes.document) -> None:
    """Give a section the same anchor in every language, so that the switch can go to it."""
    headings = app.env.temp_data.get("tiengow_headings", ())
    for section, heading in zip(doctree.findall(nodes.section), headings, strict=False):
        section["ids"] = [nodes.make_id(heading)]


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _add_pages)
    app.connect("source-read", _translate_source)
    app.connect("doctree-read", _keep_english_anchors, priority=400)  # before the Contents are collected
