"""Judges an estimate against a tolerance. With enough games all is significant, so size decides."""

import math
from typing import Literal

from boardsim.stats.estimate import Estimate
from boardsim.stats.intervals import CONFIDENCE, normal_quantile

Place = Literal["below", "within", "above", "unsure"]


def corrected(comparisons: int, confidence: float = CONFIDENCE) -> float:
    """The confidence at which each of so many intervals must hold, for all to hold (Bonferroni)."""
    return 1 - (1 - confidence) / max(1, comparisons)


def widening(comparisons: int) -> float:
    """How many times as wide that makes an interval."""
    return normal_quantile(corrected(comparisons)) / normal_quantile(CONFIDENCE)


def for_ranking(figures: int) -> float:
    """The confidence at which no two of so many equal figures should have intervals apart."""
    z = normal_quantile(corrected(math.comb(figures, 2)))
    # Two intervals of one width come apart at a gap of 2 margins, where sqrt(2) would do.
    return max(CONFIDENCE, math.erf(z / 2))


def place_of(estimate: Estimate, least: float, most: float) -> Place:
    """Where the whole interval lies, if it does not cross an end of the band."""
    if estimate.high < least:
        return "below"
    if estimate.low > most:
        return "above"
    return "within" if least <= estimate.low and estimate.high <= most else "unsure"


def growth_to_clear(estimate: Estimate, *edges: float) -> float:
    """How many times the data would keep the interval off the edges, if the estimate held."""
    distance = min(abs(estimate.value - edge) for edge in edges)
    margin = max(estimate.high - estimate.value, estimate.value - estimate.low)
    return (margin / distance) ** 2 if distance else math.inf
