"""Mark Chinese, Japanese and Korean in prose for the right font and voice, and pips so that no line breaks them."""

import re

from docutils import nodes

_HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
_KANA = "\u3041-\u30ff"
_HANGUL = "\uac00-\ud7af"
_LETTERS = _HAN + _KANA + _HANGUL
_PIPS = r"\b[1-6]-[1-6]\b"
_ONLY_PIPS = re.compile(f"({_PIPS})", re.ASCII)  # Chinese has no space beside them
_RUN_OR_PIPS = re.compile(f"([{_LETTERS}][{_LETTERS}\u3001-\u303f\uff01-\uff1f]*|{_PIPS})")


def language_tag(run: str) -> str:
    """The language of a run of characters. Chinese is Traditional unless only a Simplified set can spell it."""
    if re.search(f"[{_KANA}]", run):
        return "ja"
    if re.search(f"[{_HANGUL}]", run):
        return "ko"
    simplified = any(not letter.encode("big5", "ignore") and letter.encode("gb2312", "ignore") for letter in run)
    return "zh-Hans" if simplified else "zh-Hant"


def mark_languages(doctree: nodes.document, *, only_pips: bool) -> None:
    """Wrap each run in a span with a `lang`, which docutils makes from a `language-` class."""
    pattern = _ONLY_PIPS if only_pips else _RUN_OR_PIPS
    for parent in list(doctree.findall(nodes.Element)):
        is_marked = any(name.startswith(("language-", "tg-pips")) for name in parent["classes"])
        if is_marked or isinstance(parent, nodes.raw | nodes.FixedTextElement):
            continue
        children = []
        for child in parent.children:
            if isinstance(child, nodes.Text):
                children += [_node(part, pattern) for part in pattern.split(child) if part]
            else:
                children.append(child)
        parent[:] = children


def _node(text: str, pattern: re.Pattern[str]) -> nodes.Node:
    """Some text as a node, which is a span if the pattern matches it."""
    if not pattern.fullmatch(text):
        return nodes.Text(text)
    return nodes.inline("", text, classes=["tg-pips" if text.isascii() else f"language-{language_tag(text)}"])
