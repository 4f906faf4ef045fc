"""The text of each section of the built book, for `site/scripts/search.js` to index."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from bs4.filter import SoupStrainer

from tiengow.site.publish.notebooks import LABS

# How much a match counts, by the first of these that its address holds. Any other counts 1.
_WEIGHTS = {
    "#(exercises|summary|try-it|practise)|card.html#|bibliography": 0.4,  # they repeat what is explained elsewhere
    "questions": 1.6,
    "^(book/)?rules.html$": 2,
    "^(book/)?rules": 1.3,
    "labs/|api.html": 0.4,
    "teaching/index": 1,
    "teaching/|history/|rulings|dice-game": 0.6,
    "html$": 1.2,  # the top of a page
}
# The names of each relative of the game, by what its sections' addresses hold.
_RELATIVES = {
    "bagchen": "Bagchen, Tibet, Tibetan",
    "daaluu": "Daaluu, Mongolia, Mongolian",
    "khorol": "Khorol, Mongolia, Mongolian",
    r"/pan\b|#pan-": "Pan, Zhiheng",
    "bone-tiles": "bone",
    "family/cards|#playing-cards": "playing cards, pack, deck",
    "family/|#the-whole-family|#on-the-other-games": "cousins, relatives",
}
_FRONT_PAGES = ("book/index.html", "index.html")
_GAME_NAMES = "Tien Gow|Heaven and Nine|天九|tin gau|tin kau|tianjiu"
_NOT_TEXT = (
    "script, style, svg, .headerlink, .bibtex-citation, .sd-stretched-link, .tg-activity, .tg-hidden, .tg-unchecked, "
    ".tg-try, .tg-download"
)
_TEXT_IN_ACTIVITIES = ".tg-activity .tg-events"  # the timeline is its chapter's only account of the dates
_UNSEEN_NAMES = ":is(.tg-traditional, .tg-simplified):not(.tg-glossary *)"  # unless the reader has chosen a script
_VARIANTS = {"幺": "么"}  # the low finish is written either way


def write_index(site: Path, pages: Iterable[str], table: str) -> None:
    """Write `search.json`. From OpenCC's `table` it has the simplified form of whatever could match the book."""
    in_order = sorted(pages, key=lambda page: (f"{page}.html" not in _FRONT_PAGES, page))
    sections = [section for page in in_order for section in reversed([*_sections(site, page)])]
    simplified = {line[0]: line[2] for line in table.splitlines() if line[1:2] == "\t"} | _VARIANTS
    used = {simplified.get(character, character) for character in json.dumps(sections, ensure_ascii=False)}
    index = {"sections": sections, "simplified": {old: new for old, new in simplified.items() if new in used}}
    (site / "search.json").write_text(json.dumps(index, ensure_ascii=False), encoding="utf-8")


def _sections(site: Path, page: str) -> Iterator[dict[str, Any]]:
    """Each section, and each term or glossary entry that has an address of its own, less the ones inside it."""
    article = BeautifulSoup((site / f"{page}.html").read_bytes(), "html.parser", parse_only=SoupStrainer("article"))
    pictures = {tiles.find_parents("li")[0]["id"]: str(tiles) for tiles in article.select(".tg-glossary .tg-tiles")}
    for readings in article.select(".tg-glossary span:has(> small)"):  # so that an excerpt begins with the meaning
        readings.find_parents("li")[0].append(readings)
    for cell in article.select(".cell") if page.startswith(LABS) else ():
        cell.extract()
    for text in article.select(_TEXT_IN_ACTIVITIES):
        text.find_parents(class_="tg-activity")[0].replace_with(text)
    for unwanted in article.select(f"{_NOT_TEXT}, {_UNSEEN_NAMES}"):
        unwanted.extract()
    title = article.h1.get_text().strip() if article.h1 else page
    # The inner ones come first, so that they are taken out.
    for part in reversed(article.select("section[id], dt[id], [data-names]")):
        is_term = part.name == "dt"
        heading = part if is_term else part.select_one("h1, h2, h3, h4, h5, h6, b")
        body = part.find_next_sibling("dd") if is_term else part
        address = f"{page}.html" if heading and heading.name == "h1" else f"{page}.html#{part['id']}"
        words = _take_text(heading)
        if "sig" in part.get_attribute_list("class"):
            words = part["data-names"] = str(part["id"])  # a function's name, without its arguments
        section = {
            "address": address,
            "page": title,
            "heading": words or title,
            "text": _take_text(body),
            "names": _GAME_NAMES if address in _FRONT_PAGES else part.get("data-names"),
            "picture": pictures.get(part["id"]),
            "relative": _lookup(_RELATIVES, address),
            "weight": _lookup(_WEIGHTS, address),
        }
        yield {key: value for key, value in section.items() if value is not None}


def _lookup(table: dict[str, Any], address: str) -> Any:
    return next((value for pattern, value in table.items() if re.search(pattern, address)), None)


def _take_text(tag: Tag | None) -> str:
    """Take an element out of its page, and return its words."""
    if tag is None:
        return ""
    tag.extract()
    for block in tag.select("p, td, th, div, dd, dt, li, br, small, b, span[class], figcaption"):
        block.insert_before(" ")
        block.insert_after(" ")
    return re.sub(r"(?<=[(“]) | (?=[).,:;”])", "", " ".join(tag.get_text().split()))
