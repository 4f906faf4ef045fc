"""The games of the family, by the name that `Rules.variant` holds."""

from tiengow._core.variant import Variant
from tiengow._core.variants.bagchen import BAGCHEN
from tiengow._core.variants.bone_tiles import BONE_TILES
from tiengow._core.variants.daaluu import DAALUU
from tiengow._core.variants.hong_kong import HONG_KONG
from tiengow._core.variants.pan import PAN

VARIANTS: dict[str, Variant] = {
    "hong-kong": HONG_KONG,
    "pan-1610": PAN,
    "bone-tiles": BONE_TILES,
    "bagchen": BAGCHEN,
    "daaluu": DAALUU,
}
