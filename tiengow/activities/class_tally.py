"""A class's throws, typed or pasted as they come, against the exact odds."""

import json
from collections import Counter
from contextlib import suppress

from tiengow import dice
from tiengow._core import chance
from tiengow._core.errors import NotationError, TienGowError, quote
from tiengow._core.tiles import CIVIL, Tile
from tiengow._core.words import counted
from tiengow.activities import controls
from tiengow.activities.base import Activity
from tiengow.course.classroom.counts import count
from tiengow.course.classroom.tally import EACH, Remark, Tally, read_tally, usual_range
from tiengow.draw.grid import grid_cell, throw_grid
from tiengow.draw.markup import Html, el, join

KEY, VERSION = "class-tally", 1
_PAIRS = 15
_CIVIL = dice.suit_chance("civil")


class ClassTally(Activity):
    """`counts` is text with one pair to a line; `each` is how many throws a pair was asked for."""

    title = "Class tally"

    def __init__(self, counts: str = "", each: int = EACH) -> None:
        self._text, self._each, self._tally = counts, str(each), read_tally(counts, each)
        self._cleared = ""

    def on_start(self, value: str) -> None:
        """Pick up the counts that were here before a reload."""
        with suppress(json.JSONDecodeError, RecursionError, KeyError, TypeError):
            saved = json.loads(self.store.get(KEY, ""))
            if saved["version"] > VERSION:
                raise NotationError("The saved tally was made by a newer release of the book. Update your copy.")
            self._read(str(saved["counts"]), str(saved["each"]))

    def on_count(self, value: str) -> None:
        """Read what is in the box."""
        self._keep(self.fields.get("counts", value), self.fields.get("each", self._each))

    def on_file(self, value: str) -> None:
        """Add a saved spreadsheet's rows to the box."""
        self._keep(
            f"{self.fields.get('counts', '').rstrip()}\n{value}".lstrip("\n"), self.fields.get("each", self._each)
        )

    def on_simulate(self, value: str) -> None:
        """Let the computer throw for a class."""
        if self.fields.get("counts", "").strip():
            raise TienGowError("Clear the box first, so that made-up throws are not mixed with real ones.")
        rng, lines = chance.generator(self.entropy), ["Simulated throws", "Pair, Civil, Military"]
        for pair in range(1, _PAIRS + 1):
            civil = sum(chance.throw(rng).suit == "civil" for _ in range(EACH))
            lines.append(f"Pair {pair}, {civil}, {EACH - civil}")
        self._keep("\n".join(lines), str(EACH))

    def on_clear(self, value: str) -> None:
        """Empty the box, or put back what was cleared."""
        text = self.fields.get("counts", self._text)
        self._keep("" if text else self._cleared, self._each)
        self._cleared = text

    def render(self) -> Html:
        tally = self._tally
        # A browser drops the first line break of a text area.
        box = el(
            "textarea", "\n", self._text, name="counts", rows=6, spellcheck="false", placeholder="Ada and Bo, 9, 11"
        )
        file = el("input", type="file", accept=".csv,.tsv,.txt", data_action="file")
        form = el(
            "form",
            el("label", el("span", "One pair to a line: name, civil, military"), box, cls="tg-field"),
            el(
                "div",
                controls.field("Throws for each pair", "each", self._each, inputmode="numeric", maxlength=6),
                el("label", el("span", "Or add a CSV file"), file, cls="tg-field"),
                cls="tg-fields",
            ),
            controls.buttons(
                el("button", "Show the results", cls="tg-button tg-primary", data_primary=True),
                not self._text and controls.button("Simulate a class", "simulate"),
                controls.button("Undo clear" if self._cleared and not self._text else "Clear", "clear"),
                el("button", "Full screen", type="button", cls="tg-button", data_fullscreen=True),
            ),
            cls="tg-stack tg-tally-form",
            data_action="count",
        )
        doubts = [_remark(remark) for remark in tally.remarks if remark.kind != "aside"]
        aside = [f"line {each.line}, {quote(each.text)} ({each.why})" for each in tally.remarks if each.kind == "aside"]
        return el(
            "div",
            form,
            self.refusal(),
            el("div", doubts, tally.total > 0 and _results(tally), cls="tg-stack tg-tally-results", tabindex=-1),
            bool(aside) and el("p", f"Not counted: {'; '.join(aside)}.", cls="tg-aside"),
            cls="tg-stack tg-class-tally",
        )

    def _read(self, text: str, each: str) -> None:
        try:
            asked = count(each)
        except NotationError as error:
            raise NotationError(f"Throws for each pair: {error}") from None
        self._tally, self._text, self._each = read_tally(text, asked), text, each

    def _keep(self, text: str, each: str) -> None:
        self._read(text, each)
        self.store[KEY] = json.dumps({"version": VERSION, "counts": text, "each": each})
        unread = [str(remark.line) for remark in self._tally.remarks if remark.kind == "unread"]
        said = _headline(self._tally) if self._tally.total else "There are no counts yet."
        self.effects.say = said + f" Could not read line {', '.join(unread)}." * bool(unread)
        self.effects.focus = ".tg-tally-results:not(:empty)"


def _remark(remark: Remark) -> Html:
    unread = remark.kind == "unread"
    opening = f"Line {remark.line}, {quote(remark.text)}" + (", is not counted yet." if unread else ".")
    return controls.note(el("b", opening), " ", remark.why, tone="wrong" if unread else "warning")


def _headline(tally: Tally) -> str:
    return f"{tally.civil:,} of {tally.total:,} throws were civil: {tally.civil / tally.total:.1%}."


def _results(tally: Tally) -> Html:
    low, high = usual_range(tally.total)
    inside = low <= tally.civil <= high
    verdict = "Yours is in that range." if inside else "Yours is outside it: luck, or a slip in sorting the throws?"
    expected = (
        f"The exact chance is {_CIVIL}, or {float(_CIVIL):.1%}: about {round(_CIVIL * tally.total):,} of "
        f"{tally.total:,}. Fair dice give {low:,} to {high:,} at least 19 times in 20. {verdict}"
    )
    bars = [_bar(row.name, row.civil, row.total) for row in tally.rows]
    chart = el("ul", _bar("Whole class", tally.civil, tally.total), bars, cls="tg-tally-bars")
    return join(
        controls.prompt(_headline(tally)),
        el("p", expected, cls="tg-tally-expected"),
        el(
            "div",
            el("div", el("p", f"Each bar is a share of civil throws. The dashed line is {_CIVIL}."), chart),
            _grid(tally),
            cls="tg-tally-charts",
            style=f"--tg-exact:{float(_CIVIL):.2%}",
        ),
    )


def _bar(name: str, civil: int, total: int) -> Html:
    bar = el("span", el("i", style=f"width:{civil / total:.1%}"), aria_hidden=True)
    return el("li", el("b", name), bar, el("span", f"{civil:,} of {total:,}"))


def _grid(tally: Tally) -> Html:
    thrown = Counter(throw for row in tally.rows for throw in row.throws)
    cells = sum(map(len, dice.grid()))
    about = f"{sum(map(dice.ways, CIVIL))} of the {cells} ways are civil (C). "
    if thrown:
        about += f"Figures count the {counted(thrown.total(), 'listed throw')}; 6-5 and 5-6 share one count."
    else:
        about += f"Each way should come up about {tally.total / cells:.1f} times."

    def cell(throw: Tile, low_first: bool) -> Html:
        times = None if not thrown or low_first else thrown[throw]
        return grid_cell(throw, low_first, suits=True, marked=throw.suit == "civil", words=times)

    return el("div", el("p", about), throw_grid(cell))
