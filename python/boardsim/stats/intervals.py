"""Intervals for means and shares, from exact integer sums."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean, stdev
from typing import Self

from boardsim.stats.estimate import Estimate

CONFIDENCE = 0.95
# Some figures take so many consecutive deals as one observation, so no chunk ends within them.
GROUP = 32
# From here on, a series gives Student's t to six digits, and saves importing SciPy.
_MANY = 2000


@dataclass(frozen=True)
class Moments:
    """The count, sum and sum of squares of independent observations."""

    count: int
    total: int
    squares: int

    @classmethod
    def of_counts(cls, counts: Iterable[tuple[int, int]]) -> Self:
        """From pairs of a value and how often it came up."""
        pairs = list(counts)
        return cls(
            sum(times for _, times in pairs),
            sum(value * times for value, times in pairs),
            sum(value * value * times for value, times in pairs),
        )

    def __add__(self, other: Self) -> Self:
        return type(self)(
            self.count + other.count, self.total + other.total, self.squares + other.squares
        )

    @property
    def variance(self) -> float:
        """The unbiased estimate. Integers keep it exact however many observations there are."""
        return (self.count * self.squares - self.total**2) / (self.count * (self.count - 1))


def mean(moments: Moments, unit: int = 1, confidence: float = CONFIDENCE) -> Estimate:
    """Student's interval for the mean of observations that count in 1/`unit`."""
    value = moments.total / (moments.count * unit)
    if moments.count < 2:
        return Estimate(value, -math.inf, math.inf)
    margin = student_quantile(moments.count - 1, confidence) * math.sqrt(
        moments.variance / moments.count
    )
    return Estimate(value, value - margin / unit, value + margin / unit)


def mean_of(values: Sequence[float], confidence: float = CONFIDENCE) -> Estimate:
    """The same for a few numbers that need not be whole."""
    quantile, value = student_quantile(len(values) - 1, confidence), fmean(values)
    margin = quantile * stdev(values) / math.sqrt(len(values))
    return Estimate(value, value - margin, value + margin)


def share(moments: Moments, unit: int = 1, confidence: float = CONFIDENCE) -> Estimate:
    """An interval for the mean of observations from 0 to 1, which count in 1/`unit`.

    This is the Agresti-Coull interval, with the variance taken from the data so that it also
    serves fractions such as shared wins. Its added wins and losses keep it wide after a sweep.
    """
    z = normal_quantile(confidence)
    count = moments.count + z * z
    center = (moments.total / unit + z * z / 2) / count
    variance = (moments.squares / unit**2 + z * z / 2) / count - center**2
    margin = z * math.sqrt(max(variance, 0) / count)
    value = moments.total / (moments.count * unit)
    return Estimate(value, max(0.0, center - margin), min(1.0, center + margin))


def change_in_share(moments: Moments, unit: int = 1, confidence: float = CONFIDENCE) -> Estimate:
    """For paired differences of a share. That no pair differed does not show that none can."""
    if moments.squares:
        return mean(moments, unit, confidence)
    most = 1 - (1 - confidence) ** (1 / moments.count)
    return Estimate(0, -most, most)


def normal_quantile(confidence: float) -> float:
    return NormalDist().inv_cdf((1 + confidence) / 2)


def student_quantile(freedom: int, confidence: float) -> float:
    if freedom >= _MANY:
        z = normal_quantile(confidence)
        return z + (z**3 + z) / (4 * freedom)
    from scipy.special import stdtrit

    return float(stdtrit(freedom, (1 + confidence) / 2))
