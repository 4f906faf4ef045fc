"""A class's throws, typed into a grid or pasted as a table, against the exact odds."""

import re

from tiengow._classroom import spreadsheet
from tiengow._classroom.columns import SUITS
from tiengow._classroom.counts import MAX_THROWS, is_count
from tiengow._classroom.tally import EACH, MAX_PAIRS, Pair, Tally
from tiengow._core import chance
from tiengow._core.errors import NotationError, TienGowError, of_type, one_of, whole_number
from tiengow.activities._classroom import saved_tally, tally_entry, tally_results
from tiengow.activities._classroom.saved_tally import ROLES, Paste, SavedTally
from tiengow.activities._kit import controls
from tiengow.activities._kit.base import Activity
from tiengow.activities._kit.stored import Stored
from tiengow.draw.markup import Html, el

KEY = "class-tally"


class ClassTally(Activity):
    """`counts` is a table, or text with one pair to a line; `each` is how many throws a pair was asked for."""

    title = "Class tally"
    wanted_file = "a CSV file", "If it is an Excel workbook, save it as CSV, or copy its cells and paste them here."

    def __init__(self, counts: str = "", each: int = EACH) -> None:
        of_type("counts", counts, str, "text, with a line for each pair")
        spreadsheet.read(counts, whole_number("The number of throws for each pair", each, 1, MAX_THROWS))
        self._first = SavedTally(each=str(each), paste=Paste(counts))
        self._first_new = 0
        """The grid's fields are numbered from here, so what is typed while the page loads goes after any saved rows."""

    @property
    def saved(self) -> SavedTally:
        """What has been entered. It lives in the store, so a reload or a second tab finds it."""
        return self._stored.value or self._first

    def on_start(self, value: str) -> None:
        self._first_new = len(self.saved.pairs)

    def on_type(self, value: str) -> None:
        """Keep the grid, and the throws for each pair, as they are typed."""
        saved = self.saved
        pairs = [*saved.pairs, *[Pair()] * (MAX_PAIRS - len(saved.pairs))]
        for at, pair in enumerate(pairs):
            typed = [self.fields.get(f"{column}:{at - self._first_new}") for column in Pair._fields[:3]]
            name, civil, military = (old if new is None else new for old, new in zip(pair[:3], typed, strict=True))
            pairs[at] = Pair(name, civil, military, pair.throws if (civil, military) == pair[1:3] else ())
        if any(len(text) > spreadsheet.MAX_LINE for pair in pairs for text in pair[:3]):
            raise NotationError(f"A box of the grid takes at most {spreadsheet.MAX_LINE:,} characters.")
        while pairs and not any(pairs[-1]):
            pairs.pop()
        self._stored.save(saved._replace(pairs=tuple(pairs), each=self.fields.get("each", saved.each)).to_text())

    def on_paste(self, value: str) -> None:
        """Read another table. One that was on show goes into the grid first."""
        text, saved = value or self.fields.get("pasted", ""), self.saved
        if not text.strip():
            raise NotationError("There is nothing to read. Paste a table, or choose a file that has one in it.")
        if down := self._down_a_column(text):
            self.fields = down
            return self.on_type("")
        if text != saved.paste.text:
            if saved.in_doubt:
                raise NotationError("Finish with the table that is on show first: add its rows, or discard it.")
            saved = saved.taking_paste()._replace(paste=Paste(text))
        self._show(saved, ".tg-tally-preview")

    def on_file(self, value: str) -> None:
        """Read a saved spreadsheet."""
        if not value.strip():
            raise NotationError("That file is empty.")
        self.on_paste(value)

    def on_count(self, value: str) -> None:
        """Read the pasted text again. The choices of columns and rows hold if it has the same shape."""
        old = self.saved
        new = old._replace(each=self.fields.get("each", old.each), paste=Paste(self.fields.get("counts", value)))
        if (len(new.sheet.rows), new.sheet.headings) == (len(old.sheet.rows), old.sheet.headings):
            new = new._replace(paste=old.paste._replace(text=new.paste.text))
        self._show(new, ".tg-tally-preview")

    def on_column(self, value: str) -> None:
        """Say which column is which. A role that is given to one column is taken from any other."""
        saved = self.saved
        before = saved.columns.roles
        roles = [one_of("A column", self.fields.get(f"column-{at}", role), ROLES) for at, role in enumerate(before)]
        for at, role in enumerate(before):
            if role and roles[at] == role and roles.count(role) > 1:
                changed = next(other for other in range(len(roles)) if roles[other] == role and other != at)
                roles[at] = before[changed]  # so the two change places
        self._show(saved._replace(paste=saved.paste._replace(roles=tuple(roles))))

    def on_use(self, value: str) -> None:
        """Leave out a row of the pasted table, or count it."""
        saved = self.saved
        at = controls.number(value, len(saved.readings))
        ticks = {**dict(saved.paste.ticks), at: not saved.readings[at].counted}
        self._show(saved._replace(paste=saved.paste._replace(ticks=tuple(ticks.items()))))

    def on_take(self, value: str) -> None:
        """Put the pasted table's rows into the grid."""
        self._show(self.saved.taking_paste(), ".tg-tally-results")

    def on_discard(self, value: str) -> None:
        """Put the pasted table away."""
        if (saved := self.saved).paste.text:
            self._show(saved.clearing(pairs=False), ".tg-class-tally")

    def on_simulate(self, value: str) -> None:
        """Let the computer throw for a class."""
        if self.saved.pairs or self.saved.paste.text.strip():
            raise TienGowError("Clear the tally first, so that made-up throws are not mixed with real ones.")
        rng, each, pairs = chance.generator(self.entropy), self.saved.throws_each, []
        whole_number("The throws for each simulated pair", each, 1, MAX_THROWS // tally_entry.PAIRS)
        for number in range(1, tally_entry.PAIRS + 1):
            civil = sum(chance.throw(rng).suit == "civil" for _ in range(each))
            pairs.append(Pair(f"Demo {number}", str(civil), str(each - civil)))
        self._show(self.saved._replace(pairs=tuple(pairs)), ".tg-tally-results")

    def on_clear(self, value: str) -> None:
        """Empty the tally or, if it is empty, put back what was cleared."""
        saved = self.saved
        if saved.pairs or saved.paste.text:
            self._show(saved.clearing(pairs=True))
        else:
            self.on_undo("")

    def on_undo(self, value: str) -> None:
        """Put back what was cleared or discarded, after whatever has been entered since."""
        saved = self.saved
        if not saved.cleared:
            raise NotationError("Nothing has been cleared.")
        *earlier, (pairs, paste) = saved.cleared
        if paste.text and saved.paste.text:
            raise NotationError("Finish with the table that is on show first, by adding its rows to the grid.")
        whole_number("The number of pairs", len(saved.pairs) + len(pairs), 0, MAX_PAIRS)
        self._show(SavedTally((*saved.pairs, *pairs), saved.each, paste if paste.text else saved.paste, tuple(earlier)))

    def on_rescue(self, value: str) -> None:
        """Hand over a saved tally that cannot be read, as a file."""
        self.effects.download = ("tien-gow-class-tally.txt", self._stored.unread or "")

    def render(self) -> Html:
        saved = self.saved
        words, tally = self._outcome()
        try:
            each = saved.throws_each
            preview = tally_entry.preview(saved) if saved.paste.text.strip() else None
        except TienGowError:
            each, preview = EACH, None
        grid = tally_entry.grid(Tally(saved.pairs, each), self._first_new, 0 if preview else tally_entry.PAIRS)
        entered = bool(saved.pairs or saved.paste.text)
        buttons = controls.buttons(
            controls.button("Clear", "clear") if entered else controls.button("Simulate a class", "simulate"),
            controls.button("Undo clear", "undo", len(saved.cleared)) if saved.cleared else None,
            controls.screen_buttons(),
        )
        each_box = controls.field("Throws for each pair", "each", saved.each, "type", inputmode="numeric", maxlength=6)
        return el(
            "div",
            self._stored.warning(),
            el("div", each_box, buttons, cls="tg-tally-top", data_key="top"),
            el("div", tally_entry.paste_box(), cls="tg-rule-folds", data_key="paste"),
            self.refusal(),
            preview,
            el("p", words, cls="tg-tally-so-far", aria_hidden=bool(tally) or None),
            el(
                "div",
                el("div", grid, cls="tg-stack", data_key="entry"),
                el(
                    "div",
                    tally_results.results(tally) if tally else None,
                    cls="tg-stack tg-tally-results",
                    data_key="results",
                ),
                cls="tg-tally-body",
                data_key="body",
            ),
            cls="tg-stack tg-class-tally",
        )

    @property
    def _stored(self) -> Stored[SavedTally]:
        return Stored(self.store, KEY, saved_tally.read)

    def _down_a_column(self, text: str) -> dict[str, str]:
        """The grid's fields to fill, if one column of names or of counts was pasted into a column of its own kind."""
        column, _, first = self.fields.get("into", "").partition(":")
        cells = text.strip("\r\n").splitlines()[:MAX_PAIRS]
        if column not in ("name", *SUITS) or "\t" in text:
            return {}
        if not all(not re.search(r"\d", cell) if column == "name" else is_count(cell) for cell in filter(None, cells)):
            return {}
        names = [f"{column}:{number}" for number in range(int(first), int(first) + len(cells))]
        if any(map(self.fields.get, names)):
            raise NotationError("That would paste over boxes that are filled in. Paste it into empty ones.")
        whole_number("The number of pairs", self._first_new + int(first) + len(cells), 1, MAX_PAIRS)
        return dict(zip(names, cells, strict=True))

    def _outcome(self) -> tuple[str, Tally | None]:
        """How things stand, in a line; and the tally, unless something must be settled before there is a total."""
        saved = self.saved
        try:
            if saved.in_doubt:
                return "The total waits until the pasted table is checked.", None
            tally = Tally(saved.taking_paste().pairs, saved.throws_each)
        except TienGowError as error:
            return str(error), None
        if tally.faults:
            return f"The total waits until {tally.name(min(tally.faults))} is mended.", None
        if not tally.total:
            return "Type each pair’s civil count, and press Enter.", None
        return f"So far: {tally.civil:,} civil in {tally.total:,} throws.", tally

    def _show(self, saved: SavedTally, focus: str = "") -> None:
        spreadsheet.read(saved.paste.text, saved.throws_each)  # refuses what is past a limit
        self._stored.save(saved.to_text())
        words, tally = self._outcome()
        self.effects.say, self.effects.focus = tally_results.headline(tally) if tally else words, focus
