"""What each page is given as it is written: its scripts, its first replies, and the mark that lets it be turned."""

import html
import json
import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from tiengow.core.language import gettext
from tiengow.draw.markup import Html, el
from tiengow.site import scripts
from tiengow.site.publish import copies, editions, frame, handouts, offline, reads, replies, saved_book, wording
from tiengow.site.publish.assets import FOLDER, ICON_SIZES, Assets, own
from tiengow.site.publish.cache import digest
from tiengow.site.publish.files import write_whole
from tiengow.translations import language
from tiengow.translations.editions import TRANSLATIONS, Translation

LABS = "notebooks/labs/"
_APART = (LABS, handouts.FOLDER, offline.NAME)  # a lab's code may change anything in its Python
_NEEDS_ITS_SCRIPTS = re.compile(r'<script|class="(?:[^"]* )?(?:toggle|dropdown|sd-tab-set)[ "]')
_THEBE = re.compile(r'<script type="text/x-thebe-config">.*?</script>\s*<script>kernelName.*?</script>', re.DOTALL)
_THEME_SCRIPTS = re.compile("documentation_options|sphinx-book-theme", re.IGNORECASE)


class Pages:
    """Dresses the pages of one build."""

    def __init__(self, assets: Assets, *, draft: bool) -> None:
        self._assets = assets
        self._source = replies.source_digest()
        self._early = [el("script", Html(scripts.classic_script(name))) for name in ("unstarted", "early")]
        self._draft = draft

    def fingerprint(self) -> list[str]:
        """Changes when every page has to be written again."""
        return [self._assets.release, self._source, digest("".join(self._early).encode())]

    def dress(self, app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object) -> str | None:
        """Sphinx's `html-page-context`, which may name another template."""
        edition = editions.edition_of(page)
        with language(editions.language_of(page)):
            self._dress(app, page, edition, context, doctree)
            context |= {"tiengow_template": template, "tiengow_search": gettext("Search")}
            context["tiengow_switch"] = frame.switch(app, page)
            if edition:
                frame.dress(app, page, edition, context)
        return "edition.html" if edition else None

    def _for_the_script(self, root: str, edition: Translation | None) -> dict[str, Any]:
        folder = edition.folder if edition else ""
        apart = [*_APART, *(each.folder for each in TRANSLATIONS.values())]
        config = {"root": root, "edition": folder, **self._assets.for_the_script(edition), "apart": apart}
        return config | {"saves": not self._draft, "offline": None if self._draft else folder + offline.NAME}

    def _dress(
        self, app: Sphinx, page: str, edition: Translation | None, context: dict[str, Any], doctree: object
    ) -> None:
        folder = edition.folder if edition else ""
        root, addresses = "../" * page.count("/") or "./", self._assets.addresses
        body = reads.marked(_mend_citations(_THEBE.sub("", context.get("body", ""))))
        if page.startswith(LABS) and doctree:
            body += _hand_in_copy(Path(app.env.doc2path(page)), page)
        turns = not page.startswith(_APART) and not _NEEDS_ITS_SCRIPTS.search(body)
        head = [
            wording.for_scripts(edition) if edition else "",
            *self._early,
            el("meta", name="tg-turns", content=self._assets.release) if turns else "",
            el("link", rel="icon", href=root + addresses["icon"]),
            el(
                "script",
                src=root + addresses["book"],
                data_runtime=json.dumps(self._for_the_script(root, edition)),
                defer=True,
            ),
        ]
        if not self._draft:
            head.append(el("link", rel="manifest", href=root + folder + saved_book.MANIFEST))
            head.append(el("link", rel="apple-touch-icon", href=root + addresses[f"icon{ICON_SIZES[0]}"]))
        opener = reads.RECIPE.search(body)
        if opener and (address := self._prepare(app, html.unescape(opener[1]), edition)):
            body = f'{body[: opener.start()]}data-replies="{address}" {body[opener.start() :]}'
            head.append(el("link", rel="preload", as_="fetch", href=root + address, crossorigin=True))
        context |= {"body": body, "tiengow_interactive": bool(opener) or page.startswith((LABS, f"{folder}search"))}
        context["metatags"] = "\n".join([context.get("metatags", ""), *head])
        app.add_css_file(f"../{addresses['style']}", priority=900)
        _trim(context, turns=turns)

    def _prepare(self, app: Sphinx, recipe: str, edition: Translation | None) -> str:
        """Write the opening activity's replies, if it can have any, and give their address."""
        source = self._source + (self._assets.addresses[own("words", edition)] if edition else "")
        if not (content := replies.prepared(recipe, source)):
            return ""
        address = f"{FOLDER}/{own('replies', edition)}-{digest(content)}.json"
        write_whole(Path(app.outdir, address), content)
        return address


def _hand_in_copy(source: Path, page: str) -> Html:
    """What `site/scripts/hand-in.js` fills in. It is in the page, so it needs no signal."""
    if source.suffix != ".ipynb":
        return Html()
    notebook = copies.hand_in_copy(source.read_text(encoding="utf-8"), f"{page}.ipynb")
    return el("div", hidden=True, data_notebook=json.dumps(notebook, ensure_ascii=False), data_name=source.name)


def _trim(context: dict[str, Any], *, turns: bool) -> None:
    """Thebe is never used, and its script throws. A page that is turned to could not run any but the theme's."""

    def described(file: Any) -> str:
        return f"{file.filename}{file.attributes}".lower()

    for kind in ("script_files", "css_files"):
        context[kind][:] = [file for file in context[kind] if "thebe" not in described(file)]
    if turns:
        context["script_files"][:] = [
            file for file in context["script_files"] if _THEME_SCRIPTS.search(described(file))
        ]


def _mend_citations(body: str) -> str:
    body = body.replace('role="doc-biblioentry"', 'role="listitem"')  # screen readers have dropped docutils' role
    return re.sub(r'\s+(?=<span class="bibtex-citation")', "\u00a0", body)  # or a number may stand alone on a line
