"""Score a game at a real table: itemised payments, and a running tally."""

from typing import Any

from tiengow._core import scoring
from tiengow._core.combinations import sentence
from tiengow._core.errors import RulesError, TienGowError, counted, one_of
from tiengow._core.names import TERMS
from tiengow._core.rules import Rules, checked_rules
from tiengow._core.seats import MAX_NAME, WINDS, checked_names
from tiengow._core.variants.instant_wins import INSTANT_WINS
from tiengow.activities import controls, score_sheet
from tiengow.activities.base import Activity
from tiengow.activities.house_rules import link_to, linked_rules
from tiengow.activities.score_sheet import SEATS, STACKS, Entry, Sheet
from tiengow.draw import options, pieces, scores
from tiengow.draw.markup import Content, Html, el, join

KEY = "calculator"
_TERMS_OFFERED = 20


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
        one_of("The ending", value, _endings(self.sheet.hand.rules))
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
        self._change(term=int(one_of("The banker's term", value, _terms(self.sheet.hand))))

    def on_rules(self, value: str) -> None:
        """Change the rules, from this hand on."""
        self._enter(self.sheet.hand.under(options.hong_kong(Rules.from_text(value))))

    def on_add(self, value: str) -> None:
        """Put the hand on the tally."""
        self._keep(self.sheet.added())
        self.effects.say, self.effects.focus = f"Added. {_standing(self.sheet)}", ".tg-calc-tally"

    def on_undo(self, value: str) -> None:
        """Take the last hand off the tally, and show it again."""
        self._keep(self.sheet.undone())
        self.effects.say = f"Undone. {_standing(self.sheet)}"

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
        hand, (words, outcome) = sheet.hand, _outcome(sheet)
        add = controls.button("Add to the tally", "add", primary=True)
        undo = controls.button("Undo last hand", "undo", disabled=not sheet.settled)
        above = self.problem == self._bad_link
        return join(
            self.refusal() if above else None,
            el(
                "div",
                scores.totals(sheet.totals, sheet.names),
                cls="tg-calc-tally",
                role="group",
                aria_label="The tally",
            ),
            el("div", self._set_up(sheet), cls="tg-rule-folds", data_key="set-up"),
            _players(sheet),
            _ending(sheet),
            _bonuses(sheet) if score_sheet.bonuses(hand.rules) and not hand.claim else None,
            None if self.problem == words else outcome,
            None if above else self.refusal(),
            controls.buttons(add, undo),
            self._history(sheet) if sheet.settled else None,
        )

    def _keep(self, sheet: Sheet) -> None:
        self.store[KEY], self._clearing = sheet.to_text(), False

    def _enter(self, hand: Entry) -> None:
        self._keep(self.sheet._replace(hand=hand))
        self.effects.say = _outcome(self.sheet)[0]

    def _change(self, **changes: Any) -> None:
        self._enter(self.sheet.hand._replace(**changes))

    def _count(self, seat: int, step: int) -> None:
        stacks = list(self.sheet.hand.stacks)
        stacks[seat] = min(max(stacks[seat] + step, 0), STACKS)
        self._change(stacks=tuple(stacks))
        self.effects.say = f"{self.sheet.names[seat]}: {counted(stacks[seat], 'stack')}. {self.effects.say}"

    def _set_up(self, sheet: Sheet) -> Html:
        hand = sheet.hand
        names = [
            controls.field(wind, f"name{seat}", typed, "name", maxlength=MAX_NAME, autocapitalize="words")
            for seat, (wind, typed) in enumerate(zip(WINDS, sheet.typed, strict=True))
        ]
        sets = options.NAMED_SETS | {each.to_text(): options.title(each) for each in (self._linked, hand.rules) if each}
        fields = [
            controls.select("Banker", "banker", _seats(sheet), str(hand.banker), "banker"),
            controls.select("Hands in a row", "term", _terms(hand), str(hand.term), "term"),
            controls.select("Rules", "rules", sets, hand.rules.to_text(), "rules"),
        ]
        picker = link_to(self.site + "notebooks/house-rules.html", hand.rules)
        body = [
            el("div", names, fields, cls="tg-fields"),
            options.differences(hand.rules) if options.changed(hand.rules) else None,
            controls.buttons(el("a", "Set house rules", href=picker, cls="tg-button")) if self.site else None,
        ]
        summary = el("summary", "Names, banker and rules", el("small", f" {options.title(hand.rules)}"))
        return el("details", summary, el("div", body, cls="tg-stack"))

    def _history(self, sheet: Sheet) -> Html:
        rows = [
            [str(number), *("★ " * (seat == entry.winner) + pieces.signed(points) for seat, points in enumerate(row))]
            for number, (entry, row) in enumerate(zip(sheet.settled, sheet.rows, strict=True), 1)
        ]
        if self._clearing:
            clear = [controls.button("Keep the tally", "new", "no"), controls.button("Yes, clear it", "new", "yes")]
        else:
            clear = [controls.button("New game", "new")]
        table = pieces.data_table(["Hand", *sheet.names], rows, "Points, hand by hand (★ won)")
        body = el("div", table, controls.buttons(clear), cls="tg-stack")
        summary = el("summary", "Earlier hands, or a new game")
        return el("div", el("details", summary, body), cls="tg-rule-folds", data_key="history")


def _seats(sheet: Sheet) -> dict[str, str]:
    return {str(seat): name for seat, name in enumerate(sheet.names)}


def _terms(hand: Entry) -> dict[str, str]:
    return {str(term): str(term) for term in (*range(1, _TERMS_OFFERED + 1), hand.term)}


def _endings(rules: Rules) -> dict[str, str]:
    endings = {"": "An ordinary trick"}
    for finish in score_sheet.finishes(rules):
        words = scoring.FINISHES[finish]
        endings[finish] = f"{sentence(words)} {TERMS[words].traditional} ×{scoring.finish_factor(finish, rules)}"
    return endings | {claim: f"Instant win: {INSTANT_WINS[claim].description}" for claim in rules.instant_wins}


def _heading(sheet: Sheet) -> str:
    hand = sheet.hand
    (factor,) = scoring.Bank(hand.banker, hand.term, hand.rules).factor(hand.banker)
    streak = f", {hand.term} hands running" if hand.term > 1 else ""
    return f"Hand {len(sheet.settled) + 1}: {sheet.names[hand.banker]} banks{streak} (×{factor.times})"


def _spoken(points: tuple[int, ...], names: tuple[str, ...]) -> str:
    return ", ".join(f"{name} {pieces.signed(each)}" for name, each in zip(names, points, strict=True)) + "."


def _standing(sheet: Sheet) -> str:
    return f"{_spoken(sheet.totals, sheet.names)} {_heading(sheet)}."


def _outcome(sheet: Sheet) -> tuple[str, Html]:
    """The settlement, or what stands in its way: in words, and drawn."""
    if gap := sheet.hand.missing():
        return gap, controls.note(gap)
    try:
        result = sheet.hand.result(sheet.names)
    except TienGowError as error:
        return str(error), controls.note(str(error), tone="wrong")
    return _spoken(result.totals, sheet.names), scores.settlement(result, sheet.names)


def _players(sheet: Sheet) -> Html:
    hand, lines = sheet.hand, []
    for seat, (name, stacks) in enumerate(zip(sheet.names, hand.stacks, strict=True)):
        bank = el("span", "莊", cls="tg-banker", lang="zh-Hant", role="img", aria_label="banker")
        counter = [
            controls.button("−", "fewer", seat, aria_label=f"One stack fewer for {name}", disabled=not stacks),
            el("b", stacks),
            controls.button("+", "more", seat, aria_label=f"One more stack for {name}", disabled=stacks == STACKS),
        ]
        won = seat == hand.winner
        lines.append(
            el(
                "li",
                el("span", el("b", name), bank if seat == hand.banker else None, cls="tg-calc-player"),
                el("span", None if hand.claim else counter, cls="tg-calc-counter"),
                controls.button("★" if won else "☆", "winner", seat, aria_label=f"{name} won", aria_pressed=won),
            )
        )
    heads = [el("span"), el("span", "" if hand.claim else "Stacks"), el("span", "Won")]
    top = el("li", heads, cls="tg-label", aria_hidden=True)
    return join(controls.prompt(_heading(sheet)), el("ul", top, lines, cls="tg-calc-players"))


def _ending(sheet: Sheet) -> Html:
    hand, endings = sheet.hand, _endings(sheet.hand.rules)
    parts: list[Content] = []
    if len(endings) > 1:
        parts.append(controls.select("How did it end?", "ending", endings, hand.claim or hand.finish or "", "ending"))
    if hand.finish == "capture":
        parts.append(_asked("Whose lead was captured?", "captured", _seats(sheet), str(hand.captured)))
    if hand.is_slam and not hand.claim:
        slams = {slam: f"{sentence(reason)} ×{times}" for slam, (times, reason) in scoring.SLAMS.items()}
        parts.append(_asked("Which slam was it?", "slam", slams, hand.slam))
        parts.append(el("p", options.grand_slam(hand.rules), cls="tg-aside"))
    return el("div", parts, cls="tg-stack", data_key="ending") if parts else Html()


def _asked(words: str, action: str, answers: dict[str, str], chosen: str | None) -> Html:
    return el("div", el("span", words), controls.choice(words, action, answers, chosen), cls="tg-field")


def _bonuses(sheet: Sheet) -> Html:
    hand, parts = sheet.hand, []
    for bonus in score_sheet.bonuses(hand.rules):
        words = f"Add a {scoring.BONUSES[bonus]} for"
        adders = [controls.button(name, "bonus", f"{seat} {bonus}") for seat, name in enumerate(sheet.names)]
        group = el("div", adders, cls="tg-calc-adders", role="group", aria_label=words)
        parts.append(el("div", el("span", words), group, cls="tg-field"))
    for at, (seat, bonus) in enumerate(hand.bonuses):
        words = f"{sheet.names[seat]}: {scoring.BONUSES[bonus]}"
        remove = controls.button("Remove", "unbonus", at, aria_label=f"Remove {words}")
        parts.append(el("div", el("span", words), remove, cls="tg-calc-earned"))
    count = el("small", f" {len(hand.bonuses)} noted") if hand.bonuses else None
    summary = el("summary", "Bonuses before the last trick", count)
    return el("div", el("details", summary, el("div", parts, cls="tg-stack")), cls="tg-rule-folds", data_key="bonuses")
