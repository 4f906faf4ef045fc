"""The Hong Kong options as plain questions, for the house-rules picker and the page of rules."""

from typing import NamedTuple

from tiengow.core.errors import RulesError
from tiengow.core.instant_wins import INSTANT_WINS
from tiengow.core.language import N_, gettext, ngettext, translated
from tiengow.core.rules import Rules
from tiengow.core.scoring import SLAMS
from tiengow.core.words import listing, sentences, tile_count

NAMED_SETS: dict[str, str] = {
    "hong-kong": N_("Hong Kong"),
    "hong-kong-full": N_("Hong Kong, full"),
    "basic": N_("Basic"),
    "starter": N_("Starter (a teaching aid)"),
}
FIRST = N_("Ask these first")


class RuleQuestion(NamedTuple):
    """One thing that tables differ on. With `member`, it asks whether that is among the option's values."""

    option: str
    words: str
    usual_answers: tuple[int, ...] = (True, False)
    member: str = ""

    @property
    def key(self) -> str:
        """A short, stable name."""
        return self.member or self.option

    def answer(self, rules: Rules) -> int:
        """What these rules say."""
        value = getattr(rules, self.option)
        return self.member in value if self.member else value

    def answers(self, rules: Rules) -> list[int]:
        """The answers to offer. A link may bring an unusual one."""
        given = self.answer(rules)
        return list(self.usual_answers) if given in self.usual_answers else sorted([*self.usual_answers, given])

    def answered(self, rules: Rules, answer: int) -> Rules:
        """The rules with this answer."""
        if not self.member:
            return rules.replace(**{self.option: answer})
        others = [each for each in getattr(rules, self.option) if each != self.member]
        return rules.replace(**{self.option: [*others, self.member] if answer else others})

    def label(self, answer: int) -> str:
        """An answer in a word or two."""
        if isinstance(answer, bool):
            return gettext("Yes") if answer else gettext("No")
        if self.option.endswith("finish"):
            return f"×{answer}" if answer > 1 else gettext("Nothing")
        if self.option == "largest_set":
            return tile_count(answer)
        return str(answer or gettext("Nothing"))


TOPICS: dict[str, tuple[RuleQuestion, ...]] = {
    FIRST: (
        RuleQuestion("must_beat", N_("If you can beat the trick, must you?")),
        RuleQuestion("early_death", N_("Do you need a stack to win a last trick of one tile?")),
        RuleQuestion("banker_streak", N_("Does the banker’s factor grow with each hand banked in a row?")),
        RuleQuestion("civil_supreme", N_("Is a led 5-1 pair a Civil Supreme?")),
    ),
    N_("Debts and bonuses"): (
        RuleQuestion("empty_hand", N_("What does a loser with no stack owe?"), (4, 5, 6)),
        RuleQuestion("supreme_bonus", N_("What does each player pay for a led Supreme?"), (0, 2, 4)),
        RuleQuestion("quad_bonus", N_("What does each player pay for a quadruple trick?"), (0, 2, 4, 8)),
        RuleQuestion("bonus_on_last_trick", N_("Are bonuses paid on the last trick too?")),
    ),
    N_("Finishes"): (
        RuleQuestion("supreme_finish", N_("What is finishing with the Supreme worth?"), (1, 2, 4)),
        RuleQuestion("quad_finish", N_("What is finishing with a quadruple worth?"), (1, 2, 4)),
        RuleQuestion("low_finish", N_("What is finishing with a led 2-1 worth?"), (1, 2, 4)),
        RuleQuestion("capture_finish", N_("What is capturing a last 2-1 with the 4-2 worth?"), (1, 2, 4)),
        RuleQuestion("last_pair_capture", N_("Is beating the Civil Supreme on the last trick a capture?")),
        RuleQuestion("multiply_payouts", N_("Does a finish also multiply what a loser above par collects?")),
    ),
    N_("Slams"): (
        RuleQuestion("slams", N_("Does taking all eight stacks multiply the debts?")),
        RuleQuestion(
            "eight_singles", N_("Is a slam grand if it ends on a single that cannot be beaten?"), member="unbeatable"
        ),
        RuleQuestion("eight_singles", N_("Is a slam grand if it ends on a single 2-1 or 5-1?"), member="lowest"),
        RuleQuestion(
            "banker_opening_limit",
            N_("Is a banker’s slam always small if the first lead was a single Heaven, a single Nine or the Supreme?"),
        ),
    ),
    N_("Instant wins"): tuple(
        RuleQuestion(
            "instant_wins",
            N_("Does a hand with {tiles} win at once, as {slam}?", tiles=win.description, slam=SLAMS[win.slam].one),
            member=claim,
        )
        for claim, win in INSTANT_WINS.items()
    ),
    N_("For beginners"): (RuleQuestion("largest_set", N_("What is the largest set that may be led?"), (1, 2, 3, 4)),),
}
QUESTIONS = {question.key: question for questions in TOPICS.values() for question in questions}


def hong_kong(rules: Rules) -> Rules:
    """Return `rules` if they are a way of playing the Hong Kong game."""
    if not rules.family.hong_kong_scoring:
        raise RulesError(gettext("Those are rules for {game}. This page is for Hong Kong play.", game=rules.title))
    return rules


def changed(rules: Rules) -> list[RuleQuestion]:
    """The questions that these rules answer in an unusual way."""
    usual = Rules()
    return [question for question in QUESTIONS.values() if question.answer(rules) != question.answer(usual)]


def title(rules: Rules) -> str:
    """A few words for a rule set."""
    name, changes = rules.nearest()
    if not changes:
        return translated(NAMED_SETS[name])
    return ngettext("House rules, {count} change", "House rules, {count} changes", len(changed(rules)))


def grand_slam(rules: Rules) -> str:
    """Which slams are grand under these rules."""
    singles = {"unbeatable": N_("a single that no unseen tile could beat"), "lowest": N_("a single 2-1 or 5-1")}
    endings = listing([N_("a set"), *(singles[each] for each in rules.eight_singles)])
    grand = gettext("A slam is grand if it ends on {endings}.", endings=endings)
    limit = gettext(
        "A banker whose first lead was a single Heaven, a single Nine or the Supreme makes only a small one."
    )
    return sentences(grand, limit) if rules.banker_opening_limit else grand
