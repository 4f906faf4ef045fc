"""The rules of Hong Kong play as tables. Every rank and number is worked out by the engine; the glosses are prose."""

from itertools import islice

from tiengow.core import scoring
from tiengow.core.instant_wins import INSTANT_WINS
from tiengow.core.language import ENGLISH, N_, current_language, gettext, in_chinese
from tiengow.core.names import TERMS
from tiengow.core.referee import leads
from tiengow.core.rules import Rules
from tiengow.core.settle import settle
from tiengow.core.words import sentence
from tiengow.draw import charts, pieces
from tiengow.draw.markup import Content, Html, el, join
from tiengow.messages import options

__all__ = [
    "banker",
    "bonuses",
    "civil_pairs",
    "debts",
    "finishes",
    "house_rules",
    "instant_wins",
    "kinds",
    "sets",
    "slams",
    "table_words",
]

_USUAL = Rules()
_KIND_GLOSSES = {
    "civil single": N_("Any civil tile"),
    "military single": N_("Any military tile"),
    "civil pair": N_("Two identical tiles"),
    "military pair": N_("Two of equal rank"),
    "mixed pair": N_("One civil and one military, of one family"),
    "civil triple": N_("Two civil and one military, of one family"),
    "military triple": N_("One civil and two military, of one family"),
    "quadruple": N_("A whole family"),
    "Supreme": N_("4-2 with 2-1"),
}
_CIVIL_GROUPS = (("The Big Four", "四大", 4), ("The Four Elements", "四素", 4), ("The Miscellaneous Three", "三雜", 3))
_HOW_EARNED = {
    "Supreme bonus": N_("Leading the Supreme"),
    "quadruple bonus": N_("Winning a trick with a quadruple"),
    "Supreme finish": N_("Leading the Supreme"),
    "quadruple finish": N_("A quadruple"),
    "low finish": N_("Leading 2-1, and nobody beats it"),
    "capture": N_("4-2, over a led 2-1"),
}
_TABLE_WORDS = {
    "banker": "Leads first, and counts double",
    "stack": "Four tiles, one from each player",
    "discard": "Face down",
    "finish": "Take the last trick",
    "Supreme": "4-2 with 2-1",
    "Supreme bonus": "Everyone pays now",
    "Supreme finish": "The Supreme, led last",
    "low finish": "The Three, led last",
    "capture": "The Six takes that Three",
    "small slam": "All eight stacks",
    "grand slam": "All eight, with a special ending",
}


def _term(english: str) -> Html:
    """Draw a table word, with its characters under it unless the page is in Chinese."""
    beside = el("div", pieces.chinese(TERMS[english].traditional), cls="tg-rule-plain")
    return join(sentence(english), None if in_chinese() else beside)


def kinds() -> Html:
    """Draw each kind of lead, with its highest member."""
    rows = [
        [
            join(sentence(kind), el("div", _KIND_GLOSSES[kind], cls="tg-rule-plain")),
            el("div", pieces.tiles(charts.rungs(kind)[0][0].tiles, size="small"), cls="tg-rule-set"),
        ]
        for kind in dict.fromkeys(lead.kind for lead in leads())
    ]
    caption = gettext("{count} leads, in {kinds} kinds", count=len(leads()), kinds=len(rows))
    return pieces.data_table([gettext("Kind"), gettext("Highest")], rows, caption)


def sets(kind: str) -> Html:
    """Draw the sets of one kind from high to low, named in English and Chinese."""
    items = []
    for first, *equals in charts.rungs(kind):
        names = el("span", el("b", sentence(first.name)), " ", pieces.chinese(first.chinese))
        others = [join(el("small", "or"), pieces.tiles(equal.tiles, size="small")) for equal in equals]
        items.append(el("li", names, el("span", pieces.tiles(first.tiles, size="small"), others, cls="tg-rule-set")))
    heading = el("p", f"{sentence(kind)}s, high to low", cls="tg-label")
    return join(heading, el("ol", items, cls="tg-rule-sets tg-no-badges"))


def civil_pairs() -> Html:
    """Draw the civil pairs in their three named groups."""
    pairs = iter(charts.rungs("civil pair"))
    parts = []
    for english, chinese, size in _CIVIL_GROUPS:
        pictures = [
            el("li", pieces.captioned(pieces.tiles(pair.tiles), pieces.name(pair.tiles[0].names)))
            for (pair,) in islice(pairs, size)
        ]
        heading = el("p", english, " ", pieces.chinese(chinese), cls="tg-label")
        parts.append(join(heading, el("ol", pictures, cls="tg-ladder tg-no-badges")))
    return join(parts)


def loser_results(rules: Rules) -> dict[int, str]:
    """Return what a loser scores for each count of stacks, before any multiplier."""
    plain = rules.replace(slams=False)
    whole = rules.variant_spec.hand_size
    results = {won: settle((0, won, whole - won, 0), 2, rules=plain) for won in range(whole - 1)}
    return {won: pieces.signed(result.totals[1]) for won, result in results.items()}


def debts() -> Html:
    """Draw what a loser pays or collects for each count of stacks, with the banker left out."""
    points = loser_results(_USUAL)
    return pieces.data_table(
        [gettext("Stacks"), *map(str, points)], [[gettext("Points"), *points.values()]], gettext("A loser’s result")
    )


def banker() -> Html:
    """Draw the banker's factor in the first few terms."""
    factors = {term: f"×{scoring.Bank(0, term, _USUAL).factor(0)[0].times}" for term in range(1, 6)}
    return pieces.data_table(
        [gettext("Term"), *factors], [[gettext("Factor"), *factors.values()]], gettext("The banker’s factor")
    )


def bonuses() -> Html:
    """Draw what each other player pays for a bonus, before the banker's factor."""
    rows: list[list[Content]] = [
        [_term(words), _HOW_EARNED[words], scoring.bonus_points(bonus, _USUAL)]
        for bonus, words in scoring.BONUSES.items()
    ]
    return pieces.data_table([gettext("Bonus"), gettext("Earned by"), gettext("From each")], rows, gettext("Bonuses"))


def finishes() -> Html:
    """Draw the factor for each way of winning the last trick."""
    rows = [
        [_term(words), _HOW_EARNED[words], f"×{scoring.finish_factor(finish, _USUAL)}"]
        for finish, (words, _) in scoring.FINISHES.items()
    ]
    return pieces.data_table(
        [gettext("Finish"), gettext("Last trick won by"), gettext("Factor")], rows, gettext("Finishes")
    )


def slams() -> Html:
    """Draw the factor for each slam, and which is which."""
    rows = [[_term(scoring.SLAMS[slam].name), f"×{times}"] for slam, times in scoring.SLAM_FACTORS.items()]
    table = pieces.data_table([gettext("Slam"), gettext("Factor")], rows, gettext("Slams"))
    return el("div", table, el("p", options.grand_slam(_USUAL)), cls="tg-stack")


def instant_wins() -> Html:
    """Draw the hands that may be agreed to win at once."""
    rows = [[sentence(win.description), sentence(scoring.SLAMS[win.slam].name)] for win in INSTANT_WINS.values()]
    return pieces.data_table([gettext("A hand with"), gettext("Is paid as")], rows, gettext("Instant wins"))


def table_words() -> Html:
    """Draw the words most often heard, with their Cantonese readings."""
    rows = [
        [
            join(pieces.chinese(TERMS[english].traditional), el("div", TERMS[english].jyutping, cls="tg-rule-plain")),
            join(el("b", sentence(english)), el("div", meaning)),
        ]
        for english, meaning in _TABLE_WORDS.items()
    ]
    return pieces.data_table(["You hear", "It means"], rows, "Table words")


def house_rules() -> Html:
    """Draw every option with its usual answer, and how each named rule set differs, in sections that fold away."""
    rows = [
        [
            el("span", question.words, _in_python(question.option, question.member and f": {question.member}")),
            question.label(question.answer(_USUAL)),
        ]
        for question in options.QUESTIONS.values()
    ]
    caption = "The options, with their names in Python" if current_language() == ENGLISH else gettext("Every option")
    table = pieces.data_table([gettext("Question"), gettext("Usual")], rows, caption)
    named = [
        el("details", el("summary", title, _in_python(f" {name}")), differences(Rules.named(name)))
        for name, title in options.NAMED_SETS.items()
        if options.changed(Rules.named(name))
    ]
    every = el("details", el("summary", gettext("Every option")), table, cls="tg-rule-options")
    return el("div", every, named, cls="tg-rule-folds")


def _in_python(*name: Content) -> Html | None:
    """Draw the name that Python has for something, in small type. A translated page leaves it out."""
    return el("small", *name) if current_language() == ENGLISH else None


def differences(rules: Rules) -> Html:
    """Draw what differs from the usual rules, as a list."""
    items = [
        el(
            "li",
            el("span", question.words),
            el("b", question.label(question.answer(rules))),
            el("small", gettext("Usually: {answer}", answer=question.label(question.answer(_USUAL)).lower())),
        )
        for question in options.changed(rules)
    ]
    return el("ul", items, cls="tg-payments", aria_label=gettext("What differs from the usual rules"))
