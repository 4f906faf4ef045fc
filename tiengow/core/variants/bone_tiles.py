"""Bone tiles, the game of northern and central China, reconstructed: one order for singles and one for pairs."""

from tiengow.core import kinds
from tiengow.core.combinations import Combination, Ladders, Ranking, Verdict, by_rank_alone
from tiengow.core.language import N_, gettext
from tiengow.core.tiles import SUPREME, Tiles
from tiengow.core.variant import PLAIN, Variant, settle_by_stacks
from tiengow.core.variants.ladders import chinese_ladders
from tiengow.core.words import sentences


class _BoneTilesRanking(Ranking):
    def ladders(self) -> Ladders:
        usual = chinese_ladders()
        return {
            kinds.SINGLE: [*usual[kinds.CIVIL_SINGLE], *usual[kinds.MILITARY_SINGLE]],
            kinds.PAIR: [*usual[kinds.SUPREME], *usual[kinds.CIVIL_PAIR], *usual[kinds.MILITARY_PAIR]],
        }

    def exception(self, reply: Combination, best: Combination, lead: Combination) -> Verdict | None:
        """Give the usual ruling by rank, but add why one suit can beat the other in this game."""
        if reply.kind == kinds.PAIR and reply.tiles != best.tiles and SUPREME in (reply.tiles, best.tiles):
            why = gettext("In bone tiles the Supreme is the highest pair, led or not.")
        elif reply.tiles[0].suit == best.tiles[0].suit:
            return None
        elif reply.kind == kinds.PAIR:
            why = gettext("In bone tiles all pairs share one order, with civil above military.")
        else:
            why = gettext("In bone tiles all singles share one order, with civil above military.")
        beats = reply.rank < best.rank
        return Verdict(beats, "higher" if beats else "lower", sentences(by_rank_alone(reply, best), why))

    def advice(self, tiles: Tiles) -> str:
        return gettext(
            "A pair is two identical tiles, two equal military tiles, or the Supreme. Bone tiles has no mixed pairs."
        )


BONE_TILES = Variant(
    title=N_("Bone tiles"),
    ranking=_BoneTilesRanking,
    settle=settle_by_stacks,
    last_trick_wins=False,
    reconstruction=True,
    scoring="Each scores the stacks won",
    named_sets={"bone-tiles": {**PLAIN, "early_death": False, "largest_set": 2}},
)
