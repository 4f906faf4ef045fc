"""The menu's form for a new match."""

from collections.abc import Mapping
from dataclasses import replace

from tiengow.activities.kit import controls
from tiengow.activities.kit.controls import field, select
from tiengow.activities.kit.player_names import is_ambiguous
from tiengow.activities.play.table import narration
from tiengow.activities.play.table.saved_match import SavedMatch
from tiengow.core.errors import RulesError
from tiengow.core.language import ENGLISH, N_, NP_, current_language, gettext, ngettext
from tiengow.core.rules import Rules
from tiengow.core.seats import MAX_NAME, WINDS, YOU
from tiengow.draw.markup import Content, Html, el
from tiengow.messages import options
from tiengow.sharing import links

_OPPONENTS = {
    "random": N_("Random: plays anything"),
    "greedy": N_("Greedy: beats whatever it can"),
    "steady": N_("Steady: a sound, simple player"),
    "counter": N_("Counter: counts the tiles"),
    "expert": N_("Expert: thinks ahead"),
    "master": N_("Master: the strongest, in the Hong Kong game"),
}
_EXAMPLE_RULE = NP_("what may be typed as house rules: these words, or a link", "must beat")


class Form:
    """The form, with these `fields` entered. Any other field follows `saved`, the match on the table."""

    def __init__(self, saved: SavedMatch, fields: Mapping[str, str]) -> None:
        self._saved = saved
        self._fields = fields
        present = self._present_rules = saved.match.game.rules
        named = Rules.named(fields.get("rules", present.nearest()[0]))
        counts = {str(count): count for count in named.variant_spec.players}
        self._rules = named.replace(players=counts.get(fields.get("players", str(present.players)), named.players))
        people = controls.number(fields.get("people", str(len(saved.people))), len(WINDS) + 1) or 1
        self._people = min(people, self._rules.players)
        self._bot = fields.get("bot", saved.bot)
        self._code = fields.get("code", "")

    def deal(self, entropy: int) -> SavedMatch:
        """Deal the match that the form describes."""
        rules = self._rules
        if changes := self._fields.get("changes", "").strip():
            changes = links.unpack("rules", changes) or changes
            # A record's rules, if they are pasted, begin with the name of a rule set.
            first = "-".join(changes.partition(",")[0].lower().split())
            rules = Rules.from_text(changes if first in Rules.names() else f"{rules.to_text()}, {changes}")
        names = self._names()[: rules.players] or [YOU]
        for name in names:
            if is_ambiguous(name, names):
                raise RulesError(
                    gettext("Two players are called {name}. Add an initial to tell them apart.", name=name)
                )
        dealt = SavedMatch.from_rules(rules, self._code.strip() or random_code(entropy), names)
        return replace(dealt.with_settings_of(self._saved), bot=self._bot)

    def render(self, footnote: Content) -> Html:
        """Draw the form, with a `footnote` under its button."""
        rules = self._rules
        games = {name: narration.rules_title(Rules.named(name)) for name in Rules.names()}
        seats = {
            str(count): ngettext("{count} player", "{count} players", count) for count in rules.variant_spec.players
        }
        people = {
            str(count): gettext("{count} of us, passing the screen", count=count) if count > 1 else gettext("Just me")
            for count in range(1, rules.players + 1)
        }
        names = [
            field(gettext("Name {number}", number=index + 1), f"name-{index}", name, maxlength=MAX_NAME)
            for index, name in enumerate(self._names())
        ]
        has_bots = self._people + len(self._saved.custom_bots) < rules.players
        code = field(gettext("Deal code, if any"), "code", self._code, maxlength=40)
        return el(
            "form",
            select(gettext("Game"), "rules", games, rules.nearest()[0], "arrange"),
            len(seats) > 1 and select(gettext("Seats"), "players", seats, str(rules.players), "arrange"),
            select(gettext("Who is playing?"), "people", people, str(self._people), "arrange"),
            names and el("div", names, cls="tg-fields"),
            has_bots and select(gettext("Opponents"), "bot", _OPPONENTS, self._bot),
            el("div", self._house_rules_field(), code, cls="tg-fields"),
            controls.buttons(controls.submit(gettext("Deal a new match"))),
            footnote,
            cls="tg-stack",
            data_action="deal",
        )

    def _names(self) -> list[str]:
        """Return the names of the people who will share the screen, or none for one person alone."""
        if self._people == 1:
            return []
        saved = self._saved
        present = [saved.match.game.names[seat] for seat in saved.people if len(saved.people) > 1]
        names = []
        for index in range(self._people):
            name = self._fields.get(f"name-{index}", present[index] if index < len(present) else "")
            names.append(name.strip() or gettext("Player {number}", number=index + 1))
        return names

    def _house_rules_field(self) -> Html:
        """Return the box for house rules. They are typed in English, so another language only keeps or drops them."""
        label = gettext("House rules, if any")
        in_force = (
            _house_rules(self._present_rules) if self._rules.nearest()[0] == self._present_rules.nearest()[0] else ""
        )
        text = self._fields.get("changes", in_force)
        if in_force and text in ("", in_force) and current_language() != ENGLISH:
            choices = {in_force: options.title(self._present_rules), "": gettext("No house rules")}
            return select(label, "changes", choices, text)
        return field(label, "changes", text, placeholder=_EXAMPLE_RULE)


def entered_fields(saved: SavedMatch, fields: Mapping[str, str]) -> dict[str, str]:
    """Return the form's fields, without house rules that it filled in itself: those belong to one game."""
    filled_in = ("changes", _house_rules(saved.match.game.rules)), ("changes", "")
    return {name: value for name, value in fields.items() if (name, value) not in filled_in}


def random_code(entropy: int) -> str:
    """Return a deal code that is short enough to read out."""
    return str(entropy % 1_000_000)


def _house_rules(rules: Rules) -> str:
    """Return a rule set's changes as they are typed, without its name or its number of players."""
    _, *changes = rules.to_text().split(", ")
    return ", ".join(change for change in changes if not change.startswith("players="))
