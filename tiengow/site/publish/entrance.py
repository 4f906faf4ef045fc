"""The pages at the top of the site: `404.html`, and an `index.html` that leads to the book's front page."""

import json
from pathlib import Path

from tiengow.core.language import gettext
from tiengow.draw.markup import Html
from tiengow.site import scripts
from tiengow.site.publish import offline
from tiengow.site.publish.assets import Assets
from tiengow.translations import language
from tiengow.translations.editions import Translation


def write(site: Path, assets: Assets, front_page: str, pages: set[str], editions: list[Translation]) -> None:
    """Write both, unless the book's front page is itself `index.html`. `entrance.js` does their work."""
    book = {
        "front": f"{front_page}.html",
        "landmark": assets.addresses["icon"],
        "pages": sorted(f"{page}.html" for page in pages),
    }
    for name in {"404", "index"} - pages:
        html = offline.render(
            "entrance.html",
            book=json.dumps(book),
            editions=[_words(edition, front_page) for edition in editions],
            icon=assets.inline_icon,
            is_missing=name == "404",
            script=Html(scripts.classic_script("entrance")),
        )
        (site / f"{name}.html").write_text(html, encoding="utf-8")


def _words(edition: Translation, front_page: str) -> dict[str, str]:
    with language(edition.tag):
        return {
            "language": edition.tag,
            "front": f"{edition.page(front_page)}.html",
            "title": gettext("There is no page at this address."),
            "link": gettext("Open the book"),
        }
