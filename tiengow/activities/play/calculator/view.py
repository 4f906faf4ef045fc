"""The parts of the score calculator's screen, each drawn from the sheet."""

from collections.abc import Iterable

from tiengow import draw
from tiengow.activities.house_rules import link_to
from tiengow.activities.kit import controls
from tiengow.activities.play.calculator import entry
from tiengow.activities.play.calculator.entry import STACKS, Entry
from tiengow.activities.play.calculator.score_sheet import ScoreSheet
from tiengow.core import scoring
from tiengow.core.errors import TienGowError
from tiengow.core.instant_wins import INSTANT_WINS
from tiengow.core.language import ENGLISH, N_, current_language, gettext, in_chinese, translated
from tiengow.core.names import TERMS
from tiengow.core.rules import Rules
from tiengow.core.seats import MAX_NAME, WINDS, about
from tiengow.core.words import sentence, sentences
from tiengow.draw import tricks
from tiengow.draw.markup import Content, Html, el, join
from tiengow.figures import rulebook
from tiengow.messages import options, reports
from tiengow.translations import editions

_TERMS_OFFERED = 20


def tally(sheet: ScoreSheet) -> Html:
    """Each player's points so far."""
    totals = draw.totals(sheet.totals, sheet.names)
    without = sheet.opened and el(
        "p", gettext("Without hand {number}, while it is open.", number=sheet.number(sheet.opened[0])), cls="tg-aside"
    )
    return el("div", totals, without, cls="tg-calc-tally", role="group", aria_label=gettext("The tally"))


def set_up(sheet: ScoreSheet, left: Iterable[Rules], site: str) -> Html:
    """Names, banker and rules, folded away. The rule sets that were `left` stay on offer, with those of every hand."""
    at, hand = sheet.shown
    names = [
        controls.field(wind, f"name{seat}", typed, "name", maxlength=MAX_NAME, autocapitalize="words")
        for seat, (wind, typed) in enumerate(zip(WINDS, sheet.typed, strict=True))
    ]
    sets = {name: translated(title) for name, title in options.NAMED_SETS.items()}
    for rules in dict.fromkeys((*(each.rules for each in (*sheet.entries, sheet.hand)), *left, hand.rules)):
        title = options.title(rules)
        if title in sets.values():  # told apart by their text, where that can be read
            number = len(sets) - len(options.NAMED_SETS) + 1
            title = f"{title}: {rules.to_text() if current_language() == ENGLISH else number}"
        sets.setdefault(rules.to_text(), title)
    scope = N_("Rules of hand {number} alone") if sheet.opened else N_("Rules from hand {number} on")
    fields = [
        controls.select(gettext("Banker"), "banker", _seats(sheet), str(hand.banker), "banker"),
        controls.select(gettext("Hands in a row"), "term", terms(hand), str(hand.term), "term"),
        controls.select(translated(scope, number=sheet.number(at)), "rules", sets, hand.rules.to_text(), "rules"),
    ]
    picker = link_to(site + editions.local("notebooks/house-rules.html"), hand.rules)
    can_link = site and not sheet.opened  # the link that comes back is for the hands to come
    body = [
        el("div", names, fields, cls="tg-fields"),
        rulebook.differences(hand.rules) if options.changed(hand.rules) else None,
        controls.buttons(el("a", gettext("Set house rules"), href=picker, cls="tg-button")) if can_link else None,
    ]
    summary = join(gettext("Names, banker and rules"), el("small", f" {options.title(hand.rules)}"))
    return folded("set-up", summary, body)


def own_rules(hand: Entry) -> str:
    """Tells that a hand is not scored as the hands to come are."""
    return gettext("This hand has rules of its own: {rules}.", rules=options.title(hand.rules))


def _seats(sheet: ScoreSheet) -> dict[str, str]:
    return {str(seat): name for seat, name in enumerate(sheet.names)}


def terms(hand: Entry) -> dict[str, str]:
    """How many hands in a row the banker may have banked."""
    return {str(term): str(term) for term in (*range(1, _TERMS_OFFERED + 1), hand.term)}


def endings(rules: Rules) -> dict[str, str]:
    """The ways that a hand can end under these rules."""
    named = {"": gettext("An ordinary trick")}
    for finish in entry.finishes(rules):
        words = scoring.FINISHES[finish].name
        both = sentence(words) if in_chinese() else f"{sentence(words)} {TERMS[words].traditional}"
        named[finish] = f"{both} ×{scoring.finish_factor(finish, rules)}"
    return named | {
        claim: gettext("Instant win: {hand}", hand=INSTANT_WINS[claim].description) for claim in rules.instant_wins
    }


def _heading(sheet: ScoreSheet) -> str:
    at, hand = sheet.shown
    (factor,) = scoring.Bank(hand.banker, hand.term, hand.rules).factor(hand.banker)
    which = N_("Correcting hand {number}") if sheet.opened else N_("Hand {number}")
    if hand.term > 1:
        heading = (
            N_("{hand}: {name} banks, {count} hands running (×{times})"),
            N_("{hand}: you bank, {count} hands running (×{times})"),
        )
    else:
        heading = N_("{hand}: {name} banks (×{times})"), N_("{hand}: you bank (×{times})")
    numbered = translated(which, number=sheet.number(at))
    return about(sheet.names[hand.banker], *heading, hand=numbered, count=hand.term, times=factor.times)


def banker(hand: Entry, names: tuple[str, ...], unlike: Entry | None = None) -> str:
    """Who banks a hand. The streak is told if there is one, or if only that makes it `unlike` another."""
    if hand.term == 1 and unlike and unlike.banker == hand.banker:
        return gettext("{name}, with no streak", name=names[hand.banker])
    if hand.term > 1:
        return gettext("{name}, {count} hands running", name=names[hand.banker], count=hand.term)
    return translated(names[hand.banker])


def wrong_bank(sheet: ScoreSheet) -> tuple[str, Html | None]:
    """Tells if the hand on show has another banker than the hand before gives it: in words, and drawn."""
    at, hand = sheet.shown
    if not (due := sheet.due_bank(at, hand)):
        return "", None
    words = gettext(
        "Hand {number} gives the bank to {banker}. Your entry is kept.",
        number=sheet.number(at) - 1,
        banker=banker(due, sheet.names, hand),
    )
    mend = controls.button(gettext("Change the bank to match"), "pass-bank")
    return words, controls.note(words, " ", mend, tone="warning")


def standing(sheet: ScoreSheet) -> str:
    """The tally in words, and who banks next."""
    return sentences(reports.scores(sheet.totals, sheet.names), gettext("{heading}.", heading=_heading(sheet)))


def outcome(sheet: ScoreSheet) -> tuple[str, Html]:
    """The settlement, or what stands in its way: in words, and drawn."""
    hand = sheet.shown[1].scored
    if gap := hand.missing():
        return gap, controls.note(gap)
    try:
        result = hand.result(sheet.names)
    except TienGowError as error:
        return str(error), controls.note(str(error), tone="wrong")
    return reports.scores(result.totals, sheet.names), draw.settlement(result, sheet.names)


def players(sheet: ScoreSheet) -> Html:
    """Each player's stacks, and who won."""
    hand, lines = sheet.shown[1].scored, []
    for seat, (name, stacks) in enumerate(zip(sheet.names, hand.stacks, strict=True)):
        fewer, more = gettext("One stack fewer for {name}", name=name), gettext("One more stack for {name}", name=name)
        counter = [
            controls.button("−", "fewer", seat, aria_label=fewer, disabled=not stacks),
            el("b", stacks),
            controls.button("+", "more", seat, aria_label=more, disabled=stacks == STACKS),
        ]
        won = seat == hand.winner
        lines.append(
            el(
                "li",
                el("span", el("b", name), tricks.banker_mark() if seat == hand.banker else None, cls="tg-calc-player"),
                el("span", None if hand.claim else counter, cls="tg-calc-counter"),
                controls.button(
                    "★" if won else "☆", "winner", seat, aria_label=gettext("{name} won", name=name), aria_pressed=won
                ),
            )
        )
    heads = [el("span"), el("span", "" if hand.claim else gettext("Stacks")), el("span", gettext("Won"))]
    top = el("li", heads, cls="tg-label", aria_hidden=True)
    coming = gettext("The hands to come keep theirs: {rules}.", rules=options.title(sheet.rules))
    rules = None if hand.rules == sheet.rules else controls.note(sentences(own_rules(hand), coming))
    return join(
        controls.prompt(_heading(sheet)), rules, wrong_bank(sheet)[1], el("ul", top, lines, cls="tg-calc-players")
    )


def ending(sheet: ScoreSheet) -> Html:
    """How the hand ended, and whatever else that ending needs to know."""
    hand = sheet.shown[1].scored
    offered = endings(hand.rules)
    parts: list[Content] = []
    if len(offered) > 1:
        parts.append(
            controls.select(gettext("How did it end?"), "ending", offered, hand.claim or hand.finish or "", "ending")
        )
    if hand.finish == "capture":
        parts.append(_asked(gettext("Whose lead was captured?"), "captured", _seats(sheet), str(hand.captured)))
    if hand.is_slam and not hand.claim:
        slams = {slam: f"{sentence(scoring.SLAMS[slam].name)} ×{times}" for slam, times in scoring.SLAM_FACTORS.items()}
        parts.append(_asked(gettext("Which slam was it?"), "slam", slams, hand.slam))
        parts.append(el("p", options.grand_slam(hand.rules), cls="tg-aside"))
    return el("div", parts, cls="tg-stack", data_key="ending") if parts else Html()


def _asked(words: str, action: str, answers: dict[str, str], chosen: str | None) -> Html:
    return el("div", el("span", words), controls.choice(words, action, answers, chosen), cls="tg-field")


def bonuses(sheet: ScoreSheet) -> Html | None:
    """The bonuses earned so far, and buttons to add more."""
    _, hand = sheet.shown
    paid = entry.bonuses(hand.rules)
    if hand.scored.claim or not (paid or hand.bonuses):
        return None
    parts = [el("p", gettext("Leave these out if your table settled them at the time."), cls="tg-aside")]
    for bonus in paid:
        words = gettext("Add a {bonus} for", bonus=scoring.BONUSES[bonus])
        adders = [controls.button(name, "bonus", f"{seat} {bonus}") for seat, name in enumerate(sheet.names)]
        group = el("div", adders, cls="tg-calc-adders", role="group", aria_label=words)
        parts.append(el("div", el("span", words), group, cls="tg-field"))
    for at, (seat, bonus) in enumerate(hand.bonuses):
        words = gettext("{name}: {bonus}", name=sheet.names[seat], bonus=scoring.BONUSES[bonus])
        spoken = gettext("Remove {bonus}", bonus=words)
        remove = controls.button(gettext("Remove"), "unbonus", f"{at} of {len(hand.bonuses)}", aria_label=spoken)
        shown = words if bonus in paid else gettext("{bonus} (not paid under these rules)", bonus=words)
        parts.append(el("div", el("span", shown), remove, cls="tg-calc-earned"))
    count = el("small", " ", gettext("{count} noted", count=len(hand.bonuses))) if hand.bonuses else None
    return folded("bonuses", join(gettext("Bonuses before the last trick"), count), parts)


def folded(key: str, summary: Content, body: Content) -> Html:
    """A part that is tucked away."""
    details = el("details", el("summary", summary), el("div", body, cls="tg-stack"))
    return el("div", details, cls="tg-rule-folds", data_key=key)
