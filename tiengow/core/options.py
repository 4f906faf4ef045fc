"""One option of `Rules`: the values that it takes, its question, and its text as written and as people type it."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from dataclasses import field
from typing import Any, Literal, NamedTuple

from tiengow.core.errors import RulesError, nearest, one_of, quote, whole_number
from tiengow.core.language import N_, gettext

TOPICS = ASK_FIRST, DEBTS, FINISHES, SLAMS, INSTANT, BEGINNERS = (
    N_("Ask these first"),
    N_("Debts and bonuses"),
    N_("Finishes"),
    N_("Slams"),
    N_("Instant wins"),
    N_("For beginners"),
)
"""The headings under which a table is asked about its house rules."""

EVERY_GAME = None
_YES_NO = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


class RuleOption(NamedTuple):
    """All that is known of one field of `Rules`. It is a yes or no, a number or a list, as its default is."""

    default: Any
    topic: str = ""
    """Which of `TOPICS` it is asked under, if it is a way of playing the Hong Kong game."""
    question: str = ""
    answers: tuple[int, ...] = (True, False)
    """The usual answers to the question."""
    members: Mapping[str, str] = {}
    """For a list, what it may hold, with a question for each."""
    unit: Literal["points", "factor", "tiles"] = "points"
    game: str | None = "hong-kong"
    """The name of the variant that heeds it, or `EVERY_GAME`."""
    asked_last: bool = False
    """Whether it comes last in its topic, and not in the order of the fields."""

    def checked(self, name: str, value: object, limits: tuple[int, int] | None) -> object:
        """Return a value that this option takes, with a list put in order. `limits` may narrow a number's range."""
        if isinstance(self.default, bool) and not isinstance(value, bool):
            raise RulesError(
                gettext(
                    "{option} must be True or False (in text, yes or no), not {value}.", option=name, value=quote(value)
                )
            )
        if type(self.default) is int:
            lowest = 1 if self.unit == "factor" else 0
            return whole_number(name, value, *(limits or (lowest, 100)))
        if self.members:
            given = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
            chosen = {one_of(N_("Each of {option}", option=name), member, self.members) for member in given}
            return tuple(member for member in self.members if member in chosen)
        return value


def option(*args: Any, **kwargs: Any) -> Any:
    """Declare a field of `Rules`. The arguments are those of `RuleOption`."""
    described = RuleOption(*args, **kwargs)
    return field(default=described.default, metadata={"option": described})


def write_value(value: object) -> str:
    """Write an option's value as a record has it: "yes", "4", "one-red+no-red"."""
    if isinstance(value, tuple):
        return "+".join(value) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


def _read_value(words: str, option: RuleOption | None) -> object:
    """Read an option's value. Words that cannot be read are returned as they are, for `Rules` to refuse."""
    if option and option.members:
        return () if words == "no" else tuple(word for word in re.findall(r"[\w-]+", words) if word != "none")
    if option and isinstance(option.default, bool):
        return _YES_NO.get(words, words)
    return int(words) if words.isdecimal() else words


def read_rules(text: str, sets: Collection[str], options: Mapping[str, RuleOption]) -> tuple[str, dict[str, object]]:
    """Return the rule set that a text names, or "", and the options that it gives. `Rules` refuses unknown names."""
    set_name = ""
    last_option = ""
    values: dict[str, str] = {}
    for item in _split_items(text, sets, options):
        name, value = _split_setting(item, options)
        in_list = last_option in options and options[last_option].members
        is_first = not (set_name or values)
        if not name and in_list and item not in sets and not nearest(item, options, 0.8):
            values[last_option] += f" {item}"  # a further member, as in "instant_wins=no-red, one-red"
        elif not name and (item in sets or (is_first and not _is_nearer_an_option(item, sets, options))):
            if set_name and set_name != item:
                raise RulesError(
                    gettext("Name one rule set, not both {one} and {other}.", one=quote(set_name), other=quote(item))
                )
            set_name = item
        else:
            last_option = name or re.sub(r"[ -]+", "_", item)
            if last_option in values:
                raise RulesError(gettext("{option} is set twice.", option=last_option))
            values[last_option] = value
    return set_name, {name: _read_value(words, options.get(name)) for name, words in values.items()}


def _split_items(text: str, sets: Collection[str], options: Mapping[str, RuleOption]) -> list[str]:
    """Split rules at their commas, written or understood, and give every known name its usual spelling."""
    text = re.sub("[‐‑–—]", "-", unicodedata.normalize("NFKC", text).lower())
    # A line break is a comma, except beside an equals sign.
    text = re.sub(r"(?<![=\s])[^\S\n]*\n\s*(?![=\s])", ",", text)
    text = re.sub(" ?= ?", "=", " ".join(text.split()))
    # "must beat" and "must-beat" become must_beat. Longer names are tried first.
    known = [*sets, *options, *(member for option in options.values() for member in option.members)]
    usual = {re.sub("[_-]", " ", name): name for name in sorted(known, key=len, reverse=True)}
    any_name = "|".join(usual).replace(" ", "[ _-]+")
    text = re.sub(rf"(?<![\w-])(?:{any_name})(?![\w-])", lambda found: usual[re.sub("[ _-]+", " ", found[0])], text)
    # A comma is understood after the set's name, and before "option=".
    text = re.sub(rf"^({'|'.join(sets)})[ :]|(?: |(?<==))(?=(?:{'|'.join(options)})=)", r"\1,", text)
    items = [part.strip(" .。") for part in re.split("[,;、]| and ", text)]
    return [item for item in items if item]


def _split_setting(item: str, options: Mapping[str, RuleOption]) -> tuple[str, str]:
    """Split "slams=no", "no slams" or "slams: no" into the option and its value. Anything else gives two blanks."""
    if "=" in item:
        name, _, value = item.partition("=")
        return re.sub(r"[ -]+", "_", name) or item, value
    found = re.fullmatch(r"(?:(no|not|without|with|\d+) )?(\w+)(?::? ?(?<=[: ])(.+))?", item)
    before, name, after = found.groups("") if found else ("", "", "")
    if name not in options or (before and after):
        return "", ""
    value = after or {"not": "no", "without": "no", "with": ""}.get(before, before)
    if not value and not isinstance(options[name].default, bool):
        raise RulesError(gettext("{option} needs a value: write it after '{option}='.", option=name))
    return name, value or "yes"


def _is_nearer_an_option(item: str, sets: Collection[str], options: Collection[str]) -> bool:
    """Return whether a misspelt word is more like an option's name than a set's."""
    return nearest(item.replace(" ", "_"), [*sets, *options]) in options
