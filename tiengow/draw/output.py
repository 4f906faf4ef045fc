"""Turns a drawing into a notebook's output, which cannot use the book's stylesheet.

It carries its own style. A notebook that is not trusted loses that and every SVG, so the words left must still read.
"""

import re
import zlib
from html.parser import HTMLParser

from tiengow.draw.markup import VOID_TAGS
from tiengow.draw.pruning import style_for

# Each addition has a spelling that drawings do not use, so that the book can take it out again.
_GAP = "\t"
_HIDDEN = ' hidden="hidden"'
_WRAPPED = re.compile(r'<div data-tg-style="\w+">(.*)<style>:where\(\[data-tg-style', re.DOTALL)
_RUN_THE_CELL = (
    '<p style="margin:.4em 0;font-style:italic">A still view. Run the cell to play.</p>'
    # What JupyterLab puts there is "Error displaying widget: model not match".
    "<style>.jp-OutputArea-child:has([data-tg-still])+* .jupyter-widgets:not(:has(*)){display:none}</style>"
)
_ADDED = re.compile(f"{_GAP}|{_HIDDEN}|<metadata>[^<]*</metadata>")

_TAG = re.compile(r"<(/?)(\w+)([^>]*)>")
_NEEDS_GAPS = re.compile(
    r'<(?:button|small|select|text)\b|<(?:span|b|a) .*class="(?!tg-(?:pips|name|english|gain|loss)")'
)
_HIDDEN_BY_DEFAULT = re.compile(r'class="tg-(?:traditional|simplified|button tg-hear)"')
_LINE_TAGS = {"caption", "dd", "details", "div", "dt", "figcaption", "h1", "h2", "h3", "li", "p", "summary", "tr"}


def with_styles(html: str) -> str:
    """Wrap markup with the CSS that it needs, scoped so that it affects nothing else in the notebook."""
    style = style_for(html)
    name = f"s{zlib.crc32(style.encode()):x}"
    body = _readable_without_css(html)
    return f'<div data-tg-style="{name}">{body}<style>:where([data-tg-style={name}]){{{style}}}</style></div>'


def standing_in(html: str, name: str, first_view: str) -> str:
    """Return an activity's static view with its CSS, to show when the widget called `name` has no kernel."""
    mark = first_view_mark(first_view) if "data-made-by" in html else ""
    return f'<div data-tg-still="{name}"{mark}>{_RUN_THE_CELL}{with_styles(html)}</div>'


def first_view_mark(html: str) -> str:
    """Return an attribute by which a book's build knows that it has made an author's activity as it was shown."""
    return f' data-first-view="{zlib.crc32(plain(html).encode())}"'


def unnamed(output: str) -> str:
    """Return an output without the name of its widget, which differs in every run."""
    return re.sub(r'^<div data-tg-still="\w+"', '<div data-tg-still=""', output)


def as_drawn(output: str) -> str:
    """Return the markup that `with_styles` was given to make an output."""
    match = _WRAPPED.search(output)
    return _ADDED.sub("", match[1]) if match else output


def plain(html: str) -> str:
    """Return a drawing's words as plain text, with a line for each paragraph or row."""
    text = _TextReader(_readable_without_css(html)).text
    lines = (" ".join(line.split()).removesuffix("|").strip() for line in text.split("\n"))
    return "\n".join(filter(None, lines))


class _TextReader(HTMLParser):
    """Collects the visible text of some markup, with newlines round its blocks and a bar after each table cell."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.text = ""
        self._hidden_depth = 0
        self.feed(html)
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _LINE_TAGS:
            self.text += "\n"
        if tag not in VOID_TAGS and (self._hidden_depth or tag == "select" or ("hidden", "hidden") in attrs):
            self._hidden_depth += 1

    def handle_endtag(self, tag: str) -> None:
        if tag in _LINE_TAGS:
            self.text += "\n"
        elif tag in ("td", "th"):
            self.text += " | "
        if self._hidden_depth:
            self._hidden_depth -= 1

    def handle_data(self, data: str) -> None:
        if not self._hidden_depth:
            self.text += data.replace("\n", " ")


def _readable_without_css(html: str) -> str:
    """Make markup readable without CSS: add gaps round words, hide Chinese names, and put text in each picture.

    It edits the tags in place, since a parser would respell the rest, and `as_drawn` must get back every character.
    """
    closing_gaps: list[str] = []  # one for each open element
    previous_attributes = ""

    def rewrite(match: re.Match[str]) -> str:
        nonlocal previous_attributes
        tag = match[0]
        is_closing, name, attributes = match.groups()
        labelled = previous_attributes if "tg-plot" in previous_attributes else attributes  # a plot's wrapper names it
        previous_attributes = attributes
        if is_closing:
            return closing_gaps.pop() + tag if closing_gaps else tag
        if name in VOID_TAGS or attributes.endswith("/"):
            return tag
        # A gap goes inside the element, where it moves nothing. An empty element must stay so, for `:empty`.
        follows_span = html.endswith("</span>", 0, match.start())
        is_empty = html.startswith("</", match.end())
        gap = _GAP if (follows_span or _NEEDS_GAPS.match(tag)) and not is_empty else ""
        closing_gaps.append(gap)
        if _HIDDEN_BY_DEFAULT.search(attributes):
            tag = f"<{name}{attributes}{_HIDDEN}>"
        return tag + (_svg_fallback(labelled) if name == "svg" else gap)

    return _TAG.sub(rewrite, html)


def _svg_fallback(attributes: str) -> str:
    """Return text that no browser draws inside an SVG, and that is left when a sanitiser removes the SVG."""
    label = re.search(r'aria-label="([^"]*)"', attributes)
    if not label:
        return "<metadata> [ ] </metadata>" if 'viewBox="0 0 40 96"' in attributes else ""
    pips = re.search(r"([1-6])(?:-| and )([1-6])$", label[1])
    return f"<metadata> [{'-'.join(pips.groups()) if pips else label[1]}] </metadata>"
