"""A teaching page of the built book, as a section of the offline file: every link stays inside that."""

from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from urllib.parse import urljoin

from bs4 import BeautifulSoup, Tag

from tiengow.draw.markup import Html, el
from tiengow.site.publish import handouts

_BIBLIOGRAPHY, _MAKER = "book/bibliography.html", "book/teaching/handouts.html"
_NOT_HERE = " (in the book online)"


def plan(site: Path, page: str, tabs: Mapping[str, str], holders: Mapping[str, tuple[str, str]]) -> Html:
    """`tabs` gives the id of the tab for each address, and `holders` the title and id of that for each activity."""
    article, own = _article(site / page), tabs[page]
    for unwanted in article.select(".headerlink, .book-only"):
        unwanted.decompose()
    for element in article.select("[id]"):
        del element["id"]  # several pages have a "Goals"
    for section in article.select("section"):
        section.name = "div"
    cited: dict[str, Html] = {}
    for link in article.select("a[href]"):
        address = urljoin(page, str(link["href"]))
        path, _, fragment = address.partition("#")
        link.attrs = {"class": link.get_attribute_list("class")}
        if path == _BIBLIOGRAPHY:
            cited[link.text] = _source(_article(site / path), fragment, f"{own}-source-{link.text}", link.text)
            link["href"] = f"#{own}-source-{link.text}"
        elif path.startswith(handouts.FOLDER):
            link["href"] = f"#{tabs[_MAKER]}/{PurePosixPath(path).stem}"
        elif address in tabs or path in tabs:
            link["href"] = f"#{tabs.get(address) or f'{tabs[path]}/{fragment}'.rstrip('/')}"
        else:
            link.replace_with(link.text + _NOT_HERE)
    for activity in article.select(".tg-activity"):
        title, tab = holders[str(activity["data-activity"])]
        asked = "/deal" * (activity["data-activity"] == "Projector")
        opener = el("p", el("a", f"Open: {title}", href=f"#{tab}{asked}", cls="tg-button"), cls="tg tg-opener")
        activity.replace_with(BeautifulSoup(opener, "html.parser"))
    listed = cited and [el("h2", "Sources"), el("ul", [cited[at] for at in sorted(cited, key=int)], cls="tg-sources")]
    return el("article", Html(article.decode_contents()), listed or None)


def _article(path: Path) -> Tag:
    article = BeautifulSoup(path.read_bytes(), "html.parser").article
    assert article
    return article


def _source(bibliography: Tag, entry: str, id_: str, number: str) -> Html:
    """As words alone, since its address cannot be opened."""
    words = bibliography.select(f"#{entry} p")[0].text
    return el("li", f"[{number}] {' '.join(words.split())}", id=id_)
