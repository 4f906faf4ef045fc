"""The table after a hand: who pays whom, the match so far, and ways to keep the hand."""

from tiengow import draw
from tiengow.activities.kit import controls
from tiengow.activities.kit.controls import button
from tiengow.activities.play.table import board, records
from tiengow.activities.play.table.saved_match import SavedMatch
from tiengow.activities.play.table.turns import Turns
from tiengow.core.language import N_, gettext
from tiengow.core.match import Match
from tiengow.core.seats import about
from tiengow.core.words import sentences
from tiengow.draw import pieces
from tiengow.draw.markup import Html, el, join
from tiengow.messages import reports
from tiengow.translations import editions

_SHEET_ROWS = 12


def settlement(saved: SavedMatch, turns: Turns, site: str, note: Html) -> Html:
    """The itemised score, and what to do next."""
    match, game = saved.match, saved.seated
    onward = button(gettext("New match"), "menu", primary=True) if match.is_over else None
    reviews = [
        button(
            gettext("Review my play")
            if len(saved.people) == 1
            else about(game.names[seat], N_("Review {name}"), N_("Review my play")),
            "review",
            seat,
        )
        for seat in saved.people
        if game.tricks
    ]
    return join(
        draw.settlement(game.result, game.names),
        controls.note(gettext("The match is over: a player has no chips left.")) if match.is_over else None,
        controls.buttons(reviews, onward or button(gettext("Next hand"), "next", primary=True, data_keys="n")),
        _sheet(match, game.names) if len(match.games) > 1 or match.chips else None,
        corrections(match, game.names),
        note,
        el(
            "div",
            controls.link(
                gettext("Replay"), records.hand_link(site, match.game, saved.look, editions.local(records.REPLAY_PAGE))
            )
            if site
            else None,
            button(gettext("Copy link"), "share", "hand") if site else None,
            button(gettext("Save"), "save", "hand"),
            None if match.is_over else button(gettext("Menu"), "menu", data_keys="m"),
            cls="tg-moves tg-lesser",
        ),
        el(
            "div",
            board.fold(N_("The hands as dealt"), draw.hands(game.start.hands, game.names, saved.look)),
            board.log(turns),
            cls="tg-folds",
        ),
    )


def corrections(match: Match, names: tuple[str, ...]) -> Html | None:
    """Which hands of a match from an earlier release now score otherwise, and why."""
    told = {number: game.correction(names) for number, game in enumerate(match.games, 1)}
    lines = [
        el("li", gettext("Hand {number}: {mistake}", number=number, mistake=words) if len(told) > 1 else words)
        for number, words in told.items()
        if words
    ]
    if not lines:
        return None
    news = gettext("We have corrected this game’s rules, and that changes the points of hands that you saved earlier.")
    chips = gettext("The chips that later hands began with stay as they were.") if len(match.games) > 1 else ""
    note = controls.note(sentences(news, chips), tone="warning")
    return join(note, el("div", board.fold(N_("What changed"), el("ul", lines, cls="tg-log")), cls="tg-folds"))


def retried(turns: Turns, before: int) -> Html:
    """How a second try came out, beside the first."""
    game = turns.seated
    now = game.result.totals[turns.seat]
    both = {"now": pieces.signed(now), "before": pieces.signed(before)}
    compared = gettext("This time {now}; in the match, {before}. The match’s score stands.", **both)
    return join(
        draw.settlement(game.result, game.names),
        controls.note(compared, tone="right" if now > before else ""),
        controls.buttons(button(gettext("Back to the review"), "leave", primary=True)),
    )


def spoken(match: Match, names: tuple[str, ...]) -> str:
    """The settlement, for a screen reader."""
    hand, total = reports.scores(match.game.result.totals, names), reports.scores(match.totals, names)
    return gettext("This hand: {hand} The match so far: {match}", hand=hand, match=total)


def _sheet(match: Match, names: tuple[str, ...]) -> Html:
    hands = list(enumerate(match.games, 1))[-_SHEET_ROWS:]
    rows = [
        [gettext("Hand {number}", number=number), *map(pieces.signed, game.result.totals)] for number, game in hands
    ]
    rows.append([gettext("Total"), *(el("b", pieces.signed(total)) for total in match.totals)])
    rows += [[gettext("Chips"), *map(str, match.chips)]] if match.chips else []
    return pieces.data_table(["", *names], rows, gettext("The match so far"))
