"""Pan Zhiheng's game of about 1610, reconstructed: singles and pairs, and Heavens that cross suits."""

from tiengow.core import kinds
from tiengow.core.combinations import Combination, Verdict, contrasted
from tiengow.core.language import N_, gettext
from tiengow.core.tiles import HEAVEN, NINES, SUPREME
from tiengow.core.variant import PLAIN, Variant, settle_by_stacks
from tiengow.core.variants.ladders import ChineseRanking
from tiengow.core.words import sentence


class _PanRanking(ChineseRanking):
    def exception(self, reply: Combination, best: Combination, lead: Combination) -> Verdict | None:
        if reply.tiles == (HEAVEN, HEAVEN) and best.tiles in (NINES, SUPREME):
            return Verdict(True, "heavens", contrasted(N_("In Pan Zhiheng's game, {reply} beats {best}."), reply, best))
        if reply.tiles == (HEAVEN,) and best.tiles[0] in NINES:
            if self.rules.heaven_beats_nine:
                text = N_("Under these rules a single {reply} beats {best}.")
                return Verdict(True, "heavens", contrasted(text, reply, best))
            return Verdict(
                False, "wrong-suit", gettext("The Heaven pair beats the pair of Nines, but one Heaven beats no Nine.")
            )
        return None

    def mismatch(self, reply: Combination, best: Combination) -> Verdict:
        if best.kind == kinds.SUPREME:
            text = gettext("Only the Heaven pair beats a led Supreme. {reply} does not.", reply=sentence(reply.phrase))
            return Verdict(False, "supreme-led", text)
        usual = super().mismatch(reply, best)
        if usual.reason != "wrong-suit":
            return usual
        if reply.tiles == (HEAVEN, HEAVEN):
            text = N_("{reply} beats the Nines and the Supreme, but not {best}.")
        elif reply.kind.suit == "civil":
            text = N_("{reply} is civil and {best} is military, so it cannot win.")
        else:
            text = N_("{reply} is military and {best} is civil, so it cannot win.")
        return usual._replace(text=contrasted(text, reply, best))


PAN = Variant(
    title=N_("Pan Zhiheng's game"),
    ranking=_PanRanking,
    settle=settle_by_stacks,
    players=(2, 3, 4),
    last_trick_wins=False,
    reconstruction=True,
    scoring="Each scores the stacks won",
    named_sets={"pan-1610": {**PLAIN, "early_death": False, "largest_set": 2}},
)
