"""The table's menu: settings, a new match, sharing, and the matches put aside. Also the question that a link asks."""

from collections.abc import Mapping

from tiengow.activities.kit.controls import aside, button, buttons, note, prompt, select
from tiengow.activities.play.table import narration, new_match, records
from tiengow.activities.play.table.board import fold
from tiengow.activities.play.table.match_store import MAX_PUT_ASIDE, MatchStore, preview
from tiengow.activities.play.table.saved_match import SavedMatch
from tiengow.core.language import N_, gettext, translated
from tiengow.core.rules import Rules
from tiengow.core.tiles import SET
from tiengow.core.words import listing, sentences
from tiengow.draw.markup import Content, Html, el, join
from tiengow.messages import reports

HELP = {"on": N_("Mark suits and winners"), "off": N_("No marks")}
_LOOKS = {
    "tiles": N_("Black tiles"),
    "paper": N_("White tiles"),
    "red-civil": N_("Cards, red civil"),
    "black-civil": N_("Cards, black civil"),
    "pagat": N_("Cards, as on pagat.com"),
}
_PACES = {"slow": N_("Slow"), "easy": N_("Easy"), "quick": N_("Quick"), "tap": N_("Wait for my tap")}


def menu(store: MatchStore, fields: Mapping[str, str], site: str, notes: Mapping[str, Html], *, helped: bool) -> Html:
    """Draw the menu with these `fields` entered. `notes` maps an action to the reply to show beside its control."""
    saved = store.saved
    code = saved.code and [" · ", gettext("deal code {code}", code=saved.code)]
    footnote = _put_aside_warning(store, gettext("The match on the table will be put aside, not lost."))
    form = new_match.Form(saved, fields).render(footnote)
    return join(
        back_button(),
        aside(narration.rules_title(saved.match.game.rules), code),
        settings(saved, helped=helped),
        el(
            "div",
            fold(N_("New match"), form, notes.get("deal"), open=True),
            fold(N_("Share or save"), _sharing(saved, site), notes.get("share"), notes.get("save")),
            fold(N_("Open a record"), records.open_controls(fields.get("record", "")), notes.get("open")),
            matches_put_aside(store, notes.get("resume")),
            cls="tg-folds",
        ),
    )


def back_button() -> Html:
    """Return the button that closes a menu."""
    return buttons(button(gettext("Back to the table"), "back", primary=True, data_keys="Escape"))


def settings(saved: SavedMatch, *, helped: bool) -> Html:
    """Return the controls for the pace, the look and the help."""
    return el(
        "div",
        select(gettext("Pace"), "pace", _PACES, saved.pace, "pace"),
        look_chooser(saved.look, saved.match.game.rules),
        select(gettext("Help with rank"), "help", HELP, "on" if helped else "off", "help"),
        cls="tg-fields",
    )


def look_chooser(look: str, rules: Rules) -> Html | None:
    """Return the control that changes how tiles are drawn, in a game that is played with the dominoes."""
    return select(gettext("Pieces"), "face", _LOOKS, look, "face") if rules.variant_spec.tiles == SET else None


def matches_put_aside(store: MatchStore, reply: Html | None) -> Html | None:
    """Return a fold that lists the matches put aside, if there are any, with the `reply` to a tap on it."""
    lines = []
    for number, text in store.saves_put_aside().items():
        if saved := preview(text):
            date = store.date(number)
            when = date and el("small", gettext("Put aside {date}.", date=date))
            resume = button(gettext("Resume"), "resume", number)
            lines.append(el("li", el("span", _describe(saved), " ", when), resume))
        else:
            save = button(gettext("Save"), "rescue", store.aside_key(number))
            lines.append(el("li", el("span", gettext("A save that cannot be read.")), save))
    limit = aside(gettext("The last {count} are kept.", count=MAX_PUT_ASIDE))
    return fold(N_("Matches put aside"), el("ul", lines, cls="tg-aside-list"), limit, reply) if lines else None


def link_offer(offer: SavedMatch, store: MatchStore) -> Html:
    """Ask whether the match in a link should take the place of the one on the table."""
    return join(
        prompt(gettext("This link starts another match.")),
        note(el("b", gettext("The link:"), " "), _describe(offer)),
        note(el("b", gettext("On the table:"), " "), _describe(store.saved)),
        _put_aside_warning(store, gettext("If you play the link, your match is put aside under Menu.")),
        buttons(button(gettext("Keep my match"), "decline"), button(gettext("Play the link"), "accept", primary=True)),
    )


def _put_aside_warning(store: MatchStore, words: str) -> Content:
    """Show `words` if a new match would put the present one aside. Add a warning if an older one would then go."""
    if len(store.readable_numbers()) >= MAX_PUT_ASIDE:
        crowded = gettext("Only {count} are kept, so the oldest there will go once you play.", count=MAX_PUT_ASIDE)
        words = sentences(words, crowded)
    return store.is_played and aside(words)


def _describe(saved: SavedMatch) -> str:
    """Describe a match in a line or two, with enough to tell it from another."""
    match = saved.match
    game = saved.named_game
    if game.is_over:
        stage = N_("{game}, hand {hand}, finished.")
    elif game.history:
        stage = N_("{game}, hand {hand}, trick {trick}.")
    else:
        stage = N_("{game}, hand {hand}, not begun.")
    people = [game.names[seat] for seat in saved.people]
    return sentences(
        translated(stage, game=narration.rules_title(game.rules), hand=len(match.games), trick=len(game.tricks) + 1),
        gettext("Played by {names}.", names=listing(people, "and")) if len(people) > 1 else "",
        saved.code and gettext("Deal code {code}.", code=saved.code),
        reports.scores(match.totals, game.names) if any(match.totals) else "",
    )


def _sharing(saved: SavedMatch, site: str) -> Html:
    """Return the buttons that copy a link or save a record. There are no links without a `site`."""
    is_over = saved.match.game.is_over
    return join(
        buttons(
            site and button(gettext("Copy a link to this deal"), "share", "deal"),
            site and is_over and button(gettext("Copy a link to its replay"), "share", "hand"),
            button(gettext("Save the hand"), "save", "hand"),
            button(gettext("Save the match"), "save", "match"),
        ),
        None if is_over else aside(gettext("A saved record shows everyone’s tiles.")),
    )
