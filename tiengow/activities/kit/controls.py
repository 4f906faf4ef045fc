"""The controls and notes that every activity shares, so that they look and behave alike."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TypeVar

from tiengow.core.errors import TienGowError, quote
from tiengow.core.language import N_, gettext
from tiengow.core.names import Name
from tiengow.core.tiles import Tile
from tiengow.draw import pieces
from tiengow.draw.markup import Content, Html, el, join, unseen

_T = TypeVar("_T")
_TERMS_OFFERED = 20
_MARKS = {"right": N_("(right)"), "wrong": N_("(wrong)"), "hint": N_("(hint)"), "wins": N_("(can win)")}


def button(label: Content, action: str, value: object = None, *, primary: bool = False, **more: object) -> Html:
    """Return a button that sends an action. The primary one is what a newcomer should press next."""
    cls = "tg-button tg-primary" if primary else "tg-button"
    return el(
        "button", label, type="button", cls=cls, data_action=action, data_value=value, data_primary=primary, **more
    )


def quiet(label: Content, action: str, value: object = None, **more: object) -> Html:
    """Return a button that looks like a link, for what few will want."""
    return el("button", label, type="button", cls="tg-quiet", data_action=action, data_value=value, **more)


def submit(label: Content, *, primary: bool = False) -> Html:
    """Return the button that sends the form which it is in."""
    return el("button", label, cls="tg-button tg-primary" if primary else "tg-button", data_primary=primary)


def file_button(label: str, action: str, accept: str) -> Html:
    """Return a button that chooses a file and sends its text. `accept` lists suffixes, such as ".txt,.csv"."""
    chooser = el("input", type="file", accept=accept, cls="tg-hidden", data_action=action)
    return el("label", label, chooser, cls="tg-button tg-file")


def buttons(*items: Content) -> Html:
    """Return a line of buttons."""
    return el("div", *items, cls="tg-buttons")


def screen_buttons(*, blank: bool = True) -> Html:
    """Return a projector's Blank and Full screen buttons, which the page answers without Python."""
    # A clicker's blanking key sends B or a full stop.
    blanking = el("button", "Blank", type="button", cls="tg-button", data_blank=True, data_keys="b .")
    full = el("button", "Full screen", type="button", cls="tg-button", data_fullscreen=True, data_keys="f")
    return join(blank and blanking, full)


def choice(label: str, action: str, options: Mapping[str, Content], chosen: str | None) -> Html:
    """Return a few short options side by side, of which one is pressed."""
    items = [
        el("button", words, type="button", data_action=action, data_value=value, aria_pressed=value == chosen)
        for value, words in options.items()
    ]
    return el("div", items, cls="tg-choice", role="group", aria_label=label)


def labelled(label: str, control: Html) -> Html:
    """Return an input with its label above it."""
    return el("label", el("span", label), control, cls="tg-field")


def select(label: str, name: str, options: Mapping[str, str], chosen: str, action: str | None = None) -> Html:
    """Return a labelled drop-down list. With an action, it sends each change."""
    items = [el("option", words, value=value, selected=value == chosen) for value, words in options.items()]
    return labelled(label, el("select", items, name=name, data_action=action))


def terms(chosen: object) -> dict[str, str]:
    """Return the options of a list that asks how many hands in a row the banker has banked."""
    return {str(term): str(term) for term in (*range(1, _TERMS_OFFERED + 1), chosen)}


def field(label: str, name: str, value: object = "", action: str | None = None, **more: object) -> Html:
    """Return a labelled text box. With an action, it sends as the reader types."""
    attributes = {"type": "text", "autocomplete": "off", "autocapitalize": "off", "spellcheck": "false", **more}
    return labelled(label, el("input", name=name, value=value, data_action=action, **attributes))


def inline_form(box: Html, label: str, action: str, **more: object) -> Html:
    """Return a form of one text box, with its button beside it."""
    return el("form", box, submit(label), cls="tg-fields", data_action=action, **more)


def pick(
    picture: Content, action: str, value: object, *, pressed: bool | None = None, mark: str = "", **more: object
) -> Html:
    """Return a tile, set or throw to tap. `mark` is "right", "wrong", "hint", "wins" or empty."""
    hidden_words = unseen(_MARKS[mark]) if mark else None
    attributes = {"data_action": action, "data_value": value, "aria_pressed": pressed, "data_mark": mark or None}
    return el("button", picture, hidden_words, type="button", cls="tg-pick", **attributes, **more)


def hand(
    tiles: Iterable[Tile],
    action: str,
    selected: Collection[int] = (),
    *,
    marks: Mapping[int, str] | None = None,
    look: str = "tiles",
    label: str = N_("Your tiles"),
    disabled: bool = False,
) -> Html:
    """Return tiles to select, eight to a line on a phone. Each sends its place in the row."""
    marks = marks or {}
    items = [
        pick(
            pieces.tile(tile, look),
            action,
            place,
            pressed=place in selected,
            mark=marks.get(place, ""),
            disabled=disabled,
        )
        for place, tile in enumerate(tiles)
    ]
    return el("div", items, cls="tg-hand", role="group", aria_label=label)


def hear(names: Name) -> Html | None:
    """Return a button that says a name in Cantonese. It shows only where the device has such a voice."""
    if not names.traditional:
        return None
    label = gettext("Hear {name} in Cantonese", name=names.english)
    characters = pieces.chinese(names.traditional)
    return el(
        "button", characters, type="button", cls="tg-button tg-hear", data_speak=names.traditional, aria_label=label
    )


def link(label: Content, address: str, *, primary: bool = False) -> Html:
    """Return a button that goes to another page."""
    return el("a", label, href=address, cls="tg-button tg-primary" if primary else "tg-button", data_primary=primary)


def prompt(*words: Content, opening: bool = False) -> Html:
    """Return a line that says what to do now. An `opening` one begins a screen, and is scrolled to the top."""
    return el("p", *words, cls="tg-prompt", data_opening=opening)


def note(*words: Content, tone: str = "") -> Html:
    """Return an answer to what the reader did. `tone` is "right", "wrong", "warning" or empty."""
    return el("p", *words, cls=f"tg-note tg-{tone}" if tone else "tg-note")


def aside(*words: Content) -> Html:
    """Return a remark in small print."""
    return el("p", *words, cls="tg-aside")


def stack(*items: Content) -> Html:
    """Return a column of evenly spaced things."""
    return el("div", *items, cls="tg-stack")


def details(summary: Content, *content: Content, **more: object) -> Html:
    """Return content that is folded away under its summary. A `data_key` keeps it open across redraws."""
    return el("details", el("summary", summary), *content, **more)


def meter(done: int, total: int, label: str) -> Html:
    """Return a bar that shows how much is done, with a label under it."""
    bar = el("span", el("span", style=f"width:{100 * done // max(total, 1)}%"), aria_hidden=True)
    return el("div", bar, el("small", label), cls="tg-meter")


def number(value: str, limit: int) -> int:
    """Return the place in a row of `limit` things that a control sent. Any other value is refused."""
    if not (value.isdecimal() and len(value) < 10 and int(value) < limit):
        raise TienGowError(gettext("There is no choice {value} here.", value=quote(value)))
    return int(value)


def item(value: str, items: Sequence[_T]) -> _T:
    """Return the item at the place that a control sent."""
    return items[number(value, len(items))]
