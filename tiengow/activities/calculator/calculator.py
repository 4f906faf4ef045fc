"""Score a game at a real table: itemised payments, and a running tally."""

from typing import Any

from tiengow._core import scoring
from tiengow._core.errors import RulesError, TienGowError, one_of
from tiengow._core.rules import Rules, checked_rules
from tiengow._core.seats import checked_names
from tiengow._core.variants.instant_wins import INSTANT_WINS
from tiengow._core.words import counted
from tiengow.activities import controls
from tiengow.activities.base import Activity
from tiengow.activities.calculator import score_sheet, view
from tiengow.activities.calculator.score_sheet import SEATS, STACKS, Entry, Sheet
from tiengow.activities.house_rules import linked_rules
from tiengow.draw import options
from tiengow.draw.markup import Html, join

KEY = "calculator"


class Calculator(Activity):
    """A score sheet for four players. `rules` is the text of any Hong Kong rule set."""

    title = "Score calculator"

    def __init__(self, rules: str = "hong-kong") -> None:
        self._blank = Sheet(hand=Entry(options.hong_kong(checked_rules(rules))))
        self._linked: Rules | None = None
        self._bad_link = ""
        self._clearing = False

    @property
    def sheet(self) -> Sheet:
        """The game so far. It lives in the store, so a reload or a second tab finds it."""
        return score_sheet.read(self.store[KEY]) if KEY in self.store else self._blank

    def on_start(self, value: str) -> None:
        """Take up the rules of a house-rules link, from this hand on."""
        try:
            self._linked, self._bad_link = linked_rules(self.link), ""
        except TienGowError as error:
            self._bad_link = str(error)
            raise
        # A reload brings the link again, and must not bring back rules that the table has since left.
        if self._linked and all(entry.rules != self._linked for entry in self.sheet.settled):
            self._enter(self.sheet.hand.under(self._linked))

    def on_more(self, value: str) -> None:
        """Give a seat one more stack."""
        self._count(controls.number(value, SEATS), 1)

    def on_fewer(self, value: str) -> None:
        """Take a stack from a seat."""
        self._count(controls.number(value, SEATS), -1)

    def on_winner(self, value: str) -> None:
        """Say who took the last trick."""
        self._change(winner=controls.number(value, SEATS))

    def on_ending(self, value: str) -> None:
        """Choose a finish, an instant win, or neither."""
        one_of("The ending", value, view.endings(self.sheet.hand.rules))
        finish, claim = (value if value in known else None for known in (scoring.FINISHES, INSTANT_WINS))
        self._change(finish=finish, claim=claim, captured=None)

    def on_captured(self, value: str) -> None:
        """Say whose lead was captured."""
        self._change(captured=controls.number(value, SEATS))

    def on_slam(self, value: str) -> None:
        """Say which slam it was."""
        self._change(slam=one_of("The slam", value, scoring.SLAMS))

    def on_bonus(self, value: str) -> None:
        """Note a bonus: "2 supreme"."""
        hand, (seat, _, bonus) = self.sheet.hand, value.partition(" ")
        if bonus not in score_sheet.bonuses(hand.rules):
            raise RulesError("These rules do not pay that bonus.")
        if len(hand.bonuses) >= STACKS // 2:
            raise RulesError("A hand has no room for more bonuses. Remove one first.")
        self._change(bonuses=(*hand.bonuses, (controls.number(seat, SEATS), bonus)))

    def on_unbonus(self, value: str) -> None:
        """Remove a bonus."""
        earned = list(self.sheet.hand.bonuses)
        del earned[controls.number(value, len(earned))]
        self._change(bonuses=tuple(earned))

    def on_name(self, value: str) -> None:
        """Keep the names as typed."""
        typed = tuple(self.fields.get(f"name{seat}", name) for seat, name in enumerate(self.sheet.typed))
        checked_names(typed, SEATS)
        self._keep(self.sheet._replace(typed=typed))

    def on_banker(self, value: str) -> None:
        """Say who banks this hand."""
        self._change(banker=controls.number(value, SEATS))

    def on_term(self, value: str) -> None:
        """Say how many hands the banker has banked in a row."""
        self._change(term=int(one_of("The banker's term", value, view.terms(self.sheet.hand))))

    def on_rules(self, value: str) -> None:
        """Change the rules, from this hand on."""
        self._enter(self.sheet.hand.under(options.hong_kong(Rules.from_text(value))))

    def on_add(self, value: str) -> None:
        """Put the hand on the tally."""
        self._keep(self.sheet.added())
        self.effects.say, self.effects.focus = f"Added. {view.standing(self.sheet)}", ".tg-calc-tally"

    def on_undo(self, value: str) -> None:
        """Take the last hand off the tally, and show it again."""
        self._keep(self.sheet.undone())
        self.effects.say = f"Undone. {view.standing(self.sheet)}"

    def on_new(self, value: str) -> None:
        """Ask before clearing the tally; "yes" clears it and "no" keeps it."""
        if value == "yes":
            try:
                self._keep(Sheet(self.sheet.typed, hand=Entry(self.sheet.hand.rules)))
            except TienGowError:
                self._keep(self._blank)
        self._clearing = not value
        self.effects.say = {"": "Clear the tally?", "yes": "A new game."}.get(value, "The tally is kept.")

    def render(self) -> Html:
        try:
            sheet = self.sheet
        except TienGowError as error:
            fresh = controls.button("Delete it and start a new game", "new", "yes")
            return join(controls.note(str(error), tone="wrong"), controls.buttons(fresh))
        hand, (words, outcome) = sheet.hand, view.outcome(sheet)
        add = controls.button("Add to the tally", "add", primary=True)
        undo = controls.button("Undo last hand", "undo") if sheet.settled else None
        above = self.problem == self._bad_link  # a bad link is told first; any other refusal, beside the buttons
        return join(
            self.refusal() if above else None,
            view.tally(sheet),
            view.set_up(sheet, self._linked, self.site),
            view.players(sheet),
            view.ending(sheet),
            view.bonuses(sheet) if score_sheet.bonuses(hand.rules) and not hand.claim else None,
            None if self.problem == words else outcome,
            None if above else self.refusal(),
            controls.buttons(add, undo),
            view.history(sheet, self._clearing) if sheet.settled else None,
        )

    def _keep(self, sheet: Sheet) -> None:
        self.store[KEY], self._clearing = sheet.to_text(), False

    def _enter(self, hand: Entry) -> None:
        self._keep(self.sheet._replace(hand=hand))
        self.effects.say = view.outcome(self.sheet)[0]

    def _change(self, **changes: Any) -> None:
        self._enter(self.sheet.hand._replace(**changes))

    def _count(self, seat: int, step: int) -> None:
        stacks = list(self.sheet.hand.stacks)
        stacks[seat] = min(max(stacks[seat] + step, 0), STACKS)
        self._change(stacks=tuple(stacks))
        self.effects.say = f"{self.sheet.names[seat]}: {counted(stacks[seat], 'stack')}. {self.effects.say}"
