"""Open hands round a trick, and a line of play through an ending."""

from collections.abc import Sequence

from tiengow.core.game import Game
from tiengow.core.language import gettext
from tiengow.core.seats import round_from
from tiengow.core.tricks import Trick
from tiengow.draw import pieces
from tiengow.draw.markup import Html, class_names, el, unbroken, unseen
from tiengow.draw.tricks import badges, latest, plate, spot, stacks


def open_table(game: Game, own: int | None = None, *, seen_by: int | None = None, look: str = "tiles") -> Html:
    """Draw a line for each seat, with its hand and its play in the latest trick.

    The reader's `own` seat comes last, and its hand is left to the caller. `seen_by` hides what that seat cannot see.
    """
    variant = game.rules.variant_spec
    trick = latest(game if seen_by is None else game.view(seen_by))
    lines = []
    for seat in round_from(0 if own is None else own + 1, len(game.hands)):
        hand = game.hands[seat]
        is_banker = seat == game.banker and variant.has_banker and own is None
        name_plate = plate(game.names[seat], banker=is_banker, to_play=seat == game.to_play)
        held = pieces.tiles(hand, look) if seen_by in (None, seat) else pieces.backs(len(hand), look)
        holds = [unseen(gettext("holds")), held] if hand and seat != own else None
        has_played = trick and any(play.seat == seat for play in trick.plays)
        lines.append(
            el(
                "li",
                el("div", name_plate, stacks(game.stacks[seat])),
                el("div", holds, cls="tg-holds"),
                has_played and unseen(gettext("has played")),
                spot(trick, seat, look, mark_lead=True),
            )
        )
    in_hand = gettext("In hand (points: {tiles})", tiles=game.ranking.point_tiles) if game.point else gettext("In hand")
    played = gettext("This trick") if game.trick or not trick else gettext("Just played")
    headings = el("p", el("span", unbroken(in_hand)), el("span", played), aria_hidden=True)
    cls = class_names("tg-felt tg-open", variant.hand_size > 8 and "tg-two-rows", badges(game.ranking))
    return el("div", headings, el("ul", lines, cls="tg-open-seats"), cls=cls)


def line(tricks: Sequence[Trick], names: Sequence[str], caption: str) -> Html:
    """Draw tricks one to a row, with a column for each seat. Face-down tiles are dimmed."""
    seats = range(len(names))
    rows = [el("tr", [el("td", spot(trick, seat, mark_lead=True)) for seat in seats]) for trick in tricks]
    headings = el("thead", el("tr", [el("th", name, scope="col") for name in names]))
    table = el("table", el("caption", caption), headings, el("tbody", rows), cls="tg-line")
    key = el("p", "One trick to a row. ★ takes it, and dimmed tiles go face down.", cls="tg-aside")
    return el("div", table, key, cls="tg-stack")
