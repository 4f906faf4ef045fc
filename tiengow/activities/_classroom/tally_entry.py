"""The two ways into a class tally: the grid, and the preview of a pasted table."""

from tiengow._classroom.columns import meaning
from tiengow._classroom.preview import Reading
from tiengow._classroom.spreadsheet import MAX_COLUMNS
from tiengow._classroom.tally import MAX_PAIRS, Pair, Tally
from tiengow._core.words import counted
from tiengow.activities._classroom.saved_tally import ROLES, SavedTally
from tiengow.activities._kit import controls
from tiengow.draw.markup import Html, el, join

PAIRS = 15
_SPARE_ROWS = 3
_NOTES_SHOWN = 5
_NO_COUNTS = "No counts could be read. Put each pair on a line of its own, such as “Ada and Bo, 9, 11”."
_QUIET = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}


def grid(tally: Tally, first_new: int, fewest: int) -> Html:
    """A row for each pair and a few spare, or else `fewest`. Its fields are numbered from the row at `first_new`."""
    pairs, count = tally.pairs, min(max(len(tally.pairs) + _SPARE_ROWS, fewest), MAX_PAIRS)
    rows = [_grid_row(tally, at, pairs[at] if at < len(pairs) else Pair(), at - first_new) for at in range(count)]
    heads = el("tr", [el("th", words, scope="col") for words in ("Pair", "Civil", "Military", "Total")])
    table = el("table", el("thead", heads), el("tbody", rows), cls="tg-tally-grid", aria_label="Each pair’s counts")
    faults = [_note(tally.name(at), why, "wrong") for at, why in tally.faults.items()]
    oddities = [_note(tally.name(at), f"{why} It is counted.", "warning") for at, why in tally.oddities.items()]
    return join(el("div", table, data_paste="paste", data_key="grid"), (faults + oddities)[:_NOTES_SHOWN])


def paste_box() -> Html:
    """Where a table is pasted, or a file chosen."""
    file = el("input", type="file", accept=".csv,.tsv,.txt", cls="tg-hidden", data_action="file")
    form = el(
        "form",
        _box("A table from a spreadsheet, or one pair to a line", "pasted", "", placeholder="Ada and Bo, 9, 11"),
        controls.buttons(
            el("button", "Read it", cls="tg-button"), el("label", "Open a CSV file", file, cls="tg-button tg-file")
        ),
        cls="tg-stack",
        data_action="paste",
    )
    return el("details", el("summary", "Paste a table, or open a file"), form, data_key="paste")


def preview(saved: SavedTally) -> Html:
    """The pasted table as it was read, with a choice for each column and a tick for each row."""
    readings, (roles, sure) = saved.readings, saved.columns
    shown = [at for at, role in enumerate(roles) if role or at < MAX_COLUMNS]
    headings = dict(enumerate(saved.sheet.headings))
    heads = [
        el("th", controls.select(headings.get(at) or f"Column {at + 1}", f"column-{at}", ROLES, roles[at], "column"))
        for at in shown
    ]
    rows = [_preview_row(at, reading, shown) for at, reading in enumerate(readings)]
    table = el("table", el("thead", el("tr", el("th", "Use"), heads or el("td"))), el("tbody", rows))
    doubts = [reading for reading in readings if reading.in_doubt]
    pairs = sum(reading.counted for reading in readings)
    if not sure:
        asked = "Which column is which? Check the choice above each one."
        if [meaning(heading) for heading in saved.sheet.headings].count(("civil", True)) > 1:
            asked += " Only one civil column is counted, so paste tables that stand side by side one at a time."
    elif doubts:
        asked = f"Check the {'row' if len(doubts) == 1 else 'rows'} marked below. Untick a row to leave it out."
    else:
        asked = f"{counted(pairs, 'row')} read, and in the total below." if pairs else _NO_COUNTS
    clear = sure and not doubts and pairs > 0
    add = f"Add {counted(pairs, 'row')} to the grid" if clear else "Add them as they are"
    edit = el(
        "form",
        _box("The pasted text", "counts", saved.paste.text),
        controls.buttons(el("button", "Read it again", cls="tg-button")),
        cls="tg-stack",
        data_action="count",
    )
    return el(
        "div",
        controls.note(asked, tone="" if clear else "warning"),
        el("div", table, cls="tg-scroll", tabindex=0, role="group", aria_label="The pasted table"),
        controls.buttons(
            controls.button(add, "take", primary=clear, disabled=not pairs), controls.button("Discard it", "discard")
        ),
        el("details", el("summary", "Edit the text"), edit),
        cls="tg-stack tg-tally-preview",
        data_key="preview",
    )


def _grid_row(tally: Tally, at: int, pair: Pair, number: int) -> Html:
    counts, label = tally.counts.get(at), f"Pair {at + 1}"

    def box(column: str, text: str, **more: object) -> Html:
        named = {"name": f"{column}:{number}", "aria_label": f"{label}, {column}", "data_column": column}
        return el("td", el("input", type="text", value=text, data_action="type", **named, **_QUIET, **more))

    figures = {
        "inputmode": "numeric",
        "enterkeyhint": "next",
        "data_enter": "civil",
        "aria_invalid": at in tally.faults,
    }
    mark = "✕" if at in tally.faults else f"{sum(counts)}{' !' if at in tally.oddities else ''}" if counts else ""
    return el(
        "tr",
        box("name", pair.name, placeholder=label, enterkeyhint="next"),
        box("civil", pair.civil, placeholder=counts and counts[0], **figures),
        box("military", pair.military, placeholder=counts and counts[1], **figures),
        el("td", mark, cls="tg-loss" if at in tally.faults or at in tally.oddities else None),
        data_key=number,
    )


def _preview_row(at: int, reading: Reading, shown: list[int]) -> Html:
    row, span = reading.row, max(len(shown), 1)
    tick = el("input", type="checkbox", checked=reading.counted, name=f"use-{at}", data_action="use", data_value=at)
    cells = dict(enumerate(row.cells))
    if row.written or not shown or any(row.cells[max(shown) + 1 :]):
        read_as = reading.counts and el("small", " ({} civil, {} military)".format(*reading.counts))
        body = [el("td", row.text, read_as, colspan=span)]
    else:
        body = [el("td", cells.get(place, "")) for place in shown]
    why = reading.why if reading.counted else f"Left out: {reading.why}."
    state = "doubt" if reading.in_doubt else "counted" if reading.counted else "out"
    label = el("label", tick, el("span", f"Count {row.text}", cls="tg-hidden"))
    return join(
        el("tr", el("td", label, rowspan=2 if why else None), body, data_row=state, data_key=at),
        why and el("tr", el("td", el("small", why), colspan=span), data_row=state, data_key=f"why {at}"),
    )


def _box(label: str, name: str, text: str, **more: object) -> Html:
    box = el("textarea", "\n", text, name=name, rows=5, **_QUIET, **more)  # a browser drops the first line break
    return el("label", el("span", label), box, cls="tg-field")


def _note(name: str, why: str, tone: str) -> Html:
    return controls.note(el("b", f"{name}:"), " ", why, tone=tone)
