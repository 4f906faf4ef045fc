"""Bagchen's ranks and sets. The point tiles of a hand drop out of all of them."""

from itertools import combinations, product
from typing import TYPE_CHECKING

from tiengow.core import kinds, notation
from tiengow.core.combinations import Combination, Ladders, Ranking, Verdict, contrasted, with_pips
from tiengow.core.kinds import Kind
from tiengow.core.language import N_, gettext, ngettext
from tiengow.core.names import Name
from tiengow.core.tiles import SIX, SUPREME, THREE, Tile, Tiles
from tiengow.core.words import sentence

if TYPE_CHECKING:
    from tiengow.core.rules import Rules


_CHIEF = N_("chief")
_MINISTER = N_("minister")
PEOPLE = notation.tiles("6-5 6-4 6-1 5-1")
SKY = {
    _CHIEF: notation.tiles("6-6"),
    _MINISTER: notation.tiles("1-1"),
    N_("lama"): notation.tiles("4-4"),
    N_("bird"): notation.tiles("3-1"),
    N_("sister"): notation.tiles("5-5 3-3 2-2"),
    N_("people"): PEOPLE,
}
EARTH = {
    _CHIEF: notation.tiles("6-3 5-4"),
    _MINISTER: notation.tiles("6-2 5-3"),
    N_("seven"): notation.tiles("5-2 4-3"),
    N_("mother"): notation.tiles("4-2"),
    N_("owl"): notation.tiles("4-1 3-2"),
    N_("son"): notation.tiles("2-1"),
}
CHIEFS = SKY[_CHIEF] + EARTH[_CHIEF]
_MIXED_NAMES = {_CHIEF: N_("mixed set of chiefs"), _MINISTER: N_("mixed set of ministers")}
_STALLION = notation.tiles("4-3 4-2")
_MARE = notation.tiles("4-1 2-1")

POINTS = Kind.named(N_("set of point tiles"), N_("a set of point tiles"), in_phrase=True)
MOTHER_AND_SON = Kind.named(N_("mother and son"), N_("a mother and son"), in_phrase=True)
HORSES = _HORSE, _DOUBLE_HORSE, _FULL_HORSE = (
    Kind.named(N_("horse"), N_("a horse")),
    Kind.named(N_("double horse"), N_("a double horse")),
    Kind.named(N_("full horse"), N_("a full horse"), in_phrase=True),
)
CHARITY = (
    Kind.named(N_("charity"), N_("a charity tile, open to any tile")),
    Kind.named(N_("charity-sky"), N_("a charity tile, open to sky"), "civil"),
    Kind.named(N_("charity-earth"), N_("a charity tile, open to earth"), "military"),
)
"""Each is named as the verb that leads it."""


def _sky_kind(size: Kind) -> Kind:
    """Return the kind for sky tiles of one size, such as "sky pair". Sky is Bagchen's name for civil."""
    short = N_("sky") if size == kinds.SINGLE else ""
    return Kind.named(N_("sky {size}", size=size), N_("a sky {size}", size=size), "civil", short=short)


def _earth_kind(size: Kind) -> Kind:
    """Return the kind for earth tiles of one size, such as "earth pair". Earth is Bagchen's name for military."""
    short = N_("earth") if size == kinds.SINGLE else ""
    return Kind.named(N_("earth {size}", size=size), N_("an earth {size}", size=size), "military", short=short)


def _mixed_kind(sky: int, earth: int) -> Kind:
    """Return the kind for a set of so many sky tiles and so many earth tiles."""
    name = N_("mixed set of {sky} sky and {earth} earth", sky=sky, earth=earth)
    return Kind.named(name, N_("a mixed set of {sky} sky and {earth} earth", sky=sky, earth=earth), "mixed")


def point_faces(thrown: Tile | None) -> Tiles:
    """Return the faces of the four tiles that a throw names."""
    if thrown is None:
        return Tiles()
    if thrown in SUPREME:
        return SUPREME
    return earth_equals(thrown) or Tiles((thrown,))


def earth_equals(tile: Tile) -> Tiles:
    """Return the faces of an earth tile's rank; none for a sky tile."""
    return next((rank for rank in EARTH.values() if tile in rank), Tiles())


def points_in(lead: Combination) -> int:
    """Return the points in a lead: 1 for each point tile, and 1 for each mother and son."""
    if lead.kind == POINTS:
        return len(lead.tiles) + min(lead.tiles.count(SIX), lead.tiles.count(THREE))
    return 1 if lead.kind == MOTHER_AND_SON else 0


class BagchenRanking(Ranking):
    """Sky, earth, mixed and horse sets, mother and son, point tiles and charity."""

    def __init__(self, rules: "Rules", point: Tile | None = None) -> None:
        self.point_tiles = point_faces(point)
        super().__init__(rules, point)
        charity = Name(N_("charity tile"))
        self.face_down_leads = {str(kind): Combination(Tiles(), kind, 1, charity, self) for kind in CHARITY}

    def ladders(self) -> Ladders:
        ladders: Ladders = {}
        for count, size in enumerate(kinds.BY_SIZE, 1):
            ladders[_sky_kind(size)] = [
                (Name(kinds.set_name(N_("sky {rank}", rank=rank), count)), [[tile] * count for tile in faces])
                for rank, faces in SKY.items()
            ]
            ladders[_earth_kind(size)] = [
                (Name(kinds.set_name(N_("earth {rank}", rank=rank), count)), self._groups(faces, count))
                for rank, faces in EARTH.items()
            ]
        for sky, earth in sorted(product(range(1, 5), repeat=2), key=lambda counts: (sum(counts), counts[1])):
            ladders[_mixed_kind(sky, earth)] = [
                (Name(name), [SKY[rank] * sky + group for group in self._groups(EARTH[rank], earth)])
                for rank, name in _MIXED_NAMES.items()
            ]
        ladders[_HORSE] = [(Name(N_("stallion")), [_STALLION]), (Name(N_("mare")), [_MARE])]
        ladders[_DOUBLE_HORSE] = [
            (Name(N_("double stallion")), [_STALLION * 2]),
            (Name(N_("double mare")), [_MARE * 2]),
        ]
        ladders[_FULL_HORSE] = [(Name(_FULL_HORSE), [_STALLION + _MARE])]
        ladders[MOTHER_AND_SON] = [(Name(MOTHER_AND_SON), [SUPREME])]
        # A point tile leaves every other set, and goes only with its fellows.
        ranked: Ladders = {
            kind: [(name, filter(set(self.point_tiles).isdisjoint, groups)) for name, groups in rungs]
            for kind, rungs in ladders.items()
        }
        ranked[POINTS] = [
            (Name(N_("point tile") if count == 1 else POINTS), [group])
            for count in range(1, 5)
            for group in self._groups(self.point_tiles, count)
        ]
        return ranked

    def exception(self, reply: Combination, best: Combination, lead: Combination) -> Verdict | None:
        """Rule on point tiles, charity tiles, the sets that stand alone, and ties between different tiles."""
        if reply.kind == POINTS:
            text = gettext("A point tile wins only when it is led. As a reply it beats nothing.")
            return Verdict(False, "point", text)
        if best.kind == POINTS:
            return Verdict(False, "point", gettext("Point tiles were led, and nothing beats them."))
        if best.kind in CHARITY:
            if best.kind.suit in (None, reply.tiles[0].suit):
                return Verdict(True, "charity", contrasted(N_("{reply} takes the charity tile."), reply, best))
            if best.kind.suit == "civil":
                return Verdict(False, "wrong-suit", gettext("This charity tile is open only to sky tiles."))
            return Verdict(False, "wrong-suit", gettext("This charity tile is open only to earth tiles."))
        for play in (reply, best):
            if play.kind in (MOTHER_AND_SON, _FULL_HORSE):
                text = sentence(gettext("{set} neither beats nor is beaten.", set=play.phrase))
                return Verdict(False, "stands-alone", text)
        if (reply.kind, reply.rank) == (best.kind, best.rank) and len(reply.tiles) > 1 and reply.tiles != best.tiles:
            text = gettext(
                "{reply} only equals {best}, and in a tie the earlier play stands.",
                reply=with_pips(reply.phrase, reply.tiles),
                best=best.tiles,
            )
            return Verdict(False, "equal-rank", sentence(text))
        return None

    def is_prized(self, lead: Combination) -> bool:
        return points_in(lead) > 0

    def prize(self, lead: Combination) -> str:
        chips = points_in(lead)
        if not chips:
            return ""
        return ngettext(
            "It earns {count} chip from each player with no passport, barring a jump.",
            "It earns {count} chips from each player with no passport, barring a jump.",
            chips,
        )

    def mismatch(self, reply: Combination, best: Combination) -> Verdict:
        suits = {reply.kind.suit, best.kind.suit}
        if suits == {"civil", "military"}:
            text = contrasted(N_("{reply} cannot beat {best}: sky and earth never beat each other."), reply, best)
            return Verdict(False, "wrong-suit", text)
        if suits == {"mixed"}:
            text = gettext(
                "This is {its_kind}, and only {kind_led} can win.", its_kind=reply.kind.one, kind_led=best.kind.one
            )
            return Verdict(False, "wrong-make-up", text)
        text = contrasted(N_("{reply} cannot win: only {kind_led} can."), reply, best, kind_led=best.kind.one)
        return Verdict(False, "wrong-kind", text)

    def advice(self, tiles: Tiles) -> str:
        if any(tile in self.point_tiles for tile in tiles):
            return gettext("A point tile cannot join other tiles in a set.")
        if all(tile.suit == "civil" for tile in tiles):
            return gettext("A sky set is identical tiles: equal rank is not enough.")
        if all(tile.suit == "military" for tile in tiles):
            return gettext("Earth tiles go together if they are of equal rank, or as horses, or as mother and son.")
        return gettext("A mixed set is chiefs with chiefs, or ministers with ministers.")

    def _groups(self, faces: Tiles, size: int) -> list[tuple[Tile, ...]]:
        """Return every different group of so many tiles of these faces that the set can make."""
        pool = [tile for tile in self.full_set if tile in faces]
        return list(dict.fromkeys(combinations(pool, size)))
