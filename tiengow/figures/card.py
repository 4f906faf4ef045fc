"""The rule card: all that a table needs, on one page. Its ranks and figures are read from the engine."""

from collections.abc import Callable
from functools import partial
from operator import call
from typing import TypeAlias

from tiengow.core import kinds
from tiengow.core.errors import RulesError
from tiengow.core.instant_wins import INSTANT_WINS
from tiengow.core.language import N_, gettext, in_chinese, translated
from tiengow.core.names import NUMBERS_IN_SETS, TERMS
from tiengow.core.rules import Rules, checked_rules
from tiengow.core.scoring import PAR, SLAM_FACTORS, finish_counts
from tiengow.core.tiles import FAMILIES, Tiles
from tiengow.core.words import commas, listing, ordinal, sentence, sentences
from tiengow.draw import charts, pieces
from tiengow.draw.markup import Content, Html, el, join, separated, with_bold
from tiengow.figures import rulebook
from tiengow.messages import options

_TITLES = {
    "hong-kong": N_("Hong Kong rules"),
    "hong-kong-full": N_("Full Hong Kong rules"),
    "basic": N_("Basic rules"),
    "starter": N_("Starter rules"),
    "pagat": N_("pagat.com’s rules"),
}
_KINDS = {
    kinds.CIVIL_PAIR: N_("two identical tiles"),
    kinds.MILITARY_PAIR: N_("two of equal rank"),
    kinds.MIXED_PAIR: N_("one of each suit, from one family"),
    kinds.CIVIL_TRIPLE: N_("two civil and one military"),
    kinds.MILITARY_TRIPLE: N_("one civil and two military"),
    kinds.QUADRUPLE: N_("a whole family"),
    kinds.SUPREME: N_("unbeatable if led; otherwise beats nothing"),
}

Say: TypeAlias = Callable[[Callable[[], str]], Content]
"""Shows the words that a function returns. A card in two languages calls that function once in each."""


def rule_card(rules: Rules | str | None = None, look: str = "tiles") -> Html:
    """Draw the ranks, sets, deal, play, scoring and table words, for any Hong Kong rule set."""
    rules = checked_rules(rules)
    if not rules.variant_spec.hong_kong_scoring:
        raise RulesError(gettext("The rule card is for Hong Kong play, not for {game}.", game=rules.title))
    columns = el("div", [part(heading, lines) for heading, lines in in_words(rules).items()], cls="tg-card-columns")
    words = None if in_chinese() else table_words(rules)
    return card(title(rules), in_pictures(rules, look), columns, words)


def card(*parts: Content) -> Html:
    """Put parts inside the card's frame."""
    return el("div", parts, cls="tg-rule-card tg-no-badges")


def title(rules: Rules) -> Html:
    """Draw the card's title, which says which rules it is for."""
    name, changes = rules.nearest()
    caution = (
        gettext("A teaching aid: singles and pairs only.")
        if name == "starter"
        else gettext("Houses differ: ask before you play.")
    )
    words = N_("Tien Gow: {rules}, with changes") if changes else N_("Tien Gow: {rules}")
    return el("p", el("b", translated(words, rules=_TITLES[name])), " ", el("span", caution), cls="tg-card-title")


def in_pictures(rules: Rules, look: str, say: Say = call) -> Html:
    """Draw the parts of the card that picture the tiles and the sets."""
    civil, military = (_rank_chart(kind, rules, look, say) for kind in (kinds.CIVIL_SINGLE, kinds.MILITARY_SINGLE))
    return join(
        part(N_("Civil tiles, high to low"), civil, N_("Two of each."), say),
        part(N_("Military tiles, high to low"), military, N_("One of each."), say),
        part(N_("Sets"), _set_chart(rules, look, say), say=say),
    )


def in_words(rules: Rules) -> dict[str, Html]:
    """Return the parts of the card that say how a hand goes, by heading."""
    return {
        N_("The deal"): _deal_section(rules),
        N_("A trick"): _trick_section(rules),
        N_("The last trick"): _last_trick_section(rules),
        N_("Scoring"): join(loser_points(rules), _scoring_section(rules)),
    }


def table_words(rules: Rules) -> Html:
    """Draw the part that lists what is said at a Cantonese table."""
    used = dict.fromkeys(("civil", "military", "banker", "stack", "discard", "finish", "Supreme"), True) | {
        "Supreme bonus": rules.supreme_bonus > 0,
        "Supreme finish": rules.supreme_finish > 1,
        "low finish": rules.low_finish > 1,
        "capture": finish_counts("capture", rules),
        "small slam": rules.slams,
        "grand slam": rules.slams and rules.grand_slams,
    }
    terms = [TERMS[word] for word, wanted in used.items() if wanted]
    items = [
        el("li", pieces.chinese(term.traditional), " ", el("i", term.jyutping), " ", term.english) for term in terms
    ]
    return part(N_("Table words"), el("ul", items, cls="tg-card-words"), N_("With Cantonese readings."))


def starter_card() -> Html:
    """Draw the rule card for a first lesson."""
    return rule_card("starter")


def loser_points(rules: Rules | str) -> Html:
    """Draw a table of what a loser scores for each count of stacks, before any multiplier."""
    points = rulebook.loser_results(checked_rules(rules))
    return el(
        "table",
        el("tr", el("th", gettext("Loser’s stacks"), scope="row"), [el("td", won) for won in points]),
        el("tr", el("th", gettext("Points"), scope="row"), [el("td", el("b", score)) for score in points.values()]),
        cls="tg-card-debts",
    )


def part(heading: str, content: Content, aside: str = "", say: Say = call) -> Html:
    """Draw one part of a card under its heading, which `aside` follows in small print."""
    bold = el("b", say(partial(translated, heading)))
    small = el("span", say(partial(translated, aside)))
    top = el("p", bold, " ", small, cls="tg-card-heading")
    return el("div", top, content, role="group", aria_label=heading)


def _bullets(*lines: Content) -> Html:
    """Return a bulleted list of the lines that are not empty."""
    return el("ul", [el("li", line) for line in lines if line], cls="tg-card-points")


def _rank_chart(kind: str, rules: Rules, look: str, say: Say) -> Html:
    """Draw one suit's single tiles from high to low, with their names."""
    items = []
    for equals in charts.rungs(kind, rules):
        first = equals[0]
        rung = el("span", separated("=", (pieces.tiles(equal.tiles, look) for equal in equals)), cls="tg-rung")
        chinese = None if in_chinese() else el("span", pieces.chinese(first.chinese))
        name = el("span", say(partial(translated, first.name)))
        items.append(el("li", el("small", ordinal(first.rank)), rung, chinese, name))
    return el("ol", items, cls="tg-card-ranks")


def _set_chart(rules: Rules, look: str, say: Say) -> Html:
    """Draw an example of each kind of set that the rules allow, and then the four families."""
    examples = [
        _example(ladder[0][0].tiles, say(partial(sentence, kind)), say(partial(translated, words)), look)
        for kind, words in _KINDS.items()
        if (ladder := charts.rungs(kind, rules))
    ]
    families = [
        _example(
            Tiles((civil, *military)),
            join(f"{place}. ", say(partial(translated, civil.name))),
            say(partial(translated, N_("with {tiles}", tiles=NUMBERS_IN_SETS[military[0].pips][1]))),
            look,
        )
        for place, (civil, military) in enumerate(FAMILIES, 1)
    ]
    order = N_("Pairs of one suit rank as their tiles do. Sets that mix the suits come from one family, in this order:")
    return join(
        el("ul", examples, cls="tg-card-sets"),
        el("p", say(partial(translated, order))),
        el("ul", families, cls="tg-card-sets tg-card-families"),
    )


def _example(tiles: Tiles, name: Content, words: Content, look: str) -> Html:
    """Draw a list item with some tiles, a bold name and a description."""
    return el("li", pieces.tiles(tiles, look), el("span", el("b", name), " ", words))


def _deal_section(rules: Rules) -> Html:
    claims = [INSTANT_WINS[claim].description for claim in rules.instant_wins]
    return _bullets(
        gettext(
            "{count} players, no partners; play passes to the right. Throw two dice: the highest is banker.",
            count=rules.players,
        ),
        gettext(
            "Shuffle face down, and take {count} tiles each. The banker leads first.",
            count=rules.variant_spec.hand_size,
        ),
        claims and gettext("A hand wins at once by showing {hands}.", hands=listing(claims)),
    )


def _trick_section(rules: Rules) -> Html:
    lead_by_largest_set = (
        gettext("Lead one tile."),
        gettext("Lead one tile or a pair."),
        gettext("Lead one tile, a pair or a triple."),
        gettext("Lead one tile or any set."),
    )
    must_beat = (
        gettext("If you can win, you must.") if rules.must_beat else gettext("You may discard even when you could win.")
    )
    return _bullets(
        sentences(lead_by_largest_set[rules.largest_set - 1], gettext("Everyone in turn gives as many tiles.")),
        with_bold(
            gettext(
                "Play face up only with the *same kind, strictly higher* than the best so far. Go by rank, not by "
                "pips. One suit never beats the other. In a tie the earlier play stands."
            )
        ),
        sentences(gettext("Otherwise discard any tiles face down; nobody may look."), must_beat),
        rules.civil_supreme and gettext("A led 5-1 pair is a Supreme too, but the 6-1 pair captures it."),
        gettext("The winner takes one stack for each tile led, and leads next."),
    )


def _last_trick_section(rules: Rules) -> Html:
    return _bullets(
        with_bold(gettext("*It wins the hand.* Its winner banks next.")),
        rules.early_death and gettext("Early death: with no stack, you cannot win a last trick of one tile."),
    )


def _scoring_section(rules: Rules) -> Html:
    lines = [describe(rules) for describe in (_banker_line, _bonus_line, _finish_line, _capture_line, _slam_line)]
    return _bullets(
        gettext("Each loser settles with the winner alone, so the four scores add up to 0."),
        *(with_bold(line) for line in lines if line),
    )


def _banker_line(rules: Rules) -> str:
    if rules.banker_streak:
        text = gettext("*Banker:* points to or from the banker are ×2, then ×3, ×4… for each hand banked in a row.")
    else:
        text = gettext("*Banker:* points to or from the banker are ×2.")
    if rules.banker_factor_above_par:
        return text
    return sentences(text, gettext("But a losing banker with over {par} stacks gains at ×1.", par=PAR))


def _bonus_line(rules: Rules) -> str:
    bonuses = (
        (N_("{points} for a led Supreme"), rules.supreme_bonus),
        (N_("{points} for a quadruple trick"), rules.quad_bonus),
    )
    paid = [translated(words, points=points) for words, points in bonuses if points]
    if not paid:
        return ""
    if rules.bonus_on_last_trick:
        text = N_("*Bonus:* each player gives the trick’s winner {bonuses}, even on the last. No finish multiplies it.")
    else:
        text = N_("*Bonus:* each player gives the trick’s winner {bonuses}, except on the last trick.")
    return translated(text, bonuses=listing(paid))


def _finish_line(rules: Rules) -> str:
    finishes = (
        (N_("a led Supreme ×{times}"), rules.supreme_finish),
        (N_("a quadruple ×{times}"), rules.quad_finish),
        (N_("a led 2-1 ×{times}"), rules.low_finish),
    )
    factors = commas(translated(words, times=times) for words, times in finishes if times > 1)
    return factors and gettext("*Finish:* winning the last trick with {finishes}.", finishes=factors)


def _capture_line(rules: Rules) -> str:
    if rules.capture_finish > 1:
        text = N_("*Capture:* 4-2 wins the last trick over a led 2-1, ×{times}; that leader takes on every loss.")
    else:
        text = N_("*Capture:* 4-2 wins the last trick over a led 2-1; that leader takes on every loss.")
    return translated(text, times=rules.capture_finish) if finish_counts("capture", rules) else ""


def _slam_line(rules: Rules) -> str:
    if not rules.slams:
        return ""
    fields = {"count": rules.variant_spec.hand_size, **SLAM_FACTORS}
    if not rules.grand_slams:
        return gettext("*Slam:* all {count} stacks, a further ×{small}.", **fields)
    text = gettext("*Slam:* all {count} stacks, a further ×{small}, or ×{grand} if grand.", **fields)
    return sentences(text, options.grand_slam(rules))
