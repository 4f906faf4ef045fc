"""A pasted table as it was read, with a menu on each column and a tick on each row."""

from tiengow.activities.classroom.saved_tally import ROLES, SavedTally
from tiengow.activities.classroom.tally_entry import text_box
from tiengow.activities.kit import controls
from tiengow.classroom.preview import Reading
from tiengow.classroom.spreadsheet import SUITS
from tiengow.core.errors import TienGowError
from tiengow.core.words import counted
from tiengow.draw.markup import Content, Html, el, join


def preview(saved: SavedTally, question: Html | None) -> Html:
    """The table, and its text to edit. A `question` takes the place of its buttons."""
    try:
        table = _table(saved, question)
    except TienGowError as error:
        table = controls.note(str(error), tone="warning")
    edit = el(
        "form",
        text_box("The pasted text", "counts", saved.paste.text),
        controls.buttons(el("button", "Read it again", cls="tg-button")),
        cls="tg-stack",
        data_action="count",
    )
    folded = el("details", el("summary", "Edit the text"), edit, data_key="edit")
    return el("div", table, folded, cls="tg-stack tg-tally-preview", data_key="preview")


def _table(saved: SavedTally, question: Html | None) -> Html:
    readings = saved.readings
    roles = saved.roles
    ready = len(saved.pasted_pairs())
    marked = sum(1 for reading in readings if reading.ticked and reading.problem)
    by_lines = set(SUITS).isdisjoint(roles)
    needs_columns = by_lines and len(roles) > 1 and not any(reading.pair for reading in readings)
    if ready:
        advice = f"{counted(ready, 'row')} read. Untick any that is not a pair, such as an average."
    elif needs_columns:
        advice = "Which column is Civil? Choose above it. Or edit the text into lines such as “Ada and Bo, 9, 11”."
    elif marked:
        advice = f"Check the {counted(marked, 'marked row')}: untick a row to leave it out, or edit the text."
    else:
        advice = "No row is ticked."
    headings = dict(enumerate(saved.sheet.headings))
    options = (ROLES | {"": "—"}) if by_lines else ROLES
    menus = [
        controls.select(headings.get(place) or f"Column {place + 1}", f"column-{place}", options, role, "column")
        for place, role in enumerate(roles)
    ]
    rows = []
    for place, reading in enumerate(readings):
        remark = "" if needs_columns else _remark(place, reading, by_lines, saved.throws_each)
        rows.append(_row(place, reading, len(roles), remark))
    head = el("tr", el("th", "Use"), [el("th", menu) for menu in menus])
    table = el("table", el("thead", head), el("tbody", rows))
    buttons = controls.buttons(
        controls.button(f"Add {counted(ready, 'row')}" if ready else "Add", "take", primary=True, disabled=not ready),
        controls.button("Leave out the marked", "leave-out") if marked and not needs_columns else None,
        controls.button("Discard it", "discard"),
    )
    return join(
        controls.note(advice, tone="" if ready else "warning"),
        el("div", table, cls="tg-scroll", tabindex=0, role="group", aria_label="The pasted table"),
        question or buttons,
    )


def _remark(place: int, reading: Reading, by_lines: bool, each: int) -> Content:
    if not reading.ticked:
        return "Left out."
    if reading.problem:
        accept = controls.quiet("Count it anyway", "accept", place) if reading.pair else None
        return join(reading.problem, " ", accept)
    counts = reading.pair.counts(each) if reading.pair and by_lines else None
    return f"{counts[0]} civil, {counts[1]} military" if counts else ""


def _row(place: int, reading: Reading, width: int, remark: Content) -> Html:
    text = ", ".join(filter(None, reading.cells))
    tick = el(
        "input", type="checkbox", checked=reading.ticked, name=f"use-{place}", data_action="use", data_value=place
    )
    label = el("label", tick, el("span", f"Count {text}", cls="tg-hidden"))
    if 1 < len(reading.cells) <= width:
        cells = [el("td", cell) for cell in reading.cells + ("",) * (width - len(reading.cells))]
    else:
        cells = [el("td", text, colspan=width)]
    state = "out" if not reading.ticked else "doubt" if reading.problem and remark else "counted"
    return join(
        el("tr", el("td", label, rowspan=2 if remark else None), cells, data_row=state, data_key=place),
        remark and el("tr", el("td", el("small", remark), colspan=width), data_row=state, data_key=f"why {place}"),
    )
