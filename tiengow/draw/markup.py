"""Build HTML in which text stays text: only `Html` passes through unescaped."""

import re
from collections.abc import Iterable
from typing import Any, TypeAlias

from tiengow.core.language import translated
from tiengow.core.names import TILE_NAMES


class Html(str):
    """Markup that is safe to put in a page."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        from tiengow.draw.output import with_styles

        return with_styles(f'<div class="tg">{self}</div>')

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        from tiengow.draw.output import plain

        printer.text(plain(self))


Content: TypeAlias = "str | float | None | Iterable[Content]"
VOID_TAGS = {"input", "br", "hr", "img", "meta"}
_PROSE_TAGS = {"p", "figcaption"}
_PIPS = re.compile(r"\b[1-6]-[1-6]\b", re.ASCII)  # Chinese has no space beside them
_TRANSLATED_ATTRIBUTES = {"aria-label", "placeholder", "title"}
"""The attributes that hold words. Any other holds a code, and is never translated."""


def escape(text: str) -> str:
    """Make text safe between tags and inside a quoted attribute."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def join(*parts: Content) -> Html:
    """Put parts end to end. None and booleans vanish, so `shown and part` works."""
    return Html("".join(map(_render, parts)))


def separated(separator: str, parts: Iterable[Content]) -> Html:
    """Put parts end to end, with a separator between each and the next."""
    return Html(_render(separator).join(map(_render, parts)))


def class_names(*names: object) -> str:
    """Join the names that are not false into a value for `cls`, so that `chosen and "tg-chosen"` works."""
    return " ".join(str(name) for name in names if name)


def unbroken(*parts: Content) -> Html:
    """Like `join`, but no line may end at the hyphen of a tile such as 6-4. Paragraphs and captions get this anyway."""
    return Html(_render(parts, prose=True))


def el(tag: str, /, *children: Content, **attributes: object) -> Html:
    """Return one HTML element. `cls` becomes `class`, `data_x` becomes `data-x`, and a None attribute is left out."""
    opening = tag + "".join(_attribute(name, value) for name, value in attributes.items() if value is not None)
    inside = unbroken(*children) if tag in _PROSE_TAGS else join(*children)
    return Html(f"<{opening}>" if tag in VOID_TAGS else f"<{opening}>{inside}</{tag}>")


def unseen(*words: Content) -> Html:
    """Return a span whose words are shown only to screen readers."""
    return el("span", *words, cls="tg-hidden")


def with_bold(text: str) -> list[str]:
    """Split a sentence into parts, with whatever is *between stars* in bold. No reader's text may be in it."""
    return _wrap_starred(text, "b")


def with_unseen(text: str) -> list[str]:
    """Split a sentence into parts, with whatever is *between stars* shown only to screen readers."""
    return _wrap_starred(text, "span", "tg-hidden")


def _wrap_starred(text: str, tag: str, cls: str | None = None) -> list[str]:
    """Translate a sentence and split it at its stars, wrapping every second part in an element."""
    return [el(tag, part, cls=cls) if at % 2 else part for at, part in enumerate(translated(text).split("*"))]


def _render(part: Content, prose: bool = False) -> str:
    """Return content as markup, with text translated and escaped. In `prose`, a tile's pips stay on one line."""
    if isinstance(part, Html):
        return part
    if isinstance(part, str):
        text = escape(translated(part))
        return _PIPS.sub(_pips_span, text) if prose else text
    if part is None or isinstance(part, bool):
        return ""
    if hasattr(part, "__iter__"):
        return "".join(_render(child, prose) for child in part)
    return escape(str(part))


def _pips_span(match: re.Match[str]) -> str:
    """Wrap pips such as 6-4 in a span. Alone in brackets, they also carry the tile's Chinese name for the CSS."""
    pips = match[0]
    if pips in TILE_NAMES and match.string[match.start() - 1 : match.end() + 1] == f"({pips})":
        name = TILE_NAMES[pips].usual
        return el("span", pips, cls="tg-pips", data_hant=name.traditional, data_hans=name.simplified)
    return el("span", pips, cls="tg-pips")


def _attribute(name: str, value: object) -> str:
    """Return one keyword argument of `el` as an HTML attribute, with a space before it."""
    name = "class" if name == "cls" else name.rstrip("_").replace("_", "-")
    if isinstance(value, bool):
        if not name.startswith("aria-"):
            return f" {name}" if value else ""
        value = "true" if value else "false"
    text = translated(value) if name in _TRANSLATED_ATTRIBUTES else str(value)
    return f' {name}="{escape(text)}"'
