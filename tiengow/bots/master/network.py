"""The master's network, in whole numbers, so that every Python gets the same answer.

A row of weights is packed into one long integer, with a lane of bits for each weight. Adding two such integers adds
every pair of weights at once, so a layer is one `sum`, and needs no NumPy.
"""

import struct
from collections.abc import Sequence
from functools import cache
from io import BytesIO
from itertools import compress, pairwise
from operator import mul
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from tiengow.bots.master.features import INPUTS, OUTPUTS
from tiengow.core.errors import TienGowError
from tiengow.core.language import gettext

WEIGHTS = Path(__file__).with_name("weights.zip")
MEMBER = "weights"
WIDTHS = (INPUTS, 256, 160, 128)
HEADER = struct.Struct("<2d")
"""The zip's one member begins with what one unit of each head is worth. Then come the weights, layer by layer."""
SHIFT = 6
"""The bits dropped after each inner layer, which keeps the sums within 32 bits."""
BASE_POINTS = 8
"""The position's own score counts this many times."""


class Layer:
    """Weights from so many inputs to so many outputs."""

    def __init__(self, file: BytesIO, inputs: int, outputs: int, weight: str = "b", lane: str = "i") -> None:
        """Read a row for each input. `weight` and `lane` are the `struct` codes of a weight, and of a sum of them."""
        row = struct.Struct(f"<{outputs}{weight}")
        self._lanes = struct.Struct(f"<{outputs}{lane}")
        self._sign_bit = 8 * self._lanes.size // outputs - 1
        self._signs = int.from_bytes(self._lanes.pack(*[-(2**self._sign_bit)] * outputs), "little")
        self.rows = list(map(self._packed, row.iter_unpack(file.read(inputs * row.size))))

    def total(self, inputs: Sequence[int]) -> int:
        """Return the outputs, still packed. Most inputs are 0, and cost nothing."""
        return sum(map(mul, compress(self.rows, inputs), filter(None, inputs)))

    def signed(self, total: int) -> tuple[int, ...]:
        """Return the numbers in a sum of rows. Adding the signs repays what each negative number has borrowed."""
        return self._unpacked(total + self._signs ^ self._signs)

    def rectified(self, total: int, shift: int) -> tuple[int, ...]:
        """Return the numbers in a sum of rows, less their lowest `shift` bits, and with 0 for any that is negative."""
        total += self._signs
        not_negative = total & self._signs
        kept_bits = not_negative - (not_negative >> self._sign_bit - shift)
        return self._unpacked((total & kept_bits) >> shift)

    def _unpacked(self, lanes: int) -> tuple[int, ...]:
        return self._lanes.unpack(lanes.to_bytes(self._lanes.size, "little"))

    def _packed(self, row: tuple[int, ...]) -> int:
        return (int.from_bytes(self._lanes.pack(*row), "little") ^ self._signs) - self._signs


class Network:
    """Three layers, then a head for points and a head for the log odds of taking the hand."""

    def __init__(self, data: bytes) -> None:
        file = BytesIO(data)
        self.point_unit, self.odds_unit = HEADER.unpack(file.read(HEADER.size))
        first, *inner = pairwise(WIDTHS)
        self._first = Layer(file, *first, lane="h")  # its rows are only added, so their sums are small
        self._inner = [Layer(file, *shape) for shape in inner]
        # A head's weights take two bytes each, since one would put a position's value out by most of a point.
        self.points = Layer(file, WIDTHS[-1], OUTPUTS, "h")
        self.odds = Layer(file, WIDTHS[-1], OUTPUTS, "h")

    def hidden(self, facts: list[int]) -> tuple[int, ...]:
        """Return what the heads are given, when these inputs hold."""
        units = self._first.rectified(sum(map(self._first.rows.__getitem__, facts)), 0)
        for layer in self._inner:
            units = layer.rectified(layer.total(units), SHIFT)
        return units


@cache
def network() -> Network:
    """Return the network, which is read when it is first needed. In the book, that is when its file is fetched."""
    try:
        return Network(ZipFile(BytesIO(WEIGHTS.read_bytes())).read(MEMBER))
    except (OSError, BadZipFile) as error:
        text = gettext("The master’s file could not be loaded. Check your connection, and try again.")
        raise TienGowError(text) from error
