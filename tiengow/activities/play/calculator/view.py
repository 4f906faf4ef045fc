"""The parts of the score calculator's screen, each drawn from the sheet."""

from collections.abc import Iterable
from typing import NamedTuple

from tiengow import draw
from tiengow.activities.house_rules import link_to
from tiengow.activities.kit import controls
from tiengow.activities.play.calculator.entry import STACKS, Entry, paid_bonuses, paid_finishes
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


class Notice(NamedTuple):
    """A message in two forms: `words` for a screen reader, and `html` to show."""

    words: str = ""
    html: Html | None = None


def warning(words: str, button: Html) -> Notice:
    """Return a warning, with the button that mends its cause."""
    return Notice(words, controls.note(words, " ", button, tone="warning"))


def tally(sheet: ScoreSheet) -> Html:
    """Draw each player's points so far."""
    totals = draw.totals(sheet.totals, sheet.names)
    without = sheet.opened and controls.aside(
        gettext("Without hand {number}, while it is open.", number=sheet.shown_number)
    )
    return el("div", totals, without, cls="tg-calc-tally", role="group", aria_label=gettext("The tally"))


def settings(sheet: ScoreSheet, earlier_rules: Iterable[Rules], site: str) -> Html:
    """Return the folded form for names, banker and rules. Its menu offers the `earlier_rules` and every hand's."""
    hand = sheet.shown.entry
    names = [
        controls.field(WINDS[seat], f"name{seat}", typed, "name", maxlength=MAX_NAME, autocapitalize="words")
        for seat, typed in enumerate(sheet.typed_names)
    ]
    rule_sets = _rule_options([*(entry.rules for entry in sheet.entries), sheet.rules, *earlier_rules, hand.rules])
    scope = N_("Rules of hand {number} alone") if sheet.opened else N_("Rules from hand {number} on")
    menus = [
        controls.select(gettext("Banker"), "banker", _seat_options(sheet), str(hand.banker), "banker"),
        controls.select(gettext("Hands in a row"), "term", controls.terms(hand.term), str(hand.term), "term"),
        controls.select(
            translated(scope, number=sheet.shown_number), "rules", rule_sets, hand.rules.to_text(), "rules"
        ),
    ]
    body = [el("div", names, menus, cls="tg-fields")]
    if options.changed(hand.rules):
        body.append(rulebook.differences(hand.rules))
    if site and not sheet.opened:  # the link that comes back is for the hands to come
        picker = link_to(site + editions.local("notebooks/house-rules.html"), hand.rules)
        body.append(controls.buttons(controls.link(gettext("Set house rules"), picker)))
    return folded("set-up", [gettext("Names, banker and rules"), el("small", " ", options.title(hand.rules))], body)


def _rule_options(others: Iterable[Rules]) -> dict[str, str]:
    """Return a menu of the named rule sets and some others, as a distinct title for each rule set's text."""
    titles = {name: translated(title) for name, title in options.NAMED_SETS.items()}
    for rules in dict.fromkeys(others):
        title = options.title(rules)
        if title in titles.values():  # told apart by their text, where that can be read
            number = len(titles) - len(options.NAMED_SETS) + 1
            title = f"{title}: {rules.to_text() if current_language() == ENGLISH else number}"
        titles.setdefault(rules.to_text(), title)
    return titles


def own_rules(hand: Entry) -> str:
    """Return a sentence that says that a hand is not scored as the hands to come are."""
    return gettext("This hand has rules of its own: {rules}.", rules=options.title(hand.rules))


def _seat_options(sheet: ScoreSheet) -> dict[str, str]:
    return {str(seat): name for seat, name in enumerate(sheet.names)}


def ending_options(rules: Rules) -> dict[str, str]:
    """Return the menu of the ways that a hand can end under these rules."""
    named = {"": gettext("An ordinary trick")}
    for finish in paid_finishes(rules):
        words = scoring.FINISHES[finish].name
        both = sentence(words) if in_chinese() else f"{sentence(words)} {TERMS[words].traditional}"
        times = scoring.finish_factor(finish, rules)
        named[finish] = f"{both} ×{times}" if times > 1 else both
    return named | {
        claim: gettext("Instant win: {hand}", hand=INSTANT_WINS[claim].description) for claim in rules.instant_wins
    }


def _heading(sheet: ScoreSheet) -> str:
    """Return a line on which hand is on show, who banks it, and how the banker's points are multiplied."""
    hand = sheet.shown.entry
    (factor,) = scoring.Bank(hand.banker, hand.term, hand.rules).factor(hand.banker)
    which = N_("Correcting hand {number}") if sheet.opened else N_("Hand {number}")
    if hand.term > 1:
        of_another = N_("{hand}: {name} banks, {count} hands running (×{times})")
        to_you = N_("{hand}: you bank, {count} hands running (×{times})")
    else:
        of_another = N_("{hand}: {name} banks (×{times})")
        to_you = N_("{hand}: you bank (×{times})")
    numbered = translated(which, number=sheet.shown_number)
    return about(sheet.names[hand.banker], of_another, to_you, hand=numbered, count=hand.term, times=factor.times)


def banker_text(hand: Entry, names: tuple[str, ...], unlike: Entry | None = None) -> str:
    """Return the name of a hand's banker, with the streak if there is one or if only that makes it `unlike` another."""
    name = names[hand.banker]
    if hand.term > 1:
        return gettext("{name}, {count} hands running", name=name, count=hand.term)
    if unlike and unlike.banker == hand.banker:
        return gettext("{name}, with no streak", name=name)
    return translated(name)


def wrong_bank(sheet: ScoreSheet) -> Notice:
    """Return a warning, if the hand on show has another banker than the hand before gives it."""
    expected = sheet.expected_bank(*sheet.shown)
    if not expected:
        return Notice()
    words = gettext(
        "Hand {number} gives the bank to {banker}. Your entry is kept.",
        number=sheet.shown_number - 1,
        banker=banker_text(expected, sheet.names, sheet.shown.entry),
    )
    return warning(words, controls.button(gettext("Change the bank to match"), "pass-bank"))


def totals_in_words(sheet: ScoreSheet) -> str:
    """Return sentences that give each player's points, and who banks next."""
    return sentences(reports.scores(sheet.totals, sheet.names), gettext("{heading}.", heading=_heading(sheet)))


def outcome(sheet: ScoreSheet) -> Notice:
    """Return the settlement of the hand on show, or what stands in its way."""
    hand = sheet.shown.entry.as_scored
    try:
        result = hand.result(sheet.names)
    except TienGowError as error:
        return Notice(str(error), controls.note(str(error), tone="" if hand.what_is_missing() else "wrong"))
    return Notice(reports.scores(result.totals, sheet.names), draw.settlement(result, sheet.names))


def players(sheet: ScoreSheet) -> Html:
    """Return the heading of the hand on show, and a line for each player to enter it on."""
    hand = sheet.shown.entry.as_scored
    lines = [_player_line(hand, seat, name) for seat, name in enumerate(sheet.names)]
    headings = [el("span", words) for words in ("", "" if hand.claim else gettext("Stacks"), gettext("Won"))]
    coming = gettext("The hands to come keep theirs: {rules}.", rules=options.title(sheet.rules))
    return join(
        controls.prompt(_heading(sheet)),
        hand.rules != sheet.rules and controls.note(sentences(own_rules(hand), coming)),
        wrong_bank(sheet).html,
        el("ul", el("li", headings, cls="tg-label", aria_hidden=True), lines, cls="tg-calc-players"),
    )


def _player_line(hand: Entry, seat: int, name: str) -> Html:
    """Return a player's name, the counter for their stacks, and the star that marks the winner."""
    stacks = hand.stacks[seat]
    fewer = gettext("One stack fewer for {name}", name=name)
    more = gettext("One more stack for {name}", name=name)
    counter = [
        controls.button("−", "fewer", seat, aria_label=fewer, disabled=not stacks),
        el("b", stacks),
        controls.button("+", "more", seat, aria_label=more, disabled=stacks == STACKS),
    ]
    won = seat == hand.winner
    return el(
        "li",
        el("span", el("b", name), seat == hand.banker and tricks.banker_mark(), cls="tg-calc-player"),
        el("span", not hand.claim and counter, cls="tg-calc-counter"),
        controls.button(
            "★" if won else "☆", "winner", seat, aria_label=gettext("{name} won", name=name), aria_pressed=won
        ),
    )


def ending(sheet: ScoreSheet) -> Html | None:
    """Return the questions on how the hand ended, and on whatever else that ending needs to know."""
    hand = sheet.shown.entry.as_scored
    endings = ending_options(hand.rules)
    parts = []
    if len(endings) > 1:
        chosen = hand.claim or hand.finish or ""
        parts.append(controls.select(gettext("How did it end?"), "ending", endings, chosen, "ending"))
    if hand.finish == "capture":
        parts.append(
            _question(gettext("Whose lead was captured?"), "captured", _seat_options(sheet), str(hand.captured))
        )
    if hand.is_slam and hand.rules.grand_slams and not hand.claim:
        slams = {slam: f"{sentence(scoring.SLAMS[slam].name)} ×{times}" for slam, times in scoring.SLAM_FACTORS.items()}
        parts.append(_question(gettext("Which slam was it?"), "slam", slams, hand.slam))
        parts.append(controls.aside(options.grand_slam(hand.rules)))
    return el("div", parts, cls="tg-stack", data_key="ending") if parts else None


def _question(words: str, action: str, answers: dict[str, str], chosen: str | None) -> Html:
    return el("div", el("span", words), controls.choice(words, action, answers, chosen), cls="tg-field")


def bonuses(sheet: ScoreSheet) -> Html | None:
    """Return the bonuses earned so far, and buttons to add more."""
    hand = sheet.shown.entry
    paid = paid_bonuses(hand.rules)
    if hand.as_scored.claim or not (paid or hand.bonuses):
        return None
    parts = [controls.aside(gettext("Leave these out if your table settled them at the time."))]
    for bonus in paid:
        words = gettext("Add a {bonus} for", bonus=scoring.BONUSES[bonus])
        adders = [controls.button(name, "bonus", f"{seat} {bonus}") for seat, name in enumerate(sheet.names)]
        group = el("div", adders, cls="tg-calc-adders", role="group", aria_label=words)
        parts.append(el("div", el("span", words), group, cls="tg-field"))
    for place, (seat, bonus) in enumerate(hand.bonuses):
        words = gettext("{name}: {bonus}", name=sheet.names[seat], bonus=scoring.BONUSES[bonus])
        spoken = gettext("Remove {bonus}", bonus=words)
        remove = controls.button(gettext("Remove"), "unbonus", f"{place} of {len(hand.bonuses)}", aria_label=spoken)
        shown = words if bonus in paid else gettext("{bonus} (not paid under these rules)", bonus=words)
        parts.append(el("div", el("span", shown), remove, cls="tg-calc-earned"))
    count = hand.bonuses and el("small", " ", gettext("{count} noted", count=len(hand.bonuses)))
    return folded("bonuses", [gettext("Bonuses before the last trick"), count], parts)


def buttons(sheet: ScoreSheet) -> Html:
    """Return the buttons that act on the hand on show."""
    place = sheet.shown.place  # in the value, so that a second tap or a second tab cannot act on another hand
    if sheet.opened:
        return controls.buttons(
            controls.button(gettext("Save this hand"), "add", place, primary=True),
            controls.button(gettext("Cancel"), "cancel", place),
            controls.button(gettext("Remove this hand"), "remove", place),
        )
    return controls.buttons(
        controls.button(gettext("Add to the tally"), "add", place, primary=True),
        sheet.settled and controls.button(gettext("Undo last hand"), "undo"),
    )


def folded(key: str, summary: Content, body: Content) -> Html:
    """Return a part that is folded away under its summary."""
    return el("div", controls.details(summary, controls.stack(body)), cls="tg-rule-folds", data_key=key)
