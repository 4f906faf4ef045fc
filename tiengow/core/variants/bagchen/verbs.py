"""The words for Bagchen's own moves."""

from tiengow.core.language import N_
from tiengow.core.variant import Verb
from tiengow.core.variants.bagchen.ranking import CHARITY

VERBS = {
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
