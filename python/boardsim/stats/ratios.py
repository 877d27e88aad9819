"""Ratios of sums over independent observations, for many quantities at once."""

import math
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boardsim.stats import intervals
from boardsim.stats.estimate import Estimate, around, clipped
from boardsim.stats.intervals import CONFIDENCE, FEW, GROUP, Moments, student_quantile


@dataclass(frozen=True)
class Ratios:
    """For each quantity, exact sums of x, y and their products. The quantity is sum x / sum y."""

    count: int
    x: NDArray[Any]
    y: NDArray[Any]
    xx: NDArray[Any]
    xy: NDArray[Any]
    yy: NDArray[Any]
    repeats: float = field(default=1, kw_only=True)
    """How often the same game is among them, on average. It is not stored."""

    @classmethod
    def of(cls, above: ArrayLike, below: ArrayLike = 1) -> Self:
        """From integer arrays with a row for each observation and a column for each quantity."""
        x, y = (a.astype(np.int64) for a in np.broadcast_arrays(above, below))
        largest = int(max(np.abs(x).max(initial=0), np.abs(y).max(initial=0)))
        if largest**2 * len(x) >= 2**63:
            x, y = x.astype(object), y.astype(object)
        return cls(len(x), *(a.sum(axis=0).astype(object) for a in (x, y, x * x, x * y, y * y)))

    def to_data(self) -> list[Any]:
        return [self.count, *(array.tolist() for array in self._arrays())]

    @classmethod
    def from_data(cls, data: list[Any]) -> Self:
        count, *arrays = data
        return cls(count, *(np.array(array, dtype=object) for array in arrays))

    def __add__(self, other: Self) -> Self:
        sums = map(np.add, self._arrays(), other._arrays())
        return type(self)(self.count + other.count, *sums)

    def repeated(self, times: float) -> Self:
        return replace(self, repeats=times)

    @property
    def distinct(self) -> int:
        return max(1, round(self.count / self.repeats))

    def padded(self, width: int) -> Self:
        """With the last quantity repeated, until there are so many."""
        columns = np.arange(width)
        return type(self)(self.count, *(a.take(columns, mode="clip") for a in self._arrays()))

    def moments(self) -> list[Moments]:
        """Of each x alone."""
        columns = zip(self.x, self.xx, strict=True)
        return [Moments(self.count, *sums).among(self.distinct) for sums in columns]

    def estimates(self, confidence: float = CONFIDENCE, step: float = 1) -> list[Estimate | None]:
        """By the delta method, with the `step` of a mean. What was never observed gives `None`."""

        def estimate(x: int, y: int, xx: int, xy: int, yy: int) -> Estimate:
            # A few observations may hold nearly all of y, and then only those count.
            cases = math.ceil(y * y / yy / self.repeats)
            count = cases if cases < min(FEW, self.distinct / 2) else self.distinct
            margin = _margin(self.repeats * _spread(x, y, xx, xy, yy), count, confidence)
            return around(x / y, margin or intervals.steady_margin(cases, confidence, step))

        return [estimate(*sums) if sums[1] else None for sums in self._columns()]

    def shares(
        self, unit: int = 1, confidence: float = CONFIDENCE, in_groups: bool = False
    ) -> list[Estimate | None]:
        """The same for shares, where one case adds `unit` to y.

        As in the Agresti-Coull interval, a few cases of each kind are added, so that a share of
        0 or 1 is not taken for certain. Groups of cases are few, and so need Student's quantile.
        """
        z = intervals.normal_quantile(confidence)
        added = self.repeats * z * z / 2 * unit
        square, count = added * unit, self.distinct
        found: list[Estimate | None] = []
        for x, y, xx, xy, yy in self._columns():
            above, below = x + added, y + 2 * added
            spread = self.repeats * _spread(above, below, xx + square, xy + square, yy + 2 * square)
            margin = _margin(spread, count, confidence) if in_groups else z * math.sqrt(spread)
            _, low, high = around(above / below, margin).values()
            found.append(Estimate(x / y, max(0.0, low), min(1.0, high)) if y else None)
        return found

    def _columns(self) -> list[tuple[int, int, int, int, int]]:
        return list(zip(*self._arrays(), strict=True))

    def _arrays(self) -> tuple[NDArray[Any], ...]:
        return self.x, self.y, self.xx, self.xy, self.yy


def difference(
    first: Ratios, second: Ratios, crossed: list[Ratios], place: int, confidence: float
) -> Estimate:
    """One share less another, where each observation is a group of games that serves both.

    `crossed` pairs x with x, x with y, y with x and y with y, of the first and the second.
    """
    own, other = first._columns()[place], second._columns()[place]
    a, b = Fraction(*own[:2]), Fraction(*other[:2])
    xx, xy, yx, yy = (each.xy[place] for each in crossed)
    together = (xx - b * xy - a * yx + a * b * yy) / (own[1] * other[1])
    spread = _spread(*map(Fraction, own)) + _spread(*map(Fraction, other)) - 2 * together
    # Where leaders nearly always win, the spread rests on a game or two, or on none.
    least = intervals.unseen(math.ceil(first.count * GROUP / first.repeats), confidence)
    margin = _margin(first.repeats * spread, first.distinct, confidence)
    return clipped(around(float(a - b), max(margin, least)), -1.0)


def _spread(*sums: Any) -> Any:
    """The variance of the ratio, from the sums of one quantity."""
    x, y, xx, xy, yy = sums
    return max(0, xx * y * y - 2 * xy * x * y + yy * x * x) / y**4


def _margin(spread: float, count: int, confidence: float) -> float:
    if count < 2:
        return math.inf
    return student_quantile(count - 1, confidence) * math.sqrt(spread / (1 - 1 / count))
