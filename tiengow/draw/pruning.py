"""Picks out and minifies the CSS rules that one static drawing can use."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from html.parser import HTMLParser
from itertools import groupby
from typing import Any, NamedTuple

import tinycss2

from tiengow.draw.styles import stylesheet

# What a static drawing has no use for.
_INTERACTIVE_PROPERTY = re.compile("animation|transition|cursor|scroll-margin|touch-action|pointer-events|-webkit-tap")
_INTERACTIVE_PSEUDO = {"hover", "focus", "focus-visible", "fullscreen", "active", "file-selector-button"}
_UNUSED_MEDIA = re.compile(r"hover|motion|max-height|max-width:3|^@media print$")

_SPARE_CHARACTERS = re.compile(r"(?<=[,>/:(]) | (?=[>/)])|(?<![\w.#])0(?=\.\d)")
_DARK_THEME = ":is([data-theme=dark],[theme=dark],[data-jp-theme-light=false],.vscode-dark) &"

_Tokens = Sequence[Any]


class _StyleRule(NamedTuple):
    """One rule, and the `@media` or `@container` that it stands in, if any. `selectors` has each as text and tokens."""

    condition: str
    selectors: dict[str, _Tokens]
    declarations: dict[str, str]


class _NameCollector(HTMLParser):
    """Collects the tags, classes and attributes of some markup, as selectors spell them."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.names = {"[open]"}  # a reader may unfold something
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.names.add(tag)
        for name, value in attrs:
            self.names |= {f"[{name}]", f'[{name}="{value or ""}"]'}
            if name == "class" and value:
                self.names |= {f".{word}" for word in value.split()}


def style_for(html: str) -> str:
    """Return the CSS rules that this markup can match, in order, to nest in a selector for its parent."""
    light, dark, *rules = _all_rules()
    names = _NameCollector(html).names
    usable = [("", "&", light.declarations), ("", _DARK_THEME, dark.declarations)]
    for condition, selectors, declarations in rules:
        if selector := ",".join(text for text, tokens in selectors.items() if _may_match(tokens, names)):
            usable.append((condition, selector, declarations))
    values = "".join(value for *_, declarations in usable for value in declarations.values())
    variables = set(re.findall(r"var\((--[\w-]+)", html + values))

    css = ""
    for condition, group in groupby(usable, key=lambda rule: rule[0]):
        block = "".join(_serialize_rule(selector, declarations, variables) for _, selector, declarations in group)
        css += f"{condition}{{{block}}}" if condition and block else block
    return css


def _serialize_rule(selector: str, declarations: dict[str, str], variables: set[str]) -> str:
    """Return one rule as CSS, defining no variable but those given. It is empty if that leaves nothing."""
    body = ";".join(f"{name}:{value}" for name, value in declarations.items() if name in variables or name[:2] != "--")
    return body and f"{selector}{{{body}}}"


def _may_match(selector: _Tokens, names: set[str]) -> bool:
    """Return whether every tag, class and attribute that a selector asks for is among `names`."""
    for before, token in zip([None, *selector], selector, strict=False):
        if token.type == "function" and token.lower_name in ("is", "where", "has"):
            present = any(_may_match(option, names) for option in _split_at_commas(token.arguments))
        elif token.type == "[] block":
            present = re.sub(r"[|^$*~]=.*", "]", token.serialize()) in names  # a partial match needs only the name
        elif token.type != "ident":
            present = True
        elif before == ":" and token.value == "placeholder":
            present = "[placeholder]" in names
        elif before == ":":
            present = token.value not in _INTERACTIVE_PSEUDO
        else:
            present = (f".{token.value}" if before == "." else token.value) in names
        if not present:
            return False
    return True


def _split_at_commas(tokens: _Tokens) -> list[_Tokens]:
    """Split a selector list into its selectors."""
    return [list(run) for is_comma, run in groupby(tokens, key=lambda token: token == ",") if not is_comma]


@cache
def _all_rules() -> list[_StyleRule]:
    """Return the stylesheet's rules. The first two define the colours, light and dark."""
    return list(_parse_rules(stylesheet(), ""))


def _parse_rules(source: Any, condition: str) -> Iterator[_StyleRule]:
    """Yield the rules that a static drawing can use. `condition` is the at-rule that `source` is inside."""
    for rule in tinycss2.parse_stylesheet(source, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            parsed = tinycss2.parse_declaration_list(rule.content, skip_comments=True, skip_whitespace=True)
            declarations = {
                declaration.name: _minified(declaration.value) + ("!important" if declaration.important else "")
                for declaration in parsed
                if not _INTERACTIVE_PROPERTY.match(declaration.name)
            }
            selectors = {_minified(tokens): tokens for tokens in _split_at_commas(rule.prelude)}
            yield _StyleRule(condition, selectors, declarations)
        elif rule.at_keyword in ("media", "container"):
            at_rule = f"@{rule.at_keyword} {_minified(rule.prelude)}"
            if not _UNUSED_MEDIA.search(at_rule):
                yield from _parse_rules(rule.content, at_rule)


def _minified(tokens: _Tokens) -> str:
    """Return CSS tokens as text, without needless spaces or leading zeros."""
    text = " ".join(tinycss2.serialize(tokens).split())
    return text if "url(" in text else _SPARE_CHARACTERS.sub("", text)
