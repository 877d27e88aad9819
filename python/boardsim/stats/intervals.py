"""Intervals for means and shares, from exact integer sums."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import NormalDist, stdev
from typing import Self

from boardsim.stats.estimate import Estimate, around

CONFIDENCE = 0.95
# Some figures take so many consecutive deals as one observation, so no chunk ends within them.
GROUP = 32
# A spread that rests on fewer cases than this cannot be trusted.
FEW = 10
# With fewer observations than this, a mean may be far from normally distributed.
ROUGH = 30
# From here on, a series gives Student's t to six digits, and saves importing SciPy.
_MANY = 2000


@dataclass(frozen=True)
class Moments:
    """The count, sum and sum of squares of independent observations."""

    count: int
    total: int | Fraction
    squares: int | Fraction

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

    def among(self, distinct: int) -> Self:
        """The same mean and spread, where the observations repeat and only so many differ."""
        if distinct >= self.count:
            return self
        part = Fraction(distinct, self.count)
        return type(self)(distinct, self.total * part, self.squares * part)

    @property
    def mean(self) -> float:
        return float(self.total / self.count)

    @property
    def variance(self) -> float:
        """The unbiased estimate. Integers keep it exact however many observations there are."""
        pairs = self.count * max(1, self.count - 1)
        return float((self.count * self.squares - self.total**2) / pairs)


def mean(
    moments: Moments, unit: int = 1, confidence: float = CONFIDENCE, step: float = 1
) -> Estimate:
    """Student's interval for the mean of observations that count in 1/`unit`.

    `step` is as for `steady_margin`.
    """
    value = float(moments.total / (moments.count * unit))
    if moments.count < 2:
        return Estimate(value, -math.inf, math.inf)
    error = math.sqrt(moments.variance / moments.count)
    margin = student_quantile(moments.count - 1, confidence) * error / unit
    return around(value, margin or steady_margin(moments.count, confidence, step))


def jackknife(
    value: float, values: Sequence[float], games: int, confidence: float = CONFIDENCE
) -> Estimate:
    """For any figure of so many games. Each of `values` leaves out one of their equal parts."""
    parts = len(values)
    error = stdev(values) * (parts - 1) / math.sqrt(parts)
    margin = student_quantile(parts - 1, confidence) * error
    return around(value, margin or steady_margin(games, confidence))


def steady_margin(count: int, confidence: float, step: float = 1) -> float:
    """For a sample that did not vary: rare games may still differ, each by about `step`.

    A step of 0 is for a quantity that cannot vary.
    """
    return step and (math.inf if count < FEW else step * unseen(count, confidence))


def unseen(count: int, confidence: float) -> float:
    """How likely something may be that never came up in `count` tries."""
    return 1 - math.pow(1 - confidence, 1 / count)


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
    value = float(moments.total / (moments.count * unit))
    return Estimate(value, max(0.0, center - margin), min(1.0, center + margin))


def change_in_share(moments: Moments, unit: int = 1, confidence: float = CONFIDENCE) -> Estimate:
    """For paired differences of a share. That no pair differed does not show that none can."""
    value, low, high = mean(moments, unit, confidence, step=0).values()
    if moments.variance * moments.count < FEW * unit**2:
        # Few pairs differed, so a gain and a loss are added, as in Bonett and Price's interval.
        padded = mean(moments + Moments(2, 0, 2 * unit**2), unit, confidence)
        rare = unseen(moments.count, confidence)
        low, high = min(low, padded.low, value - rare), max(high, padded.high, value + rare)
    return Estimate(value, max(-1.0, low), min(1.0, high))


def normal_quantile(confidence: float) -> float:
    return NormalDist().inv_cdf((1 + confidence) / 2)


def student_quantile(freedom: int, confidence: float) -> float:
    if freedom >= _MANY:
        z = normal_quantile(confidence)
        return z + (z**3 + z) / (4 * freedom)
    from scipy.special import stdtrit

    return float(stdtrit(freedom, (1 + confidence) / 2))
