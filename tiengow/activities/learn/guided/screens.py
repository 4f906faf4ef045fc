"""What is shown between the guided hands: the way on from one that is scored, and the menu."""

from collections.abc import Mapping

from tiengow import draw
from tiengow.activities.kit import controls
from tiengow.activities.kit.controls import button
from tiengow.activities.play.table import board, records
from tiengow.core.game import Game
from tiengow.core.language import ENGLISH, current_language, gettext
from tiengow.course.guide.hands import HANDS, GuidedHand
from tiengow.course.practice import progress
from tiengow.draw.markup import Html, el
from tiengow.translations import editions


def what_next(hand: GuidedHand) -> str:
    """Say what comes after this guided hand."""
    if hand is HANDS[-1]:
        return gettext("Next is the short path: an evening of small challenges, which ends with you scoring unaided.")
    if hand is HANDS[0]:
        return gettext("Two more short hands show the rest.")
    return gettext("In the last hand you are the banker, and can earn a bonus and a special finish.")


def scored_screen(hand: GuidedHand, game: Game, site: str) -> Html:
    """Draw the totals of a hand that the reader has scored, and the ways on."""
    is_last = hand is HANDS[-1]
    next_hand = None
    if not is_last:
        label = gettext("Next hand: {title}", title=HANDS[hand.number].title)
        next_hand = button(label, "next", primary=True, data_keys="n")
    return el(
        "div",
        el("span", "✓", cls="tg-seal", aria_hidden=True),
        controls.prompt(gettext("You have played a hand, and scored it.")),
        draw.totals(game.result.totals, game.names, game.result.winner),
        el("p", what_next(hand), cls="tg-rule"),
        next_hand,
        site and _links_onward(site, primary=is_last),
        el("div", button(gettext("Play it again"), "again"), board.menu_button(), cls="tg-moves tg-lesser"),
        cls="tg-stack tg-paying tg-scored",
    )


def _links_onward(site: str, *, primary: bool) -> list[Html]:
    """Return links to the course and the table. The course is in English, so other languages put the table first."""
    course = gettext("Take the short path"), f"{site}book/course.html"
    table = gettext("Play on your own"), site + editions.local(records.PLAY_PAGE)
    first, second = (course, table) if current_language() == ENGLISH else (table, course)
    return [controls.link(*first, primary=primary), controls.link(*second)]


def hand_chooser(present: GuidedHand, store: Mapping[str, str]) -> Html:
    """Return a button for each hand, ticked once it has been scored."""
    tick = el("span", "✓", role="img", aria_label=gettext("done"))
    buttons = []
    for place, hand in enumerate(HANDS):
        label = gettext("{number}. {title}", number=hand.number, title=hand.title)
        done = tick if progress.number(store, hand.progress_key) else None
        buttons.append(button([label, done], "hand", place, aria_current=hand is present))
    return el("div", buttons, cls="tg-stack tg-paying")
