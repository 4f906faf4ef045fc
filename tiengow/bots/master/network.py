"""The master's network, in whole numbers, so that every Python gets the same answer.

A row of weights is packed into one long integer, 32 bits to a weight. Adding two such integers adds every pair of
weights at once, so a layer is one `sum`, and needs no NumPy.
"""

import struct
from collections.abc import Sequence
from functools import cache
from io import BytesIO
from itertools import pairwise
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

    def __init__(self, file: BytesIO, inputs: int, outputs: int, code: str) -> None:
        """Read a row for each input. `code` is the `struct` code of one weight."""
        row = struct.Struct(f"<{outputs}{code}")
        self._lanes = struct.Struct(f"<{outputs}i")
        self._signs = int.from_bytes(self._lanes.pack(*[-(2**31)] * outputs), "little")
        self.rows = list(map(self._packed, row.iter_unpack(file.read(inputs * row.size))))

    def __call__(self, inputs: Sequence[int], shift: int) -> tuple[int, ...]:
        """Return the outputs. An input that is below 0 counts as 0."""
        weighted = [row * (unit >> shift) for row, unit in zip(self.rows, inputs, strict=True) if unit > 0]
        return self.unpacked(sum(weighted))

    def unpacked(self, total: int) -> tuple[int, ...]:
        """Return the numbers in a sum of rows. Adding the signs repays what each negative number has borrowed."""
        return self._lanes.unpack((total + self._signs ^ self._signs).to_bytes(self._lanes.size, "little"))

    def _packed(self, row: tuple[int, ...]) -> int:
        return (int.from_bytes(self._lanes.pack(*row), "little") ^ self._signs) - self._signs


class Network:
    """Three layers, then a head for points and a head for the log odds of taking the hand."""

    def __init__(self, data: bytes) -> None:
        file = BytesIO(data)
        self.point_unit, self.odds_unit = HEADER.unpack(file.read(HEADER.size))
        self._first, self._second, self._third = (Layer(file, *shape, "b") for shape in pairwise(WIDTHS))
        # A head's weights take two bytes each, since one would put a position's value out by most of a point.
        self.points = Layer(file, WIDTHS[-1], OUTPUTS, "h")
        self.odds = Layer(file, WIDTHS[-1], OUTPUTS, "h")

    def hidden(self, facts: list[int]) -> tuple[int, ...]:
        """Return what the heads are given, when these inputs hold."""
        first = self._first.unpacked(sum(map(self._first.rows.__getitem__, facts)))
        return self._third(self._second(first, 0), SHIFT)


@cache
def network() -> Network:
    """Return the network, which is read when it is first needed. In the book, that is when its file is fetched."""
    try:
        return Network(ZipFile(BytesIO(WEIGHTS.read_bytes())).read(MEMBER))
    except (OSError, BadZipFile) as error:
        text = gettext("The master’s file could not be loaded. Check your connection, and try again.")
        raise TienGowError(text) from error
