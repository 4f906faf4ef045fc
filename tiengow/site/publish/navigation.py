"""The links on and between the editions' pages: the language switch, the menu, and Previous and Next."""

import json
import posixpath
import re
from itertools import pairwise
from typing import Any

from sphinx.application import Sphinx

from tiengow.core.language import gettext
from tiengow.draw.markup import Html, el, join
from tiengow.site.publish import editions, handouts, offline
from tiengow.translations import language
from tiengow.translations.editions import ORIGINAL, PAGES, Translation

# Some links are raw HTML, which the doctree does not parse. An HTML parser would rewrite the drawings too.
_RELATIVE_LINK = re.compile(r'<a ([^>]*?)href="([^"#:]+)([^":]*)"([^>]*)>(.*?)</a>', re.DOTALL)


def language_switch(app: Sphinx, page: str) -> Html:
    """A link for each other language: to the same page, or failing that to its front page."""
    here = editions.edition_of(page)
    links = []
    for other in editions.in_book(app):
        if other is not here:
            twin = editions.same_page_in(other, page)
            address = _address(twin or other.page(PAGES[0]), page)
            offer = _offer(other) if here is ORIGINAL else {}
            links.append(
                el("a", other.name, href=address, lang=other.tag, hreflang=other.tag, data_twin=bool(twin), **offer)
            )
    return join(links)


def twins(app: Sphinx, page: str) -> dict[str, str]:
    """The address of an English page in each edition that has it. A search is in the language that it was typed in."""
    if page not in PAGES:
        return {}
    return {edition.tag: _address(edition.page(page), page) for edition in editions.in_book(app)[1:]}


def for_edition(app: Sphinx, page: str, edition: Translation) -> dict[str, Any]:
    """The theme's variables that keep the reader within a translated edition."""
    titles = {name: app.env.titles[name].astext() for name in map(edition.page, PAGES) if name in app.env.titles}
    links = {name: {"link": _address(name, page), "title": title} for name, title in titles.items()}
    front, *others = titles
    items = [_menu_item(name == page, **links[name]) for name in others]
    items.append(_menu_item(False, _address(PAGES[0], page), _in_english(gettext("The whole book"))))
    return {
        "root_doc": front,
        "root_title": titles[front],
        "docstitle": titles[front],
        "prev": next((links[before] for before, after in pairwise(titles) if after == page), None),
        "next": next((links[after] for before, after in pairwise(titles) if before == page), None),
        "generate_toctree_html": lambda **_: el("ul", items, cls="nav bd-sidenav"),
    }


def with_local_links(body: str, page: str, edition: Translation) -> str:
    """A translated article whose links stay in the edition where they can, and otherwise say that they leave it."""

    def rewrite(link: re.Match[str]) -> str:
        before, address, fragment, after, words = link.groups()
        target = posixpath.normpath(posixpath.join(edition.folder, address))
        if target.startswith((handouts.FOLDER, offline.NAME)):
            address = target  # the edition has its own, in its folder
        elif twin := editions.same_page_in(edition, target.removesuffix(".html")):
            address = _address(twin, page)
        elif editions.edition_of(target) is ORIGINAL:
            after = re.sub(' title="[^"]*"', "", after) + ' hreflang="en"'  # a citation's title is in English
            words = _in_english(words)
        return f'<a {before}href="{address}{fragment}"{after}>{words}</a>'

    return _RELATIVE_LINK.sub(rewrite, body)


def _offer(edition: Translation) -> dict[str, str]:
    """The attributes from which `switch.js` offers an edition to a browser that prefers it."""
    with language(edition.tag):
        words = [gettext("You can read this in your language."), gettext("Switch"), gettext("No, thanks")]
    return {"data_offered_to": " ".join(edition.offered_to), "data_offer": json.dumps(words, ensure_ascii=False)}


def _menu_item(current: bool, link: str, title: str) -> Html:
    anchor = el("a", title, href=link, cls="current reference internal" if current else "reference internal")
    return el("li", anchor, cls="toctree-l1 current active" if current else "toctree-l1")


def _in_english(words: str) -> str:
    return gettext("{link} (in English)", link=words)


def _address(target: str, page: str) -> str:
    """The address of the page `target`, as a link on `page` has it."""
    return posixpath.relpath(f"{target}.html", posixpath.dirname(page))
