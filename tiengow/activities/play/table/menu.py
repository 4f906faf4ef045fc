"""What is tucked away behind the table's Menu: the look, a new match, sharing, and saved matches."""

from collections.abc import Mapping
from dataclasses import replace

from tiengow.activities.kit import controls
from tiengow.activities.kit.controls import button, field, select
from tiengow.activities.kit.player_names import is_ambiguous
from tiengow.activities.play.table import narration, records
from tiengow.activities.play.table.board import fold
from tiengow.activities.play.table.match_store import KEPT, MatchStore, opened
from tiengow.activities.play.table.saved_match import SavedMatch
from tiengow.core.errors import RulesError
from tiengow.core.language import ENGLISH, N_, NP_, current_language, gettext, ngettext, translated
from tiengow.core.rules import Rules
from tiengow.core.seats import MAX_NAME, YOU
from tiengow.core.words import listing, sentences
from tiengow.draw.markup import Html, el, join
from tiengow.messages import options, reports
from tiengow.sharing import links

_OPPONENTS = {
    "random": N_("Random: plays anything"),
    "greedy": N_("Greedy: beats whatever it can"),
    "steady": N_("Steady: a sound, simple player"),
    "counter": N_("Counter: counts the tiles"),
    "expert": N_("Expert: thinks ahead"),
}
_LOOKS = {
    "tiles": N_("Black tiles"),
    "paper": N_("White tiles"),
    "red-civil": N_("Cards, red civil"),
    "black-civil": N_("Cards, black civil"),
}
HELP = {"on": N_("Mark suits and winners"), "off": N_("No marks")}
_EXAMPLE_RULE = NP_("what may be typed as house rules: these words, or a link", "must beat")
_PACES = {"slow": N_("Slow"), "easy": N_("Easy"), "quick": N_("Quick"), "tap": N_("Wait for my tap")}


def menu(
    saved: SavedMatch,
    form: Mapping[str, str],
    match_store: MatchStore,
    site: str,
    notes: Mapping[str, Html],
    *,
    helped: bool,
) -> Html:
    """The whole menu. `form` is what has been entered, and `notes` holds an answer for the part that was used."""
    code = [" · ", gettext("deal code {code}", code=saved.code)] if saved.code else None
    return join(
        controls.buttons(button(gettext("Back to the table"), "back", primary=True, data_keys="Escape")),
        el("p", narration.title(saved.match.game.rules), code, cls="tg-aside"),
        settings(saved, helped=helped),
        el(
            "div",
            fold(N_("New match"), _set_up(saved, form, match_store), notes.get("deal"), open=True),
            fold(N_("Share or save"), _sharing(saved, site), notes.get("share")),
            fold(N_("Open a record"), records.opener(form.get("record", "")), notes.get("open")),
            put_aside(match_store, notes.get("resume")),
            cls="tg-folds",
        ),
    )


def settings(saved: SavedMatch, *, helped: bool) -> Html:
    """The pace, the look and the help."""
    return el(
        "div",
        select(gettext("Pace"), "pace", _PACES, saved.pace, "pace"),
        look_chooser(saved.look),
        select(gettext("Help with rank"), "help", HELP, "on" if helped else "off", "help"),
        cls="tg-fields",
    )


def look_chooser(look: str) -> Html:
    """The control that changes how tiles are drawn."""
    return select(gettext("Pieces"), "face", _LOOKS, look, "face")


def arranged(saved: SavedMatch, form: Mapping[str, str], entropy: int) -> SavedMatch:
    """The new match that the form describes."""
    rules = _rules(saved, form)
    if changes := form.get("changes", "").strip():
        changes = links.unpack("rules", changes) or changes
        whole = "-".join(changes.partition(",")[0].lower().split()) in Rules.names()  # as a record's line has them
        rules = Rules.from_text(changes if whole else f"{rules.to_text()}, {changes}")
    people = _people(saved, form, rules)
    names = [_name(saved, form, at) for at in range(people)] if people > 1 else [YOU]
    for name in names:
        if is_ambiguous(name, names):
            raise RulesError(gettext("Two players are called {name}. Add an initial to tell them apart.", name=name))
    dealt = SavedMatch.dealt(rules, form.get("code", "").strip() or str(entropy % 1_000_000), names)
    return replace(dealt.like(saved), bot=form.get("bot", saved.bot))


def entered(saved: SavedMatch, fields: Mapping[str, str]) -> dict[str, str]:
    """The form's fields, without house rules that it filled in itself: those belong to one game."""
    filled_in = ("changes", _house_rules(saved.match.game.rules)), ("changes", "")
    return {name: value for name, value in fields.items() if (name, value) not in filled_in}


def described(saved: SavedMatch) -> str:
    """A match in a line or two, with enough to tell it from another."""
    match, game = saved.match, saved.seated
    if game.is_over:
        stage = N_("{game}, hand {hand}, finished.")
    else:
        stage = N_("{game}, hand {hand}, trick {trick}.") if game.history else N_("{game}, hand {hand}, not begun.")
    people = listing((game.names[seat] for seat in saved.people), "and") if len(saved.people) > 1 else ""
    return sentences(
        translated(stage, game=narration.title(game.rules), hand=len(match.games), trick=len(game.tricks) + 1),
        people and gettext("Played by {names}.", names=people),
        saved.code and gettext("Deal code {code}.", code=saved.code),
        reports.scores(match.totals, game.names) if any(match.totals) else "",
    )


def crowded(match_store: MatchStore) -> str:
    """A warning, if putting a match aside would let an older one go."""
    if len(match_store.readable()) < KEPT:
        return ""
    return gettext("Only {count} are kept, so the oldest there will go once you play.", count=KEPT)


def _rules(saved: SavedMatch, form: Mapping[str, str]) -> Rules:
    """The named set that is chosen, for the number of players that is chosen if it seats so many."""
    present = saved.match.game.rules
    rules = Rules.named(form.get("rules", present.nearest()[0]))
    counts = {str(count): count for count in rules.family.players}
    return rules.replace(players=counts.get(form.get("players", str(present.players)), rules.players))


def _people(saved: SavedMatch, form: Mapping[str, str], rules: Rules) -> int:
    return min(controls.number(form.get("people", str(len(saved.people))), 5) or 1, rules.players)


def _name(saved: SavedMatch, form: Mapping[str, str], at: int) -> str:
    present = [saved.match.game.names[seat] for seat in saved.people if len(saved.people) > 1]
    return form.get(f"name-{at}", present[at] if at < len(present) else "").strip() or gettext(
        "Player {number}", number=at + 1
    )


def _house_rules(rules: Rules) -> str:
    _, *changes = rules.to_text().split(", ")
    return ", ".join(change for change in changes if not change.startswith("players="))


def _set_up(saved: SavedMatch, form: Mapping[str, str], match_store: MatchStore) -> Html:
    rules, present = _rules(saved, form), saved.match.game.rules
    name, people = rules.nearest()[0], _people(saved, form, rules)
    games = {each: narration.title(Rules.named(each)) for each in Rules.names()}
    counts = {str(count): ngettext("{count} player", "{count} players", count) for count in rules.family.players}
    sharers = {
        str(n): gettext("{count} of us, passing the screen", count=n) if n > 1 else gettext("Just me")
        for n in range(1, rules.players + 1)
    }
    names = [
        field(gettext("Name {number}", number=at + 1), f"name-{at}", _name(saved, form, at), maxlength=MAX_NAME)
        for at in range(people)
    ]
    changes = _house_rules(present) if name == present.nearest()[0] else ""
    opponents = select(gettext("Opponents"), "bot", _OPPONENTS, form.get("bot", saved.bot))
    aside = sentences(gettext("The match on the table will be put aside, not lost."), crowded(match_store))
    return el(
        "form",
        select(gettext("Game"), "rules", games, name, "arrange"),
        select(gettext("Seats"), "players", counts, str(rules.players), "arrange") if len(counts) > 1 else None,
        select(gettext("Who is playing?"), "people", sharers, str(people), "arrange"),
        el("div", names, cls="tg-fields") if people > 1 else None,
        opponents if people + len(saved.guests) < rules.players else None,
        el(
            "div",
            _changes(form.get("changes"), changes, present),
            field(gettext("Deal code, if any"), "code", form.get("code", ""), maxlength=40),
            cls="tg-fields",
        ),
        controls.buttons(el("button", gettext("Deal a new match"), cls="tg-button")),
        el("p", aside, cls="tg-aside") if match_store.is_played(saved) else None,
        cls="tg-stack",
        data_action="deal",
    )


def _changes(typed: str | None, in_force: str, rules: Rules) -> Html:
    """House rules are typed in English, so in another language those in force are a choice to keep or drop."""
    label = gettext("House rules, if any")
    if in_force and typed in (None, "", in_force) and current_language() != ENGLISH:
        choices = {in_force: options.title(rules), "": gettext("No house rules")}
        return select(label, "changes", choices, in_force if typed is None else typed)
    return field(label, "changes", in_force if typed is None else typed, placeholder=_EXAMPLE_RULE)


def _sharing(saved: SavedMatch, site: str) -> Html:
    over = saved.match.game.is_over
    return join(
        controls.buttons(
            button(gettext("Copy a link to this deal"), "share", "deal") if site else None,
            button(gettext("Copy a link to its replay"), "share", "hand") if site and over else None,
            button(gettext("Save the hand"), "save", "hand"),
            button(gettext("Save the match"), "save", "match"),
        ),
        None if over else el("p", gettext("A saved record shows everyone’s tiles."), cls="tg-aside"),
    )


def put_aside(match_store: MatchStore, note: Html | None) -> Html | None:
    """The matches that were put aside, if any."""
    lines = []
    for number, text in match_store.aside().items():
        if saved := opened(text):
            when = match_store.date(number)
            words = described(saved), " ", el("small", gettext("Put aside {date}.", date=when)) if when else None
            lines.append(el("li", el("span", words), button(gettext("Resume"), "resume", number)))
        else:
            lines.append(
                el("li", el("span", gettext("A save that cannot be read.")), button(gettext("Save"), "rescue", number))
            )
    kept = el("p", gettext("The last {count} are kept.", count=KEPT), cls="tg-aside")
    return fold(N_("Matches put aside"), el("ul", lines, cls="tg-aside-list"), kept, note) if lines else None
