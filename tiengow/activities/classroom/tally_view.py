"""The parts of the class tally's screen: the grid, the preview of a pasted table, and the results."""

from collections import Counter
from itertools import zip_longest

from tiengow import dice
from tiengow.activities.classroom.forms import paste_form, row_checkbox, text_area
from tiengow.activities.kit import controls
from tiengow.classroom.pasted_tally import ROLES, SUITS, ParsedRow
from tiengow.classroom.saved_tally import USUAL_PAIRS, SavedTally
from tiengow.classroom.tally import CIVIL_CHANCE, MAX_PAIRS, THROWS_EACH, Pair, Tally, usual_range
from tiengow.core.errors import TienGowError
from tiengow.core.tiles import CIVIL, Tile
from tiengow.core.words import counted
from tiengow.draw.grid import grid_cell, throw_grid
from tiengow.draw.markup import Content, Html, el, join, unseen

_SPARE_ROWS = 3
_NOTES_SHOWN = 5
_NO_CORRECTIONS = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}


def status(saved: SavedTally) -> tuple[str, Tally | None]:
    """Return a line on how the grid stands, and its tally, which is None if the grid is empty or has an error."""
    try:
        tally = Tally(saved.pairs, saved.throws_each)
    except TienGowError as error:
        return str(error), None
    if tally.errors:
        return f"The total waits until {tally.name(min(tally.errors))} is mended.", None
    if tally.total:
        return f"So far: {tally.civil:,} civil in {tally.total:,} throws.", tally
    if saved.paste.text.strip():
        return "Nothing is counted until it is in the grid.", None
    return "Type each pair’s civil count, and press Enter.", None


def toolbar(saved: SavedTally) -> Html:
    """Return the box for each pair's throws, and the buttons that act on the whole tally."""
    throws_box = controls.field(
        "Throws for each pair", "each", saved.throws_text, "type", inputmode="numeric", maxlength=6
    )
    has_entries = saved.pairs or saved.paste.text
    buttons = controls.buttons(
        controls.button("Clear", "clear") if has_entries else controls.button("Simulate a class", "simulate"),
        bool(saved.cleared) and controls.button("Undo", "undo"),
        controls.screen_buttons(),
    )
    return el("div", throws_box, buttons, cls="tg-tally-top", data_key="top")


def replace_or_add(saved: SavedTally, action: str) -> Html:
    """Return the question of whether the rows that an action brings replace the grid's or are added to them."""
    return el(
        "div",
        el("p", el("b", "Replace or add?"), f" The grid already has {counted(len(saved.pairs), 'row')}."),
        controls.buttons(
            controls.button("Replace them", action, "replace"),
            controls.button("Add to them", action, "add"),
            controls.quiet("Cancel", "cancel"),
        ),
        cls="tg-stack tg-tally-question",
        data_key="question",
    )


def grid(saved: SavedTally, first_new_row: int) -> Html:
    """Return a row of boxes for each pair, and some spare. The fields are numbered from the row at `first_new_row`."""
    try:
        tally = Tally(saved.pairs, saved.throws_each)
    except TienGowError:
        tally = Tally(saved.pairs, THROWS_EACH)
    pairs = saved.pairs + [Pair()] * _SPARE_ROWS
    if not saved.paste.text.strip():
        pairs += [Pair()] * (USUAL_PAIRS - len(pairs))
    rows = [_grid_row(tally, place, pair, place - first_new_row) for place, pair in enumerate(pairs[:MAX_PAIRS])]
    head = el("tr", [el("th", words, scope="col") for words in ("Pair", "Civil", "Military", "Total")])
    table = el("table", el("thead", head), el("tbody", rows), cls="tg-tally-grid", aria_label="Each pair’s counts")
    notes = [
        controls.note(el("b", f"{tally.name(place)}:"), " ", why, ending, tone=tone)
        for reasons, ending, tone in ((tally.errors, "", "wrong"), (tally.warnings, " It is counted.", "warning"))
        for place, why in reasons.items()
    ]
    return join(el("div", table, data_paste="paste", data_key="grid"), notes[:_NOTES_SHOWN])


def _grid_row(tally: Tally, place: int, pair: Pair, number: int) -> Html:
    """Return one pair's boxes, and its total. An empty box shows the count that is taken for it."""
    label = f"Pair {place + 1}"
    counts = tally.counts.get(place)
    has_error = place in tally.errors
    has_warning = place in tally.warnings

    def box(column: str, **more: object) -> Html:
        named = {"name": f"{column}:{number}", "aria_label": f"{label}, {column}", "data_column": column}
        text = getattr(pair, column)
        return el("td", el("input", type="text", value=text, data_action="type", **named, **_NO_CORRECTIONS, **more))

    numeric = {"inputmode": "numeric", "enterkeyhint": "next", "data_enter": "civil", "aria_invalid": has_error}
    total = "✕" if has_error else counts and sum(counts)
    return el(
        "tr",
        box("name", placeholder=label, enterkeyhint="next"),
        box("civil", placeholder=counts and counts[0], **numeric),
        box("military", placeholder=counts and counts[1], **numeric),
        el("td", total, has_warning and " !", cls="tg-loss" if has_error or has_warning else None),
        data_key=number,
    )


def paste_box() -> Html:
    """Return the folded form in which a table is pasted, or a file chosen."""
    label = "A table from a spreadsheet, or one pair to a line"
    box = text_area(label, "pasted", rows=5, **_NO_CORRECTIONS, placeholder="Ada and Bo, 9, 11")
    chooser = controls.file_button("Open a CSV file", "file", ".csv,.tsv,.txt")
    form = paste_form("paste", box, controls.submit("Read it"), chooser)
    folded = controls.details("Paste a table, or open a file", form, data_key="paste")
    return el("div", folded, cls="tg-rule-folds", data_key="paste")


def preview(saved: SavedTally, *, asking: bool) -> Html:
    """Return the pasted table as it was read, and its text to edit. While `asking`, a question replaces the buttons."""
    try:
        table = _preview_table(saved, asking)
    except TienGowError as error:
        table = controls.note(str(error), tone="warning")
    box = text_area("The pasted text", "counts", saved.paste.text, rows=5, **_NO_CORRECTIONS)
    edit = controls.details(
        "Edit the text", paste_form("count", box, controls.submit("Read it again")), data_key="edit"
    )
    return el("div", table, edit, cls="tg-stack tg-tally-preview", data_key="preview")


def _preview_table(saved: SavedTally, asking: bool) -> Html:
    """Return advice on what to do next, the pasted table with its menus and ticks, and the buttons."""
    throws_each = saved.throws_each
    roles = saved.paste.roles
    parsed_rows = saved.paste.parse_rows(throws_each)
    ready = len(saved.paste.pairs(throws_each))
    marked = sum(1 for parsed in parsed_rows if parsed.ticked and parsed.problem)
    by_lines = SUITS.isdisjoint(roles)
    needs_columns = by_lines and len(roles) > 1 and not any(parsed.pair for parsed in parsed_rows)
    if ready:
        advice = f"{counted(ready, 'row')} read. Untick any that is not a pair, such as an average."
    elif needs_columns:
        advice = "Which column is Civil? Choose above it. Or edit the text into lines such as “Ada and Bo, 9, 11”."
    elif marked:
        advice = f"Check the {counted(marked, 'marked row')}: untick a row to leave it out, or edit the text."
    else:
        advice = "No row is ticked."

    def remark(place: int, parsed: ParsedRow) -> Content:
        """Return what is written under a row, if anything."""
        if needs_columns:
            return None
        if not parsed.ticked:
            return "Left out."
        if parsed.problem:
            return join(parsed.problem, " ", parsed.pair and controls.quiet("Count it anyway", "accept", place))
        if by_lines and parsed.pair:
            return "{} civil, {} military".format(*parsed.pair.counts(throws_each))
        return None

    options = ROLES | {"": "—"} if by_lines else ROLES
    menus = [
        el("th", controls.select(heading or f"Column {column + 1}", f"column-{column}", options, role, "column"))
        for column, (role, heading) in enumerate(zip_longest(roles, saved.paste.table.headings))
    ]
    rows = [_preview_row(place, parsed, len(roles), remark(place, parsed)) for place, parsed in enumerate(parsed_rows)]
    table = el("table", el("thead", el("tr", el("th", "Use"), menus)), el("tbody", rows))
    buttons = controls.buttons(
        controls.button(f"Add {counted(ready, 'row')}" if ready else "Add", "take", primary=True, disabled=not ready),
        controls.button("Leave out the marked", "leave-out") if marked and not needs_columns else None,
        controls.button("Discard it", "discard"),
    )
    return join(
        controls.note(advice, tone="" if ready else "warning"),
        el("div", table, cls="tg-scroll", tabindex=0, role="group", aria_label="The pasted table"),
        replace_or_add(saved, "take") if asking else buttons,
    )


def _preview_row(place: int, parsed: ParsedRow, width: int, remark: Content) -> Html:
    """Return a pasted row, with any remark on a line under it. A row that does not fit the columns spans them all."""
    text = ", ".join(filter(None, parsed.cells))
    tick = row_checkbox(place, parsed.ticked, unseen(f"Count {text}"))
    if 1 < len(parsed.cells) <= width:
        cells = [el("td", cell) for cell in parsed.cells + ("",) * (width - len(parsed.cells))]
    else:
        cells = [el("td", text, colspan=width)]
    state = "out"
    if parsed.ticked:
        state = "doubt" if parsed.problem and remark else "counted"
    return join(
        el("tr", el("td", tick, rowspan=2 if remark else None), cells, data_row=state, data_key=place),
        remark and el("tr", el("td", el("small", remark), colspan=width), data_row=state, data_key=f"why {place}"),
    )


def headline(tally: Tally) -> str:
    """Return a sentence that gives the class's share of civil throws."""
    return f"{tally.civil:,} of {tally.total:,} throws were civil: {tally.civil / tally.total:.1%}."


def results(tally: Tally) -> Html:
    """Return a bar for the class and for each pair. The odds are folded away, since the worksheet asks for them."""
    low, high = usual_range(tally.total)
    is_usual = low <= tally.civil <= high
    verdict = "Yours is in that range." if is_usual else "Yours is outside it: luck, or a slip in sorting the throws?"
    chance = float(CIVIL_CHANCE)
    expected = (
        f"The exact chance is {CIVIL_CHANCE}, or {chance:.1%}: about {round(CIVIL_CHANCE * tally.total):,} of "
        f"{tally.total:,}. Fair dice give {low:,} to {high:,} at least 19 times in 20. {verdict}"
    )
    bars = [_bar(tally.name(place), counts[0], sum(counts)) for place, counts in tally.counts.items()]
    line = el("span", f" The dashed line is {CIVIL_CHANCE}.", cls="tg-tally-line")
    chart = el(
        "div",
        el("p", "Each bar is a share of civil throws.", line),
        el("ul", _bar("Whole class", tally.civil, tally.total), bars, cls="tg-tally-bars"),
    )
    odds = controls.details(
        "Compare with the exact odds", el("p", expected, cls="tg-tally-expected"), _ways(tally), cls="tg-tally-odds"
    )
    charts = el("div", chart, odds, cls="tg-tally-charts", style=f"--tg-exact:{chance:.2%}")
    return join(controls.prompt(headline(tally)), charts)


def _bar(name: str, civil: int, total: int) -> Html:
    """Return a named bar that shows a share of civil throws."""
    bar = el("span", el("i", style=f"width:{civil / total:.1%}"), aria_hidden=True)
    return el("li", el("b", name), bar, el("span", f"{civil:,} of {total:,}"))


def _ways(tally: Tally) -> Html:
    """Return the 36 ways that two dice fall, with how often each throw was listed, if any were."""
    listed = sum((Counter(dict(pair.throws)) for pair in tally.pairs), Counter[str]())
    about = f"{sum(map(dice.ways, CIVIL))} of the 36 ways are civil (C). "
    if listed:
        about += f"Figures count the {counted(listed.total(), 'listed throw')}; 6-5 and 5-6 share one count."
    else:
        about += f"Each way should come up about {tally.total / 36:.1f} times."

    def cell(throw: Tile, low_first: bool) -> Html:
        times = listed[str(throw)] if listed and not low_first else None
        return grid_cell(throw, low_first, suits=True, marked=throw.suit == "civil", words=times)

    return el("div", el("p", about), throw_grid(cell))
