"""Searches by play for the seat bonuses under which all sides win alike.

Games that are scored again with another bonus only tell where to look next, since an agent that
plays for the win would have played them otherwise. So the answer is always one that was played.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np

from boardsim.experiment.changes import seat_bonuses
from boardsim.games.registry import vary
from boardsim.model.game import Game
from boardsim.play.jobs import Job, Rows, Summer
from boardsim.play.sums import Sums
from boardsim.stats.courses import Array, shares_of
from boardsim.stats.ratios import Ratios

_LARGEST = 100
# How far off a rescored change of the shares may be, as a part of that change.
_DOUBT = 0.5
# A change of the tie-break must gain so much over whole points alone.
_FOR_A_RULE = 0.003
# So must each further point for the average side, as still stronger players need fewer.
_FOR_A_POINT = 0.003
_MOST_TIES = 0.5
# So many ties are taken to have been shared, lest a few real ones seem to show a leaning.
_EVEN_TIES = 4
# A leap needs a gap of so many standard errors.
_SURELY = 3


class Handicap(NamedTuple):
    bonuses: tuple[int, ...]
    """By side. Each of its seats gets that many points."""
    favors_later: bool = False
    """Whether the tie-break is changed so that the later seat wins, which is half a point."""

    @classmethod
    def of(cls, game: Game) -> "Handicap":
        given = seat_bonuses(game)
        return cls(_from_zero([np.mean([given[s] for s in seats]) for seats in game._sides.seats]))

    def applied(self, game: Game) -> Game:
        by_seat = {"seat_bonus": [self.bonuses[side] for side in game._sides.side_of]}
        return vary(
            game, by_seat | (game._definition.later_seat_wins_ties() if self.favors_later else {})
        )


Play = Callable[[Handicap, int], Sums]
"""Plays a job that `rescoring` has made. Each step, by its number, must have deals of its own."""


def rescoring(job: Job) -> Job:
    return replace(job, summer=Summer("sum_handicaps", [_sum_rescored]))


def search(
    game: Game, play: Play, start: Handicap, steps: int, tolerance: float
) -> dict[Handicap, float]:
    """Those that were played, the fairest first, each with how far its worst side is from even.

    One is left out if it only turns wins into ties.
    """
    has_rule = bool(game._definition.later_seat_wins_ties())
    # More games of these would teach nothing. The game's own is one, or there would be no search.
    uneven = {Handicap.of(game)}
    trials: list[_Trial] = []
    played, drawn, center = set[Handicap](), set[Handicap](), start

    def gaps(handicap: Handicap) -> Array:
        """Every trial has its say, or the luck of a single one would decide."""
        steepest = max(float(abs(each.slopes).max()) for each in trials)
        guesses = (each.guess(handicap, steepest) for each in trials)
        shares, weights = zip(*filter(None, guesses), strict=True)
        return np.asarray(np.average(shares, axis=0, weights=weights) - game._sides.even_share)

    def cost(handicap: Handicap) -> tuple[float, Handicap]:
        """By all sides' gaps together, which luck sways less than it does the largest."""
        size = _FOR_A_RULE * handicap.favors_later + _FOR_A_POINT * np.mean(handicap.bonuses)
        return float(gaps(handicap).std() + size), handicap

    def ranked(among: set[Handicap]) -> list[Handicap]:
        return sorted(among - drawn, key=cost)

    for step in range(steps):
        sums = play(center, step)
        played.add(center)
        trials.append(_Trial(center, sums, has_rule))
        if sums.ratios["shared"].x[0] > _MOST_TIES * sums.games:
            drawn.add(center)
        leap = _leap(center, sums)
        is_far = max(abs(np.subtract(leap.bonuses, center.bonuses))) > 1 and leap not in played
        gap, luck = abs(gaps(center)).max(), _SURELY * math.sqrt(trials[-1].noise)
        is_far &= gap > luck
        uneven |= {center} if gap > max(luck, tolerance) else set()
        nearby = {handicap for each in trials for handicap in each.nearby}
        center = leap if is_far else (ranked(nearby - uneven) or [center])[0]
    return {handicap: float(abs(gaps(handicap)).max()) for handicap in ranked(played)}


class _Trial:
    """What the games under one handicap suggest of others."""

    def __init__(self, center: Handicap, sums: Sums, has_rule: bool) -> None:
        moves = _moves(sides := len(center.bonuses))
        wins = sums.ratios["wins"].x.astype(float).reshape(2, len(moves), sides)
        shares = wins / wins.sum(axis=-1, keepdims=True)
        shares[0] += _by_tie_break(sums, sides)
        # Games in which the later seat wins ties do not show what the game's own tie-break does.
        ties = (False, True)[center.favors_later : 1 + has_rule]
        self.center, self.noise = center, 1 / (4 * sums.games)
        self.nearby = {
            Handicap(_from_zero(np.add(center.bonuses, move).tolist()), later): shares[
                +later, place
            ]
            for later, (place, move) in product(ties, enumerate(moves))
        }
        raised, lowered = (
            [shares[0, moves.index(_from_zero(each.tolist()))] for each in sign * np.eye(sides)]
            for sign in (1, -1)
        )
        self.slopes = np.subtract(raised, lowered) / 2
        """What a point for each side does to the shares."""

    def guess(self, handicap: Handicap, steepest: float) -> tuple[Array, float] | None:
        """The shares, with a weight. Far away, a point may count as much as it does anywhere."""
        base = self.nearby.get(self.center._replace(favors_later=handicap.favors_later))
        if base is None:
            return None
        if (shares := self.nearby.get(handicap)) is not None:
            change = abs(shares - self.nearby[self.center]).max()
        else:
            moved = np.subtract(handicap.bonuses, self.center.bonuses)
            shares, change = base + moved @ self.slopes, steepest * np.ptp(moved)
        return shares, 1 / (self.noise + (_DOUBT * change) ** 2)


def _by_tie_break(sums: Sums, sides: int) -> Array:
    """What each move's new ties add to the shares, if they are broken as the real ones were."""
    tied, won, new = (
        sums.ratios[name].x.astype(float).reshape(-1, sides, sides)
        for name in ("tied", "ties won", "new ties")
    )
    leaning = (won[0] - won[0].T) / (tied[0] + _EVEN_TIES)
    return np.asarray((new * leaning).sum(axis=-1) / (2 * sums.games))


def _leap(center: Handicap, sums: Sums) -> Handicap:
    """Each side gets what would bring its share to even, if the others stayed as they are."""
    sides = len(center.bonuses)
    by_need = sums.ratios["needs"].x.astype(float).reshape(sides, -1)
    shares = (by_need.cumsum(axis=1) - by_need / 2) / sums.games
    gaps, sizes = abs(shares - 1 / sides), abs(np.arange(-_LARGEST, _LARGEST + 1))
    needs = np.array([np.lexsort((sizes, own))[0] for own in gaps]) - _LARGEST
    return center._replace(
        bonuses=_from_zero(
            np.add(center.bonuses, np.rint((needs - needs.min()) * (sides - 1) / sides)).tolist()
        )
    )


def _moves(sides: int) -> list[tuple[int, ...]]:
    """Every way to move one side or two by a point, or none."""
    moves = set()
    for pair, points in product(combinations(range(sides), 2), product((-1, 0, 1), repeat=2)):
        moved = dict(zip(pair, points, strict=True))
        moves.add(_from_zero([moved.get(side, 0) for side in range(sides)]))
    return sorted(moves)


def _sum_rescored(game: Game, rows: Rows) -> dict[str, Ratios]:
    """Only the totals are of use, so each is a single observation."""
    scores, count, point = rows["scores"].astype(np.int64), game._sides.count, game._sides.point
    is_best = scores == scores.max(axis=1, keepdims=True)
    # A part of a point for the real winners keeps the game's tie-break, where it was used.
    as_it_is = rows["winners"] & (is_best.sum(axis=1, keepdims=True) > 1)
    moved = scores[:, np.newaxis] + point * np.array(_moves(count))
    by_own, by_seat = (
        (ranks := count * moved + tie_break) == ranks.max(axis=-1, keepdims=True)
        for tie_break in (as_it_is[:, np.newaxis], np.arange(count))
    )
    is_new_tie = (by_own.sum(axis=-1) == 2) & (by_own > is_best[:, np.newaxis]).any(axis=-1)
    newly_tied, best = (by_own & is_new_tie[..., np.newaxis]).astype(int), is_best.astype(int)
    needs = []
    for side in range(count):
        behind = (np.delete(scores, side, axis=1).max(axis=1) - scores[:, side]) // point
        needs.append(
            np.bincount(behind.clip(-_LARGEST, _LARGEST) + _LARGEST, minlength=2 * _LARGEST + 1)
        )
    totals = {
        "wins": [shares_of(each).sum(axis=0).ravel() for each in (by_own, by_seat)],
        "tied": best.T @ best,
        "ties won": rows["winners"].T @ best,
        "new ties": [np.einsum("gma,gmb->mab", newly_tied, newly_tied).ravel()],
        "needs": needs,
        "shared": [[np.count_nonzero(rows["winners"].sum(axis=1) > 1)]],
    }
    return {name: Ratios.of([np.concatenate(own)]) for name, own in totals.items()}


def _from_zero(bonuses: Sequence[Any]) -> tuple[int, ...]:
    """Only the differences matter, and a rulebook gives points rather than takes them."""
    return tuple(min(_LARGEST, int(each - min(bonuses))) for each in bonuses)
