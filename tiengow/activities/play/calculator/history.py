"""The calculator's earlier hands: what was entered for each, and where the bank did not pass as it should."""

from tiengow.activities.kit import controls
from tiengow.activities.play.calculator import view
from tiengow.activities.play.calculator.entry import Entry
from tiengow.activities.play.calculator.score_sheet import FINISH_FIRST, ScoreSheet
from tiengow.core import scoring
from tiengow.core.instant_wins import INSTANT_WINS
from tiengow.core.language import N_, cached_by_language, gettext
from tiengow.core.match import MAX_HANDS
from tiengow.core.seats import about
from tiengow.core.words import sentence, sentences, stack_count
from tiengow.draw import pieces
from tiengow.draw.markup import Html, el, join, with_unseen


def history(sheet: ScoreSheet, clearing: bool) -> Html:
    """The hands so far, folded away. `clearing` asks whether to start again."""
    names, hands, number, due = sheet.names, [], 1, None
    # A refusal would scroll Cancel under the second half of a double tap, so the buttons are disabled.
    unsaved = sheet.unsaved
    waiting = controls.note(sentences(unsaved, FINISH_FIRST)) if unsaved else None
    for at, entry in enumerate(sheet.entries):
        rules_differ = entry.rules != sheet.rules
        hands.append(_hand(at, number, entry, due, names, rules_differ, at == sheet.shown[0], bool(unsaved)))
        if not entry.removed:
            number, due = number + 1, entry.following()
    if clearing:
        question = sentences(unsaved, gettext("Clear every hand from the tally? This cannot be undone."))
        asked = controls.note(question, tone="warning")
        clear = [
            controls.button(gettext("Keep the tally"), "new", "no"),
            controls.button(gettext("Yes, clear it"), "new", "yes"),
        ]
    else:
        asked, clear = None, [controls.button(gettext("New game"), "new")]
    body = [waiting, el("ol", hands, cls="tg-calc-hands"), asked, controls.buttons(clear)]
    others = [entry for entry in sheet.settled.values() if entry.rules != sheet.rules]
    count = el("small", " ", gettext("{count} by other rules", count=len(others))) if others else None
    return view.folded("history", join(gettext("Earlier hands, or a new game"), count), body)


def after_a_change(sheet: ScoreSheet, changed: int) -> tuple[str, Html | None]:
    """Tells if the settled hand that follows a changed one now has the wrong banker: in words, and drawn."""
    at = next((at for at in sheet.settled if at > changed), None)
    due = None if at is None else sheet.due_bank(at, sheet.entries[at])
    if at is None or due is None:
        return "", None
    number, entry = sheet.number(at), sheet.entries[at]
    bankers = {"due": view.banker(due, sheet.names, entry), "entered": view.banker(entry, sheet.names, due)}
    words = gettext(
        "Hand {number} should now have been banked by {due}. It stays as you entered it, banked by {entered}.",
        number=number,
        **bankers,
    )
    mend = controls.button(gettext("Open hand {number}", number=number), "open", at, disabled=bool(sheet.unsaved))
    return words, controls.note(words, " ", mend, tone="warning")


@cached_by_language(MAX_HANDS)
def _hand(
    at: int,
    number: int,
    entry: Entry,
    due: Entry | None,
    names: tuple[str, ...],
    rules_differ: bool,
    is_open: bool,
    must_wait: bool,
) -> Html:
    scored = entry.scored
    if entry.removed:
        title, button = gettext("Removed"), controls.button(gettext("Put back"), "restore", at)
    else:
        title = gettext("Hand {number}", number=number)
        label = gettext("Open above") if is_open else gettext("Correct* hand {number}*", number=number)
        button = controls.button(with_unseen(label), "open", at, disabled=is_open or must_wait)
    seats = [
        el(
            "li",
            el("span", "★ " if seat == entry.winner else "", name),
            None if scored.claim else el("small", stack_count(stacks)),
            el("b", pieces.signed(points), cls="tg-gain" if points > 0 else "tg-loss" if points else None),
        )
        for seat, (name, stacks, points) in enumerate(zip(names, entry.stacks, entry.points, strict=True))
    ]
    facts = _facts(scored, names)
    if rules_differ:
        facts.append(view.own_rules(entry))
    if due and not entry.removed and (due.banker, due.term) != (entry.banker, entry.term):
        facts.append(gettext("The hand before gives the bank to {banker}.", banker=view.banker(due, names, entry)))
    return el(
        "li",
        el(
            "div",
            el("p", el("b", title), el("small", gettext("Banker: {banker}", banker=view.banker(entry, names)))),
            button,
        ),
        el("ul", seats, cls="tg-calc-seats"),
        el("p", sentences(*facts)) if facts else None,
        data_key=at,
        data_removed=entry.removed,
    )


def _facts(entry: Entry, names: tuple[str, ...]) -> list[str]:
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
