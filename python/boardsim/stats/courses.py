"""Statistics of how games run, from each seat's standing after each round."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardsim._core import WHOLE_WIN
from boardsim.stats.intervals import GROUP
from boardsim.stats.ratios import Ratios

LEADS = {"1 to 3": 1, "4 to 6": 4, "7 to 10": 7, "11 to 15": 11, "16 or more": 16}

Array = NDArray[Any]


def shares_of(is_winner: Array) -> Array:
    """Each seat's part of the win, in 1/WHOLE_WIN. The seats are the last axis."""
    return np.asarray(is_winner * (WHOLE_WIN // is_winner.sum(axis=-1, keepdims=True)))


def lead_of(scores: Array) -> Array:
    """How far the best seat is ahead of the next."""
    ranked = np.sort(scores, axis=-1)
    return np.asarray(ranked[..., -1] - ranked[..., -2])


def comebacks(standings: Array, rounds: Array, winners: Array) -> Array:
    """For each game, the part of its win that went to seats that were behind halfway through."""
    halfway = standings[np.arange(len(rounds)), np.clip(rounds // 2, 1, standings.shape[1]) - 1]
    return np.asarray((shares_of(winners) * ~_leaders(halfway)).sum(axis=1))


def sum_courses(standings: Array) -> dict[str, Ratios]:
    """`standings` is by game, round and seat. A game that has ended keeps its last."""
    games, rounds, players = standings.shape
    actual = standings[: games - games % GROUP].reshape(-1, GROUP, rounds, players)
    gains = np.diff(actual, axis=2, prepend=0)
    # In the null, each round's gains come from another game of a group, which is one observation.
    mixed = np.stack([np.roll(gains[:, :, r], r, axis=1) for r in range(rounds)], 2).cumsum(axis=2)
    (won, led), (null_won, null_led) = _leaders_wins(actual), _leaders_wins(mixed)
    changes, null_changes = _lead_changes(actual), _lead_changes(mixed)

    bands = np.searchsorted(list(LEADS.values()), lead_of(actual), side="right")
    in_band = bands[..., np.newaxis] == np.arange(1, len(LEADS) + 1)
    won_by_band = (won[..., np.newaxis] * in_band).sum(axis=1).reshape(len(actual), -1)

    # Differences between two games remove what a seat gains in every game.
    apart = actual[:, ::2] - actual[:, 1::2]
    ahead = players * apart - apart.sum(axis=-1, keepdims=True)
    later = ahead[:, :, -1:] - ahead
    return {
        "leader wins": Ratios.of(won.sum(axis=1), WHOLE_WIN * led.sum(axis=1)),
        "null leader wins": Ratios.of(null_won.sum(axis=1), WHOLE_WIN * null_led.sum(axis=1)),
        "excess": Ratios.of(
            (_split_wins(actual) - _split_wins(mixed)).sum(axis=1), GROUP * WHOLE_WIN**2
        ),
        "by lead": Ratios.of(won_by_band, WHOLE_WIN * in_band.sum(axis=1).reshape(len(actual), -1)),
        "lead changes": Ratios.of(np.stack([changes, null_changes], axis=-1).sum(axis=1), GROUP),
        "carry": Ratios.of((ahead * later).sum(axis=(1, 3)), (ahead * ahead).sum(axis=(1, 3))),
    }


def _leaders(course: Array) -> Array:
    return np.asarray(course == course.max(axis=-1, keepdims=True))


def _split_wins(course: Array) -> Array:
    """The final share of those who lead, with a tie split evenly, in 1/WHOLE_WIN squared."""
    leading = shares_of(_leaders(course))
    return np.asarray((leading * leading[:, :, -1:]).sum(axis=-1))


def _leaders_wins(course: Array) -> tuple[Array, Array]:
    """By group, game and round: the final share of a sole leader, and whether there is one."""
    has_leader = _leaders(course).sum(axis=-1) == 1
    return _split_wins(course) * has_leader // WHOLE_WIN, has_leader


def _lead_changes(course: Array) -> Array:
    leading = _leaders(course)
    leader, changes = np.full(course.shape[:2], -1), np.zeros(course.shape[:2], np.int64)
    for round_ in range(course.shape[2]):
        now = leading[:, :, round_]
        new = np.where(now.sum(axis=-1) == 1, now.argmax(axis=-1), leader)
        changes += (leader >= 0) & (new != leader)
        leader = new
    return changes
