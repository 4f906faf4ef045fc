"""What each page is given as it is written: its scripts, its first replies, and the mark that lets it be turned."""

import html
import json
import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from tiengow.draw.markup import el
from tiengow.site.publish import copies, editions, handouts, licences, navigation, offline, reads, replies, wording
from tiengow.site.publish.assets import FOLDER, Assets
from tiengow.site.publish.cache import digest
from tiengow.site.publish.files import write_whole
from tiengow.site.publish.notebooks import LABS
from tiengow.translations import language
from tiengow.translations.editions import ORIGINAL, TRANSLATIONS, Translation

_LOADED_WHOLE = (LABS, handouts.FOLDER, offline.NAME)  # a lab's code may change anything in its Python
_NEEDS_ITS_SCRIPTS = r'<script|class="(?:[^"]* )?(?:toggle|dropdown|sd-tab-set)[ "]'
_AUTHORS_CODE = r'data-modules=|data-recipe="\[&quot;\w+\.'  # which, like a lab's, gets a Python of its own
_THEBE = r'(?s)<script type="text/x-thebe-config">.*?</script>\s*<script>kernelName.*?</script>'


def add_page_context(
    assets: Assets, app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    """Handle Sphinx's `html-page-context`: finish a page's body, and set the variables that `templates/` use."""
    edition = editions.edition_of(page)
    root = "../" * page.count("/") or "./"
    with language(edition.tag):
        context |= wording.for_templates()
        body = reads.marked(_mended(context.get("body", "")))
        if page.startswith(LABS) and context.get("page_source_suffix") == ".ipynb":
            body += _hand_in_copy(app.srcdir, f"{page}.ipynb")
        first_activity = reads.RECIPE.search(body)
        if first_activity and (address := _write_replies(assets, app, first_activity, edition)):
            body = body.replace("data-recipe=", f'data-replies="{address}" data-recipe=', 1)
            context["tiengow_replies"] = address
        if edition is not ORIGINAL:
            context |= navigation.for_edition(app, page, edition)
            for setting in ("theme_search_bar_text", "theme_extra_footer"):
                context[setting] = context["gettext"](context[setting])
            body = navigation.with_local_links(body, page, edition) + context["tiengow_note"]
    turns = not page.startswith(_LOADED_WHOLE) and not re.search(f"{_NEEDS_ITS_SCRIPTS}|{_AUTHORS_CODE}", body)
    runtime = assets.for_the_script(edition) | {
        "root": root,
        "edition": edition.folder,
        "apart": [*_LOADED_WHOLE, *(other.folder for other in TRANSLATIONS.values())],
        "saves": not assets.draft,
        "offline": edition.folder + offline.NAME if has_classroom(app) and not assets.draft else None,
    }
    context |= {
        "body": body,
        "tiengow_assets": assets,
        "tiengow_licences": licences.notices,
        "tiengow_runtime": runtime,
        "tiengow_arrival": {"page": page, "root": root, "twins": navigation.twins(app, page)},
        "tiengow_turns": turns,
        "tiengow_interactive": first_activity or "tg-download" in body or page.startswith(edition.page("search")),
        "tiengow_switch": navigation.language_switch(app, page),
    }
    app.add_css_file(f"../{assets.addresses['style']}", priority=900)
    _drop_unused_files(context, turns=turns)


def has_classroom(app: Sphinx) -> bool:
    """Whether this is the book that has the lessons, and so the handouts and the offline file. An author's has not."""
    return (app.srcdir / "book/teaching").is_dir()


def _mended(body: str) -> str:
    """An article without Thebe's settings, and with its citations fit for screen readers and narrow lines."""
    body = re.sub(_THEBE, "", body)
    body = body.replace('role="doc-biblioentry"', 'role="listitem"')  # screen readers have dropped docutils' role
    return re.sub(r'\s+(?=<span class="bibtex-citation")', "\u00a0", body)  # or a number may stand alone on a line


def _hand_in_copy(book: Path, path: str) -> str:
    """The student's copy of a lab, for `site/scripts/hand-in.js` to fill in. Being in the page, it needs no signal."""
    notebook = copies.hand_in_copy((book / path).read_text(encoding="utf-8"), path)
    return el("div", hidden=True, data_notebook=json.dumps(notebook, ensure_ascii=False), data_name=Path(path).name)


def _write_replies(assets: Assets, app: Sphinx, recipe: re.Match[str], edition: Translation) -> str | None:
    """Write an activity's prepared replies, if it can have any, and return their address."""
    if re.match(_AUTHORS_CODE, recipe[0]):  # which may use chance where the build cannot see
        return None
    words = assets.addresses.get(f"{edition.prefix}words", "")
    content = replies.prepared(html.unescape(recipe[1]), replies.source_digest() + words)
    if not content:
        return None
    address = f"{FOLDER}/{edition.prefix}replies-{digest(content)}.json"
    write_whole(app.outdir / address, content)
    return address


def _drop_unused_files(context: dict[str, Any], *, turns: bool) -> None:
    """Drop Thebe, whose script throws. A page that is turned to runs no script but the theme's, so drop the others."""

    def mentions(pattern: str, file: Any) -> object:
        return re.search(pattern, f"{file.filename}{file.attributes}", re.IGNORECASE)

    scripts = context["script_files"]
    styles = context["css_files"]
    for files in (scripts, styles):
        files[:] = [file for file in files if not mentions("thebe", file)]
    if turns:
        scripts[:] = [file for file in scripts if mentions("documentation_options|sphinx-book-theme", file)]
        styles[:] = [file for file in styles if not mentions("togglebutton|copybutton", file)]  # for those scripts
