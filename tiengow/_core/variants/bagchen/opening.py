"""Before Bagchen's first lead: the throw for point tiles, a redeal, the search for a mate, and four chiefs shown."""

from collections.abc import Generator
from typing import TYPE_CHECKING

from tiengow._core.language import N_, gettext
from tiengow._core.result import Payment, Result
from tiengow._core.seats import round_from
from tiengow._core.tiles import HEAVEN, SIX, SUPREME, THREE, Tile, Tiles
from tiengow._core.tricks import Move
from tiengow._core.variant import OpeningChoice, OpeningChoices
from tiengow._core.variants.bagchen.ranking import EARTH, SKY, point_faces

if TYPE_CHECKING:
    from tiengow._core.opening import Opening

_PASS, _REDEAL = Move("pass"), Move("redeal")
_REFUSALS = {
    "redeal": N_("Only a hand with no chief or minister may demand a redeal, and only on its own turn."),
    "seek": N_("Only the holder of a mother or a son without its mate may seek, and not when they are point tiles."),
    "answer": N_("Only a player who holds the tile being sought may answer."),
}


def before_play(table: "Opening") -> OpeningChoices:
    """Every seat is asked in turn, even if it can only pass, so that being asked gives nothing away."""
    deal = table.deal
    table.point = table.throw(deal.banker)
    points = point_faces(table.point)
    if any(deal.stacks):
        return
    seats = round_from(deal.banker, deal.rules.players)
    for seat in seats:
        moves = [_PASS, *([_REDEAL] if _is_weak(deal.hands[seat], points) else [])]
        moves += [Move("seek", lone) for lone in _lone(table.hands[seat], points)]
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
    """No tile of either suit's top two ranks. A rank that is the point gives way to the next."""
    top = [ranks for suit in (SKY, EARTH) for ranks in [faces for faces in suit.values() if faces != points][:2]]
    return not any(tile in faces for faces in top for tile in hand)


def _lone(hand: Tiles, points: Tiles) -> list[Tile]:
    spare = hand.count(SIX) - hand.count(THREE)
    return [] if points == SUPREME or not spare else [SIX if spare > 0 else THREE]


def _search(table: "Opening", seeker: int, lone: Tile, points: Tiles) -> Generator[OpeningChoice, Move, None]:
    mate = THREE if lone == SIX else SIX
    if lone not in table.shown[seeker]:
        table.show(seeker, Tiles((lone,)))
    for holder in round_from(seeker, len(table.hands))[1:]:
        moves = (_PASS, Move("answer", mate)) if mate in table.hands[holder] else (_PASS,)
        if (yield OpeningChoice(holder, moves, _REFUSALS)) != _PASS:
            _throw_for_the_pair(table, {seeker: lone, holder: mate}, points)
            return


def _throw_for_the_pair(table: "Opening", offered: dict[int, Tile], points: Tiles) -> None:
    totals = dict.fromkeys(offered, 0)
    while len(set(totals.values())) == 1:
        totals = {seat: table.throw(seat).pips for seat in offered}
    short, lucky = sorted(totals, key=totals.__getitem__)
    table.hand_over(short, lucky, offered[short])
    if offered[lucky] not in table.shown[lucky]:
        table.show(lucky, Tiles((offered[lucky],)))
    taken = table.throw(short)
    while taken not in table.hands[lucky] or taken in points or taken in SUPREME:
        taken = table.throw(short)
    table.hand_over(lucky, short, taken)
    table.payments += (Payment(lucky, short, 1, "search", gettext("the chip put up in the search for mother and son")),)
