"""Read a rule set's name and options as people type them. `Rules` checks what they come to."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping

from tiengow.core.errors import RulesError, nearest, quote
from tiengow.core.language import gettext

_YES_NO = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


def read(
    text: str, sets: Collection[str], defaults: Mapping[str, object], choices: Mapping[str, Iterable[str]]
) -> tuple[str, dict[str, object]]:
    """The name of the set, which may be empty, and the options. Unknown names are passed on to be refused."""
    name, last = "", ""
    values: dict[str, str] = {}
    for item in _items(text, sets, defaults, choices):
        option, value = _option(item, defaults)
        if not option and item not in sets and last in choices and not nearest(item, defaults, 0.8):
            values[last] += f" {item}"
        elif not option and (item in sets or not (name or values or _is_nearer_an_option(item, sets, defaults))):
            if name and name != item:
                both = {"one": quote(name), "other": quote(item)}
                raise RulesError(gettext("Name one rule set, not both {one} and {other}.", **both))
            name = item
        else:
            last = option or re.sub(r"[ -]+", "_", item)
            if last in values:
                raise RulesError(gettext("{option} is set twice.", option=last))
            values[last] = value
    return name, {option: _value(words, defaults.get(option)) for option, words in values.items()}


def _items(
    text: str, sets: Collection[str], options: Collection[str], choices: Mapping[str, Iterable[str]]
) -> list[str]:
    """The parts between the commas, written or not, with every known name in its usual spelling."""
    text = unicodedata.normalize("NFKC", text).lower().translate(dict.fromkeys(map(ord, "‐‑–—"), "-"))
    text = re.sub(" ?= ?", "=", " ".join(re.sub(r"(?<![=\s])[^\S\n]*\n\s*(?![=\s])", ",", text).split()))
    known = [*sets, *options, *(choice for each in choices.values() for choice in each)]
    usual = {re.sub("[_-]", " ", name): name for name in sorted(known, key=len, reverse=True)}
    spelt = "|".join(usual).replace(" ", "[ _-]+")
    text = re.sub(rf"(?<![\w-])(?:{spelt})(?![\w-])", lambda found: usual[re.sub("[ _-]+", " ", found[0])], text)
    text = re.sub(rf"^({'|'.join(sets)})[ :]|(?: |(?<==))(?=(?:{'|'.join(options)})=)", r"\1,", text)
    return [item for part in re.split("[,;、]| and ", text) if (item := part.strip(" .。"))]


def _option(item: str, defaults: Mapping[str, object]) -> tuple[str, str]:
    """The option that an item sets, and the words for its value; both are empty if it sets none."""
    if "=" in item:
        option, _, value = item.partition("=")
        return re.sub(r"[ -]+", "_", option) or item, value
    found = re.fullmatch(r"(?:(no|not|without|with|\d+) )?(\w+)(?::? ?(?<=[: ])(.+))?", item)
    if not found or found[2] not in defaults or (found[1] and found[3]):
        return "", ""
    option, value = found[2], found[3] or {"not": "no", "without": "no", "with": ""}.get(found[1], found[1])
    if not value and not isinstance(defaults[option], bool):
        raise RulesError(gettext("{option} needs a value: write it after '{option}='.", option=option))
    return option, value or "yes"


def _is_nearer_an_option(item: str, sets: Collection[str], options: Collection[str]) -> bool:
    return nearest(item.replace(" ", "_"), [*sets, *options]) in options


def _value(words: str, default: object) -> object:
    if isinstance(default, tuple):
        return tuple(word for word in re.findall(r"[\w-]+", words) if word != "none") if words != "no" else ()
    if isinstance(default, bool):
        return _YES_NO.get(words, words)
    return int(words) if words.isdecimal() else words
