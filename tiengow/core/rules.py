"""The options that tables differ on, and the named sets of them."""

import re
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from typing import Any

from tiengow.core import scoring
from tiengow.core.combinations import Ranking
from tiengow.core.display import drawn
from tiengow.core.errors import RulesError, one_of, quote, suggestion
from tiengow.core.instant_wins import INSTANT_WINS
from tiengow.core.language import N_, gettext, translated
from tiengow.core.options import (
    ASK_FIRST,
    BEGINNERS,
    DEBTS,
    EVERY_GAME,
    FINISHES,
    INSTANT,
    SLAMS,
    RuleOption,
    option,
    read_rules,
    write_value,
)
from tiengow.core.tiles import Tile
from tiengow.core.variant import Variant
from tiengow.core.variants import VARIANTS
from tiengow.core.words import listing, sentences

MAX_RULES_TEXT = 2000

_SLAM_ENDINGS = {
    "unbeatable": N_("Is a slam grand if it ends on a single that cannot be beaten?"),
    "lowest": N_("Is a slam grand if it ends on a single 2-1 or 5-1?"),
}
_WINNING_HANDS = {
    claim: N_(
        "Does a hand with {tiles} win at once, as {slam}?", tiles=win.description, slam=scoring.SLAMS[win.slam].one
    )
    for claim, win in INSTANT_WINS.items()
}


@drawn
@dataclass(frozen=True, repr=False, kw_only=True)
class Rules:
    """A rule set. The defaults are Hong Kong play; `Rules.named` gives the others."""

    must_beat: bool = option(False, ASK_FIRST, N_("If you can beat the trick, must you?"), game=EVERY_GAME)
    """A player who can beat must, unless early death bars them."""
    early_death: bool = option(
        True, ASK_FIRST, N_("Do you need a stack to win a last trick of one tile?"), game=EVERY_GAME
    )
    """A player with no stack cannot win a last trick of one tile."""
    empty_hand: int = option(5, DEBTS, N_("What does a loser with no stack owe?"), (4, 5, 6))
    """The debt of a loser with no stack."""
    banker_streak: bool = option(True, ASK_FIRST, N_("Does the banker’s factor grow with each hand banked in a row?"))
    """The banker's factor grows by one with each hand banked in a row. Otherwise it is always 2."""
    banker_factor_above_par: bool = option(
        False, DEBTS, N_("Does the banker’s factor also multiply what a losing banker collects above par?")
    )
    """A losing banker above par collects with the banker's factor."""
    supreme_bonus: int = option(2, DEBTS, N_("What does each player pay for a led Supreme?"), (0, 2, 4))
    """Paid by each other player for a led Supreme. 0 turns it off."""
    quad_bonus: int = option(4, DEBTS, N_("What does each player pay for a quadruple trick?"), (0, 2, 4, 8))
    """Paid by each other player to the winner of a quadruple trick. 0 turns it off."""
    bonus_on_last_trick: bool = option(False, DEBTS, N_("Are bonuses paid on the last trick too?"))
    """The bonus is also paid on the last trick, for a quadruple or an uncaptured Supreme."""
    supreme_finish: int = option(2, FINISHES, N_("What is finishing with the Supreme worth?"), (1, 2, 4), unit="factor")
    """The factor for finishing with a led Supreme. 1 turns it off."""
    quad_finish: int = option(4, FINISHES, N_("What is finishing with a quadruple worth?"), (1, 2, 4), unit="factor")
    """The factor for finishing with a quadruple. 1 turns it off."""
    low_finish: int = option(2, FINISHES, N_("What is finishing with a led 2-1 worth?"), (1, 2, 4), unit="factor")
    """The factor for finishing with a led 2-1. 1 turns it off."""
    capture_finish: int = option(
        4, FINISHES, N_("What is capturing a last 2-1 with the 4-2 worth?"), (1, 2, 4), unit="factor"
    )
    """The factor when a 4-2 wins the last trick over a led 2-1. With 1, nobody usually pays for others."""
    capture_always_moves_debts: bool = option(
        False, FINISHES, N_("If a capture is only ×1, does the player who led the 2-1 still pay for all the losers?")
    )
    """The captured leader pays every loser's debt, even if `capture_finish` is 1."""
    multiply_payouts: bool = option(
        True, FINISHES, N_("Does a finish also multiply what a loser above par collects?"), asked_last=True
    )
    """Finish factors also apply to what a loser above par collects."""
    slams: bool = option(True, SLAMS, N_("Does taking all eight stacks multiply the debts?"))
    """Taking all eight stacks multiplies the debts by 2 or 4."""
    grand_slams: bool = option(True, SLAMS, N_("Can a slam be grand, and so worth more than ×2?"))
    """A slam may be grand. Otherwise every one is small, as is every instant win."""
    eight_singles: tuple[str, ...] = option(("unbeatable", "lowest"), SLAMS, members=_SLAM_ENDINGS)
    """Which last single tiles make a slam a grand one."""
    banker_opening_limit: bool = option(
        True,
        SLAMS,
        N_("Is a banker’s slam always small if the first lead was a single Heaven, a single Nine or the Supreme?"),
    )
    """A banker whose first lead was a single Heaven, a single Nine or the Supreme can make only a small slam."""
    civil_supreme: bool = option(False, ASK_FIRST, N_("Is a led 5-1 pair a Civil Supreme?"))
    """A led 5-1 pair is a Supreme that only the 6-1 pair beats; a led 5-1 is a low finish, captured by 6-1."""
    last_pair_capture: bool = option(True, FINISHES, N_("Is beating the Civil Supreme on the last trick a capture?"))
    """The 6-1 pair over the Civil Supreme on the last trick is a capture."""
    instant_wins: tuple[str, ...] = option((), INSTANT, members=_WINNING_HANDS)
    """Hands that win without play: one-red, seven-military, no-red, eight-military, four-pairs."""
    variant: str = option("hong-kong", game=EVERY_GAME)
    """Which game of the family. Choose it with `Rules.named`."""
    players: int = option(4, game=EVERY_GAME)
    """How many play."""
    largest_set: int = option(
        4, BEGINNERS, N_("What is the largest set that may be led?"), (1, 2, 3, 4), unit="tiles", game=EVERY_GAME
    )
    """The most tiles that may be led together."""
    heaven_beats_nine: bool = option(False, game="pan-1610")
    """In Pan Zhiheng's game, a single Heaven also beats a single Nine."""

    def __post_init__(self) -> None:
        """Check every option, and refuse a change to one that this game does not heed."""
        variant = VARIANTS[one_of("variant", self.variant, VARIANTS)]
        usual = next(iter(variant.named_sets.values()))
        limits = {"players": (2, 4), "largest_set": (1, variant.largest_set)}
        for name, spec in OPTIONS.items():
            value = spec.checked(name, getattr(self, name), limits.get(name))
            object.__setattr__(self, name, value)
            if spec.game not in (EVERY_GAME, self.variant) and value not in (spec.default, usual.get(name)):
                raise RulesError(gettext("{option} has no meaning in {game}.", option=name, game=variant.title))
        if self.players not in variant.players:
            text = N_("{game} is for {allowed} players, not {count}.")
            raise RulesError(translated(text, game=variant.title, allowed=listing(variant.players), count=self.players))

    @classmethod
    def named(cls, name: str, **changes: Any) -> "Rules":
        """Return a named set, with any changes: `Rules.named("pan-1610", players=3)`."""
        key = re.sub(r"[\s_]+", "-", name.strip().lower()) if isinstance(name, str) else name
        sets = _named_sets()
        return cls(**_checked_changes({**sets[one_of(N_("The rule set"), key, sets)], **changes}))

    @staticmethod
    def names() -> tuple[str, ...]:
        """Return the names that `named` knows."""
        return tuple(_named_sets())

    def replace(self, **changes: Any) -> "Rules":
        """Return these rules with some options changed."""
        return replace(self, **_checked_changes(changes))

    @property
    def title(self) -> str:
        """The name of the game, such as "Bone tiles"."""
        return translated(self.variant_spec.title)

    @property
    def variant_spec(self) -> Variant:
        """The `Variant` that `variant` names: the game's title, hand size, par and direction."""
        return VARIANTS[self.variant]

    def ranking(self, point: Tile | None = None) -> Ranking:
        """Return the ranking of every combination under these rules. `point` is Bagchen's throw."""
        return _ranking(self, point)

    def nearest(self) -> tuple[str, dict[str, Any]]:
        """Return the name of the set that is most like these rules, and the options that differ from it."""
        differences = {
            name: {key: getattr(self, key) for key, usual in values.items() if getattr(self, key) != usual}
            for name, values in _named_sets().items()
            if values["variant"] == self.variant
        }
        return min(differences.items(), key=lambda item: len(item[1]))

    def to_text(self) -> str:
        """Write the rules on one line, as in a record: "hong-kong, civil_supreme=yes"."""
        name, changes = self.nearest()
        return ", ".join([name, *(f"{key}={write_value(value)}" for key, value in changes.items())])

    @classmethod
    def from_text(cls, text: str) -> "Rules":
        """Read what `to_text` writes, or what a person types: "Hong Kong, must beat, no slams, empty hand 4"."""
        if not isinstance(text, str) or len(text) > MAX_RULES_TEXT:
            raise RulesError(gettext("Rules are written as text of up to {most:,} characters.", most=MAX_RULES_TEXT))
        name, changes = read_rules(text, _named_sets(), OPTIONS)
        return cls.named(name or "hong-kong", **_checked_changes(changes))

    def __repr__(self) -> str:
        name, changes = self.nearest()
        arguments = [f"{key}={value!r}" for key, value in changes.items()]
        if name == "hong-kong":
            return f"Rules({', '.join(arguments)})"
        return f"Rules.named({', '.join([repr(name), *arguments])})"


OPTIONS: dict[str, RuleOption] = {field.name: field.metadata["option"] for field in fields(Rules)}
_DEFAULTS = {name: spec.default for name, spec in OPTIONS.items()}


def checked_rules(rules: "Rules | str | None") -> Rules:
    """Return rules from a `Rules`, from their text, or from None for the defaults."""
    if rules is None:
        return _HONG_KONG
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, str):
        return Rules.from_text(rules)
    raise RulesError(f"rules must be a Rules, such as Rules(civil_supreme=True), not {quote(rules)}.")


@lru_cache(maxsize=64)
def _ranking(rules: Rules, point: Tile | None) -> Ranking:
    """Build a ranking once, to be shared by every game under the same rules."""
    return rules.variant_spec.ranking(rules, point)


def _named_sets() -> dict[str, dict[str, object]]:
    """Map the name of each named set to the values of all its options."""
    return {
        name: {**_DEFAULTS, **changes, "variant": variant}
        for variant, spec in VARIANTS.items()
        for name, changes in spec.named_sets.items()
    }


def _checked_changes(changes: dict[str, Any]) -> dict[str, Any]:
    """Return `changes` if each is to an option that exists, or else raise a RulesError."""
    for name in changes:
        if name not in OPTIONS:
            text = gettext("There is no option {option}.", option=quote(name))
            raise RulesError(sentences(text, suggestion(name, OPTIONS)))
    return changes


_HONG_KONG = Rules()
