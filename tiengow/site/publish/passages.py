"""Finds the passages of a page that are to be translated: its headings, paragraphs, list items and table cells.

Sphinx's gettext builder finds the same ones, but needs a whole build to do it.
"""

import re

from markdown_it.renderer import RendererHTML
from myst_parser.config.main import MdParserConfig
from myst_parser.parsers.mdit import create_md_parser

from tiengow.translations.editions import PAGES

SOURCES = {page: f"{page}.md" for page in PAGES} | {
    "book/index": "book/editions/index.md",
    "notebooks/house-rules": "book/editions/house-rules.md",
    "book/glossary": "book/editions/glossary.md",
}
"""What each page is translated from. Three lead to too much that is only in English, and so have texts of their own."""

_PARSER = create_md_parser(MdParserConfig(enable_extensions={"attrs_block", "deflist"}), RendererHTML)


def find(markdown: str) -> list[str]:
    """The passages of a page, as Sphinx will look them up. Code and the directives in backticks have none."""
    # The parser does not look inside a `:::` directive, so its fences and options are blanked. A card's title stays.
    markdown = re.sub(r"(?m)^:::\{grid-item-card\}", "#", markdown)
    markdown = re.sub(r"(?m)^:(::|[\w-]+:).*", "", markdown)
    texts = (token.content for token in _PARSER.parse(markdown) if token.type == "inline")
    return [text.replace("\n", " ") for text in texts if re.search("[a-z]", text)]  # not a number, or a key's name
