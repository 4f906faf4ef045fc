"""Daaluu, from Mongolia, reconstructed: a double set, no suits, and more pips win."""

from collections.abc import Sequence

from tiengow.core import kinds
from tiengow.core.combinations import Combination, Ranking, Rung, Verdict
from tiengow.core.kinds import Kind
from tiengow.core.language import N_, NP_, gettext
from tiengow.core.names import Name
from tiengow.core.tiles import FACES, Tiles
from tiengow.core.variant import PLAIN, Variant
from tiengow.core.variants.most_stacks import settle_by_stacks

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
    def ladders(self) -> dict[Kind, Sequence[Rung]]:
        return {kind: self._ladder(size) for size, kind in enumerate(kinds.BY_SIZE, 1)}

    def _ladder(self, size: int) -> list[Rung]:
        enough = [tile for tile in FACES if self.full_set.count(tile) >= size]
        return [
            (Name(kinds.sized(word, size)), groups)
            for pips, word in zip(range(12, 1, -1), _NUMBERS, strict=True)
            if (groups := [[tile] * size for tile in enough if tile.pips == pips])
        ]

    def exception(self, reply: Combination, best: Combination, lead: Combination) -> Verdict | None:
        """The usual ruling, in pips: the Chinese names and ranks mean nothing here."""
        mine, theirs = reply.tiles[0], best.tiles[0]
        fields = {"reply": mine, "pips": mine.pips, "best": theirs, "best_pips": theirs.pips}
        if mine.pips == theirs.pips:
            text = gettext(
                "{reply} has {pips} pips, the same as {best}, and in a tie the earlier play stands.", **fields
            )
            return Verdict(False, "equal-rank", text)
        beats = mine.pips > theirs.pips
        text = gettext("In Daaluu more pips win: {reply} has {pips}, and {best} has {best_pips}.", **fields)
        return Verdict(beats, "higher" if beats else "lower", text)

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
