"""Bone tiles, the game of northern and central China, reconstructed: one order for singles and one for pairs."""

from collections.abc import Sequence

from tiengow._core.combinations import Combination, Ranking, Rung, Verdict
from tiengow._core.tiles import SUPREME, Tiles
from tiengow._core.variant import PLAIN, Variant
from tiengow._core.variants.ladders import chinese_ladders
from tiengow._core.variants.most_stacks import settle_by_stacks
from tiengow._core.words import sentence


class _BoneTilesRanking(Ranking):
    def ladders(self) -> dict[str, Sequence[Rung]]:
        usual = chinese_ladders()
        return {
            "single": [*usual["civil single"], *usual["military single"]],
            "pair": [*usual["Supreme"], *usual["civil pair"], *usual["military pair"]],
        }

    def exception(self, reply: Combination, best: Combination, lead: Combination) -> Verdict | None:
        """The usual ruling, in words that say why two suits meet here."""
        if reply.kind == "pair" and reply.tiles != best.tiles and SUPREME in (reply.tiles, best.tiles):
            why = "In bone tiles the Supreme is the highest pair, led or not."
        elif reply.tiles[0].suit != best.tiles[0].suit:
            why = f"In bone tiles all {reply.kind}s share one order, with civil above military."
        else:
            return None
        beats = reply.rank < best.rank
        text = f"{sentence(reply.phrase)} {'outranks' if beats else 'ranks below'} {best.phrase}. {why}"
        return Verdict(beats, "higher" if beats else "lower", text)

    def advice(self, tiles: Tiles) -> str:
        return "A pair is two identical tiles, two equal military tiles, or the Supreme. Bone tiles has no mixed pairs."


BONE_TILES = Variant(
    title="Bone tiles",
    ranking=_BoneTilesRanking,
    settle=settle_by_stacks,
    last_trick_wins=False,
    reconstruction=True,
    scoring="Each scores the stacks won",
    named_sets={"bone-tiles": {**PLAIN, "early_death": False, "largest_set": 2}},
)
