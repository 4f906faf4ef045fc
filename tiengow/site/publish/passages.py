"""Finds and translates a page's passages: its headings, paragraphs, list items and table cells."""

import re

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from myst_parser.config.main import MdParserConfig
from myst_parser.parsers.mdit import create_md_parser

from tiengow import translations
from tiengow.translations.editions import PAGES

SOURCES = {page: f"{page}.md" for page in PAGES} | {
    "book/index": "book/editions/index.md",
    "notebooks/house-rules": "book/editions/house-rules.md",
}
"""What each page is translated from. Two lead to too much that is only in English, and so have texts of their own."""

_PARSER = create_md_parser(MdParserConfig(enable_extensions={"attrs_block", "deflist"}), RendererHTML)


def find(markdown: str) -> list[str]:
    """The passages of a page, each on one line."""
    return [" ".join(token.content.split()) for token in _tokens(markdown)]


def translate(markdown: str, tag: str) -> str:
    """A page in another language. A passage with no usable translation stays as it is."""
    catalogue = translations.usable_messages(tag)
    line_starts = [found.start() for found in re.finditer("(?m)^", markdown)]
    parts = []
    done = 0
    for token in _tokens(markdown):
        words = token.content.split()
        # A token knows only its first line, and a table's row has several. Each line of a quotation starts with `>`.
        start = max(done, line_starts[token.map[0]]) if token.map else done
        if found := re.compile(r"[\s>]+".join(map(re.escape, words))).search(markdown, start):
            message = catalogue.get(" ".join(words), translations.PAGE_CONTEXT)
            parts += [markdown[done : found.start()], str(message.string) if message else found[0]]
            done = found.end()
    return "".join(parts) + markdown[done:]


def _tokens(markdown: str) -> list[Token]:
    """The parser's token for each passage. Code and the directives in backticks have none."""
    # The parser does not look inside a `:::` directive, so its fences and options are blanked. A card's title stays.
    markdown = re.sub(r"(?m)^:::\{grid-item-card\}", "#", markdown)
    markdown = re.sub(r"(?m)^:(::|[\w-]+:).*", "", markdown)
    tokens = (token for token in _PARSER.parse(markdown) if token.type in ("inline", "html_block"))
    return [token for token in tokens if re.search("[a-z]", token.content)]  # not a number, or the name of a key
