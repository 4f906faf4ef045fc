"""What may be led in Bagchen: anything, even charity, until six stacks bring a passport and its limits."""

from typing import TYPE_CHECKING

from tiengow._core.combinations import Combination
from tiengow._core.language import N_, gettext
from tiengow._core.tiles import SIX, THREE, Tiles, without
from tiengow._core.tricks import PLAYS, Move
from tiengow._core.variant import Leads
from tiengow._core.variants.bagchen.ranking import HORSES, PEOPLE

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
    groups = (
        (N_("something unbeatable, mixed ministers, a sky set above people, or all but its point tiles"), strong),
        (N_("a sky set or a horse set"), [each for each in sets if each.kind.suit == "civil" or each.kind in HORSES]),
        (N_("an earth set"), [each for each in sets if each.kind.suit == "military"]),
        (N_("any tile, face up"), held),
    )
    words, allowed = next((words, group) for words, group in groups if group)
    text = gettext(
        "With {count} stacks a player has a passport, and from this hand must lead {leads}.",
        count=PASSPORT,
        leads=words,
    )
    return Leads([PLAYS[each.tiles] for each in allowed], "passport", text)


def _strong(view: "View", held: list[Combination]) -> list[Combination]:
    ranking = view.ranking
    unseen = {each.tiles for each in ranking.held_in(view.unseen)}
    return [
        each
        for each in held
        if unseen.isdisjoint(ranking.beaters(each, each))
        or each.kind.suit == "mixed"
        or (each.kind.suit == "civil" and len(each.tiles) > 1 and each.tiles[0] not in PEOPLE)
        or _only_points(without(view.hand, each.tiles), ranking.point_tiles)
    ]


def _only_points(tiles: Tiles, points: Tiles) -> bool:
    """Whether these tiles could all go into a jump, in which mother and son count as a point."""
    others = [tile for tile in tiles if tile not in points]
    return 2 * others.count(SIX) == 2 * others.count(THREE) == len(others)
