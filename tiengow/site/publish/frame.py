"""What lies round an edition's article: its menu, its neighbours, the switch, and where its links lead."""

import json
import posixpath
import re
from typing import Any

from sphinx.application import Sphinx

from tiengow import translations
from tiengow.core.language import ENGLISH, gettext
from tiengow.draw.markup import Html, el, join
from tiengow.site.publish import editions, handouts, offline, wording
from tiengow.translations.editions import PAGES, Translation

_LINK = re.compile(r'<a ([^>]*?)href="([^"#:]+)([^":]*)"([^>]*)>(.*?)</a>', re.DOTALL)


def switch(app: Sphinx, page: str) -> Html:
    """A link for each other language: to the same page, or failing that to its front page."""
    here, links = editions.edition_of(page), []
    for other in (None, *editions.in_book(app)):
        if other == here:
            continue
        tag, same = other.tag if other else ENGLISH, editions.twin(page, other)
        address = _from(page, same or editions.twin(PAGES[0], other) or "")
        offer = _offer(other) if other and not here else {}
        name = other.name if other else "English"
        links.append(el("a", name, href=address, lang=tag, hreflang=tag, data_twin=bool(same), **offer))
    return join(links)


def dress(app: Sphinx, page: str, edition: Translation, context: dict[str, Any]) -> None:
    """Fit the theme to a page of an edition, whose language must be the present one."""
    titles = {each: app.env.titles[each].astext() for each in map(edition.page, PAGES) if each in app.env.titles}
    (front, *others), order = titles, [None, *titles, None]
    at = order.index(page) if page in titles else 0
    for side, neighbour in {"prev": order[at - 1], "next": order[at + 1] if at else None}.items():
        context[side] = neighbour and {"link": _from(page, neighbour), "title": titles[neighbour]}
    whole_book = _item(_from(page, PAGES[0]), gettext("{link} (in English)", link=gettext("The whole book")), False)
    menu = el(
        "ul",
        [_item(_from(page, each), titles[each], each == page) for each in others],
        whole_book,
        cls="nav bd-sidenav",
    )
    context |= {"language": edition.tag, "root_doc": front, "root_title": titles[front], "docstitle": titles[front]}
    context["generate_toctree_html"] = lambda *args, **kwargs: menu
    context["tiengow_note"] = wording.unchecked()
    context["body"] = _with_links(context["body"], page, edition) + context["tiengow_note"]

    def in_edition(whole: str) -> str:
        with translations.language(edition.tag):
            return wording.for_the_theme(whole).replace('action="../search.html"', 'action="search.html"')

    context["in_edition"] = in_edition


def _offer(edition: Translation) -> dict[str, str]:
    with translations.language(edition.tag):
        words = [gettext("You can read this in your language."), gettext("Switch"), gettext("No, thanks")]
    return {"data_offered_to": " ".join(edition.offered_to), "data_offer": json.dumps(words, ensure_ascii=False)}


def _item(address: str, title: str, current: bool) -> Html:
    link = el("a", title, href=address, cls="current reference internal" if current else "reference internal")
    return el("li", link, cls="toctree-l1 current active" if current else "toctree-l1")


def _with_links(body: str, page: str, edition: Translation) -> str:
    """Links stay in the edition where they can, and otherwise say that they leave it."""

    def one(found: re.Match[str]) -> str:
        before, address, rest, after, words = found.groups()
        target = posixpath.normpath(posixpath.join(posixpath.dirname(page), address))
        if target.startswith((handouts.FOLDER, offline.NAME)):
            address = target
        elif editions.edition_of(target):
            return found[0]
        elif twin := editions.twin(target.removesuffix(".html"), edition):
            address = _from(page, twin)
        else:
            after = re.sub(' title="[^"]*"', "", after) + f' hreflang="{ENGLISH}"'  # a citation's is in English
            words = gettext("{link} (in English)", link=words)
        return f'<a {before}href="{address}{rest}"{after}>{words}</a>'

    return _LINK.sub(one, body)


def _from(page: str, target: str) -> str:
    return posixpath.relpath(f"{target}.html", posixpath.dirname(page))
