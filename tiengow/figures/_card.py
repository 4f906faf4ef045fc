"""The rule card: all that a table needs, on one page. Its ranks and figures are read from the engine."""

from tiengow._core.errors import RulesError
from tiengow._core.instant_wins import INSTANT_WINS
from tiengow._core.names import TERMS
from tiengow._core.rules import Rules, checked_rules
from tiengow._core.scoring import PAR, SLAMS
from tiengow._core.tiles import FAMILIES, Tiles
from tiengow._core.words import counted, listing, ordinal, sentence
from tiengow._telling import options
from tiengow.draw import charts, pieces
from tiengow.draw.markup import Content, Html, el, join
from tiengow.figures import rulebook

_KINDS = {
    "civil pair": "two identical tiles",
    "military pair": "two of equal rank",
    "mixed pair": "one of each suit, from one family",
    "civil triple": "two civil and one military",
    "military triple": "one civil and two military",
    "quadruple": "a whole family",
    "Supreme": "unbeatable if led; otherwise beats nothing",
}


def rule_card(rules: Rules | str | None = None, face: str = "tiles") -> Html:
    """Ranks, sets, the deal, play, scoring and table words, for any Hong Kong rule set."""
    rules = checked_rules(rules)
    if not rules.family.hong_kong_scoring:
        raise RulesError(f"The rule card is for Hong Kong play, not for {rules.title}.")
    name, changes = rules.nearest()
    title = {"hong-kong": "Hong Kong rules", "starter": "Starter rules"}.get(name, f"{sentence(name)} rules")
    about = "A teaching aid: singles and pairs only." if name == "starter" else "Houses differ: ask before you play."
    parts = [
        _part("Civil tiles, high to low", _ranks("civil single", rules, face), "Two of each."),
        _part("Military tiles, high to low", _ranks("military single", rules, face), "One of each."),
        _part("Sets", _sets(rules, face)),
        el(
            "div",
            _part("The deal", _points(_deal(rules))),
            _part("A trick", _points(_play(rules))),
            _part("The last trick", _points(_ending(rules))),
            _part("Scoring", join(loser_points(rules), _points(_scoring(rules)))),
            cls="tg-card-columns",
        ),
        _part("Table words", _words(rules), "With Cantonese readings."),
    ]
    named = el("b", f"Tien Gow: {title}", ", with changes" * bool(changes))
    heading = el("p", named, " ", el("span", about), cls="tg-card-title")
    return el("div", heading, parts, cls="tg-rule-card tg-no-badges")


def starter_card() -> Html:
    """The card for a first lesson."""
    return rule_card("starter")


def loser_points(rules: Rules | str | None = None) -> Html:
    """What a loser scores for each count of stacks, before any multiplier."""
    points = rulebook.loser_results(checked_rules(rules))
    return el(
        "table",
        el("tr", el("th", "Loser’s stacks", scope="row"), [el("td", won) for won in points]),
        el("tr", el("th", "Points", scope="row"), [el("td", el("b", each)) for each in points.values()]),
        cls="tg-card-debts",
    )


def _part(title: str, content: Content, aside: str = "") -> Html:
    heading = el("p", el("b", title), " ", el("span", aside), cls="tg-card-heading")
    return el("div", heading, content, role="group", aria_label=title)


def _points(lines: list[Content]) -> Html:
    return el("ul", [el("li", line) for line in lines if line], cls="tg-card-points")


def _ranks(kind: str, rules: Rules, face: str) -> Html:
    items = []
    for equals in charts.rungs(kind, rules):
        shown = [join(at > 0 and "=", pieces.tiles(each.tiles, face)) for at, each in enumerate(equals)]
        place, names = el("small", ordinal(equals[0].rank)), (pieces.chinese(equals[0].chinese), equals[0].name)
        items.append(el("li", place, el("span", shown, cls="tg-rung"), [el("span", name) for name in names]))
    return el("ol", items, cls="tg-card-ranks")


def _sets(rules: Rules, face: str) -> Html:
    kinds = [
        _example(ladder[0][0].tiles, sentence(kind), words, face)
        for kind, words in _KINDS.items()
        if (ladder := charts.rungs(kind, rules))
    ]
    families = [
        _example(Tiles((civil, *military)), f"{place}. {civil.name}", f"with {military[0].name}s", face)
        for place, (civil, military) in enumerate(FAMILIES, 1)
    ]
    return join(
        el("ul", kinds, cls="tg-card-sets"),
        el(
            "p",
            "Pairs of one suit rank as their tiles do. Sets that mix the suits come from one family, in this order:",
        ),
        el("ul", families, cls="tg-card-sets tg-card-families"),
    )


def _example(tiles: Tiles, name: str, words: str, face: str) -> Html:
    return el("li", pieces.tiles(tiles, face), el("span", el("b", name), " ", words))


def _deal(rules: Rules) -> list[Content]:
    claims = [INSTANT_WINS[claim].description for claim in rules.instant_wins]
    return [
        f"{rules.players} players, no partners; play passes to the right. Throw two dice: the highest is banker.",
        f"Shuffle face down, and take {rules.family.hand_size} tiles each. The banker leads first.",
        bool(claims) and f"A hand wins at once by showing {listing(claims)}.",
    ]


def _play(rules: Rules) -> list[Content]:
    sizes = ("one tile", "one tile or a pair", "one tile, a pair or a triple", "one tile or any set")
    return [
        f"Lead {sizes[rules.largest_set - 1]}. Everyone in turn gives as many tiles.",
        join(
            "Play face up only with the ",
            el("b", "same kind, strictly higher"),
            " than the best so far. Go by rank, not by pips. One suit never beats the other. In a tie the earlier play "
            "stands.",
        ),
        "Otherwise discard any tiles face down; nobody may look. "
        + ("If you can win, you must." if rules.must_beat else "You may discard even when you could win."),
        rules.civil_supreme and "A led 5-1 pair is a Supreme too, but the 6-1 pair captures it.",
        "The winner takes one stack for each tile led, and leads next.",
    ]


def _ending(rules: Rules) -> list[Content]:
    return [
        join(el("b", "It wins the hand."), " Its winner banks next."),
        rules.early_death and "Early death: with no stack, you cannot win a last trick of one tile.",
    ]


def _scoring(rules: Rules) -> list[Content]:
    bonuses = {"a led Supreme": rules.supreme_bonus, "a quadruple trick": rules.quad_bonus}
    finishes = {
        "a led Supreme": rules.supreme_finish,
        "a quadruple": rules.quad_finish,
        "a led 2-1": rules.low_finish,
    }
    paid = [f"{points} for {what}" for what, points in bonuses.items() if points]
    factors = [f"{what} ×{times}" for what, times in finishes.items() if times > 1]
    streak = ", then ×3, ×4… for each hand banked in a row" if rules.banker_streak else ""
    return [
        "Each loser settles with the winner alone, so the four scores add up to 0.",
        join(
            el("b", "Banker: "),
            f"points to or from the banker are ×2{streak}. But a losing banker with over {PAR} stacks gains at ×1.",
        ),
        bool(paid)
        and join(
            el("b", "Bonus: "),
            f"each player gives the trick’s winner {listing(paid, 'and')}",
            "." if rules.bonus_on_last_trick else ", except on the last trick.",
        ),
        bool(factors) and join(el("b", "Finish: "), f"winning the last trick with {', '.join(factors)}."),
        rules.capture_finish > 1
        and join(
            el("b", "Capture: "),
            f"4-2 wins the last trick over a led 2-1, ×{rules.capture_finish}; that leader takes on every loss.",
        ),
        rules.slams and _slams(rules),
    ]


def _slams(rules: Rules) -> Html:
    factors = f"a further ×{SLAMS['small'].times}, or ×{SLAMS['grand'].times} if grand"
    return join(
        el("b", "Slam: "), f"all {counted(rules.family.hand_size, 'stack')}, {factors}. {options.grand_slam(rules)}"
    )


def _words(rules: Rules) -> Html:
    used = dict.fromkeys(("civil", "military", "banker", "stack", "discard", "finish", "Supreme"), True) | {
        "Supreme bonus": rules.supreme_bonus > 0,
        "Supreme finish": rules.supreme_finish > 1,
        "low finish": rules.low_finish > 1,
        "capture": rules.capture_finish > 1,
        "small slam": rules.slams,
        "grand slam": rules.slams,
    }
    items = [
        el("li", pieces.chinese(TERMS[word].traditional), " ", el("i", TERMS[word].jyutping), " ", word)
        for word, wanted in used.items()
        if wanted
    ]
    return el("ul", items, cls="tg-card-words")
