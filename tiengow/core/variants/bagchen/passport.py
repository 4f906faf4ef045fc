"""What may be led in Bagchen: anything, even charity, until six stacks bring a passport and its limits."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from tiengow.core.combinations import Combination
from tiengow.core.language import N_, gettext
from tiengow.core.tiles import SIX, THREE, Tile, Tiles, without
from tiengow.core.tricks import PLAYS, Move, OpenHand
from tiengow.core.variant import Leads
from tiengow.core.variants.bagchen.ranking import CHIEFS, HORSES, PEOPLE
from tiengow.core.words import listing

if TYPE_CHECKING:
    from tiengow.core.view import View

PASSPORT = 6

_NAMED_BY_DICE = {"civil": N_("a sky tile, as the dice say"), "military": N_("an earth tile, as the dice say")}


def allowed_leads(view: "View", held: list[Combination]) -> Leads:
    """Return the leads that a seat may make, of those that it holds."""
    if view.stacks[view.seat] < PASSPORT:
        charity = [_charity(verb, tile) for verb in view.ranking.face_down_leads for tile in dict.fromkeys(view.hand)]
        return Leads([*(PLAYS[lead.tiles] for lead in held), *charity])
    allowed = _passport_leads(view, held) or _last_resorts(view, held)
    text = gettext(
        "With {count} stacks a player has a passport, and from this hand must lead {leads}.",
        count=PASSPORT,
        leads=listing(dict.fromkeys(allowed.values())),
    )
    return Leads([PLAYS[tiles] for tiles in allowed], "passport", text)


def open_hand(view: "View", throw: Callable[[], Tile]) -> OpenHand | None:
    """Lay a hand face up if its player has a passport and nothing that it allows to be led; otherwise return None.

    This is the last resort. If the hand has both suits, a throw of the dice chooses the suit to lead.
    """
    if view.stacks[view.seat] < PASSPORT or view.is_migrating:
        return None
    held = view.combinations()
    if any(len(lead.tiles) > 1 for lead in held) or _passport_leads(view, held):
        return None
    suits = {tile.suit for tile in view.hand}
    return OpenHand(len(view.tricks), view.seat, view.hand, throw() if len(suits) > 1 else None)


@cache
def _charity(verb: str, tile: Tile) -> Move:
    """Return the move that leads a tile face down. Most leads offer dozens, so they are shared."""
    return Move(verb, tile)


def _passport_leads(view: "View", held: list[Combination]) -> dict[Tiles, str]:
    """Return the leads that a passport allows, short of the last resort, each with the words for what allows it."""
    ranking = view.ranking
    unseen = {rival.tiles for rival in ranking.held_in(view.unseen)}
    has_chief = any(tile in CHIEFS and tile not in ranking.point_tiles for tile in view.hand)
    allowed: dict[Tiles, str] = {}
    earth_sets: list[Tiles] = []
    for lead in held:
        is_sky_set = lead.kind.suit == "civil" and len(lead.tiles) > 1
        if unseen.isdisjoint(ranking.beaters(lead, lead)):
            allowed[lead.tiles] = N_("something unbeatable")
        elif lead.kind.suit == "mixed":
            allowed[lead.tiles] = N_("mixed ministers")
        elif is_sky_set and not has_chief:
            allowed[lead.tiles] = N_("a sky set")
        elif is_sky_set and lead.tiles[0] not in PEOPLE:
            allowed[lead.tiles] = N_("a sky set above the people")
        elif lead.kind in HORSES and not has_chief:
            allowed[lead.tiles] = N_("a horse set")
        elif _only_points(without(view.hand, lead.tiles), ranking.point_tiles):
            allowed[lead.tiles] = N_("all but its points")
        if lead.kind.suit == "military" and len(lead.tiles) > 1:
            earth_sets.append(lead.tiles)
    # No unbeatable tile, sky set or special set: any earth set will do, even beside an unbeatable one.
    if all(tiles in earth_sets for tiles in allowed):
        return dict.fromkeys(earth_sets, N_("an earth set"))
    return allowed


def _last_resorts(view: "View", singles: list[Combination]) -> dict[Tiles, str]:
    """Return the singles that a hand laid face up may lead, each with the words for what allows it."""
    thrown = view.open_hand and view.open_hand.throw
    if not thrown:
        return {single.tiles: N_("any tile, face up") for single in singles}
    return {single.tiles: _NAMED_BY_DICE[thrown.suit] for single in singles if single.kind.suit == thrown.suit}


def _only_points(tiles: Tiles, points: Tiles) -> bool:
    """Return whether these tiles could all go into a jump, in which mother and son count as a point."""
    others = [tile for tile in tiles if tile not in points]
    return set(others) <= {SIX, THREE} and others.count(SIX) == others.count(THREE)
