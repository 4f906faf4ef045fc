"""The inputs that the classroom's screens share, for text that a teacher pastes or types."""

from tiengow.activities.kit import controls
from tiengow.draw.markup import Content, Html, el


def text_area(label: str, name: str, text: str = "", **attributes: object) -> Html:
    """Return a labelled box of several lines."""
    # A browser drops the first line break in a textarea, so one is added.
    return controls.labelled(label, el("textarea", "\n", text, name=name, **attributes))


def paste_form(action: str, box: Html, *buttons: Content) -> Html:
    """Return a form of one text area, with its buttons under it."""
    return el("form", box, controls.buttons(buttons), cls="tg-stack", data_action=action)


def row_checkbox(place: int, ticked: bool, label: Html) -> Html:
    """Return the tick that keeps a pasted row or leaves it out. It sends `use`, with the row's place."""
    box = el("input", type="checkbox", checked=ticked, name=f"use-{place}", data_action="use", data_value=place)
    return el("label", box, label)
