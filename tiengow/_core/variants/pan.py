"""Pan Zhiheng's game of about 1610, reconstructed: singles and pairs, and Heavens that cross suits."""

from tiengow._core.combinations import Combination, Verdict
from tiengow._core.tiles import HEAVEN, NINES, SUPREME
from tiengow._core.variant import PLAIN, Variant
from tiengow._core.variants.ladders import ChineseRanking
from tiengow._core.variants.most_stacks import settle_by_stacks
from tiengow._core.words import sentence


class _PanRanking(ChineseRanking):
    def exception(self, reply: Combination, best: Combination, lead: Combination) -> Verdict | None:
        if reply.tiles == (HEAVEN, HEAVEN) and best.tiles in (NINES, SUPREME):
            return Verdict(True, "heavens", f"In Pan Zhiheng's game, {reply.phrase} beats {best.phrase}.")
        if reply.tiles == (HEAVEN,) and best.tiles[0] in NINES:
            if self.rules.heaven_beats_nine:
                return Verdict(True, "heavens", f"Under these rules a single {reply.phrase} beats {best.phrase}.")
            return Verdict(
                False, "wrong-suit", "The Heaven pair beats the pair of Nines, but one Heaven beats no Nine."
            )
        return None

    def mismatch(self, reply: Combination, best: Combination) -> Verdict:
        subject = sentence(reply.phrase)
        if best.kind == "Supreme":
            return Verdict(False, "supreme-led", f"Only the Heaven pair beats a led Supreme. {subject} does not.")
        usual = super().mismatch(reply, best)
        if usual.reason != "wrong-suit":
            return usual
        if reply.tiles == (HEAVEN, HEAVEN):
            return usual._replace(text=f"{subject} beats the Nines and the Supreme, but not {best.phrase}.")
        suits = f"{subject} is {reply.tiles[0].suit} and {best.phrase} is {best.tiles[0].suit}"
        return usual._replace(text=f"{suits}, so it cannot win.")


PAN = Variant(
    title="Pan Zhiheng's game",
    ranking=_PanRanking,
    settle=settle_by_stacks,
    players=(2, 3, 4),
    last_trick_wins=False,
    reconstruction=True,
    scoring="Each scores the stacks won",
    options=frozenset({"heaven_beats_nine"}),
    named_sets={"pan-1610": {**PLAIN, "early_death": False, "largest_set": 2}},
)
