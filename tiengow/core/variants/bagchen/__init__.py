"""Bagchen, from Tibet: a double set, point tiles named by dice, and a passport at six stacks."""

from tiengow.core.language import N_
from tiengow.core.variant import PLAIN, Variant
from tiengow.core.variants.bagchen.migration import correction
from tiengow.core.variants.bagchen.opening import before_play
from tiengow.core.variants.bagchen.passport import PASSPORT, allowed_leads, open_hand
from tiengow.core.variants.bagchen.ranking import BagchenRanking
from tiengow.core.variants.bagchen.settlement import settle
from tiengow.core.variants.bagchen.verbs import VERBS

_ALL_CHIEFS = 8
"""A mixed set has no limit but the tiles that there are."""

BAGCHEN = Variant(
    title=N_("Bagchen"),
    ranking=BagchenRanking,
    settle=settle,
    opening=before_play,
    leads=allowed_leads,
    open_hand=open_hand,
    record_version=2,
    correction=correction,
    copies=2,
    hand_size=16,
    largest_set=_ALL_CHIEFS,
    par=PASSPORT,
    clockwise=True,
    chips=50,
    scoring="Losers settle with the winner against par; leading point tiles earns chips, and a jump multiplies",
    verbs=VERBS,
    named_sets={"bagchen": {**PLAIN, "early_death": False, "largest_set": _ALL_CHIEFS}},
)
