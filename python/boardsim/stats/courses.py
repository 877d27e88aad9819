"""Statistics of how games run, from each side's standing after each round."""

from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardsim._core import whole_win
from boardsim.stats.estimate import Estimate
from boardsim.stats.intervals import CONFIDENCE, GROUP
from boardsim.stats.ratios import Ratios, difference

LEADS = {"1 to 3": 1, "4 to 6": 4, "7 to 10": 7, "11 to 15": 11, "16 or more": 16}
# In medians of the leads that are not zero.
_OUTLYING = 5

Array = NDArray[Any]


def shares_of(is_winner: Array) -> Array:
    """Each side's part of the win, of `whole_win`. The sides are the last axis."""
    whole = whole_win(is_winner.shape[-1])
    return np.asarray(is_winner * (whole // is_winner.sum(axis=-1, keepdims=True).clip(min=1)))


def lead_of(scores: Array) -> Array:
    """How far the best side is ahead of the next."""
    ranked = np.sort(scores, axis=-1)
    return np.asarray(ranked[..., -1] - ranked[..., -2])


def bands_of(leads: Array, point: int) -> Array:
    """The place in `LEADS` of each, from 1, and 0 for no lead. A part of a point counts as one."""
    return np.searchsorted(list(LEADS.values()), -(-leads // point), side="right")


def comebacks(standings: Array, rounds: Array, winners: Array) -> Array:
    """For each game, the part of its win that went to sides that were behind halfway through."""
    halfway = standings[np.arange(len(rounds)), np.clip(rounds // 2, 1, standings.shape[1]) - 1]
    return np.asarray((shares_of(winners) * ~_leaders(halfway)).sum(axis=1))


def goes_on(lengths: Array, traced: int) -> Array:
    """By game and round: whether another round follows. It stops with the longest game."""
    return np.asarray(lengths[:, np.newaxis] > np.arange(1, lengths.clip(1, traced).max() + 1))


def sum_courses(standings: Array, lengths: Array, winners: Array) -> dict[str, Ratios]:
    """`standings` is by game, round and side. A game that has ended keeps its last."""
    games, traced, players = standings.shape
    grouped, is_open = games - games % GROUP, goes_on(lengths, traced)
    rounds = is_open.shape[1]
    actual = standings[:grouped, :rounds].reshape(-1, GROUP, rounds, players)
    is_open = is_open[:grouped].reshape(-1, GROUP, rounds)
    gains = np.diff(actual, axis=2, prepend=0)
    # In the null, each round's gains come from another game of a group, which is one observation.
    mixed = np.stack([np.roll(gains[:, :, r], r, axis=1) for r in range(rounds)], 2).cumsum(axis=2)
    won, led = _leaders_wins(actual, winners[:grouped].reshape(-1, GROUP, 1, players))
    null_won, null_led = _leaders_wins(mixed, _leaders(mixed[:, :, -1:]))
    changes, null_changes = _lead_changes(actual), _lead_changes(mixed)

    real, null = (
        ((won * is_open).sum(1), whole_win(players) * (led & is_open).sum(1)),
        (null_won.sum(1), whole_win(players) * null_led.sum(1)),
    )

    # Differences between two games remove what a seat gains in every game.
    apart, are_open = actual[:, ::2] - actual[:, 1::2], is_open[:, ::2] & is_open[:, 1::2]
    ahead = players * apart - apart.sum(axis=-1, keepdims=True)
    ahead, later = ahead * are_open[..., np.newaxis], ahead[:, :, -1:] - ahead
    ahead = _without_outliers(ahead)
    by_round = {
        "leader wins": Ratios.of(*real),
        "null leader wins": Ratios.of(*null),
        "carry": Ratios.of((ahead * later).sum(axis=(1, 3)), (ahead * ahead).sum(axis=(1, 3))),
    }
    by_round |= {f"crossed {n}": Ratios.of(*pair) for n, pair in enumerate(product(real, null))}
    turns = Ratios.of(np.stack([changes, null_changes], axis=-1).sum(axis=1), GROUP)
    return {name: each.padded(traced) for name, each in by_round.items()} | {"lead changes": turns}


def sum_deficits(standings: Array, lengths: Array, winners: Array, point: int) -> dict[str, Ratios]:
    """For each band of `LEADS` and each round, the wins of the sides that were so far behind."""
    is_open = goes_on(lengths, standings.shape[1])
    played = standings[:, : is_open.shape[1]]
    deficits = played.max(axis=-1, keepdims=True) - played
    bands = bands_of(deficits, point) * is_open[..., np.newaxis]
    wins, found = shares_of(winners)[:, np.newaxis], {}
    whole = whole_win(winners.shape[-1])
    for band, label in enumerate(LEADS, start=1):
        within = bands == band
        behind = Ratios.of((wins * within).sum(axis=-1), whole * within.sum(axis=-1))
        found[f"behind {label}"] = behind.padded(standings.shape[1])
    return found


def excess(sums: dict[str, Ratios], round_: int, confidence: float = CONFIDENCE) -> Estimate:
    """The win share of the leader after that round, less the same in the null."""
    crossed = [sums[f"crossed {n}"] for n in range(4)]
    return difference(
        sums["leader wins"], sums["null leader wins"], crossed, round_ - 1, confidence
    )


def _leaders(course: Array) -> Array:
    return np.asarray(course == course.max(axis=-1, keepdims=True))


def _leaders_wins(course: Array, winners: Array) -> tuple[Array, Array]:
    """By group, game and round: the final share of a sole leader, and whether there is one."""
    leading = _leaders(course)
    has_leader = leading.sum(axis=-1) == 1
    return (leading * shares_of(winners)).sum(axis=-1) * has_leader, has_leader


def _without_outliers(leads: Array) -> Array:
    """By group, pair, round and side. A few huge leads would hide what the usual ones bring."""
    sizes = abs(leads).max(axis=-1, keepdims=True)
    middle = sizes.shape[1] - 1 - np.count_nonzero(sizes, axis=1, keepdims=True) // 2
    usual = np.take_along_axis(np.sort(sizes, axis=1), middle, axis=1)
    return np.asarray(leads * (sizes <= _OUTLYING * usual))


def _lead_changes(course: Array) -> Array:
    leading = _leaders(course)
    leader, changes = np.full(course.shape[:2], -1), np.zeros(course.shape[:2], np.int64)
    for round_ in range(course.shape[2]):
        now = leading[:, :, round_]
        new = np.where(now.sum(axis=-1) == 1, now.argmax(axis=-1), leader)
        changes += (leader >= 0) & (new != leader)
        leader = new
    return changes
