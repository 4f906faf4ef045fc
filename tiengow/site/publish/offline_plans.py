"""A teaching page of the built book, as a section of the offline file: every link stays inside that."""

from pathlib import Path
from urllib.parse import urljoin

from bs4 import BeautifulSoup, Tag

from tiengow.draw.markup import Html, el
from tiengow.site.publish import handouts

_BIBLIOGRAPHY = "book/bibliography.html"
_HANDOUT_MAKER = "book/teaching/handouts.html"


def plan(site: Path, page: str, tab_ids: dict[str, str], activity_tabs: dict[str, tuple[str, str]]) -> Html:
    """A page's article, with links to the file's tabs in place of its links and activities, and with its sources.

    `tab_ids` gives a tab's id for each address, and `activity_tabs` a tab's title and id for each activity.
    """
    article = _article(site / page)
    for unwanted in article.select(".headerlink, .book-only"):
        unwanted.decompose()
    for element in article.select("[id]"):
        del element["id"]  # several pages have a "Goals"
    for section in article.select("section"):
        section.name = "div"
    sources = {}
    for link in article.select("a[href]"):
        address = urljoin(page, str(link["href"]))
        path, _, fragment = address.partition("#")
        if path == _BIBLIOGRAPHY:
            target = f"{tab_ids[page]}-source-{link.text}"
            words = _article(site / path).select(f"#{fragment} p")[0].text.split()  # its address could not be opened
            sources[int(link.text)] = el("li", f"[{link.text}] {' '.join(words)}", id=target)
        elif path.startswith(handouts.FOLDER):
            target = f"{tab_ids[_HANDOUT_MAKER]}/{Path(path).stem}"
        elif address in tab_ids:
            target = tab_ids[address]
        elif path in tab_ids:
            target = f"{tab_ids[path]}/{fragment}".rstrip("/")
        else:
            link.replace_with(f"{link.text} (in the book online)")
            continue
        link.attrs = {"class": link.get_attribute_list("class"), "href": f"#{target}"}
    for activity in article.select(".tg-activity"):
        name = str(activity["data-activity"])
        title, target = activity_tabs[name]
        if name == "Projector":
            target += "/deal"
        button = el("p", el("a", f"Open: {title}", href=f"#{target}", cls="tg-button"), cls="tg tg-opener")
        activity.replace_with(BeautifulSoup(button, "html.parser"))
    source_list = el("ul", [sources[number] for number in sorted(sources)], cls="tg-sources")
    return el("article", Html(article.decode_contents()), [el("h2", "Sources"), source_list] if sources else None)


def _article(path: Path) -> Tag:
    return BeautifulSoup(path.read_bytes(), "html.parser").select("article")[0]
