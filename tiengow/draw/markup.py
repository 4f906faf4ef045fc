"""Build HTML in which text stays text: only `Html` passes through unescaped."""

from collections.abc import Iterable
from typing import TypeAlias


class Html(str):
    """Markup that is safe to put in a page."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return f'<div class="tg">{self}</div>'


Content: TypeAlias = "str | int | None | Iterable[Content]"
_VOID = frozenset({"input", "br", "hr", "img", "meta"})


def escape(text: str) -> str:
    """Make text safe between tags and inside a quoted attribute."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def join(*parts: Content) -> Html:
    """Put parts end to end. None and booleans vanish, so `shown and part` works."""
    return Html("".join(map(_render, parts)))


def el(tag: str, /, *children: Content, **attributes: object) -> Html:
    """One element. `cls` is `class`, `data_x` is `data-x`, and a None attribute is left out."""
    opening = tag + "".join(_attribute(name, value) for name, value in attributes.items() if value is not None)
    return Html(f"<{opening}>" if tag in _VOID else f"<{opening}>{join(*children)}</{tag}>")


def _render(part: Content) -> str:
    if isinstance(part, Html):
        return part
    if isinstance(part, str):
        return escape(part)
    if part is None or isinstance(part, bool):
        return ""
    return str(part) if isinstance(part, int) else join(*part)


def _attribute(name: str, value: object) -> str:
    name = "class" if name == "cls" else name.rstrip("_").replace("_", "-")
    if isinstance(value, bool):
        if not name.startswith("aria-"):
            return f" {name}" if value else ""
        value = "true" if value else "false"
    return f' {name}="{escape(str(value))}"'
