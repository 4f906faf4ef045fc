"""Daaluu, from Mongolia, reconstructed: a double set, no suits, and more pips win."""

from collections.abc import Sequence

from tiengow._core.combinations import Combination, Ranking, Rung, Verdict
from tiengow._core.names import Name
from tiengow._core.tiles import FACES, Tiles
from tiengow._core.variant import PLAIN, Variant
from tiengow._core.variants.most_stacks import settle_by_stacks

_KINDS = ("single", "pair", "triple", "quadruple")
_NUMBERS = ("Twelve", "Eleven", "Ten", "Nine", "Eight", "Seven", "Six", "Five", "Four", "Three", "Two")


class _DaaluuRanking(Ranking):
    def ladders(self) -> dict[str, Sequence[Rung]]:
        return {kind: self._ladder(kind, size) for size, kind in enumerate(_KINDS, 1)}

    def _ladder(self, kind: str, size: int) -> list[Rung]:
        enough = [tile for tile in FACES if self.full_set.count(tile) >= size]
        return [
            (Name(f"{word} {kind}" if size > 1 else word), groups)
            for pips, word in zip(range(12, 1, -1), _NUMBERS, strict=True)
            if (groups := [[tile] * size for tile in enough if tile.pips == pips])
        ]

    def exception(self, reply: Combination, best: Combination, lead: Combination) -> Verdict | None:
        """The usual ruling, in pips: the Chinese names and ranks mean nothing here."""
        mine, theirs = reply.tiles[0], best.tiles[0]
        if mine.pips == theirs.pips:
            text = f"{mine} has {mine.pips} pips, the same as {theirs}, and in a tie the earlier play stands."
            return Verdict(False, "equal-rank", text)
        beats = mine.pips > theirs.pips
        text = f"In Daaluu more pips win: {mine} has {mine.pips}, and {theirs} has {theirs.pips}."
        return Verdict(beats, "higher" if beats else "lower", text)

    def advice(self, tiles: Tiles) -> str:
        return "In Daaluu a set is identical tiles: equal pips are not enough."


DAALUU = Variant(
    title="Daaluu",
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
