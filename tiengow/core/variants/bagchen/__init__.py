"""Bagchen, from Tibet: a double set, point tiles named by dice, and a passport at six stacks."""

from tiengow.core.language import N_
from tiengow.core.variant import PLAIN, Variant, Verb
from tiengow.core.variants.bagchen.migration import correction
from tiengow.core.variants.bagchen.opening import before_play
from tiengow.core.variants.bagchen.passport import PASSPORT, allowed_leads, open_hand
from tiengow.core.variants.bagchen.ranking import CHARITY, BagchenRanking
from tiengow.core.variants.bagchen.settlement import settle

_ALL_CHIEFS = 8
"""A mixed set has no limit but the tiles that there are."""

_VERBS = {
    "throw": Verb(N_("{name} throws {tiles}."), N_("You throw {tiles}.")),
    "pass": Verb(
        N_("{name} passes."), N_("You pass."), N_("pass"), N_("Pass"), N_("Pass, to keep these tiles as they are.")
    ),
    "redeal": Verb(
        N_("{name} demands a redeal."),
        N_("You demand a redeal."),
        N_("demand a redeal"),
        N_("Redeal"),
        N_("Demand a redeal, to be rid of a hand with no chief or minister."),
    ),
    "seek": Verb(
        N_("{name} shows {tiles}, and seeks its mate."),
        N_("You show {tiles}, and seek its mate."),
        N_("seek the mate of {tiles}"),
        N_("Show {tiles}"),
        N_("Seek the mate of {tiles}, to try for mother and son, which earns chips."),
        N_("Nobody answers, so no tile changes hands."),
    ),
    "answer": Verb(
        N_("{name} answers with {tiles}."),
        N_("You answer with {tiles}."),
        N_("answer with {tiles}"),
        N_("Answer"),
        N_("Answer with {tiles}, to try for mother and son: the higher die takes both."),
    ),
    **{
        str(kind): Verb(
            N_("{name} leads {tiles}."),
            N_("You lead {tiles}."),
            N_("lead {charity}", charity=kind.one),
            N_("Charity"),
            N_("Lead {tiles} face down as charity, to be rid of it and offer the lead to the others."),
        )
        for kind in CHARITY
    },
}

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
    verbs=_VERBS,
    named_sets={"bagchen": {**PLAIN, "early_death": False, "largest_set": _ALL_CHIEFS}},
)
