"""An ending with open hands, and a line of play through it."""

from collections.abc import Sequence

from tiengow._core.game import Game
from tiengow._core.seats import round_from
from tiengow._core.tricks import Trick
from tiengow.draw import pieces, tables
from tiengow.draw.markup import Html, el


def open_table(game: Game, seat: int) -> Html:
    """Every seat on a line, in playing order and ending with `seat`, whose own hand is left to the caller."""
    trick = game.trick or (game.tricks[-1] if game.tricks else None)
    lines = []
    for each in round_from(seat + 1, len(game.hands)):
        plate = tables.plate(game.names[each], to_play=each == game.to_play)
        held = None if each == seat else [el("span", "holds", cls="tg-hidden"), pieces.tiles(game.hands[each])]
        who = el("div", plate, tables.stacks(game.stacks[each]), cls="tg-open-who")
        lines.append(el("li", who, el("div", held if game.hands[each] else None), _spot(trick, each)))
    played = "This trick" if game.trick or not trick else "Just played"
    heads = el("p", el("span", "Open hands"), el("span", played), cls="tg-open-heads", aria_hidden=True)
    return el("div", heads, el("ul", lines, cls="tg-open-seats"), cls="tg-felt tg-open")


def line(tricks: Sequence[Trick], names: Sequence[str], caption: str) -> Html:
    """Tricks one to a row, with a column for each seat. Face-down tiles are dimmed."""
    rows = [el("tr", [el("td", _spot(trick, seat)) for seat in range(len(names))]) for trick in tricks]
    heads = el("thead", el("tr", [el("th", name, scope="col") for name in names]))
    table = el("table", el("caption", caption), heads, el("tbody", rows), cls="tg-line")
    key = el("p", "One trick to a row. ★ takes it, and dimmed tiles go face down.", cls="tg-aside")
    return el("div", table, key, cls="tg-stack")


def _spot(trick: Trick | None, seat: int) -> Html:
    play = next((play for play in trick.plays if play.seat == seat), None) if trick else None
    if not (trick and play):
        return el("div", cls="tg-spot")
    best = trick.winner == seat
    star = el("span", "★", cls="tg-star", role="img", aria_label="best play") if best else None
    led = el("small", "led", cls="tg-led") if trick.leader == seat else None
    tiles = el("span", tables.played(play, trick.size), star, led, data_key=f"{play.verb} {play.tiles}")
    return el("div", tiles, cls="tg-spot tg-best" if best else "tg-spot")
