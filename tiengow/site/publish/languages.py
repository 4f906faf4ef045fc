"""Mark Chinese, Japanese and Korean in prose for the right font and voice, and pips so that no line breaks them."""

import re

from docutils import nodes

_HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
_KANA, _HANGUL = "\u3041-\u30ff", "\uac00-\ud7af"
_LETTER = f"{_HAN}{_KANA}{_HANGUL}"
_PIPS = re.compile(r"(\b[1-6]-[1-6]\b)", re.ASCII)
_RUN = re.compile(f"([{_LETTER}][{_LETTER}\u3001-\u303f\uff01-\uff1f]*|\\b[1-6]-[1-6]\\b)")


def language(run: str) -> str:
    """The language tag for a run of characters. Chinese is Traditional unless only a Simplified set can spell it."""
    if re.search(f"[{_KANA}]", run):
        return "ja"
    if re.search(f"[{_HANGUL}]", run):
        return "ko"
    simplified = any(not letter.encode("big5", "ignore") and letter.encode("gb2312", "ignore") for letter in run)
    return "zh-Hans" if simplified else "zh-Hant"


def mark_languages(doctree: nodes.document, *, only_pips: bool = False) -> None:
    """Wrap each run in a span with a `lang`, which docutils makes from a `language-` class."""
    for text in list(doctree.findall(nodes.Text)):
        parts = (_PIPS if only_pips else _RUN).split(text)
        if len(parts) == 1 or isinstance(text.parent, nodes.raw | nodes.FixedTextElement):
            continue
        if any(name.startswith(("language-", "tg-pips")) for name in text.parent["classes"]):
            continue
        marked = [
            nodes.inline("", part, classes=["tg-pips" if part.isascii() else f"language-{language(part)}"])
            if index % 2
            else nodes.Text(part)
            for index, part in enumerate(parts)
            if part
        ]
        # By identity: docutils' own replace() would take the first equal string.
        place = next(index for index, child in enumerate(text.parent.children) if child is text)
        text.parent[place : place + 1] = marked
