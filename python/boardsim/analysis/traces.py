"""Sums the rows of traced games (cpp/core/probes.hpp) for `runaway`, `components` and `shape`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardsim._core import TRACED_ROUNDS, WHOLE_WIN
from boardsim.games.features import Grid, Picks
from boardsim.games.game import Game
from boardsim.runs.jobs import GROUP, Columns
from boardsim.stats.ratios import Ratios

LEADS = {"1 to 3": 1, "4 to 6": 4, "7 to 10": 7, "11 to 15": 11, "16 or more": 16}
MARGINS = {"0": 0, **LEADS}

Array = NDArray[Any]


def sum_traces(game: Game, arms: Sequence[Columns]) -> dict[str, Ratios]:
    columns, players = arms[0], game.players
    rows, end = columns["measurements"], 1 + players * TRACED_ROUNDS
    standings = rows[:, 1:end].reshape(len(rows), players, -1).transpose(0, 2, 1)
    features = rows[:, end:].reshape(len(rows), players, -1)
    wins = shares_of(columns["winners"])
    sums = _sum_shape(columns, rows[:, 0]) | _sum_parts(columns["score_parts"], wins)
    sums |= _sum_features(game, features, wins)
    return sums | (sum_courses(standings) if players > 1 else {})


def shares_of(is_winner: Array) -> Array:
    """Each seat's part of the win, in 1/WHOLE_WIN. The seats are the last axis."""
    return np.asarray(is_winner * (WHOLE_WIN // is_winner.sum(axis=-1, keepdims=True)))


def lead_of(scores: Array) -> Array:
    """How far the best seat is ahead of the next."""
    ranked = np.sort(scores, axis=-1)
    return np.asarray(ranked[..., -1] - ranked[..., -2])


def sum_courses(standings: Array) -> dict[str, Ratios]:
    """`standings` is by game, round and seat. A game that has ended keeps its last."""
    games, rounds, players = standings.shape
    actual = standings[: games - games % GROUP].reshape(-1, GROUP, rounds, players)
    gains = np.diff(actual, axis=2, prepend=0)
    # In the null, each round's gains come from another game of a group, which is one observation.
    mixed = np.stack([np.roll(gains[:, :, r], r, axis=1) for r in range(rounds)], axis=2).cumsum(
        axis=2
    )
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


def _sum_shape(columns: Columns, choices: Array) -> dict[str, Ratios]:
    scores = columns["scores"]
    players = scores.shape[1]
    margin = lead_of(scores) if players > 1 else np.zeros(len(scores), int)
    means = np.stack([scores.max(axis=1), margin, columns["rounds"], columns["moves"]], axis=1)
    bands = np.searchsorted(list(MARGINS.values()), margin, side="right")
    return {
        "means": Ratios.of(means),
        "score": Ratios.of(scores.sum(axis=1, keepdims=True), players),
        "choices": Ratios.of(choices[:, np.newaxis], columns["moves"][:, np.newaxis]),
        "endings": Ratios.of(
            np.stack([columns["winners"].sum(axis=1) > 1, columns["cut_short"]], axis=1)
        ),
        "margins": Ratios.of(bands[:, np.newaxis] == np.arange(1, len(MARGINS) + 1)),
        "goes on": Ratios.of(columns["rounds"][:, np.newaxis] > np.arange(1, TRACED_ROUNDS + 1)),
    }


def _weighed(values: Array, weights: Array) -> Array:
    return np.asarray((values * weights[..., np.newaxis]).sum(axis=1))


def _sum_parts(parts: Array, wins: Array) -> dict[str, Ratios]:
    rivals = wins.shape[1] - 1
    of_winner, of_losers = _weighed(parts, wins), _weighed(parts, WHOLE_WIN - wins)
    return {
        "winner's parts": Ratios.of(of_winner, WHOLE_WIN),
        "losers' parts": Ratios.of(of_losers, WHOLE_WIN * rivals),
        "gap in parts": Ratios.of(rivals * of_winner - of_losers, WHOLE_WIN * rivals),
    }


def _sum_features(game: Game, features: Array, wins: Array) -> dict[str, Ratios]:
    sums, at_table = {}, features.sum(axis=1)
    for kind in game._definition.features():
        if isinstance(kind, Grid):
            spaces = slice(kind.first, kind.first + len(kind.rows) * len(kind.columns))
            sums[kind.name] = Ratios.of(_weighed(features[..., spaces], wins), WHOLE_WIN)
        elif isinstance(kind, Picks):
            taken = at_table[:, kind.taken]
            offered = (
                at_table[:, kind.offered] if kind.offered else taken.sum(axis=1, keepdims=True)
            )
            sums[kind.name] = Ratios.of(taken, offered)
            won = _weighed(features[..., kind.taken], wins)
            sums[f"wins with {kind.name}"] = Ratios.of(won, WHOLE_WIN * taken)
        else:
            too_many = at_table[:, kind.used] > kind.in_box
            sums[kind.name] = Ratios.of(np.column_stack([too_many.any(axis=1), too_many]))
    return sums
