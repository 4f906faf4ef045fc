"""The reader's hand, as it lies below the felt."""

from tiengow.activities.kit import controls
from tiengow.activities.play.table import ranks
from tiengow.activities.play.table.turns import Turns, playable_tiles
from tiengow.core.kinds import Kind
from tiengow.core.language import gettext, pgettext
from tiengow.core.tiles import Tiles, places
from tiengow.core.words import sentence
from tiengow.draw import pieces
from tiengow.draw.markup import Html, el, join

_TILE_KEYS = "12345678qwertyui"


def rack(turns: Turns, look: str, *, helped: bool, pointed: Tiles) -> Html:
    """Draw the reader's tiles suit by suit, high to low, and mark those that a hint has `pointed` to.

    With help, the suits are named and the tiles that can win are marked.
    """
    if not turns.tiles_shown:
        return _face_down_rack(turns, look)
    view = turns.view
    hand = view.hand
    kinds = ranks.single_kinds(view)
    marks = {}
    if helped and view.trick:
        winning = {tile for tiles in playable_tiles(view) for tile in tiles}
        marks = {place: "wins" for place, tile in enumerate(hand) if tile in winning}
    marks |= dict.fromkeys(places(pointed, hand), "hint")
    # The keyboard comes back to the first tile at the start of each turn.
    takes_focus = turns.is_readers_turn and not (turns.chosen or turns.is_opening_choice)
    places_in_order = [place for tile in kinds for place, held in enumerate(hand) if held == tile]
    suits: dict[tuple[Kind, str], list[Html]] = {}
    for position, place in enumerate(places_in_order):
        tile = hand[place]
        kind = kinds[tile]
        is_point = tile in view.ranking.point_tiles
        name = sentence(pgettext("a point tile", "point") if is_point else kind.short)
        picks = suits.setdefault((kind, name), [])
        is_named = is_point or (helped and kind.suit and not picks)
        picks.append(
            controls.pick(
                [pieces.tile(tile, look), is_named and el("small", name, cls="tg-suit-name", aria_hidden=True)],
                "pick",
                f"{place} {tile}",  # so that a tap on the static view is dropped, if a saved match then takes its place
                pressed=place in turns.chosen.places,
                mark=marks.get(place, ""),
                data_keys=_TILE_KEYS[position],
                data_primary=position == 0 and takes_focus,
            )
        )
    groups = [el("span", picks, cls="tg-suit", role="group", aria_label=name) for (_, name), picks in suits.items()]
    return el("div", groups, cls="tg-hand", role="group", aria_label=gettext("Your tiles"))


def _face_down_rack(turns: Turns, look: str) -> Html:
    """Draw the backs of the tiles on a shared screen, with the button that turns them up for their owner."""
    # It lies on the tiles, has a key of its own and never takes the focus, so no repeated tap or key can reach it.
    show = el(
        "button", gettext("Show my tiles"), type="button", cls="tg-button tg-primary", data_action="show", data_keys="s"
    )
    return join(bool(turns.hand) and pieces.backs(len(turns.hand), look), None if turns.is_bots_turn else show)
