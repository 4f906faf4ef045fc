"""The options that tables differ on, and the named sets of them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from typing import Any

from tiengow.core import rules_text
from tiengow.core.combinations import Ranking
from tiengow.core.errors import RulesError, one_of, quote, suggestion, whole_number
from tiengow.core.instant_wins import INSTANT_WINS
from tiengow.core.language import N_, gettext, translated
from tiengow.core.tiles import Tile
from tiengow.core.variant import Variant
from tiengow.core.variants import VARIANTS
from tiengow.core.words import listing, sentences

MAX_RULES_TEXT = 2000

_CHOICES = {"eight_singles": ("unbeatable", "lowest"), "instant_wins": tuple(INSTANT_WINS)}
_RANGES = {"players": (2, 4), "empty_hand": (0, 100)}
_TRICK_LOOP = frozenset({"variant", "players", "largest_set", "must_beat", "early_death"})


@dataclass(frozen=True, repr=False, kw_only=True)
class Rules:
    """A rule set. The defaults are Hong Kong play; `Rules.named` gives the others."""

    must_beat: bool = False
    """A player who can beat must, unless early death bars them."""
    early_death: bool = True
    """A player with no stack cannot win a last trick of one tile."""
    empty_hand: int = 5
    """The debt of a loser with no stack."""
    banker_streak: bool = True
    """The banker's factor grows by one with each hand banked in a row. Otherwise it is always 2."""
    supreme_bonus: int = 2
    """Paid by each other player for a led Supreme. 0 turns it off."""
    quad_bonus: int = 4
    """Paid by each other player to the winner of a quadruple trick. 0 turns it off."""
    bonus_on_last_trick: bool = False
    """The bonus is also paid on the last trick, for a quadruple or an uncaptured Supreme."""
    supreme_finish: int = 2
    """The factor for finishing with a led Supreme. 1 turns it off."""
    quad_finish: int = 4
    """The factor for finishing with a quadruple. 1 turns it off."""
    low_finish: int = 2
    """The factor for finishing with a led 2-1. 1 turns it off."""
    capture_finish: int = 4
    """The factor when a 4-2 wins the last trick over a led 2-1. With 1, nobody pays for others."""
    multiply_payouts: bool = True
    """Finish factors also apply to what a loser above par collects."""
    slams: bool = True
    """Taking all eight stacks multiplies the debts by 2 or 4."""
    eight_singles: tuple[str, ...] = ("unbeatable", "lowest")
    """Which last single tiles make a slam a grand one."""
    banker_opening_limit: bool = True
    """A banker whose first lead was a single Heaven, a single Nine or the Supreme can make only a small slam."""
    civil_supreme: bool = False
    """A led 5-1 pair is a Supreme that only the 6-1 pair beats; a led 5-1 is a low finish, captured by 6-1."""
    last_pair_capture: bool = True
    """The 6-1 pair over the Civil Supreme on the last trick is a capture."""
    instant_wins: tuple[str, ...] = ()
    """Hands that win without play: one-red, seven-military, no-red, eight-military, four-pairs."""
    variant: str = "hong-kong"
    """Which game of the family. Choose it with `Rules.named`."""
    players: int = 4
    """How many play."""
    largest_set: int = 4
    """The most tiles that may be led together."""
    heaven_beats_nine: bool = False
    """In Pan Zhiheng's game, a single Heaven also beats a single Nine."""

    def __post_init__(self) -> None:
        family = VARIANTS[one_of("variant", self.variant, VARIANTS)]
        usual = next(iter(family.named_sets.values()))
        for name, default in _DEFAULTS.items():
            value = _checked(name, getattr(self, name), default, family)
            object.__setattr__(self, name, value)
            if name not in _TRICK_LOOP and name not in family.options and value not in (default, usual.get(name)):
                raise RulesError(gettext("{option} has no meaning in {game}.", option=name, game=family.title))
        if self.players not in family.players:
            counts = {"allowed": listing(family.players), "count": self.players}
            raise RulesError(gettext("{game} is for {allowed} players, not {count}.", game=family.title, **counts))

    @classmethod
    def named(cls, name: str, **changes: Any) -> "Rules":
        """A named set, with any changes: `Rules.named("pan-1610", players=3)`."""
        key = re.sub(r"[\s_]+", "-", name.strip().lower()) if isinstance(name, str) else name
        sets = _named_sets()
        return cls(**_known({**sets[one_of(N_("The rule set"), key, sets)], **changes}))

    @staticmethod
    def names() -> tuple[str, ...]:
        """The names that `named` knows."""
        return tuple(_named_sets())

    def replace(self, **changes: Any) -> "Rules":
        """These rules with some options changed."""
        return replace(self, **_known(changes))

    @property
    def title(self) -> str:
        """The name of the game, such as "Bone tiles"."""
        return translated(self.family.title)

    @property
    def family(self) -> Variant:
        """The game of the family that these rules belong to: its title, hand size, par and direction."""
        return VARIANTS[self.variant]

    def ranking(self, point: Tile | None = None) -> Ranking:
        """Every combination under these rules. `point` is Bagchen's throw."""
        return _ranking(self, point)

    def nearest(self) -> tuple[str, dict[str, Any]]:
        """The named set that is most like these rules, and what differs from it."""
        differences = {
            name: {
                key: getattr(self, key) for key, usual in (_DEFAULTS | preset).items() if getattr(self, key) != usual
            }
            for name, preset in _named_sets().items()
            if preset["variant"] == self.variant
        }
        return min(differences.items(), key=lambda item: len(item[1]))

    def to_text(self) -> str:
        """One line, as in a record: "hong-kong, civil_supreme=yes"."""
        name, changes = self.nearest()
        return ", ".join([name, *(f"{key}={_write(value)}" for key, value in changes.items())])

    @classmethod
    def from_text(cls, text: str) -> "Rules":
        """Read what `to_text` writes, or what a person types: "Hong Kong, must beat, no slams, empty hand 4"."""
        if not isinstance(text, str) or len(text) > MAX_RULES_TEXT:
            raise RulesError(gettext("Rules are written as text of up to {most:,} characters.", most=MAX_RULES_TEXT))
        name, settings = rules_text.read(text, _named_sets(), _DEFAULTS, _CHOICES)
        return cls.named(name or "hong-kong", **_known(settings))

    def __repr__(self) -> str:
        name, changes = self.nearest()
        given = [f"{key}={value!r}" for key, value in changes.items()]
        return (
            f"Rules({', '.join(given)})" if name == "hong-kong" else f"Rules.named({', '.join([repr(name), *given])})"
        )


_DEFAULTS: dict[str, Any] = {option.name: option.default for option in fields(Rules)}


def checked_rules(rules: "Rules | str | None") -> Rules:
    """Rules from a `Rules`, from their text, or from None for the defaults."""
    if rules is None:
        return _HONG_KONG
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, str):
        return Rules.from_text(rules)
    raise RulesError(f"rules must be a Rules, such as Rules(civil_supreme=True), not {quote(rules)}.")


@lru_cache(maxsize=64)
def _ranking(rules: Rules, point: Tile | None) -> Ranking:
    return rules.family.ranking(rules, point)


def _named_sets() -> dict[str, dict[str, object]]:
    return {
        name: {**changes, "variant": variant}
        for variant, family in VARIANTS.items()
        for name, changes in family.named_sets.items()
    }


def _known(changes: dict[str, Any]) -> dict[str, Any]:
    for name in changes:
        if name not in _DEFAULTS:
            text = gettext("There is no option {option}.", option=quote(name))
            raise RulesError(sentences(text, suggestion(name, _DEFAULTS)))
    return changes


def _checked(name: str, value: object, default: object, family: Variant) -> object:
    if isinstance(default, bool) and not isinstance(value, bool):
        text = gettext(
            "{option} must be True or False (in text, yes or no), not {value}.", option=name, value=quote(value)
        )
        raise RulesError(text)
    if name == "largest_set":
        return whole_number(name, value, 1, family.largest_set)
    if type(default) is int:
        return whole_number(name, value, *_RANGES.get(name, (1 if name.endswith("finish") else 0, 100)))
    if name in _CHOICES:
        given = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
        chosen = {one_of(N_("Each of {option}", option=name), choice, _CHOICES[name]) for choice in given}
        return tuple(choice for choice in _CHOICES[name] if choice in chosen)
    return value


def _write(value: object) -> str:
    if isinstance(value, tuple):
        return "+".join(value) or "none"
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


_HONG_KONG = Rules()
