"""What may be led in Bagchen: anything, even charity, until six stacks bring a passport and its limits."""

from typing import TYPE_CHECKING

from tiengow._core.combinations import Combination
from tiengow._core.tiles import SIX, THREE, Tiles, without
from tiengow._core.tricks import PLAYS, Move
from tiengow._core.variant import Leads
from tiengow._core.variants.bagchen.ranking import SKY

if TYPE_CHECKING:
    from tiengow._core.view import View

PASSPORT = 6


def allowed_leads(view: "View", held: list[Combination]) -> Leads:
    """A passport holder leads from the first of these groups that the hand has."""
    if view.stacks[view.seat] < PASSPORT:
        charity = [Move(verb, tile) for verb in view.ranking.face_down_leads for tile in dict.fromkeys(view.hand)]
        return Leads([*(PLAYS[each.tiles] for each in held), *charity])
    sets = [each for each in held if len(each.tiles) > 1]
    strong = _strong(view, held)
    groups = {
        "something unbeatable, mixed ministers, a sky set above people, or all but its point tiles": strong,
        "a sky set or a horse set": [each for each in sets if each.kind.startswith("sky") or "horse" in each.kind],
        "an earth set": [each for each in sets if each.kind.startswith("earth")],
        "any tile, face up": held,
    }
    words, allowed = next((words, group) for words, group in groups.items() if group)
    text = f"With {PASSPORT} stacks a player has a passport, and from this hand must lead {words}."
    return Leads([PLAYS[each.tiles] for each in allowed], "passport", text)


def _strong(view: "View", held: list[Combination]) -> list[Combination]:
    ranking = view.ranking
    unseen = {each.tiles for each in ranking.held_in(view.unseen)}
    return [
        each
        for each in held
        if unseen.isdisjoint(ranking.beaters(each, each))
        or each.kind.startswith("mixed")
        or (each.kind.startswith("sky") and len(each.tiles) > 1 and each.tiles[0] not in SKY["people"])
        or _only_points(without(view.hand, each.tiles), ranking.point_tiles)
    ]


def _only_points(tiles: Tiles, points: Tiles) -> bool:
    """Whether these tiles could all go into a jump, in which mother and son count as a point."""
    others = [tile for tile in tiles if tile not in points]
    return 2 * others.count(SIX) == 2 * others.count(THREE) == len(others)
