"""Bagchen, from Tibet: a double set, point tiles named by dice, and a passport at six stacks."""

from tiengow._core import kinds as kinds
from tiengow._core.combinations import by_rank_alone as by_rank_alone
from tiengow._core.combinations import contrasted as contrasted
from tiengow._core.combinations import with_pips as with_pips
from tiengow._core.kinds import Kind as Kind
from tiengow._core.language import N_
from tiengow._core.language import NP_ as NP_
from tiengow._core.language import Translatable as Translatable
from tiengow._core.language import cached_by_language as cached_by_language
from tiengow._core.language import current_catalogue as current_catalogue
from tiengow._core.language import gettext as gettext
from tiengow._core.language import ngettext as ngettext
from tiengow._core.language import pgettext as pgettext
from tiengow._core.language import translated as translated
from tiengow._core.variant import PLAIN, Variant
from tiengow._core.variants.bagchen.opening import before_play
from tiengow._core.variants.bagchen.passport import PASSPORT, allowed_leads
from tiengow._core.variants.bagchen.ranking import BagchenRanking
from tiengow._core.variants.bagchen.settlement import settle
from tiengow._core.variants.bagchen.verbs import VERBS
from tiengow._core.words import sentences as sentences
from tiengow._core.words import stack_count as stack_count
from tiengow._core.words import tile_count as tile_count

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
