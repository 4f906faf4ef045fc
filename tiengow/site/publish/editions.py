"""Adds each edition's pages to the Sphinx build. They have no files of their own.

Sphinx reads the English file again under the edition's name, and its own gettext translates each passage.
"""

from collections.abc import Iterable
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, mofile
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.project import Project

from tiengow import translations
from tiengow.site.publish import passages
from tiengow.site.publish.cache import cache_folder, digest
from tiengow.site.publish.files import write_whole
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

    def discover(self, *patterns: Iterable[str]) -> set[str]:
        super().discover(*patterns)
        self.docnames.update(page for page, source in _SOURCES.items() if Path(self.srcdir, source).exists())
        return self.docnames

    def doc2path(self, docname: str, absolute: bool) -> str:
        if docname not in _SOURCES:
            return super().doc2path(docname, absolute)
        return str(Path(self.srcdir, _SOURCES[docname])) if absolute else _SOURCES[docname]


def _add_pages(app: Sphinx) -> None:
    if in_book(app) != [ORIGINAL]:
        project = _ProjectWithEditions(app.srcdir, app.config.source_suffix)
        project.restore(app.project)
        app.project = app.env.project = project


def _add_catalogues(app: Sphinx, config: Config) -> None:
    """Give Sphinx's gettext the passages of each edition.

    A build has one language, which is English. But Sphinx takes a page's catalogue from the name of the page's top
    folder, so each edition can have its own.
    """
    for edition in in_book(app)[1:]:
        catalogue = Catalog(fuzzy=False)
        for message in translations.usable_messages(edition.tag):
            if message.context == translations.PAGE_CONTEXT:
                catalogue.add(message.id, message.string)
        compiled = BytesIO()
        mofile.write_mo(compiled, catalogue)
        # When the folder's name changes, Sphinx reads the pages again.
        folder = cache_folder() / "locales" / digest(translations.path(edition.tag).read_bytes())
        write_whole(folder / config.language / "LC_MESSAGES" / f"{edition.tag.lower()}.mo", compiled.getvalue())
        config.locale_dirs = [*config.locale_dirs, str(folder)]


def _allow_outside_contents(app: Sphinx, page: str, source: list[str]) -> None:
    """Keep Sphinx from warning that an edition's page is not in the table of contents."""
    if page in _SOURCES:
        app.env.metadata[page]["orphan"] = True


def setup(app: Sphinx) -> None:
    app.connect("config-inited", _add_catalogues)
    app.connect("builder-inited", _add_pages)
    app.connect("source-read", _allow_outside_contents)
