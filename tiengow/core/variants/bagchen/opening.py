"""Before Bagchen's first lead: the throw for point tiles, a redeal, the search for a mate, and four chiefs shown."""

from typing import TYPE_CHECKING

from tiengow.core.language import N_
from tiengow.core.result import Result
from tiengow.core.seats import round_from
from tiengow.core.tiles import HEAVEN, SIX, SUPREME, THREE, Tile, Tiles
from tiengow.core.tricks import Move
from tiengow.core.variant import OpeningChoice, OpeningChoices
from tiengow.core.variants.bagchen.ranking import EARTH, SKY, earth_equals, point_faces

if TYPE_CHECKING:
    from tiengow.core.opening import Opening

_PASS = Move("pass")
_REDEAL = Move("redeal")
_REFUSALS = {
    "redeal": N_("Only a hand with no chief or minister may demand a redeal, and only on its own turn."),
    "seek": N_("Only the holder of a mother or a son may seek its mate, and not when they are point tiles."),
    "answer": N_("Only a player who holds the tile being sought may answer."),
}


def before_play(table: "Opening") -> OpeningChoices:
    """Yield each choice of the opening. A seat is asked even if it can only pass, so that nothing is given away."""
    deal = table.deal
    seats = round_from(deal.banker, deal.rules.players)
    opposite = seats[2]
    table.point = table.throw(deal.banker if table.is_migrating else opposite)
    points = point_faces(table.point)
    if any(deal.stacks):
        return
    for seat in seats:
        moves = [_PASS]
        if _is_weak(deal.hands[seat], points):
            moves.append(_REDEAL)
        moves += [Move("seek", tile) for tile in SUPREME if tile in table.hands[seat] and tile not in points]
        move = yield OpeningChoice(seat, tuple(moves), _REFUSALS)
        if move == _REDEAL:
            table.result = Result(deal.stacks, deal.banker, (), deal.banker, "redeal")
            return
        if move != _PASS:
            yield from _search(table, seat, move.tiles[0], points)
    for seat in seats:
        if table.hands[seat].count(HEAVEN) == 4 and HEAVEN not in points:
            table.show(seat, Tiles([HEAVEN] * 4))


def _is_weak(hand: Tiles, points: Tiles) -> bool:
    """Return whether a hand has no tile of either suit's top two ranks, not counting the rank of the point tiles."""
    for suit in (SKY, EARTH):
        first, second, *_ = (faces for faces in suit.values() if faces != points)
        if any(tile in hand for tile in first + second):
            return False
    return True


def _search(table: "Opening", seeker: int, offer: Tile, points: Tiles) -> OpeningChoices:
    """Ask each other seat in turn for the mate of a mother or a son, until one answers."""
    mate = THREE if offer == SIX else SIX
    table.show(seeker, [offer])
    for holder in round_from(seeker, len(table.hands))[1:]:
        moves = (_PASS, Move("answer", mate)) if mate in table.hands[holder] else (_PASS,)
        move = yield OpeningChoice(holder, moves, _REFUSALS)
        if move != _PASS:
            table.show(holder, [mate])
            _throw_for_the_pair(table, {seeker: offer, holder: mate}, points)
            return


def _throw_for_the_pair(table: "Opening", offered: dict[int, Tile], points: Tiles) -> None:
    """Give mother and son to whoever throws higher. The loser then throws until the dice name a tile in return."""
    # The throws of a migrated record stand: two dice each, and then none but the very tile.
    old_rules = table.is_migrating
    thrown = dict.fromkeys(offered, 0)
    while len(set(thrown.values())) == 1:
        thrown = {seat: table.throw(seat, one_die=not old_rules).pips for seat in offered}
    loser, taker = sorted(thrown, key=thrown.__getitem__)
    table.hand_over(loser, taker, offered[loser])
    spare = [tile for tile in table.hands[taker] if tile not in points and tile not in SUPREME]
    named: list[Tile] = []
    while not named:
        wanted = table.throw(loser)
        equals = () if old_rules else earth_equals(wanted)
        named = [tile for tile in (wanted, *equals) if tile in spare]
    table.hand_over(taker, loser, named[0])
