"""The games of the family, by the name that `Rules.variant` holds."""

from tiengow.core.variant import Variant
from tiengow.core.variants.bagchen import BAGCHEN
from tiengow.core.variants.bone_tiles import BONE_TILES
from tiengow.core.variants.daaluu import DAALUU
from tiengow.core.variants.hong_kong import HONG_KONG
from tiengow.core.variants.khorol import KHOROL
from tiengow.core.variants.pan import PAN

VARIANTS: dict[str, Variant] = {
    "hong-kong": HONG_KONG,
    "pan-1610": PAN,
    "bone-tiles": BONE_TILES,
    "bagchen": BAGCHEN,
    "daaluu": DAALUU,
    "khorol": KHOROL,
}
