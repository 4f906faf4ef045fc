"""Score a game at a real table: itemised payments, and a running tally."""

from typing import Any, Self

from tiengow.activities.house_rules import linked_rules
from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.activities.kit.stored import Stored
from tiengow.activities.play.calculator import entry, history, score_sheet, view
from tiengow.activities.play.calculator.entry import SEATS, STACKS, Entry
from tiengow.activities.play.calculator.score_sheet import ScoreSheet
from tiengow.core import scoring
from tiengow.core.errors import NotationError, RulesError, TienGowError, one_of
from tiengow.core.instant_wins import INSTANT_WINS
from tiengow.core.language import N_, gettext
from tiengow.core.rules import Rules, checked_rules
from tiengow.core.seats import checked_names
from tiengow.core.words import sentences, stack_count
from tiengow.draw.markup import Html, join
from tiengow.messages import options

KEY = "calculator"


class Calculator(Activity):
    """A score sheet for four players. `rules` is the text of any Hong Kong rule set."""

    title = N_("Score calculator")

    def __init__(self, rules: str = "hong-kong") -> None:
        self._blank = ScoreSheet(hand=Entry(options.hong_kong(checked_rules(rules))))
        self._left_rules: list[Rules] = []
        self._news, self._link_refused = "", False
        self._changed: int | None = None
        """The place of the hand that was last corrected, removed or put back."""
        self._news_for: object = None
        """The `_occasion` that the news and `_changed` are true of. Another tab may have moved on from it."""
        self._clearing = False

    @property
    def sheet(self) -> ScoreSheet:
        """The game so far. It lives in the store, so a reload or a second tab finds it."""
        stored = self._stored
        if stored.value is None and stored.why:
            raise NotationError(stored.why)
        return stored.value or self._blank

    def send(self, action: str, value: str | bytes = "", **fields: str) -> Self:
        self._link_refused = False
        return super().send(action, value, **fields)

    def on_link(self, value: str) -> None:
        """Take up the rules of a house-rules link, from the next hand on."""
        try:
            linked = linked_rules(value)
        except TienGowError:
            self._link_refused = True
            raise
        if linked:
            self._blank = ScoreSheet(hand=Entry(linked))  # for a new game, if the saved one cannot be read
            sheet = self.sheet
            self._left_rules.append(sheet.rules)
            self._keep(sheet._replace(hand=sheet.hand._replace(rules=linked)))
            number = sheet.number(len(sheet.entries))
            news = gettext(
                "The link’s rules apply from hand {number}: {rules}.", number=number, rules=options.title(linked)
            )
            self._news = self.effects.say = news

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
        one_of("The ending", value, view.endings(self._hand.rules))
        finish, claim = (value if value in known else None for known in (scoring.FINISHES, INSTANT_WINS))
        self._change(finish=finish, claim=claim)

    def on_captured(self, value: str) -> None:
        """Say whose lead was captured."""
        self._change(captured=controls.number(value, SEATS))

    def on_slam(self, value: str) -> None:
        """Say which slam it was."""
        self._change(slam=one_of("The slam", value, scoring.SLAMS))

    def on_bonus(self, value: str) -> None:
        """Note a bonus: "2 supreme"."""
        hand, (seat, _, bonus) = self._hand, value.partition(" ")
        if bonus not in entry.bonuses(hand.rules):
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
        """Keep the names as typed."""
        typed = tuple(self.fields.get(f"name{seat}", name) for seat, name in enumerate(self.sheet.typed))
        checked_names(typed, SEATS)
        self._keep(self.sheet._replace(typed=typed))

    def on_banker(self, value: str) -> None:
        """Say who banks this hand."""
        self._change(banker=controls.number(value, SEATS))

    def on_term(self, value: str) -> None:
        """Say how many hands the banker has banked in a row."""
        self._change(term=int(one_of("The banker's term", value, view.terms(self._hand))))

    def on_pass_bank(self, value: str) -> None:
        """Give the bank to whoever has it by the hand before."""
        if due := self.sheet.due_bank(*self.sheet.shown):
            self._change(banker=due.banker, term=due.term)

    def on_rules(self, value: str) -> None:
        """Change the rules: of an open hand alone, or else from this hand on."""
        self._left_rules.append(self._hand.rules)
        self._change(rules=options.hong_kong(Rules.from_text(value)))

    def on_add(self, value: str) -> None:
        """Put the hand on the tally."""
        sheet = self._still_showing(value)
        if sheet.opened:
            self._amend(sheet.added(), sheet.opened[0], _back(sheet.number(sheet.opened[0])))
        else:
            self._keep(sheet.added())
            self._tell(gettext("Added."), view.standing(self.sheet))

    def on_open(self, value: str) -> None:
        """Take the hand at this place off the tally, to correct it. The others, and the next hand, wait as they are."""
        self._keep(self.sheet.with_open(controls.number(value, len(self.sheet.entries))))
        self._tell(view.standing(self.sheet))

    def on_undo(self, value: str) -> None:
        """Open the hand before the one on show."""
        earlier = [at for at in self.sheet.settled if at < self.sheet.shown[0]]
        if not earlier:
            raise RulesError(gettext("There is no hand to undo."))
        self.on_open(str(earlier[-1]))

    def on_cancel(self, value: str) -> None:
        """Put the open hand back as it was."""
        self._keep(self._still_showing(value)._replace(opened=None))
        self._tell(gettext("Left as it was."), view.standing(self.sheet))

    def on_remove(self, value: str) -> None:
        """Take the open hand off the tally."""
        at, _ = self._still_showing(value).shown
        news = gettext(
            "Hand {number} is removed; later hands move up. You can put it back under Earlier hands.",
            number=self.sheet.number(at),
        )
        self._amend(self.sheet.removing(), at, news)

    def on_restore(self, value: str) -> None:
        """Put back the removed hand at this place."""
        at = controls.number(value, len(self.sheet.entries))
        self._amend(self.sheet.restoring(at), at, _back(self.sheet.number(at)))

    def on_new(self, value: str) -> None:
        """Ask before clearing the tally; "yes" clears it and "no" keeps it."""
        if value == "yes":
            sheet = self._stored.value or self._blank
            self._keep(ScoreSheet(sheet.typed, hand=Entry(sheet.rules)))
        self._clearing = not value
        self.effects.say = {"": gettext("Clear the tally?"), "yes": gettext("A new game.")}.get(
            value, gettext("The tally is kept.")
        )

    def on_rescue(self, value: str) -> None:
        """Hand over a saved tally that cannot be read, as a file."""
        self.effects.download = ("tien-gow-tally.txt", self._stored.unread or "")

    def render(self) -> Html:
        stored = self._stored
        if stored.value is None and stored.why:
            return join(stored.warning(), controls.buttons(controls.button(gettext("Start a new game"), "new", "yes")))
        sheet = self.sheet
        words, outcome = view.outcome(sheet)
        above = self._link_refused  # a bad link is told first; any other refusal, beside the buttons
        current = self._news_for == _occasion(sheet)
        return join(
            self.refusal() if above else None,
            view.tally(sheet),
            controls.note(self._news) if current and self._news else None,
            history.after_a_change(sheet, self._changed)[1] if current and self._changed is not None else None,
            view.set_up(sheet, self._left_rules, self.site),
            view.players(sheet),
            view.ending(sheet),
            view.bonuses(sheet),
            None if self.problem == words else outcome,
            None if above else self.refusal(),
            self._buttons(sheet),
            history.history(sheet, self._clearing) if sheet.entries else None,
            stored.warning(),
        )

    def _retell(self) -> None:
        super()._retell()
        self._news = ""

    def _buttons(self, sheet: ScoreSheet) -> Html:
        at, _ = sheet.shown  # in the value, so that a second tap or a second tab cannot act on another hand
        if not sheet.opened:
            undo = controls.button(gettext("Undo last hand"), "undo") if sheet.settled else None
            return controls.buttons(controls.button(gettext("Add to the tally"), "add", at, primary=True), undo)
        return controls.buttons(
            controls.button(gettext("Save this hand"), "add", at, primary=True),
            controls.button(gettext("Cancel"), "cancel", at),
            controls.button(gettext("Remove this hand"), "remove", at),
        )

    @property
    def _stored(self) -> Stored[ScoreSheet]:
        return Stored(self.store, KEY, score_sheet.read)

    @property
    def _hand(self) -> Entry:
        return self.sheet.shown[1]

    def _still_showing(self, at: str) -> ScoreSheet:
        sheet = self.sheet
        if at not in ("", str(sheet.shown[0])):
            raise RulesError(gettext("Another hand is on show now, so nothing was changed."))
        return sheet

    def _keep(self, sheet: ScoreSheet) -> None:
        # The news stays while the same hand is entered, so that the buttons do not move beneath a finger.
        if self._news_for != _occasion(sheet):
            self._news, self._changed = "", None
        self._news_for = _occasion(sheet)
        self._stored.save(sheet.to_text())
        self._clearing = False

    def _amend(self, sheet: ScoreSheet, at: int, news: str) -> None:
        self._keep(sheet)
        self._news, self._changed = news, at
        self._tell(news, history.after_a_change(sheet, at)[0], view.standing(sheet), view.wrong_bank(sheet)[0])

    def _tell(self, *news: str) -> None:
        self.effects.say, self.effects.focus = sentences(*news), ".tg-calc-tally"

    def _change(self, **changes: Any) -> None:
        self._keep(self.sheet.showing(self._hand._replace(**changes)))
        self.effects.say = view.outcome(self.sheet)[0]

    def _count(self, seat: int, step: int) -> None:
        stacks = list(self._hand.stacks)
        stacks[seat] = min(max(stacks[seat] + step, 0), STACKS)
        self._change(stacks=tuple(stacks))
        count = gettext("{name}: {stacks}.", name=self.sheet.names[seat], stacks=stack_count(stacks[seat]))
        self.effects.say = sentences(count, self.effects.say)


def _occasion(sheet: ScoreSheet) -> object:
    return sheet.shown[0], len(sheet.settled), sheet.rules


def _back(number: int) -> str:
    return gettext("Hand {number} is back on the tally.", number=number)
