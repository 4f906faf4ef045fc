"""The two ways into a class tally: the grid, and the box for a pasted table."""

from tiengow.activities.classroom.saved_tally import SavedTally
from tiengow.activities.kit import controls
from tiengow.classroom.tally import MAX_PAIRS, Pair, Tally
from tiengow.core.words import counted
from tiengow.draw.markup import Html, el, join

PAIRS = 15
_SPARE_ROWS = 3
_NOTES_SHOWN = 5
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
        text_box("A table from a spreadsheet, or one pair to a line", "pasted", "", placeholder="Ada and Bo, 9, 11"),
        controls.buttons(
            el("button", "Read it", cls="tg-button"), el("label", "Open a CSV file", file, cls="tg-button tg-file")
        ),
        cls="tg-stack",
        data_action="paste",
    )
    return el("details", el("summary", "Paste a table, or open a file"), form, data_key="paste")


def replace_or_add(saved: SavedTally, action: str) -> Html:
    """Asks what becomes of the grid's rows, before an action that brings others."""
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


def text_box(label: str, name: str, text: str, **more: object) -> Html:
    """A labelled box for a table's text."""
    box = el("textarea", "\n", text, name=name, rows=5, **_QUIET, **more)  # a browser drops the first line break
    return el("label", el("span", label), box, cls="tg-field")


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


def _note(name: str, why: str, tone: str) -> Html:
    return controls.note(el("b", f"{name}:"), " ", why, tone=tone)
