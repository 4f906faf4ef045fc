"""A class's throws, typed into a grid or pasted as a table, against the exact odds."""

from contextlib import suppress

from tiengow.activities.classroom import saved_tally, tally_entry, tally_preview, tally_results
from tiengow.activities.classroom.saved_tally import ROLES, Paste, SavedTally
from tiengow.activities.kit import controls
from tiengow.activities.kit.base import Activity
from tiengow.activities.kit.stored import Stored
from tiengow.classroom import spreadsheet
from tiengow.classroom.counts import MAX_THROWS
from tiengow.classroom.tally import EACH, MAX_PAIRS, Pair, Tally
from tiengow.core import chance
from tiengow.core.errors import NotationError, TienGowError, of_type, one_of, whole_number
from tiengow.draw.markup import Html, el

KEY = "class-tally"


class ClassTally(Activity):
    """`counts` is a table with exact headings, or one pair to a line; `each` is how many throws a pair was asked for.

    They are totalled at once, unless a row cannot be read or does not add up to `each`.
    """

    title = "Class tally"
    wanted_file = "a CSV file", "If it is an Excel workbook, save it as CSV, or copy its cells and paste them here."

    def __init__(self, counts: str = "", each: int = EACH) -> None:
        of_type("counts", counts, str, "text, with a line for each pair")
        whole_number("The number of throws for each pair", each, 1, MAX_THROWS)
        self._first = SavedTally(each=str(each), paste=Paste(counts))
        if pairs := self._first.pasted_pairs():
            self._first = SavedTally(pairs, str(each))
        self._asking = ""
        """The action that waits to be told whether its rows replace the grid's or are added to them."""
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
        """Show a table, in place of any that was on show."""
        text = value or self.fields.get("pasted", "")
        if not text.strip():
            raise NotationError("There is nothing to read. Paste a table, or choose a file that has one in it.")
        spreadsheet.read(text)  # refuses what is past a limit
        saved = self.saved
        if text != saved.paste.text:
            saved = saved.clearing(paste=True)._replace(paste=Paste(text))
        self._show(saved, ".tg-tally-preview")

    def on_file(self, value: str) -> None:
        """Read a saved spreadsheet."""
        if not value.strip():
            raise NotationError("That file is empty.")
        self.on_paste(value)

    def on_count(self, value: str) -> None:
        """Read the pasted text again. The choices of columns and rows hold if it has the same shape."""
        saved = self.saved
        paste = Paste(self.fields.get("counts", value))
        sheet = spreadsheet.read(paste.text)
        with suppress(TienGowError):  # an earlier release may have stored a text that is past a limit
            if (len(sheet.rows), sheet.headings) == (len(saved.sheet.rows), saved.sheet.headings):
                paste = saved.paste._replace(text=paste.text)
        self._show(saved._replace(each=self.fields.get("each", saved.each), paste=paste), ".tg-tally-preview")

    def on_column(self, value: str) -> None:
        """Say which column is which. A role that is given to one column is taken from any other."""
        saved = self.saved
        before = saved.roles
        roles = [one_of("A column", self.fields.get(f"column-{at}", role), ROLES) for at, role in enumerate(before)]
        for at, role in enumerate(before):
            if role and roles[at] == role and roles.count(role) > 1:
                changed = next(other for other in range(len(roles)) if roles[other] == role and other != at)
                roles[at] = before[changed]  # so the two change places
        self._show(saved._replace(paste=saved.paste._replace(roles=tuple(roles))))

    def on_use(self, value: str) -> None:
        """Untick a row of the pasted table, or tick it. One that was marked is marked again."""
        saved = self.saved
        place = controls.number(value, len(saved.sheet.rows))
        if saved.readings[place].ticked:
            self._show(saved.ticking({place: False}))
        else:
            self._show(saved.ticking({place: True if saved.sheet.is_title(place) else None}))

    def on_accept(self, value: str) -> None:
        """Count an odd row as it is."""
        place = controls.number(value, len(self.saved.readings))
        self._show(self.saved.ticking({place: True}))

    def on_leave_out(self, value: str) -> None:
        """Untick every row that has a problem."""
        marked = [place for place, reading in enumerate(self.saved.readings) if reading.problem]
        self._show(self.saved.ticking(dict.fromkeys(marked, False)))

    def on_take(self, value: str) -> None:
        """Put the pasted table's rows into the grid. If that has rows, `value` must be "replace" or "add"."""
        saved = self.saved
        if not saved.paste.text:
            return  # a second tap
        if self.fields.get("counts", saved.paste.text).splitlines() != saved.paste.text.splitlines():
            self.on_count("")
            raise NotationError("You have edited the text, so it has been read again. Check it, and press Add.")
        pairs = saved.pasted_pairs()
        if not pairs:
            raise NotationError("Nothing was added. Settle the marked rows first.")
        if not self._must_ask("take", value):
            saved = saved.clearing(grid=value == "replace").adding(pairs)
            self._show(saved._replace(paste=Paste()), ".tg-tally-results")

    def on_cancel(self, value: str) -> None:
        """Neither replace the grid's rows nor add to them."""
        self._show(self.saved)

    def on_discard(self, value: str) -> None:
        """Put the pasted table away."""
        if (saved := self.saved).paste.text:
            self._show(saved.clearing(paste=True), ".tg-class-tally")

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
            self._show(saved.clearing(grid=True, paste=True))
        else:
            self.on_undo("")

    def on_undo(self, value: str) -> None:
        """Put back what was cleared, discarded or replaced. `value` is as for `on_take`."""
        saved = self.saved
        if not saved.cleared:
            raise NotationError("Nothing has been cleared.")
        pairs, paste = saved.cleared[-1]
        if not (pairs and self._must_ask("undo", value)):
            saved = saved._replace(cleared=saved.cleared[:-1])
            saved = saved.clearing(grid=value == "replace", paste=bool(paste.text)).adding(pairs)
            self._show(saved._replace(paste=paste) if paste.text else saved)

    def on_rescue(self, value: str) -> None:
        """Hand over a saved tally that cannot be read, as a file."""
        self.effects.download = ("tien-gow-class-tally.txt", self._stored.unread or "")

    def render(self) -> Html:
        saved = self.saved
        words, tally = self._outcome()
        try:
            each = saved.throws_each
        except TienGowError:
            each = EACH
        question = tally_entry.replace_or_add(saved, self._asking) if self._asking else None
        preview = None
        if saved.paste.text.strip():
            preview = tally_preview.preview(saved, question if self._asking == "take" else None)
        grid = tally_entry.grid(Tally(saved.pairs, each), self._first_new, 0 if preview else tally_entry.PAIRS)
        entered = bool(saved.pairs or saved.paste.text)
        buttons = controls.buttons(
            controls.button("Clear", "clear") if entered else controls.button("Simulate a class", "simulate"),
            controls.button("Undo", "undo") if saved.cleared else None,
            controls.screen_buttons(),
        )
        each_box = controls.field("Throws for each pair", "each", saved.each, "type", inputmode="numeric", maxlength=6)
        return el(
            "div",
            self._stored.warning(),
            el("div", each_box, buttons, cls="tg-tally-top", data_key="top"),
            question if self._asking == "undo" else None,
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

    def _must_ask(self, action: str, answer: str) -> bool:
        """Whether the teacher has yet to say what becomes of the grid's rows. If so, the question is put."""
        if not self.saved.pairs or answer in ("replace", "add"):
            return False
        self._asking = action
        self.effects.say = "Replace the grid’s rows, or add to them?"
        self.effects.focus = ".tg-tally-question"
        return True

    def _outcome(self) -> tuple[str, Tally | None]:
        """How the grid stands, in a line; and its tally, unless something must be mended before there is a total."""
        try:
            tally = Tally(self.saved.pairs, self.saved.throws_each)
        except TienGowError as error:
            return str(error), None
        if tally.faults:
            return f"The total waits until {tally.name(min(tally.faults))} is mended.", None
        if not tally.total and self.saved.paste.text.strip():
            return "Nothing is counted until it is in the grid.", None
        if not tally.total:
            return "Type each pair’s civil count, and press Enter.", None
        return f"So far: {tally.civil:,} civil in {tally.total:,} throws.", tally

    def _show(self, saved: SavedTally, focus: str = "") -> None:
        self._stored.save(saved.to_text())
        self._asking = ""
        words, tally = self._outcome()
        self.effects.say = tally_results.headline(tally) if tally else words
        self.effects.focus = focus
