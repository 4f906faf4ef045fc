"""The nine kinds of Hong Kong lead, which the other Chinese games rearrange."""

from itertools import combinations

from tiengow.core import kinds
from tiengow.core.combinations import Combination, Ladders, Ranking, Rung, Verdict, contrasted
from tiengow.core.language import N_, NP_, gettext
from tiengow.core.names import CIVIL_IN_SETS, FAMILY_SETS, NUMBERS_IN_SETS, TERMS, Name, compound
from tiengow.core.tiles import CIVIL, FAMILIES, MILITARY, SUPREME, Tile, Tiles, by_rank
from tiengow.core.words import sentence

_MAKE_UP = {
    kinds.CIVIL_TRIPLE: N_("two civil tiles and one military"),
    kinds.MILITARY_TRIPLE: N_("one civil tile and two military"),
}
_THE_FAMILIES = N_("Heaven with Nines, Earth with Eights, Man with Sevens, or Harmony with Fives")


def _numeral(tile: Tile) -> Name:
    """Return the name of a military tile in a set, which is its number alone: 九, not 雜九."""
    return tile.aliases[0]


def _in_a_set(civil: Tile) -> str:
    """Return the English name of a civil tile, marked to be translated as part of a set's name."""
    return CIVIL_IN_SETS.get(str(civil), civil.name)


def _family_name(civil: Tile, military: Tile) -> str:
    """Return the name of the family that two tiles belong to, such as "Heaven Nine"."""
    return N_("{civil} {military}", civil=_in_a_set(civil), military=NUMBERS_IN_SETS[military.pips][0])


def _family_rung(civil: Tile, military: Tiles, civils: int, militaries: int, prefix: Name) -> Rung:
    """Return one family's rung among the sets of so many civil and military tiles: its name, and its groups."""
    parts = [part for part in (prefix, civil.names, _numeral(military[0])) if part.traditional]
    english = _family_name(civil, military[0])
    if prefix.english:
        english = N_("{size} {family}", size=prefix.english, family=english)
    return compound(english, *parts), [(civil,) * civils + chosen for chosen in combinations(military, militaries)]


def _military_pair(pair: Tiles) -> Rung:
    """Return the rung for two equal military tiles."""
    return compound(N_("pair of {tiles}", tiles=NUMBERS_IN_SETS[pair[0].pips][1]), _numeral(pair[0])), [pair]


def chinese_ladders() -> Ladders:
    """Return each kind of lead, with its ranks from high to low."""
    return {
        kinds.CIVIL_SINGLE: [(tile.names, [[tile]]) for tile in CIVIL],
        kinds.MILITARY_SINGLE: [(equals[0].names, [[tile] for tile in equals]) for equals in by_rank(MILITARY)],
        kinds.CIVIL_PAIR: [
            (compound(kinds.set_name(_in_a_set(tile), 2), tile.names), [[tile, tile]]) for tile in CIVIL
        ],
        kinds.MILITARY_PAIR: [_military_pair(pair) for _, pair in FAMILIES],
        **{
            kind: [_family_rung(civil, pair, *make_up) for civil, pair in FAMILIES]
            for kind, make_up in FAMILY_SETS.items()
        },
        kinds.SUPREME: [(TERMS["Supreme"], [SUPREME])],
    }


class ChineseRanking(Ranking):
    """Two suits, four families and the Supreme."""

    def ladders(self) -> Ladders:
        return chinese_ladders()

    def phrase(self, combination: Combination) -> str:
        """Put a large set's family first, as in "the Man Seven civil triple". Its name has the Chinese order."""
        if len(combination.tiles) <= 2:
            return super().phrase(combination)
        family = _family_name(combination.tiles[0], combination.tiles[-1])
        kind = NP_("in the name of a set", "quadruple") if combination.kind == kinds.QUADRUPLE else combination.kind
        return gettext("the {family} {kind}", family=family, kind=kind)

    def mismatch(self, reply: Combination, best: Combination) -> Verdict:
        if best.kind == kinds.SUPREME:
            text = gettext("The Supreme was led, and {reply} cannot beat it.", reply=reply.phrase)
            return Verdict(False, "supreme-led", text)
        if reply.kind == kinds.SUPREME:
            text = gettext("The Supreme wins only when it is led. As a reply it beats nothing.")
            return Verdict(False, "supreme-not-led", text)
        if reply.kind in _MAKE_UP:
            text = N_("{reply} cannot win: a triple needs the same make-up as the lead, {make_up}.")
            return Verdict(False, "wrong-make-up", contrasted(text, reply, best, make_up=_MAKE_UP[best.kind]))
        if kinds.MIXED_PAIR in (reply.kind, best.kind):
            return super().mismatch(reply, best)
        if reply.kind.suit == "civil":
            text = N_("{reply} is civil and {best} is military. One suit never beats the other.")
        else:
            text = N_("{reply} is military and {best} is civil. One suit never beats the other.")
        return Verdict(False, "wrong-suit", contrasted(text, reply, best))

    def advice(self, tiles: Tiles) -> str:
        if len(tiles) > 2 or tiles[0].suit != tiles[1].suit:
            kind = kinds.BY_SIZE[len(tiles) - 1] if len(tiles) > 2 else kinds.MIXED_PAIR
            return sentence(gettext("{kind} comes from one family: {families}.", kind=kind.one, families=_THE_FAMILIES))
        if tiles[0].suit == "civil":
            return gettext("A civil pair is two identical tiles.")
        if any(tile in SUPREME for tile in tiles):
            return gettext("A military pair is two tiles of equal rank, and the Supreme is 4-2 with 2-1.")
        return gettext("A military pair is two tiles of equal rank.")
