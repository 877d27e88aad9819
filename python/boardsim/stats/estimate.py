"""A measured value with its interval."""

import math
from collections.abc import Iterable
from typing import Any


class Estimate(dict[str, float]):
    """A value and its 95% interval, as attributes or as the keys of a dict.

    A bound that the data cannot give is infinite, and `null` in JSON.
    """

    def __init__(self, value: Any, low: float | None = None, high: float | None = None) -> None:
        # `dataclasses.asdict` and its like rebuild a dict by calling its class with the items.
        super().__init__(value if low is None else {"value": value, "low": low, "high": high})

    @property
    def value(self) -> float:
        return self["value"]

    @property
    def low(self) -> float:
        return self["low"]

    @property
    def high(self) -> float:
        return self["high"]

    def __repr__(self) -> str:
        return f"Estimate(value={self.value:.6g}, low={self.low:.6g}, high={self.high:.6g})"

    def __reduce__(self) -> tuple[type, tuple[float, float, float]]:
        return Estimate, (self.value, self.low, self.high)


def known(labels: Iterable[Any], estimates: list[Estimate | None]) -> dict[Any, Estimate]:
    """Leave out what was never observed."""
    return {label: each for label, each in zip(labels, estimates, strict=True) if each is not None}


def around(value: float, margin: float) -> Estimate:
    return Estimate(value, value - margin, value + margin)


def clipped(estimate: Estimate, least: float = 0.0, most: float = 1.0) -> Estimate:
    """Keep it to what is possible. The interval moves with the value, so that it keeps a width."""
    value = min(max(estimate.value, least), most)
    low, high = (end + value - estimate.value for end in (estimate.low, estimate.high))
    return Estimate(value, max(low, least), min(high, most))


def distance(estimate: Estimate, goal: float) -> Estimate:
    """How far it lies from `goal`, to either side."""
    low, high = estimate.low - goal, estimate.high - goal
    return Estimate(abs(estimate.value - goal), max(0.0, low, -high), max(-low, high))


def widened(estimate: Estimate, factor: float) -> Estimate:
    """With each end so many times as far from the value. A mere bound stays where it is."""
    value, low, high = estimate.values()
    if not math.isfinite(value):
        return estimate
    return Estimate(value, value - factor * (value - low), value + factor * (high - value))


def are_apart(first: Estimate, second: Estimate) -> bool:
    return first.high < second.low or second.high < first.low


def running_sums(steps: list[Estimate]) -> list[Estimate]:
    """From zero on, for steps that are independent."""
    sums = [Estimate(0, 0, 0)]
    for step in steps:
        value = sums[-1].value + step.value
        margin = math.hypot(sums[-1].high - sums[-1].value, step.high - step.value)
        sums.append(around(value, margin))
    return sums
