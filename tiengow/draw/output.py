"""A drawing as a notebook's output, which has no page to lean on.

It carries its own style. A notebook that is not trusted loses that and every SVG, so the words left must still read.
"""

import re
import zlib
from html import unescape

from tiengow.draw.pruning import style_for

# Each addition has a spelling that drawings do not use, so that the book can take it out again.
_GAP, _HIDDEN = "\t", ' hidden="hidden"'
_WRAPPED = re.compile(r'<div data-tg-style="\w+">(.*)<style>:where\(\[data-tg-style', re.DOTALL)
_RUN_IT = (
    '<p style="margin:.4em 0;font-style:italic">A still view. Run the cell to play.</p>'
    # What JupyterLab puts there is "Error displaying widget: model not found".
    "<style>.jp-OutputArea-child:has([data-tg-still])+* .jupyter-widgets:not(:has(*)){display:none}</style>"
)
_ADDED = re.compile(f"{_GAP}|{_HIDDEN}|<metadata>[^<]*</metadata>")

_TAG = re.compile(r"<(/?)(\w+)([^>]*)>|[^<]+")
_VOID = frozenset({"br", "hr", "img", "input", "meta"})
_APART = re.compile(r'^(?:button|small|select|text)\b|^(?:span|b|a) .*class="(?!tg-(?:pips|name|english|gain|loss)")')
_UNREAD = re.compile(r'class="tg-(?:traditional|simplified|button tg-hear)"')
_LINES = frozenset(
    {"caption", "dd", "details", "div", "dt", "figcaption", "h1", "h2", "h3", "li", "p", "summary", "tr"}
)


def with_styles(html: str) -> str:
    """Markup with the style that it needs, which reaches nothing else in the notebook."""
    style = style_for(html)
    name = f"s{zlib.crc32(style.encode()):x}"
    return f'<div data-tg-style="{name}">{_legible(html)}<style>:where([data-tg-style={name}]){{{style}}}</style></div>'


def standing_in(html: str, name: str) -> str:
    """The same for an activity's still view, which stands in for the widget called `name` when that has no kernel."""
    return f'<div data-tg-still="{name}">{_RUN_IT}{with_styles(html)}</div>'


def unnamed(output: str) -> str:
    """Without the name of its widget, which differs in every run."""
    return re.sub(r'^<div data-tg-still="\w+"', '<div data-tg-still=""', output)


def as_drawn(output: str) -> str:
    """An output without what was added to it here."""
    found = _WRAPPED.search(output)
    return _ADDED.sub("", found[1]) if found else output


def plain(html: str) -> str:
    """What a drawing says, a line for each paragraph or row."""
    said, hidden = [], [False]
    for token in _TAG.finditer(_legible(html)):
        closing, tag, attributes = token.groups()
        if not tag:
            said.append("" if hidden[-1] else re.sub(r"\s", " ", unescape(token[0])))
        elif closing:
            hidden[-1:] = [] if hidden[1:] else [False]
        elif tag not in _VOID and not attributes.endswith("/"):
            hidden.append(hidden[-1] or _HIDDEN in attributes or tag == "select")
        said.append("\n" if tag in _LINES else " | " if closing and tag in ("td", "th") else "")
    lines = (" ".join(line.split()).removesuffix("|").strip() for line in "".join(said).split("\n"))
    return "\n".join(filter(None, lines))


def _legible(html: str) -> str:
    """With room round what only the stylesheet sets apart, one script for names, and words in each picture."""
    parts, apart = list[str](), list[bool]()
    for token in _TAG.finditer(html):
        text, (closing, tag, attributes) = token[0], token.groups()
        if closing:
            text = (_GAP if apart and apart.pop() else "") + text
        elif tag and tag not in _VOID and not attributes.endswith("/"):
            # Inside the element, where it moves nothing; and an empty one must stay so for `:empty`.
            follows = html.endswith("</span>", 0, token.start())
            apart.append(bool(follows or _APART.match(tag + attributes)) and not html.startswith("</", token.end()))
            text = f"{text[:-1]}{_HIDDEN}>" if _UNREAD.search(attributes) else text
            labelled = parts[-1] if parts and "tg-plot" in parts[-1] else attributes
            text += _pictured(labelled) if tag == "svg" else _GAP if apart[-1] else ""
        parts.append(text)
    return "".join(parts)


def _pictured(attributes: str) -> str:
    """Text that no browser draws inside an SVG, and that is left when the SVG is taken away."""
    label = re.search(r'aria-label="([^"]*)"', attributes)
    if not label:
        return "<metadata> [ ] </metadata>" if 'viewBox="0 0 40 96"' in attributes else ""
    pips = re.search(r"([1-6])(?:-| and )([1-6])$", label[1])
    return f"<metadata> [{'-'.join(pips.groups()) if pips else label[1]}] </metadata>"
