"""Elo ratings, from shares of wins."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from boardsim.stats import intervals
from boardsim.stats.estimate import Estimate
from boardsim.stats.intervals import Moments

_ELO_PER_LOG_ODDS = 400 / math.log(10)


@dataclass(frozen=True)
class Pairing:
    """The wins of one `first` at a table with `rivals` copies of `second`, in 1/`unit`."""

    first: int
    second: int
    wins: Moments
    unit: int
    rivals: int = 1

    @property
    def is_sweep(self) -> bool:
        return self.wins.total in (0, self.wins.count * self.unit)


def elo_of(share: float, rivals: int = 1) -> float:
    """The rating gap at which one player among `rivals` equal others has this share of wins."""
    if not 0 < share < 1:
        return math.copysign(math.inf, share - 0.5)
    return _ELO_PER_LOG_ODDS * math.log(rivals * share / (1 - share))


def elo(pairing: Pairing, confidence: float = intervals.CONFIDENCE) -> Estimate:
    """The gap between the two. After a clean sweep it is infinite, with a one-sided bound."""
    wins, rivals = pairing.wins, pairing.rivals
    if not pairing.is_sweep:
        share = intervals.share(wins, pairing.unit, confidence)
        return Estimate(*(elo_of(share[key], rivals) for key in ("value", "low", "high")))
    # The least share for which a sweep is not too unlikely. It holds whatever the ties and pairing.
    least = (1 - confidence) ** (1 / wins.count)
    if wins.total:
        return Estimate(math.inf, elo_of(least, rivals), math.inf)
    return Estimate(-math.inf, -math.inf, elo_of(1 - least, rivals))


def ratings(players: int, pairings: Sequence[Pairing]) -> list[Estimate]:
    """Fit one rating to each player, with player 0 at zero, from independent pairings.

    This is weighted least squares on the gaps. Where the gaps do not add up, the intervals widen
    to match. A sweep gives no gap, so a player whom only sweeps tie to player 0 gets a bound.
    """
    gaps = [pairing for pairing in pairings if not pairing.is_sweep]
    groups = {player: _fit(_linked(player, gaps), gaps) for player in range(players)}
    return [
        groups[0][player] if player in groups[0] else _bound(groups[0], groups[player], pairings)
        for player in range(players)
    ]


def _linked(origin: int, gaps: Sequence[Pairing]) -> list[int]:
    group = [origin]
    for player in group:
        for pair in ({gap.first, gap.second} for gap in gaps):
            group += sorted(pair - set(group)) if player in pair else []
    return group


def _fit(group: list[int], all_gaps: Sequence[Pairing]) -> dict[int, Estimate]:
    """Ratings against the group's first."""
    import numpy as np

    fitted = {group[0]: Estimate(0.0, 0.0, 0.0)}
    gaps = [gap for gap in all_gaps if gap.first in group]
    if not gaps:
        return fitted
    design = np.array([[(g.first == p) - (g.second == p) for p in group[1:]] for g in gaps])
    observed = np.array([elo(gap).value for gap in gaps])
    weights = np.array([_margin(gap) ** -2 for gap in gaps])
    spread = np.linalg.inv(design.T @ (weights[:, None] * design))
    values = spread @ design.T @ (weights * observed)
    z = intervals.normal_quantile(intervals.CONFIDENCE)
    freedom = len(gaps) - len(values)
    misfit = z * z * weights @ (observed - design @ values) ** 2 / freedom if freedom else 1
    margins = np.sqrt(np.diag(spread) * max(1, misfit))
    for player, value, margin in zip(group[1:], values.tolist(), margins.tolist(), strict=True):
        fitted[player] = Estimate(value, value - margin, value + margin)
    return fitted


def _margin(gap: Pairing) -> float:
    """Half the width of the gap's interval, by the slope of Elo at the share."""
    share = intervals.share(gap.wins, gap.unit)
    slope = _ELO_PER_LOG_ODDS / (share.value * (1 - share.value))
    return slope * (share.high - share.low) / 2


def _bound(
    anchored: dict[int, Estimate], own: dict[int, Estimate], pairings: Sequence[Pairing]
) -> Estimate:
    """Bound the first of `own` by the sweeps between its group and the anchored one."""
    low, high = -math.inf, math.inf
    for pairing in pairings:
        gap = elo(pairing)
        ours, theirs, least, most = pairing.first, pairing.second, gap.low, gap.high
        if theirs in own:
            ours, theirs, least, most = theirs, ours, -most, -least
        if ours in own and theirs in anchored:
            low = max(low, anchored[theirs].low + least - own[ours].high)
            high = min(high, anchored[theirs].high + most - own[ours].low)
    if math.isinf(low) != math.isinf(high):
        return Estimate(high if math.isinf(high) else low, low, high)
    return Estimate((low + high) / 2, min(low, high), max(low, high))
