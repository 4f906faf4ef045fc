"""Bagchen's ranks and sets. The point tiles of a hand drop out of all of them."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import TYPE_CHECKING

from tiengow._core import notation
from tiengow._core.combinations import Combination, Ranking, Rung, Verdict
from tiengow._core.names import Name
from tiengow._core.tiles import SIX, SUPREME, THREE, Tile, Tiles
from tiengow._core.words import a, sentence

if TYPE_CHECKING:
    from tiengow._core.rules import Rules


def _ranks(**ranks: str) -> dict[str, Tiles]:
    return {name: notation.tiles(pips) for name, pips in ranks.items()}


SKY = _ranks(chief="6-6", minister="1-1", lama="4-4", bird="3-1", sister="5-5 3-3 2-2", people="6-5 6-4 6-1 5-1")
EARTH = _ranks(chief="6-3 5-4", minister="6-2 5-3", seven="5-2 4-3", mother="4-2", owl="4-1 3-2", son="2-1")
POINTS, MOTHER_AND_SON = "set of point tiles", "mother and son"

_SIZES = ("single", "pair", "triple", "quadruple")
_STALLION, _MARE = notation.tiles("4-3 4-2"), notation.tiles("4-1 2-1")
_CHARITY = {"charity": None, "charity-sky": "civil", "charity-earth": "military"}
_SUITS = {"civil": "sky", "military": "earth"}


def point_faces(thrown: Tile | None) -> Tiles:
    """The faces of the four tiles that a throw names."""
    if thrown is None:
        return Tiles()
    if thrown in SUPREME:
        return SUPREME
    return next((rank for rank in EARTH.values() if thrown in rank), Tiles((thrown,)))


def point_chips(lead: Combination) -> int:
    """What a lead earns from each opponent: 1 a point tile, and 1 for each mother and son."""
    pairs = min(lead.tiles.count(SIX), lead.tiles.count(THREE))
    return len(lead.tiles) + pairs if lead.kind == POINTS else pairs if lead.kind == MOTHER_AND_SON else 0


class BagchenRanking(Ranking):
    """Sky, earth, mixed and horse sets, mother and son, point tiles and charity."""

    def __init__(self, rules: "Rules", point: Tile | None = None) -> None:
        self.point_tiles = point_faces(point)
        super().__init__(rules, point)
        self.face_down_leads = {verb: Combination(Tiles(), verb, 1, Name("charity tile"), self) for verb in _CHARITY}

    def ladders(self) -> dict[str, Sequence[Rung]]:
        ladders: dict[str, list[Rung]] = {}
        for size, word in enumerate(_SIZES, 1):
            suffix = f" {word}" if size > 1 else ""
            ladders[f"sky {word}"] = [
                (Name(f"sky {rank}{suffix}"), [[tile] * size for tile in faces]) for rank, faces in SKY.items()
            ]
            ladders[f"earth {word}"] = [
                (Name(f"earth {rank}{suffix}"), self._any(faces, size)) for rank, faces in EARTH.items()
            ]
        for sky, earth in ((1, 1), (2, 1), (1, 2), (3, 1), (2, 2), (1, 3)):
            ladders[f"mixed set of {sky} sky and {earth} earth"] = [
                (Name(f"mixed set of {rank}s"), [SKY[rank] * sky + group for group in self._any(EARTH[rank], earth)])
                for rank in ("chief", "minister")
            ]
        ladders["horse"] = [(Name("stallion"), [_STALLION]), (Name("mare"), [_MARE])]
        ladders["double horse"] = [(Name("double stallion"), [_STALLION * 2]), (Name("double mare"), [_MARE * 2])]
        ladders["full horse"] = [(Name("full horse"), [_STALLION + _MARE])]
        ladders[MOTHER_AND_SON] = [(Name(MOTHER_AND_SON), [SUPREME])]
        ordinary = {kind: [self._without_points(*rung) for rung in rungs] for kind, rungs in ladders.items()}
        points = [group for size in range(1, 5) for group in self._any(self.point_tiles, size)]
        names = [Name("point tile" if len(group) == 1 else POINTS) for group in points]
        return {**ordinary, POINTS: [(name, [group]) for name, group in zip(names, points, strict=True)]}

    def exception(self, reply: Combination, best: Combination, lead: Combination) -> Verdict | None:
        if reply.kind == POINTS:
            return Verdict(False, "point", "A point tile wins only when it is led. As a reply it beats nothing.")
        if best.kind == POINTS:
            return Verdict(False, "point", "Point tiles were led, and nothing beats them.")
        if best.kind in _CHARITY:
            suit = _CHARITY[best.kind]
            if suit in (None, reply.tiles[0].suit):
                return Verdict(True, "charity", f"{sentence(reply.phrase)} takes the charity tile.")
            return Verdict(False, "wrong-suit", f"This charity tile is open only to {_SUITS[suit or '']} tiles.")
        for each in (reply, best):
            if each.kind in (MOTHER_AND_SON, "full horse"):
                return Verdict(False, "stands-alone", f"{sentence(each.phrase)} neither beats nor is beaten.")
        if (reply.kind, reply.rank) == (best.kind, best.rank) and len(reply.tiles) > 1 and reply.tiles != best.tiles:
            text = f"{sentence(reply.phrase)} ({reply.tiles}) only equals {best.tiles}"
            return Verdict(False, "equal-rank", f"{text}, and in a tie the earlier play stands.")
        return None

    def is_prized(self, lead: Combination) -> bool:
        return point_chips(lead) > 0

    def mismatch(self, reply: Combination, best: Combination) -> Verdict:
        mine, theirs = reply.kind.split()[0], best.kind.split()[0]
        if {mine, theirs} == {"sky", "earth"}:
            text = f"{sentence(reply.phrase)} cannot beat {best.phrase}: sky and earth never beat each other."
            return Verdict(False, "wrong-suit", text)
        if mine == theirs == "mixed":
            text = f"This is {a(reply.kind)}, and only {a(best.kind)} can win."
            return Verdict(False, "wrong-make-up", text)
        return Verdict(False, "wrong-kind", f"{sentence(reply.phrase)} cannot win: only {a(best.kind)} can.")

    def advice(self, tiles: Tiles) -> str:
        if any(tile in self.point_tiles for tile in tiles):
            return "A point tile cannot join other tiles in a set."
        if all(tile.suit == "civil" for tile in tiles):
            return "A sky set is identical tiles: equal rank is not enough."
        if all(tile.suit == "military" for tile in tiles):
            return "Earth tiles go together if they are of equal rank, or as horses, or as mother and son."
        return "A mixed set is chiefs with chiefs, or ministers with ministers."

    def _any(self, faces: Iterable[Tile], size: int) -> list[tuple[Tile, ...]]:
        pool = [tile for tile in self.full_set if tile in faces]
        return list(dict.fromkeys(combinations(pool, size)))

    def _without_points(self, name: Name, groups: Iterable[Iterable[Tile]]) -> Rung:
        return name, [group for group in groups if not any(tile in self.point_tiles for tile in group)]
