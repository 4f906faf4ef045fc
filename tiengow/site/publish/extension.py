"""The Sphinx extension: puts the runtime into the site, and the scripts and styles into its pages."""

import gc
import re
import shutil
from functools import partial
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ExtensionError
from sphinx.util import logging

from tiengow.site.publish import (
    PublishError,
    autodoc,
    chapters,
    downloads,
    editions,
    entrance,
    handouts,
    mathml,
    offline,
    pages,
    replies,
    saved_book,
    search,
    settings,
    theme_styles,
)
from tiengow.site.publish.assets import FOLDER, Assets
from tiengow.site.publish.directives import ActivityDirective, DrawingDirective
from tiengow.site.publish.files import write_whole
from tiengow.site.publish.language_spans import mark_languages
from tiengow.translations import language
from tiengow.translations.editions import ORIGINAL

_UNUSED = ("vendor/fontawesome", "scripts/fontawesome.js*", "scripts/bootstrap.js*")  # in the theme's _static


def setup(app: Sphinx) -> dict[str, Any]:
    """Add the book's settings, directives and handlers to Sphinx."""
    gc.set_threshold(50_000)  # at Python's default, searching the doctrees for garbage is a large part of a build
    autodoc.setup(app)
    editions.setup(app)
    mathml.setup(app)
    app.add_config_value("tiengow_assets", [], "html")
    app.add_config_value("tiengow_draft", False, "html")
    app.add_directive("activity", ActivityDirective)
    app.add_directive("drawing", DrawingDirective)
    app.connect("config-inited", _configure)
    app.connect("source-read", chapters.prepare)
    app.connect("doctree-resolved", _finish_doctree)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def _configure(app: Sphinx, config: Config) -> None:
    """Make the assets, connect the handlers that need them, and add our templates and extra pages."""
    settings.apply(config)
    try:
        assets = Assets(draft=config.tiengow_draft)
    except PublishError as error:
        raise ExtensionError(str(error)) from None
    app.connect("builder-inited", partial(_write_assets, assets))
    app.connect("html-page-context", partial(pages.add_page_context, assets), priority=900)
    app.connect("build-finished", partial(_finish_site, assets), priority=900)  # after the theme's last stylesheet
    # Sphinx writes every page again when this changes.
    config.tiengow_assets = [assets.release, assets.inline_scripts, replies.source_digest()]
    config.templates_path = [str(offline.TEMPLATES), *config.templates_path]
    config.html_additional_pages |= {"licences": "licences.html"}
    config.html_additional_pages |= {edition.page("search"): "search.html" for edition in editions.in_book(app)}


def _write_assets(assets: Assets, app: Sphinx) -> None:
    """Write the runtime before any page names it, since `jupyter-book build` works in place and may be cut short."""
    if app.builder.format == "html":
        vars(app.builder)["search"] = False  # we make our own index
        for address, content in assets.files.items():
            write_whole(app.outdir / address, content)


def _finish_doctree(app: Sphinx, doctree: nodes.document, page: str) -> None:
    mark_languages(doctree, only_pips=editions.edition_of(page) is not ORIGINAL)
    for raw in doctree.findall(nodes.raw):
        html = raw.astext()
        if html.startswith(('<div class="tg', '<p class="tg', "<div data-tg")):
            raw["classes"] = []  # the theme would put a pale box behind it in dark mode
        if "data-tg-still" in html and not app.env.doc2path(page).endswith(".ipynb"):
            logging.getLogger(__name__).warning(
                "A {code-cell}'s activity cannot be live. Use the {activity} directive, or an .ipynb.",
                location=page,
            )


def _finish_site(assets: Assets, app: Sphinx, error: Exception | None) -> None:
    """Add all that is made from the finished pages, or that Sphinx does not make."""
    if error or app.builder.format != "html":
        return
    site = Path(app.outdir)
    _remove_unused_files(site, assets, app.env.found_docs)
    theme_styles.shrink(site)
    downloads.write(app)
    if pages.has_classroom(app):
        handouts.write_class_sheets(site)
    for edition in editions.in_book(app):
        names = [
            page.removeprefix(edition.folder) for page in app.env.found_docs if editions.edition_of(page) is edition
        ]
        search.write_index(site / edition.folder, names, assets.simplified_characters.decode())
        with language(edition.tag):
            if edition is not ORIGINAL:
                handouts.write_rule_cards(site / edition.folder)
            if pages.has_classroom(app) and not assets.draft:
                offline.write(site, assets, edition)
    entrance.write(site, assets, app.config.root_doc, app.env.found_docs, editions.in_book(app))
    (site / ".nojekyll").touch()  # or GitHub Pages leaves out folders that start with an underscore
    if not assets.draft:
        saved_book.write(site, assets, app.config.root_doc, editions.in_book(app))


def _remove_unused_files(site: Path, assets: Assets, page_names: set[str]) -> None:
    """Remove what earlier builds left in the runtime's folder, and what the theme brings that no page uses."""
    text = "".join((site / f"{page}.html").read_text(encoding="utf-8") for page in page_names)
    used = {site / address for address in (*assets.addresses.values(), *re.findall('data-replies="([^"]*)"', text))}
    unused = set((site / FOLDER).iterdir()) - used
    for pattern in _UNUSED:
        unused.update((site / "_static").glob(pattern))
    for path in unused:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
