"""Daaluu, from Mongolia, reconstructed: a double set, no suits, and more pips win."""

from tiengow.core import kinds
from tiengow.core.combinations import Combination, Ladders, Ranking, Rung, Verdict
from tiengow.core.language import N_, NP_, gettext, translated
from tiengow.core.names import Name
from tiengow.core.tiles import FACES, Tiles
from tiengow.core.variant import PLAIN, Variant, settle_by_stacks

_NUMBERS = (
    NP_("a count of pips", "Twelve"),
    NP_("a count of pips", "Eleven"),
    NP_("a count of pips", "Ten"),
    NP_("a count of pips", "Nine"),
    NP_("a count of pips", "Eight"),
    NP_("a count of pips", "Seven"),
    NP_("a count of pips", "Six"),
    NP_("a count of pips", "Five"),
    NP_("a count of pips", "Four"),
    NP_("a count of pips", "Three"),
    NP_("a count of pips", "Two"),
)


class _DaaluuRanking(Ranking):
    def ladders(self) -> Ladders:
        return {kind: self._ladder(size) for size, kind in enumerate(kinds.BY_SIZE, 1)}

    def _ladder(self, size: int) -> list[Rung]:
        """Return the ranks of sets of one size, from twelve pips down. A set is identical tiles."""
        faces = [tile for tile in FACES if self.full_set.count(tile) >= size]
        return [
            (Name(kinds.set_name(_NUMBERS[12 - pips], size)), [[tile] * size for tile in faces if tile.pips == pips])
            for pips in sorted({tile.pips for tile in faces}, reverse=True)
        ]

    def exception(self, reply: Combination, best: Combination, lead: Combination) -> Verdict | None:
        """Give the usual ruling by rank, but explain it in pips: the Chinese names and ranks mean nothing here."""
        tile = reply.tiles[0]
        rival = best.tiles[0]
        if tile.pips == rival.pips:
            text = N_("{reply} has {pips} pips, the same as {best}, and in a tie the earlier play stands.")
            reason = "equal-rank"
        else:
            text = N_("In Daaluu more pips win: {reply} has {pips}, and {best} has {best_pips}.")
            reason = "higher" if tile.pips > rival.pips else "lower"
        words = translated(text, reply=tile, pips=tile.pips, best=rival, best_pips=rival.pips)
        return Verdict(reason == "higher", reason, words)

    def advice(self, tiles: Tiles) -> str:
        return gettext("In Daaluu a set is identical tiles: equal pips are not enough.")


DAALUU = Variant(
    title=N_("Daaluu"),
    ranking=_DaaluuRanking,
    settle=settle_by_stacks,
    copies=2,
    hand_size=16,
    par=4,
    clockwise=True,
    last_trick_wins=False,
    reconstruction=True,
    scoring="Each scores the stacks won, less par",
    named_sets={"daaluu": {**PLAIN, "early_death": False, "must_beat": True}},
)
