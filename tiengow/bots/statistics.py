"""Means with their margins, in arithmetic that gives the same digits on every Python."""

from collections.abc import Sequence
from math import fsum, inf, sqrt

_Z = 1.96


def mean(values: Sequence[float]) -> float:
    """Return the average of some values."""
    return fsum(values) / len(values)


def standard_error(values: Sequence[float]) -> float:
    """Return the standard error of the mean of independent values."""
    count = len(values)
    centre = mean(values)
    if count < 2:
        return inf
    return sqrt(fsum([(value - centre) * (value - centre) for value in values]) / (count - 1) / count)


def margin(values: Sequence[float], batch: int = 1) -> float:
    """Return half the width of a 95% interval for the mean. Values that resemble their neighbours need a `batch`."""
    batch = max(1, min(batch, len(values) // 8))
    means = [mean(values[start : start + batch]) for start in range(0, len(values) - batch + 1, batch)]
    degrees = max(1, len(means) - 1)
    student = _Z + 2.4 / degrees + 2.4 / degrees**2 + 6 / degrees**3  # Student's t, to within 3%
    return student * standard_error(means)


def wilson(share: float, size: int) -> tuple[float, float]:
    """Return the 95% interval of a share, which stays between 0 and 1 however rare the event."""
    pull = _Z * _Z / size
    middle = share + pull / 2
    half = sqrt(pull * share * (1 - share) + pull * pull / 4)
    return min(share, (middle - half) / (1 + pull)), max(share, (middle + half) / (1 + pull))
