"""The part of the stylesheet that one still drawing needs, written small."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import tinycss2

from tiengow.draw.styles import stylesheet

_MOVING = re.compile("animation|transition|cursor|scroll-margin|touch-action|pointer-events|-webkit-tap")
_NEVER = frozenset({"hover", "focus", "focus-visible", "fullscreen", "active", "file-selector-button"})
_OTHER_SCREENS = re.compile(r"hover|motion|max-height|max-width: 3|^\s*print\s*$")
_VARIABLE = re.compile(r"var\((--[\w-]+)")
_DARK = ":is([data-theme=dark],[theme=dark],[data-jp-theme-light=false],.vscode-dark) &"


class _Selector(NamedTuple):
    text: str
    tokens: Sequence[Any]


class _StyleRule(NamedTuple):
    """One rule, and the `@media` or `@container` that it stands in, if any."""

    condition: str
    selectors: list[_Selector]
    declarations: dict[str, str]


def style_for(html: str) -> str:
    """Rules to nest in a selector for the element round this markup. They keep the stylesheet's order."""
    light, dark, *rules = _rules()
    found, kept = _names_in(html), []
    for rule in rules:
        if selectors := [each.text for each in rule.selectors if _may_match(each.tokens, found)]:
            kept.append((rule.condition, ",".join(selectors), rule.declarations))
    kept = [("", "&", light.declarations), ("", _DARK, dark.declarations), *kept]
    used = set(_VARIABLE.findall(html + "".join(value for *_, each in kept for value in each.values())))
    blocks: list[tuple[str, list[str]]] = []
    for condition, selector, declarations in kept:
        body = ";".join(f"{name}:{value}" for name, value in declarations.items() if name in used or name[:2] != "--")
        if body and not (blocks and blocks[-1][0] == condition):
            blocks.append((condition, []))
        if body:
            blocks[-1][1].append(f"{selector}{{{body}}}")
    return "".join(f"{condition}{{{''.join(each)}}}" if condition else "".join(each) for condition, each in blocks)


def _names_in(html: str) -> set[str]:
    """Tags, classes and attributes, as selectors spell them."""
    names = {"[open]"}  # a reader may unfold something
    for tag, attributes in re.findall(r"<(\w+)([^>]*)>", html):
        names.add(tag)
        for name, value in re.findall(r'([\w-]+)(?:="([^"]*)")?', attributes):
            names |= {f".{each}" for each in value.split()} if name == "class" else {f'[{name}="{value}"]'}
            names.add(f"[{name}]")
    return names


def _may_match(tokens: Sequence[Any], found: set[str]) -> bool:
    """Whether everything that a selector names is somewhere in the markup."""
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type == "function" and token.lower_name in ("is", "where", "has"):
            present = any(_may_match(each, found) for each in _parts(token.arguments))
        elif token.type == "[] block":
            present = re.sub(r"[|^$*~]=.*", "]", token.serialize()) in found
        elif token.type == "ident" and before == ":":
            present = "[placeholder]" in found if token.value == "placeholder" else token.value not in _NEVER
        else:
            present = token.type != "ident" or ("." if before == "." else "") + token.value in found
        if not present:
            return False
    return True


def _parts(tokens: Sequence[Any]) -> Iterator[Sequence[Any]]:
    commas = [at for at, token in enumerate(tokens) if token == ","]
    return (tokens[start + 1 : end] for start, end in zip([-1, *commas], [*commas, None], strict=True))


@cache
def _rules() -> list[_StyleRule]:
    """The stylesheet, whose first two rules are the colours, light and dark."""
    return list(_read(stylesheet(), ""))


def _read(source: Any, condition: str) -> Iterator[_StyleRule]:
    for rule in tinycss2.parse_stylesheet(source, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            declared = tinycss2.parse_declaration_list(rule.content, skip_comments=True, skip_whitespace=True)
            values = {
                each.name: _small(each.value) + ("!important" if each.important else "")
                for each in declared
                if not _MOVING.match(each.name)
            }
            yield _StyleRule(condition, [_Selector(_small(each), each) for each in _parts(rule.prelude)], values)
        elif rule.at_keyword in ("media", "container") and not _OTHER_SCREENS.search(tinycss2.serialize(rule.prelude)):
            yield from _read(rule.content, f"@{rule.at_keyword} {_small(rule.prelude)}")


def _small(tokens: Sequence[Any]) -> str:
    text = tinycss2.serialize(tokens).strip()
    return text if "url(" in text else re.sub(r"(?<=[,>/:]) | (?=[>/])|(?<![\w.#])0(?=\.\d)", "", text)
