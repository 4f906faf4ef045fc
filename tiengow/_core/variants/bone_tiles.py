"""Bone tiles, the game of northern and central China, reconstructed: one order for singles and one for pairs."""

from collections.abc import Sequence

from tiengow._core.combinations import Ranking, Rung
from tiengow._core.tiles import Tiles
from tiengow._core.variant import PLAIN, Variant
from tiengow._core.variants.ladders import chinese_ladders
from tiengow._core.variants.most_stacks import settle_by_stacks


class _Ranking(Ranking):
    def ladders(self) -> dict[str, Sequence[Rung]]:
        usual = chinese_ladders()
        return {
            "single": [*usual["civil single"], *usual["military single"]],
            "pair": [*usual["Supreme"], *usual["civil pair"], *usual["military pair"]],
        }

    def advice(self, tiles: Tiles) -> str:
        return "A pair is two identical tiles, two military tiles of equal rank, or the Supreme. None is mixed."


BONE_TILES = Variant(
    title="Bone tiles",
    ranking=_Ranking,
    settle=settle_by_stacks,
    last_trick_wins=False,
    reconstruction=True,
    scoring="Each scores the stacks won",
    named_sets={"bone-tiles": {**PLAIN, "early_death": False, "largest_set": 2}},
)
