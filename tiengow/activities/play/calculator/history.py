"""The calculator's earlier hands: what was entered for each, and where the bank did not pass as it should."""

from tiengow.activities.kit import controls
from tiengow.activities.play.calculator import view
from tiengow.activities.play.calculator.entry import Entry
from tiengow.activities.play.calculator.score_sheet import FINISH_FIRST, ScoreSheet
from tiengow.activities.play.calculator.view import Notice
from tiengow.core import scoring
from tiengow.core.instant_wins import INSTANT_WINS
from tiengow.core.language import N_, cached_by_language, gettext
from tiengow.core.match import MAX_HANDS
from tiengow.core.seats import about
from tiengow.core.words import sentence, sentences, stack_count
from tiengow.draw import pieces
from tiengow.draw.markup import Html, el, with_unseen


def history(sheet: ScoreSheet, clearing: bool) -> Html:
    """Return the list of earlier hands, folded away. If `clearing`, it asks whether to start a new game."""
    names = sheet.names
    unsaved = sheet.unsaved_warning
    hands = []
    number = 1
    for place, entry in enumerate(sheet.entries):
        expected = sheet.expected_bank(place, entry)
        is_open = place == sheet.shown.place
        # A refusal would scroll Cancel under the second half of a double tap, so the buttons are disabled.
        disabled = is_open or bool(unsaved)
        hands.append(
            _earlier_hand(place, number, entry, expected, names, entry.rules != sheet.rules, is_open, disabled)
        )
        if not entry.removed:
            number += 1
    body = [unsaved and controls.note(sentences(unsaved, FINISH_FIRST)), el("ol", hands, cls="tg-calc-hands")]
    if clearing:
        question = sentences(unsaved, gettext("Clear every hand from the tally? This cannot be undone."))
        keep = controls.button(gettext("Keep the tally"), "new", "no")
        clear = controls.button(gettext("Yes, clear it"), "new", "yes")
        body += [controls.note(question, tone="warning"), controls.buttons(keep, clear)]
    else:
        body.append(controls.buttons(controls.button(gettext("New game"), "new")))
    others = sum(entry.rules != sheet.rules for entry in sheet.settled.values())
    count = el("small", " ", gettext("{count} by other rules", count=others)) if others else None
    return view.folded("history", [gettext("Earlier hands, or a new game"), count], body)


def wrong_bank_after(sheet: ScoreSheet, changed: int) -> Notice:
    """Return a warning, if the settled hand that follows the changed place now has the wrong banker."""
    for place, entry in sheet.settled.items():
        if place > changed:
            expected = sheet.expected_bank(place, entry)
            if not expected:
                break
            number = sheet.number(place)
            words = gettext(
                "Hand {number} should now have been banked by {due}. It stays as you entered it, banked by {entered}.",
                number=number,
                due=view.banker_text(expected, sheet.names, entry),
                entered=view.banker_text(entry, sheet.names, expected),
            )
            label = gettext("Open hand {number}", number=number)
            return view.warning(words, controls.button(label, "open", place, disabled=bool(sheet.unsaved_warning)))
    return Notice()


@cached_by_language(MAX_HANDS)
def _earlier_hand(
    place: int,
    number: int,
    entry: Entry,
    expected: Entry | None,
    names: tuple[str, ...],
    rules_differ: bool,
    is_open: bool,
    disabled: bool,
) -> Html:
    """Draw one earlier hand. `expected` has the bank that it should have had, if it was entered with another."""
    scored = entry.as_scored
    facts = _facts(scored, names)
    if rules_differ:
        facts.append(view.own_rules(entry))
    if entry.removed:
        title = gettext("Removed")
        button = controls.button(gettext("Put back"), "restore", place)
    else:
        title = gettext("Hand {number}", number=number)
        label = gettext("Open above") if is_open else gettext("Correct* hand {number}*", number=number)
        button = controls.button(with_unseen(label), "open", place, disabled=disabled)
        if expected:
            facts.append(
                gettext("The hand before gives the bank to {banker}.", banker=view.banker_text(expected, names, entry))
            )
    seats = [
        el(
            "li",
            el("span", seat == entry.winner and "★ ", name),
            None if scored.claim else el("small", stack_count(stacks)),
            el("b", pieces.signed(points), cls=_colour(points)),
        )
        for seat, (name, stacks, points) in enumerate(zip(names, entry.stacks, entry.points, strict=True))
    ]
    bank = el("small", gettext("Banker: {banker}", banker=view.banker_text(entry, names)))
    return el(
        "li",
        el("div", el("p", el("b", title), bank), button),
        el("ul", seats, cls="tg-calc-seats"),
        facts and el("p", sentences(*facts)),
        data_key=place,
        data_removed=entry.removed,
    )


def _colour(points: int) -> str | None:
    """Return the CSS class for a gain or a loss, or None for no points."""
    if points > 0:
        return "tg-gain"
    return "tg-loss" if points else None


def _facts(entry: Entry, names: tuple[str, ...]) -> list[str]:
    """Return a sentence on each thing that was entered for a hand, besides its stacks and its winner."""
    if entry.claim:
        return [gettext("Instant win: {hand}.", hand=INSTANT_WINS[entry.claim].description)]
    facts = [
        gettext("{name}: {bonus}.", name=names[seat], bonus=scoring.BONUSES[bonus]) for seat, bonus in entry.bonuses
    ]
    if entry.finish == "capture" and entry.captured is not None:
        facts.append(about(names[entry.captured], N_("{name}’s lead was captured."), N_("Your lead was captured.")))
    elif entry.finish:
        facts.append(sentence(gettext("{feat}.", feat=scoring.FINISHES[entry.finish].name)))
    if entry.is_slam and entry.slam:
        facts.append(sentence(gettext("{feat}.", feat=scoring.SLAMS[entry.slam].name)))
    return facts
