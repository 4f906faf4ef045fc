"""Bagchen, from Tibet: a double set, point tiles named by dice, and a passport at six stacks."""

from tiengow._core.language import N_
from tiengow._core.variant import PLAIN, Variant
from tiengow._core.variants.bagchen.opening import before_play
from tiengow._core.variants.bagchen.passport import PASSPORT, allowed_leads
from tiengow._core.variants.bagchen.ranking import BagchenRanking
from tiengow._core.variants.bagchen.settlement import settle
from tiengow._core.variants.bagchen.verbs import VERBS

BAGCHEN = Variant(
    title=N_("Bagchen"),
    ranking=BagchenRanking,
    settle=settle,
    opening=before_play,
    leads=allowed_leads,
    copies=2,
    hand_size=16,
    par=PASSPORT,
    clockwise=True,
    chips=50,
    scoring="Losers settle with the winner against par; leading point tiles earns chips, and a jump multiplies",
    verbs=VERBS,
    named_sets={"bagchen": {**PLAIN, "early_death": False}},
)
