"""A class's throws, typed into a grid or pasted as a table, against the exact odds."""

from contextlib import suppress
from copy import deepcopy

from tiengow.activities.classroom import tally_view
from tiengow.activities.kit import controls
from tiengow.activities.kit.save_format import SaveFormat
from tiengow.activities.kit.stored import ActivityWithSave
from tiengow.classroom.pasted_tally import ROLES, Paste, read_table
from tiengow.classroom.saved_tally import SavedTally
from tiengow.classroom.tally import MAX_PAIRS, MAX_THROWS, THROWS_EACH, Pair
from tiengow.core import chance
from tiengow.core.errors import NotationError, TienGowError, of_type, one_of, whole_number
from tiengow.draw.markup import Html, el

SAVE = SaveFormat("class-tally", "tally", 2, SavedTally.from_json)


class ClassTally(ActivityWithSave):
    """A class's throws against the exact odds. `each` is how many throws a pair was asked for.

    `counts` is a table with exact headings, or one pair to a line. It is totalled at once, unless a row cannot be read
    or does not add up to `each`.
    """

    title = "Class tally"
    wanted_file = "a CSV file", "If it is an Excel workbook, save it as CSV, or copy its cells and paste them here."
    rescue_file = "tien-gow-class-tally.txt"

    def __init__(self, counts: str = "", each: int = THROWS_EACH) -> None:
        paste = Paste(of_type("counts", counts, str, "text, with a line for each pair"))
        pairs = paste.pairs(whole_number("The number of throws for each pair", each, 1, MAX_THROWS))
        self._initial = SavedTally(str(each), pairs, Paste() if pairs else paste)
        self._waiting_action = ""
        """The action that waits to be told whether its rows replace the grid's or are added to them."""
        self._first_new_row = 0
        """The grid's fields are numbered from here, so what is typed while the page loads goes after any saved rows."""

    @property
    def saved(self) -> SavedTally:
        """A copy of what has been entered. It lives in the store, so a reload or a second tab finds it."""
        return SAVE.load(self.store).value or deepcopy(self._initial)

    def on_start(self, value: str) -> None:
        self._first_new_row = len(self.saved.pairs)

    def on_type(self, value: str) -> None:
        """Keep the grid, and the throws for each pair, as they are typed."""
        saved = self.saved
        saved.throws_text = self.fields.get("each", saved.throws_text)
        saved.pairs += [Pair()] * (MAX_PAIRS - len(saved.pairs))
        for place, pair in enumerate(saved.pairs):
            row = place - self._first_new_row
            typed = [self.fields.get(f"{box}:{row}", getattr(pair, box)) for box in ("name", "civil", "military")]
            saved.edit_row(place, *typed)
        while saved.pairs and not any(saved.pairs[-1]):
            saved.pairs.pop()
        SAVE.save(self.store, **saved.to_json())

    def on_paste(self, value: str) -> None:
        """Show a table, in place of any that was on show."""
        text = value or self.fields.get("pasted", "")
        if not text.strip():
            raise NotationError("There is nothing to read. Paste a table, or choose a file that has one in it.")
        read_table(text)  # refuses what is past a limit
        saved = self.saved
        if text != saved.paste.text:
            saved.clear(paste=True)
            saved.paste.text = text
        self._save(saved, focus=".tg-tally-preview")

    def on_file(self, value: str) -> None:
        """Read a saved spreadsheet."""
        if not value.strip():
            raise NotationError("That file is empty.")
        self.on_paste(value)

    def on_count(self, value: str) -> None:
        """Read the pasted text again. The choices of columns and rows hold if it has the same shape."""
        saved = self.saved
        saved.throws_text = self.fields.get("each", saved.throws_text)
        old = saved.paste
        new = Paste(self.fields.get("counts", value))
        shape = len(new.table.rows), new.table.headings
        with suppress(TienGowError):  # an earlier release may have stored a text that is past a limit
            if shape == (len(old.table.rows), old.table.headings):
                new = Paste(new.text, old.chosen_roles, old.ticks)
        saved.paste = new
        self._save(saved, focus=".tg-tally-preview")

    def on_column(self, value: str) -> None:
        """Take the role of each column from its menu."""
        saved = self.saved
        roles = [self.fields.get(f"column-{column}", role) for column, role in enumerate(saved.paste.roles)]
        saved.paste.choose_roles([one_of("A column", role, ROLES) for role in roles])
        self._save(saved)

    def on_use(self, value: str) -> None:
        """Untick a row of the pasted table, or tick it."""
        saved = self.saved
        saved.paste.toggle(controls.number(value, len(saved.paste.table.rows)))
        self._save(saved)

    def on_accept(self, value: str) -> None:
        """Count a doubtful row as it is."""
        saved = self.saved
        place = controls.number(value, len(saved.paste.table.rows))
        saved.paste.ticks[place] = True
        self._save(saved)

    def on_leave_out(self, value: str) -> None:
        """Untick every row that has a problem."""
        saved = self.saved
        for place, parsed in enumerate(saved.paste.parse_rows(saved.throws_each)):
            if parsed.problem:
                saved.paste.ticks[place] = False
        self._save(saved)

    def on_take(self, value: str) -> None:
        """Put the pasted table's rows into the grid. If that has rows, `value` must be "replace" or "add"."""
        saved = self.saved
        text = saved.paste.text
        if not text:
            return  # a second tap
        if self.fields.get("counts", text).splitlines() != text.splitlines():
            self.on_count("")
            raise NotationError("You have edited the text, so it has been read again. Check it, and press Add.")
        pairs = saved.paste.pairs(saved.throws_each)
        if not pairs:
            raise NotationError("Nothing was added. Settle the marked rows first.")
        if not self._ask_first("take", value):
            saved.clear(grid=value == "replace")
            saved.add(pairs)
            saved.paste = Paste()
            self._save(saved, focus=".tg-tally-results")

    def on_cancel(self, value: str) -> None:
        """Withdraw the question of whether to replace the grid's rows or add to them."""
        self._save(self.saved)

    def on_discard(self, value: str) -> None:
        """Put the pasted table away."""
        saved = self.saved
        saved.clear(paste=True)
        self._save(saved, focus=".tg-class-tally")

    def on_simulate(self, value: str) -> None:
        """Let the computer throw for a class."""
        saved = self.saved
        saved.simulate(chance.generator(self.entropy))
        self._save(saved, focus=".tg-tally-results")

    def on_clear(self, value: str) -> None:
        """Empty the grid and the pasted table. Undo brings them back."""
        saved = self.saved
        saved.clear(grid=True, paste=True)
        self._save(saved)

    def on_undo(self, value: str) -> None:
        """Put back what was cleared. If both that and the grid have rows, `value` must be "replace" or "add"."""
        saved = self.saved
        if not saved.cleared:
            raise NotationError("Nothing has been cleared.")
        pairs, _ = saved.cleared[-1]
        if not (pairs and self._ask_first("undo", value)):
            saved.undo(replace=value == "replace")
            self._save(saved)

    def render(self) -> Html:
        saved = self.saved
        status, tally = tally_view.status(saved)
        results = tally_view.results(tally) if tally else None
        return el(
            "div",
            SAVE.load(self.store).warning(),
            tally_view.toolbar(saved),
            self._waiting_action == "undo" and tally_view.replace_or_add(saved, "undo"),
            tally_view.paste_box(),
            self.refusal(),
            bool(saved.paste.text.strip()) and tally_view.preview(saved, asking=self._waiting_action == "take"),
            el("p", status, cls="tg-tally-so-far", aria_hidden=True if tally else None),
            el(
                "div",
                el("div", tally_view.grid(saved, self._first_new_row), cls="tg-stack", data_key="entry"),
                el("div", results, cls="tg-stack tg-tally-results", data_key="results"),
                cls="tg-tally-body",
                data_key="body",
            ),
            cls="tg-stack tg-class-tally",
        )

    def _ask_first(self, action: str, answer: str) -> bool:
        """Ask whether to replace the grid's rows, unless there are none or `answer` says. Return whether it asked."""
        if not self.saved.pairs or answer in ("replace", "add"):
            return False
        self._waiting_action = action
        self.effects.say = "Replace the grid’s rows, or add to them?"
        self.effects.focus = ".tg-tally-question"
        return True

    def _save(self, saved: SavedTally, focus: str = "") -> None:
        """Store the tally, withdraw any question, and announce how the tally stands."""
        SAVE.save(self.store, **saved.to_json())
        self._waiting_action = ""
        status, tally = tally_view.status(saved)
        self.effects.say = tally_view.headline(tally) if tally else status
        self.effects.focus = focus
