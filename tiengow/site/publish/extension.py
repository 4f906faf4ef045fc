"""The Sphinx extension: puts the runtime into the site, and the scripts and styles into its pages."""

import json
import re
import shutil
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ExtensionError
from sphinx.util import logging

from tiengow.draw.markup import Html, el
from tiengow.site.publish import (
    PublishError,
    cards,
    editions,
    handouts,
    notebooks,
    offline,
    reference,
    saved_book,
    search,
)
from tiengow.site.publish.assets import FOLDER, Assets, own
from tiengow.site.publish.directives import ActivityDirective, DrawingDirective
from tiengow.site.publish.files import write_whole
from tiengow.site.publish.languages import mark_languages
from tiengow.site.publish.pages import LABS, Pages
from tiengow.translations.editions import TRANSLATIONS, Translation

_UNUSED = ("vendor/fontawesome", "scripts/fontawesome.js*", "scripts/bootstrap.js*")  # in the theme's _static
_logger = logging.getLogger(__name__)


class Publisher:
    """One build's handlers."""

    def gather(self, app: Sphinx, config: Config) -> None:
        try:
            self.assets = Assets(draft=config.tiengow_draft)
        except PublishError as error:
            raise ExtensionError(str(error)) from None
        pages = Pages(self.assets, draft=config.tiengow_draft)
        app.connect("html-page-context", pages.dress, priority=900)
        config.tiengow_assets = pages.fingerprint()  # Sphinx writes every page again when this changes
        config.templates_path = [str(Path(__file__).with_name("templates")), *config.templates_path]
        searches = ["search", *(each.page("search") for each in editions.in_book(app))]
        config.html_additional_pages = {**config.html_additional_pages, **dict.fromkeys(searches, "search.html")}

    def begin(self, app: Sphinx) -> None:
        """`jupyter-book build` writes in place and may be cut short, so the files come before any page names them."""
        if app.builder.format == "html":
            vars(app.builder)["search"] = False  # Sphinx's own
            for address, content in self.assets.files.items():
                write_whole(Path(app.outdir, address), content)

    def finish(self, app: Sphinx, error: Exception | None) -> None:
        if error or app.builder.format != "html":
            return
        site, front_page = Path(app.outdir), f"{app.config.root_doc}.html"
        self._clear_away(site, [site / f"{page}.html" for page in app.env.found_docs])
        handouts.write(site)
        for edition in (None, *TRANSLATIONS.values()):
            if pages := [page for page in app.env.found_docs if editions.edition_of(page) == edition]:
                self._finish_edition(site, edition, pages, draft=app.config.tiengow_draft)
        if front_page != "index.html":
            (site / "index.html").write_text(_redirect(front_page), encoding="utf-8")
        (site / ".nojekyll").touch()  # or GitHub Pages leaves out folders that start with an underscore
        if not app.config.tiengow_draft:
            saved_book.write(site, self.assets, front_page, editions.in_book(app))

    def _finish_edition(self, site: Path, edition: Translation | None, pages: list[str], *, draft: bool) -> None:
        """What each language has besides its pages."""
        folder = site / (edition.folder if edition else "")
        table = self.assets.characters.decode()
        search.write(folder, [(site / page).relative_to(folder).as_posix() for page in pages], table)
        if draft:
            return
        zips = {f"{role}.zip": self.assets.content(role) for role in ("tiengow", "chardet", "library")}
        if edition:
            cards.write(site, edition)
            zips["words.zip"] = self.assets.content(own("words", edition))
        (folder / offline.NAME).write_bytes(offline.page(self.assets.pyodide | zips, site, edition).encode())

    def _clear_away(self, site: Path, pages: list[Path]) -> None:
        """Remove what earlier builds left, and what the theme brings that no page uses."""
        text = "".join(page.read_text(encoding="utf-8") for page in pages)
        used = {*self.assets.addresses.values(), *re.findall('data-replies="([^"]*)"', text)}
        stale = set((site / FOLDER).iterdir()) - {site / address for address in used}
        for path in [*stale, *(path for pattern in _UNUSED for path in (site / "_static").glob(pattern))]:
            (shutil.rmtree if path.is_dir() else Path.unlink)(path)


def _redirect(address: str) -> str:
    head = [
        el("meta", charset="utf-8"),
        el("title", "Tien Gow"),
        el("link", rel="icon", href="data:,"),
        el("script", Html(f"location.replace({json.dumps(address)} + location.hash)")),
        el("noscript", el("meta", http_equiv="refresh", content=f"0; url={address}")),
    ]
    return "<!DOCTYPE html>" + el(
        "html", el("head", head), el("body", el("a", "Open the book", href=address)), lang="en"
    )


def _prepare_notebook(app: Sphinx, page: str, source: list[str]) -> None:
    if str(app.env.doc2path(page)).endswith(".ipynb"):
        source[0] = notebooks.for_the_book(source[0], lab=page.startswith(LABS))


def _finish_page(app: Sphinx, doctree: nodes.document, page: str) -> None:
    mark_languages(doctree, only_pips=bool(editions.edition_of(page)))
    for raw in doctree.findall(nodes.raw):
        html = raw.astext()
        if html.startswith(('<div class="tg', '<p class="tg', "<div data-tg")):
            raw["classes"] = []  # the theme would put a pale box behind it in dark mode
        if html.count("data-activity=") > html.count("data-recipe=") and not page.startswith(LABS):
            _logger.warning(
                "An activity is not listed in tiengow.activities, or its arguments are not JSON.", location=page
            )


def setup(app: Sphinx) -> dict[str, Any]:
    publisher = Publisher()
    reference.setup(app)
    editions.setup(app)
    app.add_config_value("tiengow_assets", [], "html")
    app.add_config_value("tiengow_draft", False, "html")
    app.add_directive("activity", ActivityDirective)
    app.add_directive("drawing", DrawingDirective)
    app.connect("config-inited", publisher.gather)
    app.connect("builder-inited", publisher.begin)
    app.connect("source-read", _prepare_notebook)
    app.connect("doctree-resolved", _finish_page)
    app.connect("build-finished", publisher.finish, priority=900)  # the theme rewrites a stylesheet at the end
    return {"parallel_read_safe": True, "parallel_write_safe": True}
