"""The Hong Kong options as questions and answers, for the house-rules picker and the page of rules."""

from typing import NamedTuple

from tiengow.core.errors import RulesError
from tiengow.core.language import N_, gettext, ngettext, translated
from tiengow.core.options import TOPICS
from tiengow.core.rules import OPTIONS, Rules
from tiengow.core.words import listing, sentences, tile_count

NAMED_SETS: dict[str, str] = {
    "hong-kong": N_("Hong Kong"),
    "hong-kong-full": N_("Hong Kong, full"),
    "basic": N_("Basic"),
    "starter": N_("Starter (a teaching aid)"),
    "pagat": N_("As on pagat.com"),
}


class RuleQuestion(NamedTuple):
    """One thing that tables differ on. With `member`, it asks whether that is among the option's values."""

    option: str
    words: str
    member: str

    @property
    def key(self) -> str:
        """A short, stable name."""
        return self.member or self.option

    def answer(self, rules: Rules) -> int:
        """Return the answer that these rules give: a number, or True or False."""
        value = getattr(rules, self.option)
        return self.member in value if self.member else value

    def answers(self, rules: Rules) -> list[int]:
        """Return the answers to offer: the usual ones, and any other that these rules give."""
        usual = OPTIONS[self.option].answers
        given = self.answer(rules)
        return list(usual) if given in usual else sorted([*usual, given])

    def with_answer(self, rules: Rules, answer: int) -> Rules:
        """Return the rules, changed to give this answer."""
        if not self.member:
            return rules.replace(**{self.option: answer})
        others = [member for member in getattr(rules, self.option) if member != self.member]
        return rules.replace(**{self.option: [*others, self.member] if answer else others})

    def label(self, answer: int) -> str:
        """Return an answer in a word or two."""
        if isinstance(answer, bool):
            return gettext("Yes") if answer else gettext("No")
        unit = OPTIONS[self.option].unit
        if unit == "factor":
            return f"×{answer}"
        if unit == "tiles":
            return tile_count(answer)
        return str(answer or gettext("Nothing"))


def questions(topic: str) -> list[RuleQuestion]:
    """Return the questions under one of `TOPICS`: one for each option, or for each member of a list."""
    return [
        RuleQuestion(name, words, member)
        for name, option in sorted(OPTIONS.items(), key=lambda item: item[1].asked_last)
        if option.topic == topic
        for member, words in (option.members or {"": option.question}).items()
    ]


QUESTIONS = {question.key: question for topic in TOPICS for question in questions(topic)}


def hong_kong(rules: Rules) -> Rules:
    """Return `rules` if they are a way of playing the Hong Kong game, or else raise a RulesError."""
    if not rules.variant_spec.hong_kong_scoring:
        raise RulesError(gettext("Those are rules for {game}. This page is for Hong Kong play.", game=rules.title))
    return rules


def changed(rules: Rules) -> list[RuleQuestion]:
    """Return the questions that these rules answer in an unusual way."""
    usual = Rules()
    return [question for question in QUESTIONS.values() if question.answer(rules) != question.answer(usual)]


def title(rules: Rules) -> str:
    """Return a short title for some rules, such as "Basic" or "House rules, 2 changes"."""
    name, changes = rules.nearest()
    if not changes:
        return translated(NAMED_SETS[name])
    return ngettext("House rules, {count} change", "House rules, {count} changes", len(changed(rules)))


def grand_slam(rules: Rules) -> str:
    """Explain which slams are grand under these rules."""
    singles = {"unbeatable": N_("a single that no unseen tile could beat"), "lowest": N_("a single 2-1 or 5-1")}
    endings = listing([N_("a set"), *(singles[ending] for ending in rules.eight_singles)])
    grand = gettext("A slam is grand if it ends on {endings}.", endings=endings)
    limit = gettext(
        "A banker whose first lead was a single Heaven, a single Nine or the Supreme makes only a small one."
    )
    return sentences(grand, limit) if rules.banker_opening_limit else grand
