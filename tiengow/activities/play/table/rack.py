"""The reader's hand, as it lies below the felt."""

from itertools import groupby

from tiengow.activities.kit import controls
from tiengow.activities.play.table.turns import Turns
from tiengow.core.language import gettext, pgettext
from tiengow.core.tiles import Tiles, places
from tiengow.core.words import sentence
from tiengow.draw import pieces
from tiengow.draw.markup import Html, el, join

_TILE_KEYS = "12345678qwertyui"


def rack(turns: Turns, look: str, *, helped: bool, pointed: Tiles) -> Html:
    """The tiles suit by suit, high to low. With help, the suits are named and the tiles that can win are marked."""
    view = turns.view
    if not turns.open:
        return join(pieces.backs(len(view.hand), look) if view.hand else None, None if turns.waiting else _show())
    made, points = view.ranking.combinations, view.ranking.point_tiles
    order = list(made)  # high to low as this game has it, with any point tiles last
    ranked = sorted(enumerate(view.hand), key=lambda held: order.index(held[1:]))
    winning = {tile for move in view.legal_moves() if move.verb == "play" for tile in move.tiles}
    marks = {at: "wins" for at, tile in ranked if helped and view.trick and tile in winning}
    marks |= dict.fromkeys(places(pointed, view.hand), "hint")
    groups = []
    for kind, held in groupby(enumerate(ranked), key=lambda each: made[each[1][1:]].kind):
        picks: list[Html] = []
        for place, (at, tile) in held:
            suit = sentence(pgettext("a point tile", "point") if tile in points else kind.short)
            named = tile in points or (helped and kind.suit and not picks)
            picks.append(
                controls.pick(
                    [
                        pieces.tile(tile, look),
                        el("small", suit, cls="tg-suit-name", aria_hidden=True) if named else None,
                    ],
                    "pick",
                    f"{at} {tile}",  # so that a tap on the still view is dropped, if a saved match then takes its place
                    pressed=at in turns.chosen.places,
                    mark=marks.get(at, ""),
                    data_keys=_TILE_KEYS[place],
                    # The keyboard comes back to the first tile at the start of each turn.
                    data_primary=place == 0 and turns.ready and not (turns.chosen or turns.asking),
                )
            )
        groups.append(el("span", picks, cls="tg-suit", role="group", aria_label=suit))
    return el("div", groups, cls="tg-hand", role="group", aria_label=gettext("Your tiles"))


def _show() -> Html:
    """It lies on the tiles, has a key of its own and never takes the focus, so no repeated tap or key can reach it."""
    return el(
        "button", gettext("Show my tiles"), type="button", cls="tg-button tg-primary", data_action="show", data_keys="s"
    )
