"""The text of each section of the built book, for `site/scripts/search.js` to index."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from bs4.filter import SoupStrainer

_LAST = ("book/teaching/", "notebooks/labs/", "book/bibliography", "book/api")  # in this order, after the chapters
_NOT_TEXT = (
    "script, style, svg, .headerlink, .bibtex-citation, .sd-stretched-link, .tg-activity, .tg-hidden, .tg-unchecked, "
    ".tg-try, .tg-download"
)
_TEXT_IN_ACTIVITIES = ".tg-activity .tg-events"  # the timeline is its chapter's only account of the dates
_UNSEEN_NAMES = ":is(.tg-traditional, .tg-simplified):not(.tg-glossary *)"  # unless the reader has chosen a script
_VARIANTS = {"幺": "么"}  # the low finish is written either way


def write_index(site: Path, pages: Iterable[str], table: str) -> None:
    """Write `search.json`. From OpenCC's `table` it has the simplified form of whatever could match the book."""
    sections = [section for page in sorted(pages) for section in _sections(site, page)]
    simplified = {line[0]: line[2] for line in table.splitlines() if line[1:2] == "\t"} | _VARIANTS
    used = {simplified.get(character, character) for character in json.dumps(sections, ensure_ascii=False)}
    index = {"sections": sections, "simplified": {old: new for old, new in simplified.items() if new in used}}
    (site / "search.json").write_text(json.dumps(index, ensure_ascii=False), encoding="utf-8")


def _sections(site: Path, page: str) -> Iterator[dict[str, Any]]:
    """Each section, and each term that has an address of its own, less the ones inside it."""
    article = BeautifulSoup((site / f"{page}.html").read_bytes(), "html.parser", parse_only=SoupStrainer("article"))
    for tile in article.select(".tg-glossary svg[aria-label]"):  # so that its pips find its names
        tile.replace_with(f" {str(tile['aria-label']).split()[-1]} ")
    for text in article.select(_TEXT_IN_ACTIVITIES):
        text.find_parents(class_="tg-activity")[0].replace_with(text)
    for unwanted in article.select(f"{_NOT_TEXT}, {_UNSEEN_NAMES}"):
        unwanted.extract()
    rank = next((place for place, start in enumerate(_LAST, 1) if page.startswith(start)), 0)
    title = article.h1.get_text().strip() if article.h1 else page
    for part in reversed(article.select("section[id], dt[id]")):  # the inner ones first, so that they are taken out
        is_term = part.name == "dt"
        heading = part if is_term else part.select_one("h1, h2, h3, h4, h5, h6")
        body = part.find_next_sibling("dd") if is_term else part
        anchor = "" if heading and heading.name == "h1" else f"#{part['id']}"
        words = _take_text(heading)
        if "sig" in part.get_attribute_list("class"):
            words = str(part["id"])  # a function's name, without its arguments
        yield {
            "address": f"{page}.html{anchor}",
            "page": title,
            "heading": words or title,
            "text": _take_text(body),
            "rank": rank,
        }


def _take_text(tag: Tag | None) -> str:
    """Take an element out of its page, and return its words."""
    if tag is None:
        return ""
    tag.extract()
    for block in tag.select("p, td, th, div, dd, dt, li, br, small, b, span[class], figcaption"):
        block.insert_before(" ")
        block.insert_after(" ")
    return re.sub(r"(?<=[(“]) | (?=[).,:;”])", "", " ".join(tag.get_text().split()))
