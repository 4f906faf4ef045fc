"""The reader's hand, as it lies below the felt."""

from tiengow.activities.kit import controls
from tiengow.activities.play.table.turns import Turns
from tiengow.core.kinds import Kind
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
        # It lies on the tiles, has a key of its own and never takes the focus, so no repeated tap or key can reach it.
        show = el(
            "button",
            gettext("Show my tiles"),
            type="button",
            cls="tg-button tg-primary",
            data_action="show",
            data_keys="s",
        )
        return join(view.hand and pieces.backs(len(view.hand), look), None if turns.waiting else show)
    hand = view.hand
    combinations = view.ranking.combinations
    order = list(combinations)  # high to low as this game has it, with any point tiles last
    winning = {tile for move in view.legal_moves() if move.verb == "play" for tile in move.tiles}
    marks = {place: "wins" for place, tile in enumerate(hand) if helped and view.trick and tile in winning}
    marks |= dict.fromkeys(places(pointed, hand), "hint")
    # The keyboard comes back to the first tile at the start of each turn.
    takes_focus = turns.ready and not (turns.chosen or turns.asking)
    suits: dict[tuple[Kind, str], list[Html]] = {}
    for position, place in enumerate(sorted(range(len(hand)), key=lambda place: order.index((hand[place],)))):
        tile = hand[place]
        kind = combinations[tile,].kind
        is_point = tile in view.ranking.point_tiles
        name = sentence(pgettext("a point tile", "point") if is_point else kind.short)
        picks = suits.setdefault((kind, name), [])
        is_named = is_point or (helped and kind.suit and not picks)
        picks.append(
            controls.pick(
                [pieces.tile(tile, look), is_named and el("small", name, cls="tg-suit-name", aria_hidden=True)],
                "pick",
                f"{place} {tile}",  # so that a tap on the still view is dropped, if a saved match then takes its place
                pressed=place in turns.chosen.places,
                mark=marks.get(place, ""),
                data_keys=_TILE_KEYS[position],
                data_primary=position == 0 and takes_focus,
            )
        )
    groups = [el("span", picks, cls="tg-suit", role="group", aria_label=name) for (_, name), picks in suits.items()]
    return el("div", groups, cls="tg-hand", role="group", aria_label=gettext("Your tiles"))
