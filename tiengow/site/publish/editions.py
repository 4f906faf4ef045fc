"""Adds each edition's pages to the Sphinx build. They have no files of their own."""

import re
from collections.abc import Iterable
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.project import Project

from tiengow import translations
from tiengow.core.language import ENGLISH
from tiengow.site.publish import translation
from tiengow.translations.editions import PAGES, TRANSLATIONS, Translation

_ORIGINALS = {
    edition.page(page): page for edition in TRANSLATIONS.values() for page in (*translation.SOURCES, "search")
}


def exist_in(book: Path) -> bool:
    """Whether the book in a folder has the editions' front page."""
    return (book / translation.SOURCES[PAGES[0]]).exists()


def in_book(app: Sphinx) -> list[Translation]:
    """The editions that this build makes. A draft has none."""
    return list(TRANSLATIONS.values()) if exist_in(app.srcdir) and not app.config.tiengow_draft else []


def edition_of(address: str) -> Translation | None:
    """The edition that a page or a file belongs to; None for English."""
    return next((edition for edition in TRANSLATIONS.values() if address.startswith(edition.folder)), None)


def language_of(page: str) -> str:
    """A page's language tag."""
    return edition.tag if (edition := edition_of(page)) else ENGLISH


def twin(page: str, edition: Translation | None) -> str | None:
    """The same page in another edition, or in English, if that has it."""
    english = _ORIGINALS.get(page, page)
    if edition is None:
        return english
    return edition.page(english) if english in _ORIGINALS.values() else None


class _WithEditions(Project):
    def discover(self, exclude_paths: Iterable[str] = (), include_paths: Iterable[str] = ("**",)) -> set[str]:
        super().discover(exclude_paths, include_paths)
        self.docnames.update(page for page in _ORIGINALS if self._source(page))
        return self.docnames

    def doc2path(self, docname: str, absolute: bool) -> str:
        if source := self._source(docname):
            return str(Path(self.srcdir, source)) if absolute else source
        return super().doc2path(docname, absolute)

    def _source(self, page: str) -> str | None:
        source = translation.SOURCES.get(_ORIGINALS.get(page, ""))
        return source if source and Path(self.srcdir, source).exists() else None


def _add_pages(app: Sphinx) -> None:
    if in_book(app):
        project = _WithEditions(app.srcdir, app.config.source_suffix)
        project.restore(app.project)
        app.project = app.env.project = project


def _translate(app: Sphinx, page: str, source: list[str]) -> None:
    if edition := edition_of(page):
        app.env.note_dependency(str(translations.path(edition.tag)))
        app.env.temp_data["tiengow_headings"] = re.findall("(?m)^#+ (.+)", source[0])
        with translations.language(edition.tag):
            source[0] = "---\norphan: true\n---\n" + translation.translate(source[0])


def _keep_anchors(app: Sphinx, doctree: nodes.document) -> None:
    """A section has the same anchor in every language, so that the switch can go to it."""
    headings = app.env.temp_data.get("tiengow_headings", ())
    for section, heading in zip(doctree.findall(nodes.section), headings, strict=False):
        section["ids"] = [nodes.make_id(heading)]


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _add_pages)
    app.connect("source-read", _translate)
    app.connect("doctree-read", _keep_anchors, priority=400)  # before the Contents are collected
