"""Score a game at a real table: itemised payments, and a running tally."""

from typing import Any

from tiengow.activities.house_rules import linked_rules, rules_from_text
from tiengow.activities.kit import controls
from tiengow.activities.kit.stored import ActivityWithSave, Stored
from tiengow.activities.play.calculator import history, score_sheet, view
from tiengow.activities.play.calculator.entry import SEATS, STACKS, Entry, paid_bonuses
from tiengow.activities.play.calculator.score_sheet import ScoreSheet
from tiengow.core import scoring
from tiengow.core.errors import NotationError, RulesError, TienGowError, one_of
from tiengow.core.instant_wins import INSTANT_WINS
from tiengow.core.language import N_, gettext, translated
from tiengow.core.rules import Rules, checked_rules
from tiengow.core.seats import checked_names
from tiengow.core.words import sentences, stack_count
from tiengow.draw.markup import Html, join
from tiengow.messages import options

_HAND_RESTORED = N_("Hand {number} is back on the tally.")


class Calculator(ActivityWithSave):
    """A score sheet for four players. `rules` is the text of any Hong Kong rule set."""

    title = N_("Score calculator")
    rescue_file = "tien-gow-tally.txt"

    def __init__(self, rules: str = "hong-kong") -> None:
        self._blank = ScoreSheet(hand=Entry(options.hong_kong(checked_rules(rules))))
        self._earlier_rules: list[Rules] = []
        self._link_problem = ""
        """Why a link was last refused. That is told at the top, and any other refusal beside the buttons."""
        self._last_change: tuple[str, int] | None = None
        """The template of a note on the last change, and the place of the hand that it is about."""
        self._notice_stamp: object = None
        """The `_stamp` of the sheet that `_last_change` is true of. Another tab may have moved on from it."""
        self._asking_to_clear = False

    @property
    def sheet(self) -> ScoreSheet:
        """The game so far. It lives in the store, so a reload or a second tab finds it."""
        stored = self._stored
        if stored.value is None and stored.why:
            raise NotationError(stored.why)
        return stored.value or self._blank

    def on_link(self, value: str) -> None:
        """Take up the rules of a house-rules link, from the next hand on."""
        try:
            rules = linked_rules(value)
        except TienGowError as error:
            self._link_problem = str(error)
            raise
        if rules:
            self._blank = ScoreSheet(hand=Entry(rules))  # for a new game, if the saved one cannot be read
            sheet = self.sheet
            self._earlier_rules.append(sheet.rules)
            self._save(sheet._replace(hand=sheet.hand._replace(rules=rules)))
            self._last_change = N_("The link’s rules apply from hand {number}: {rules}."), len(sheet.entries)
            self.effects.say = _change_notice(self.sheet, *self._last_change).words

    def on_more(self, value: str) -> None:
        """Give a seat one more stack."""
        self._add_stacks(value, 1)

    def on_fewer(self, value: str) -> None:
        """Take a stack from a seat."""
        self._add_stacks(value, -1)

    def on_winner(self, value: str) -> None:
        """Say who took the last trick."""
        self._change(winner=controls.number(value, SEATS))

    def on_ending(self, value: str) -> None:
        """Choose a finish, an instant win, or neither."""
        one_of("The ending", value, view.ending_options(self._hand.rules))
        self._change(
            finish=value if value in scoring.FINISHES else None, claim=value if value in INSTANT_WINS else None
        )

    def on_captured(self, value: str) -> None:
        """Say whose lead was captured."""
        self._change(captured=controls.number(value, SEATS))

    def on_slam(self, value: str) -> None:
        """Say which slam it was."""
        self._change(slam=one_of("The slam", value, scoring.SLAMS))

    def on_bonus(self, value: str) -> None:
        """Note a bonus. The value is a seat and a bonus, such as "2 supreme"."""
        hand = self._hand
        seat, _, bonus = value.partition(" ")
        if bonus not in paid_bonuses(hand.rules):
            raise RulesError(gettext("These rules do not pay that bonus."))
        if len(hand.bonuses) >= STACKS // 2:
            raise RulesError(gettext("A hand has no room for more bonuses. Remove one first."))
        self._change(bonuses=(*hand.bonuses, (controls.number(seat, SEATS), bonus)))

    def on_unbonus(self, value: str) -> None:
        """Remove a bonus. The value begins with its place, and ends with their count so that a second tap differs."""
        earned = list(self._hand.bonuses)
        del earned[controls.number(value.partition(" ")[0], len(earned))]
        self._change(bonuses=tuple(earned))

    def on_name(self, value: str) -> None:
        """Store the names as they are typed."""
        typed = tuple(self.fields.get(f"name{seat}", name) for seat, name in enumerate(self.sheet.typed_names))
        checked_names(typed, SEATS)
        self._save(self.sheet._replace(typed_names=typed))

    def on_banker(self, value: str) -> None:
        """Say who banks this hand."""
        self._change(banker=controls.number(value, SEATS))

    def on_term(self, value: str) -> None:
        """Say how many hands the banker has banked in a row."""
        self._change(term=int(one_of("The banker's term", value, controls.terms(self._hand.term))))

    def on_pass_bank(self, value: str) -> None:
        """Give the hand on show the banker and term that follow from the hand before it."""
        if expected := self.sheet.expected_bank(*self.sheet.shown):
            self._change(banker=expected.banker, term=expected.term)

    def on_rules(self, value: str) -> None:
        """Change the rules: of an open hand alone, or else from this hand on."""
        self._earlier_rules.append(self._hand.rules)
        self._change(rules=rules_from_text(value))

    def on_add(self, value: str) -> None:
        """Put the hand on the tally. The value is its place."""
        sheet = self._sheet_showing(value)
        if sheet.opened:
            self._amend(sheet.with_added(), sheet.opened.place, _HAND_RESTORED)
        else:
            self._save_and_announce(sheet.with_added(), gettext("Added."))

    def on_open(self, value: str) -> None:
        """Take the hand at this place off the tally, to correct it. The others, and the next hand, wait as they are."""
        self._save_and_announce(self.sheet.with_open(controls.number(value, len(self.sheet.entries))))

    def on_undo(self, value: str) -> None:
        """Open the hand before the one on show."""
        earlier = [place for place in self.sheet.settled if place < self.sheet.shown.place]
        if not earlier:
            raise RulesError(gettext("There is no hand to undo."))
        self.on_open(str(earlier[-1]))

    def on_cancel(self, value: str) -> None:
        """Put the open hand back as it was. The value is its place."""
        self._save_and_announce(self._sheet_showing(value)._replace(opened=None), gettext("Left as it was."))

    def on_remove(self, value: str) -> None:
        """Take the open hand off the tally. The value is its place."""
        sheet = self._sheet_showing(value)
        if not sheet.opened:
            raise RulesError(gettext("Open a hand first, to remove it."))
        place = sheet.opened.place
        template = N_("Hand {number} is removed; later hands move up. You can put it back under Earlier hands.")
        self._amend(sheet.with_removed(place, True)._replace(opened=None), place, template)

    def on_restore(self, value: str) -> None:
        """Put back the removed hand at this place."""
        place = controls.number(value, len(self.sheet.entries))
        self._amend(self.sheet.with_removed(place, False), place, _HAND_RESTORED)

    def on_new(self, value: str) -> None:
        """Ask before clearing the tally; "yes" clears it and "no" keeps it."""
        self._asking_to_clear = not value
        if value == "yes":
            sheet = self._stored.value or self._blank
            self._save(ScoreSheet(sheet.typed_names, hand=Entry(sheet.rules)))
            self.effects.say = gettext("A new game.")
        else:
            self.effects.say = gettext("The tally is kept.") if value else gettext("Clear the tally?")

    def render(self) -> Html:
        stored = self._stored
        if stored.value is None and stored.why:
            return join(stored.warning(), controls.buttons(controls.button(gettext("Start a new game"), "new", "yes")))
        sheet = self.sheet
        outcome = view.outcome(sheet)
        refusal_first = self.problem == self._link_problem
        return join(
            refusal_first and self.refusal(),
            view.tally(sheet),
            _change_notice(sheet, *self._last_change).html
            if self._last_change and self._notice_stamp == _stamp(sheet)
            else None,
            view.settings(sheet, self._earlier_rules, self.site),
            view.players(sheet),
            view.ending(sheet),
            view.bonuses(sheet),
            self.problem != outcome.words and outcome.html,
            not refusal_first and self.refusal(),
            view.buttons(sheet),
            bool(sheet.entries) and history.history(sheet, self._asking_to_clear),
            stored.warning(),
        )

    @property
    def _stored(self) -> Stored[ScoreSheet]:
        return Stored(self.store, "calculator", score_sheet.read)

    @property
    def _hand(self) -> Entry:
        """The hand that is being entered or corrected."""
        return self.sheet.shown.entry

    def _sheet_showing(self, place: str) -> ScoreSheet:
        """Return the sheet, or refuse if the hand on show is no longer the one at the place that a button sent."""
        if place not in ("", str(self.sheet.shown.place)):
            raise RulesError(gettext("Another hand is on show now, so nothing was changed."))
        return self.sheet

    def _save(self, sheet: ScoreSheet) -> None:
        """Store the sheet, and drop a notice or a question that no longer applies to it."""
        # The notice stays while the same hand is entered, so that the buttons do not move beneath a finger.
        if self._notice_stamp != _stamp(sheet):
            self._notice_stamp = _stamp(sheet)
            self._last_change = None
        self._stored.save(sheet.to_text())
        self._asking_to_clear = False

    def _save_and_announce(self, sheet: ScoreSheet, before: str = "", after: str = "") -> None:
        """Store the sheet and go to its totals, which are announced between `before` and `after`."""
        self._save(sheet)
        self.effects.say = sentences(before, view.totals_in_words(sheet), after)
        self.effects.focus = ".tg-calc-tally"

    def _amend(self, sheet: ScoreSheet, place: int, template: str) -> None:
        """Store a change to the earlier hand at this place, and show a notice. `template` has the field `number`."""
        self._save_and_announce(sheet, _change_notice(sheet, template, place).words, view.wrong_bank(sheet).words)
        self._last_change = template, place

    def _change(self, **changes: Any) -> None:
        """Change some fields of the hand on show, and announce its settlement."""
        self._save(self.sheet.with_shown(self._hand._replace(**changes)))
        self.effects.say = view.outcome(self.sheet).words

    def _add_stacks(self, value: str, step: int) -> None:
        """Add `step` to the stacks of the seat that a button sent."""
        seat = controls.number(value, SEATS)
        stacks = list(self._hand.stacks)
        stacks[seat] = min(max(stacks[seat] + step, 0), STACKS)
        self._change(stacks=tuple(stacks))
        count = gettext("{name}: {stacks}.", name=self.sheet.names[seat], stacks=stack_count(stacks[seat]))
        self.effects.say = sentences(count, self.effects.say)


def _change_notice(sheet: ScoreSheet, template: str, place: int) -> view.Notice:
    """Return the notice of a change at this place, with a warning if a later hand now has the wrong banker."""
    words = translated(template, number=sheet.number(place), rules=options.title(sheet.rules))
    warning = history.wrong_bank_after(sheet, place)
    return view.Notice(sentences(words, warning.words), join(controls.note(words), warning.html))


def _stamp(sheet: ScoreSheet) -> object:
    """Return a value that changes when the sheet moves on to another hand, or to other rules."""
    return sheet.shown.place, len(sheet.settled), sheet.rules
