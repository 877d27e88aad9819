"""Ratios of sums over independent observations, for many quantities at once."""

import math
from dataclasses import astuple, dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boardsim.stats.estimate import Estimate
from boardsim.stats.intervals import CONFIDENCE, Moments, normal_quantile, student_quantile


@dataclass(frozen=True)
class Ratios:
    """For each quantity, exact sums of x, y and their products. The quantity is sum x / sum y."""

    count: int
    x: NDArray[Any]
    y: NDArray[Any]
    xx: NDArray[Any]
    xy: NDArray[Any]
    yy: NDArray[Any]

    @classmethod
    def of(cls, above: ArrayLike, below: ArrayLike = 1) -> Self:
        """From integer arrays with a row for each observation and a column for each quantity."""
        x, y = (a.astype(np.int64) for a in np.broadcast_arrays(above, below))
        largest = int(max(np.abs(x).max(initial=0), np.abs(y).max(initial=0)))
        if largest**2 * len(x) >= 2**63:
            x, y = x.astype(object), y.astype(object)
        return cls(len(x), *(a.sum(axis=0).astype(object) for a in (x, y, x * x, x * y, y * y)))

    def to_data(self) -> list[Any]:
        count, *arrays = astuple(self)
        return [count, *(array.tolist() for array in arrays)]

    @classmethod
    def from_data(cls, data: list[Any]) -> Self:
        count, *arrays = data
        return cls(count, *(np.array(array, dtype=object) for array in arrays))

    def __add__(self, other: Self) -> Self:
        return type(self)(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    def moments(self) -> list[Moments]:
        """Of each x alone."""
        return [Moments(self.count, *sums) for sums in zip(self.x, self.xx, strict=True)]

    def estimates(self, confidence: float = CONFIDENCE) -> list[Estimate | None]:
        """By the delta method. A quantity that was never observed gives `None`."""
        quantile = student_quantile(self.count - 1, confidence) if self.count > 1 else math.inf
        return [
            _ratio(*sums, quantile, self.count) if sums[1] else None for sums in self._columns()
        ]

    def shares(self, unit: int = 1, confidence: float = CONFIDENCE) -> list[Estimate | None]:
        """The same for shares, where one case adds `unit` to y.

        As in the Agresti-Coull interval, a few cases of each kind are added, so that a share of
        0 or 1 is not taken for certain.
        """
        z = normal_quantile(confidence)
        added, square = z * z / 2 * unit, z * z / 2 * unit**2
        found: list[Estimate | None] = []
        for x, y, xx, xy, yy in self._columns():
            padded = _ratio(
                x + added, y + 2 * added, xx + square, xy + square, yy + 2 * square, z, math.inf
            )
            found.append(
                Estimate(x / y, max(0.0, padded.low), min(1.0, padded.high)) if y else None
            )
        return found

    def _columns(self) -> list[tuple[int, int, int, int, int]]:
        return list(zip(self.x, self.y, self.xx, self.xy, self.yy, strict=True))


def _ratio(
    x: float, y: float, xx: float, xy: float, yy: float, quantile: float, count: float
) -> Estimate:
    if count < 2:
        return Estimate(x / y, -math.inf, math.inf)
    residuals = (xx * y * y - 2 * xy * x * y + yy * x * x) / (y * y)
    margin = quantile * math.sqrt(max(0.0, residuals) / (1 - 1 / count)) / abs(y)
    return Estimate(x / y, x / y - margin, x / y + margin)
