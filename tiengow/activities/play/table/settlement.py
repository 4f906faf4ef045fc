"""The table after a hand: who pays whom, the match so far, and ways to keep the hand."""

from collections.abc import Mapping, MutableMapping
from operator import add

from tiengow import draw
from tiengow.activities.kit import controls
from tiengow.activities.kit.controls import button
from tiengow.activities.play.table import board, records
from tiengow.activities.play.table.saved_match import SavedMatch
from tiengow.activities.play.table.turns import Turns
from tiengow.bots import has_master
from tiengow.core.game import Game
from tiengow.core.language import N_, gettext, translated
from tiengow.core.match import Match
from tiengow.core.result import totals
from tiengow.core.seats import YOU, about
from tiengow.core.words import sentences
from tiengow.draw import pieces
from tiengow.draw.markup import Html, el, join

_SHEET_ROWS = 12
_DRILLS_PAGE = "book/drills.html"


def settlement(saved: SavedMatch, turns: Turns, site: str, note: Html, store: Mapping[str, str]) -> Html:
    """Draw the itemised score of the finished hand, and the buttons for what to do next."""
    match = saved.match
    game = saved.named_game
    reviews = []
    for seat in saved.people if game.tricks else ():
        name = game.names[seat] if len(saved.people) > 1 else YOU
        reviews.append(button(about(name, N_("Review {name}"), N_("Review my play")), "review", seat))
    if match.is_over:
        onward = button(gettext("New match"), "menu", primary=True)
    else:
        onward = button(gettext("Next hand"), "next", primary=True, data_keys="n")
    minor_buttons = []
    if site:
        replay = records.hand_link(site, match.game, saved.look)
        minor_buttons = [controls.link(gettext("Replay"), replay), button(gettext("Copy link"), "share", "hand")]
    minor_buttons.append(button(gettext("Save"), "save", "hand"))
    if not match.is_over:
        minor_buttons.append(board.menu_button())
    dealt = board.fold(N_("The hands as dealt"), draw.hands(game.start.hands, game.names, saved.look))
    return join(
        draw.settlement(game.result, game.names),
        match.is_over and controls.note(gettext("The match is over: a player has no chips left.")),
        controls.buttons(reviews, onward),
        _score_sheet(match, game.names) if len(match.games) > 1 or match.chips else None,
        corrections(match, game.names),
        _points_lost(store, saved, site),
        note,
        el("div", minor_buttons, cls="tg-moves tg-lesser"),
        el("div", dealt, board.log(turns), cls="tg-folds"),
    )


def running_scores(match: Match) -> list[str]:
    """Return each seat's chips or points, counting this hand's bonuses. The list is empty until there is a score."""
    game = match.game
    paid = totals(() if game.is_over else game.bonuses, game.rules.players)
    so_far = map(add, match.chips or match.totals, paid)
    if match.chips:
        return list(map(str, so_far))
    return list(map(pieces.signed, so_far)) if len(match.games) > 1 or any(paid) else []


def corrections(match: Match, names: tuple[str, ...]) -> Html | None:
    """Say which hands of a match from an earlier release now score otherwise, and why. None means that none does."""
    has_several = len(match.games) > 1
    lines = [
        el("li", gettext("Hand {number}: {mistake}", number=number, mistake=words) if has_several else words)
        for number, game in enumerate(match.games, 1)
        if (words := game.correction(names))
    ]
    if not lines:
        return None
    news = gettext("We have corrected this game’s rules, and that changes the points of hands that you saved earlier.")
    chips = gettext("The chips that later hands began with stay as they were.") if has_several else ""
    note = controls.note(sentences(news, chips), tone="warning")
    return join(note, el("div", board.fold(N_("What changed"), el("ul", lines, cls="tg-log")), cls="tg-folds"))


def second_try_result(turns: Turns, first_try: Game) -> Html:
    """Draw the score of a second try, beside the points that its seat made in the first, if that was finished."""
    game = turns.named_game
    now = game.result.totals[turns.seat]
    compared = None
    if first_try.is_over:
        before = first_try.result.totals[turns.seat]
        text = N_("This time {now}; the first time, {before}. The first score stands.")
        words = translated(text, now=pieces.signed(now), before=pieces.signed(before))
        compared = controls.note(words, tone="right" if now > before else "")
    back = controls.buttons(button(gettext("Back to the review"), "leave", primary=True))
    return join(draw.settlement(game.result, game.names), compared, back)


def note_points_lost(store: MutableMapping[str, str], saved: SavedMatch) -> None:
    """Keep what the latest hand's mistakes cost, if one person played it and the master knows its game."""
    from tiengow.course.practice import points_lost  # the table starts sooner without the course

    game = saved.match.game
    if len(saved.people) == 1 and game.tricks and has_master(game.rules):
        points_lost.note(store, game, saved.people[0])


def _points_lost(store: Mapping[str, str], saved: SavedMatch, site: str) -> Html | None:
    """Draw what the reader's mistakes cost in this hand, this match and all that are kept, if this hand was noted."""
    from tiengow.course.practice import drills, points_lost

    seat = saved.people[0]
    hands = {
        gettext("This hand"): points_lost.in_hands(store, [saved.match.game], seat),
        gettext("This match"): points_lost.in_hands(store, saved.match.games, seat),
        gettext("Over time"): (kept := points_lost.over_time(store)),
    }
    if len(saved.people) > 1 or not all(hands.values()):
        return None
    averages = {name: f"{sum(lost) / len(lost):.1f}" for name, lost in hands.items()}
    drill = controls.link(gettext("Drill my mistakes"), f"{site}{_DRILLS_PAGE}#{drills.MOVES}")
    return el(
        "section",
        el("p", el("b", gettext("Points lost by mistakes, a hand"))),
        pieces.counters(averages),
        controls.aside(points_lost.trend(kept)),
        site and drills.Deck(drills.MOVES).missed(store) and controls.buttons(drill),
        cls="tg-analysis tg-stack",
    )


def _score_sheet(match: Match, names: tuple[str, ...]) -> Html:
    """Draw a table of the latest hands' points, with the totals and any chips."""
    hands = list(enumerate(match.games, 1))[-_SHEET_ROWS:]
    rows = [
        [gettext("Hand {number}", number=number), *map(pieces.signed, game.result.totals)] for number, game in hands
    ]
    rows.append([gettext("Total"), *(el("b", pieces.signed(total)) for total in match.totals)])
    if match.chips:
        rows.append([gettext("Chips"), *map(str, match.chips)])
    return pieces.data_table(["", *names], rows, gettext("The match so far"))
