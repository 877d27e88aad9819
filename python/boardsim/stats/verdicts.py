"""Judges an estimate against a tolerance. With enough games all is significant, so size decides."""

import math
from typing import Literal

from boardsim.stats.estimate import Estimate
from boardsim.stats.intervals import CONFIDENCE

Side = Literal["below", "within", "above", "unsure"]


def corrected(comparisons: int, confidence: float = CONFIDENCE) -> float:
    """The confidence at which each of so many intervals must hold, for all to hold (Bonferroni)."""
    return 1 - (1 - confidence) / max(1, comparisons)


def side_of(estimate: Estimate, center: float, tolerance: float) -> Side:
    """Where the whole interval lies, if it does not cross an edge of the band."""
    if estimate.high < center - tolerance:
        return "below"
    if estimate.low > center + tolerance:
        return "above"
    is_inside = center - tolerance <= estimate.low and estimate.high <= center + tolerance
    return "within" if is_inside else "unsure"


def growth_to_clear(estimate: Estimate, *edges: float) -> float:
    """How many times the data would keep the interval off the edges, if the estimate held."""
    distance = min(abs(estimate.value - edge) for edge in edges)
    margin = max(estimate.high - estimate.value, estimate.value - estimate.low)
    return (margin / distance) ** 2 if distance else math.inf
