"""Pan Zhiheng's game of about 1610, reconstructed: singles and pairs, and Heavens that cross suits."""

from tiengow._core.combinations import Combination, Verdict, sentence
from tiengow._core.tiles import HEAVEN, NINES, SUPREME
from tiengow._core.variant import PLAIN, Variant
from tiengow._core.variants.ladders import ChineseRanking
from tiengow._core.variants.most_stacks import settle_by_stacks


class _Ranking(ChineseRanking):
    def exception(self, reply: Combination, best: Combination, lead: Combination) -> Verdict | None:
        pairs = reply.tiles == (HEAVEN, HEAVEN) and best.tiles in (NINES, SUPREME)
        singles = self.rules.heaven_beats_nine and reply.tiles == (HEAVEN,) and best.tiles[0] in NINES
        if pairs or singles:
            return Verdict(True, "heavens", f"In Pan Zhiheng's game, {reply.phrase} beats {best.phrase}.")
        if reply.tiles == (HEAVEN, HEAVEN) and best.kind == "military pair":
            text = f"{sentence(reply.phrase)} beats the Nines and the Supreme, but not {best.phrase}."
            return Verdict(False, "wrong-suit", text)
        return None


PAN = Variant(
    title="Pan Zhiheng's game",
    ranking=_Ranking,
    settle=settle_by_stacks,
    players=(2, 3, 4),
    last_trick_wins=False,
    reconstruction=True,
    scoring="Each scores the stacks won",
    options=frozenset({"heaven_beats_nine"}),
    named_sets={"pan-1610": {**PLAIN, "early_death": False, "largest_set": 2}},
)
