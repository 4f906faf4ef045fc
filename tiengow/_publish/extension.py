"""The Sphinx extension: puts the runtime into the site, and the scripts and styles into its pages."""

import json
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ExtensionError
from sphinx.util import logging

from tiengow import _web
from tiengow._classroom import handouts
from tiengow._publish import PublishError, notebooks, offline, reference
from tiengow._publish.directives import ActivityDirective, DrawingDirective
from tiengow._publish.files import write_whole
from tiengow._publish.languages import mark_languages
from tiengow._publish.runtime import Runtime, chardet, digest
from tiengow.draw.markup import Html, el

_FOLDER = "_runtime"
_UNFINISHED = "unfinished"
_LABS = "notebooks/labs/"
_logger = logging.getLogger(__name__)


@dataclass
class Assets:
    """The files under `_runtime/`. Each address holds a digest of its content, so no cache can serve a stale one."""

    files: dict[str, bytes]
    addresses: dict[str, str]

    def add(self, role: str, suffix: str, content: bytes) -> None:
        self.addresses[role] = f"{_FOLDER}/{role}-{digest(content)}{suffix}"
        self.files[self.addresses[role]] = content

    def add_folder(self, role: str, files: dict[str, bytes]) -> None:
        self.addresses[role] = f"{_FOLDER}/{role}-{digest(*files.values())}/"
        self.files |= {self.addresses[role] + name: content for name, content in files.items()}


class Publisher:
    """One build's handlers."""

    def __init__(self) -> None:
        self.assets = Assets({}, {})

    def gather(self, app: Sphinx, config: Config) -> None:
        try:
            runtime = Runtime()
        except PublishError as error:
            raise ExtensionError(str(error)) from None
        self.pyodide, self.package = runtime.pyodide(), runtime.package(precompile=not config.tiengow_draft)
        self.assets.add_folder("pyodide", self.pyodide)
        self.assets.add("tiengow", ".zip", self.package)
        self.assets.add("chardet", ".zip", chardet())
        self.assets.add("worker", ".js", _web.script("worker").encode())
        self.assets.add("page", ".js", _web.classic_script("page").encode())
        self.assets.add("style", ".css", _web.stylesheet(book=True).encode())
        self.assets.add("icon", ".svg", (_web.FOLDER / "icon.svg").read_bytes())
        self.early = el("script", Html(_web.classic_script("early")))
        # Sphinx writes every page again when this changes.
        config.tiengow_assets = [*self.assets.addresses.values(), digest(self.early.encode())]
        config.templates_path = [*config.templates_path, str(Path(__file__).with_name("templates"))]

    def begin(self, app: Sphinx, *_: object) -> set[str]:
        """The pages to redo. `jupyter-book build` writes in place, and may be cut short at any point."""
        if app.builder.format != "html":
            return set()
        for address, content in self.assets.files.items():  # before any page names them
            write_whole(Path(app.outdir, address), content)
        mark = Path(app.doctreedir, _UNFINISHED)
        stale = app.env.found_docs if mark.exists() else set()  # the search index is behind the pages
        write_whole(mark, b"")
        return stale

    def add_assets_to_page(
        self, app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
    ) -> None:
        root = "../" * page.count("/") or "./"
        addresses = {role: root + address for role, address in self.assets.addresses.items()}
        head = [self.early, el("link", rel="icon", href=addresses["icon"])]
        body = context.get("body", "")
        if body:
            context["body"] = _mend_citations(body)
        has_activities = "data-recipe=" in body
        if has_activities or page.startswith(_LABS):
            runtime = {"site": root} | {role: addresses[role] for role in ("worker", "pyodide", "tiengow", "chardet")}
            script = el(
                "script",
                src=addresses["page"],
                data_runtime=json.dumps(runtime),
                data_eager=has_activities,
                async_=True,
            )
            head.append(script)
        context["metatags"] = "\n".join([context.get("metatags", ""), *head])
        app.add_css_file(f"../{self.assets.addresses['style']}", priority=900)
        # Thebe is never used, and its script throws.
        for kind in ("script_files", "css_files"):
            context[kind][:] = [
                file for file in context[kind] if "thebe" not in f"{file.filename}{file.attributes}".lower()
            ]

    def finish(self, app: Sphinx, error: Exception | None) -> None:
        if error or app.builder.format != "html":
            return
        site = Path(app.outdir)
        for path in set((site / _FOLDER).iterdir()) - {site / address for address in self.assets.addresses.values()}:
            (shutil.rmtree if path.is_dir() else Path.unlink)(path)
        handouts.write_for_book(site)
        if not app.config.tiengow_draft:
            zips = {f"{role}.zip": self.assets.files[self.assets.addresses[role]] for role in ("tiengow", "chardet")}
            (site / offline.NAME).write_bytes(offline.page(self.pyodide | zips).encode())
        if app.config.root_doc != "index":
            (site / "index.html").write_text(_redirect(f"{app.config.root_doc}.html"), encoding="utf-8")
        # Half a megabyte on every page, to redraw icons that the theme's font already has.
        (site / "_static" / "scripts" / "fontawesome.js").write_bytes(b"")
        (site / ".nojekyll").touch()  # or GitHub Pages leaves out folders that start with an underscore
        Path(app.doctreedir, _UNFINISHED).unlink()


def _mend_citations(body: str) -> str:
    body = body.replace('role="doc-biblioentry"', 'role="listitem"')  # screen readers have dropped docutils' role
    return re.sub(r'\s+(?=<span class="bibtex-citation")', "\u00a0", body)  # or a number may stand alone on a line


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
        source[0] = notebooks.for_the_book(source[0], lab=page.startswith(_LABS))


def _finish_page(app: Sphinx, doctree: nodes.document, page: str) -> None:
    mark_languages(doctree)
    for raw in doctree.findall(nodes.raw):
        html = raw.astext()
        if html.startswith(('<div class="tg', '<p class="tg')):
            raw["classes"] = []  # the theme would put a pale box behind it in dark mode
        if html.count("data-activity=") > html.count("data-recipe="):
            _logger.warning(
                "An activity is not listed in tiengow.activities, or its arguments are not JSON.", location=page
            )


def setup(app: Sphinx) -> dict[str, Any]:
    publisher = Publisher()
    reference.setup(app)
    app.add_config_value("tiengow_assets", [], "html")
    app.add_config_value("tiengow_draft", False, "html")
    app.add_directive("activity", ActivityDirective)
    app.add_directive("drawing", DrawingDirective)
    app.connect("config-inited", publisher.gather)
    app.connect("env-get-outdated", publisher.begin)
    app.connect("source-read", _prepare_notebook)
    app.connect("doctree-resolved", _finish_page)
    app.connect("html-page-context", publisher.add_assets_to_page, priority=900)
    app.connect("build-finished", publisher.finish)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
