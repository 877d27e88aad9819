"""Elo ratings, from shares of wins."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from boardsim.stats import intervals
from boardsim.stats.estimate import Estimate
from boardsim.stats.intervals import Moments

_ELO_PER_LOG_ODDS = 400 / math.log(10)
# A gap of so many Elo means winning 99 games in 100.
_FAR = 800
_UNKNOWN = Estimate(math.nan, -math.inf, math.inf)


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
    """The win share and its interval in Elo. After a clean sweep only one end is finite."""
    share = intervals.share(pairing.wins, pairing.unit, confidence)
    return Estimate(*(elo_of(each, pairing.rivals) for each in share.values()))


def ratings(players: int, pairings: Sequence[Pairing]) -> list[Estimate]:
    """Fit one rating to each player, with player 0 at zero, from independent pairings.

    This is weighted least squares on the gaps. Where the gaps do not add up, the intervals widen
    to match. If one side won every game of a pairing, its gap cannot be estimated. A player who is
    linked to player 0 by such pairings alone gets a bound, such as "above +600".
    """
    gaps = [pairing for pairing in pairings if not pairing.is_sweep]
    groups = [_fit(_linked(player, gaps), gaps) for player in range(players)]
    # A sweep that the other pairings contradict must not go unheard.
    if against := [p for p in pairings if p.is_sweep and _is_belied(p, groups[p.second])]:
        return ratings(players, [_softened(p) if p in against else p for p in pairings])
    rated = dict(groups[0])
    for _ in range(players):  # A bound may rest on another.
        bounds = {p: _bound(rated, groups[p], pairings) for p in range(players) if p not in rated}
        rated |= {player: each for player, each in bounds.items() if not math.isnan(each.value)}
    return [rated.get(player, _UNKNOWN) for player in range(players)]


def _is_belied(sweep: Pairing, above_second: dict[int, Estimate]) -> bool:
    bound, fitted = elo(sweep), above_second.get(sweep.first)
    return fitted is not None and not bound.low <= fitted.value <= bound.high


def _softened(sweep: Pairing) -> Pairing:
    """As if one of its deals had been split, which gives it a gap."""
    unit = sweep.unit
    deals = [(2 * unit * bool(sweep.wins.total), sweep.wins.count - 1), (unit, 1)]
    return replace(sweep, wins=Moments.of_counts(deals), unit=2 * unit)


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
    observed, *ends = np.array([[*elo(gap).values()] for gap in gaps]).T
    weights = np.array([_margin(gap) ** -2 for gap in gaps])
    spread = np.linalg.inv(design.T @ (weights[:, None] * design))
    parts = spread @ design.T * weights
    values = parts @ observed
    z = intervals.normal_quantile(intervals.CONFIDENCE)
    freedom = len(gaps) - len(values)
    misfit = z * z * weights @ (observed - design @ values) ** 2 / freedom if freedom else 1
    margins = np.sqrt(np.diag(spread) * max(1, misfit))
    # A gap's interval is lopsided. That shows if it is the only gap, or if the games are few.
    reach, is_rough = ends - observed, any(gap.wins.count < intervals.ROUGH for gap in gaps)
    for player, value, margin, part in zip(group[1:], values, margins, parts, strict=True):
        down = up = margin
        if (used := abs(part) > 1e-9).sum() == 1:
            down, up = abs(np.sort(part[used] * reach[:, used].ravel()))
        elif is_rough:
            # One open end among several gaps must not open every rating.
            sides = np.sort(part * np.where(np.isinf(reach), np.sign(reach) * _FAR, reach), axis=0)
            down, up = np.linalg.norm(sides, axis=1).clip(min=margin)
        fitted[player] = Estimate(*map(float, (value, value - down, value + up)))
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
    return Estimate((low + high) / 2, low, high) if -math.inf < low < high else _UNKNOWN
