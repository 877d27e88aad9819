"""Searches for the seat bonuses that make the seats most even.

Agents play much alike under bonuses that differ by a point. So one set of games, scored again with
each nearby bonus, ranks all of those at once.
"""

from collections.abc import Sequence
from itertools import combinations, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardsim.agents.seating import Agent
from boardsim.games.registry import vary
from boardsim.model.game import Game
from boardsim.play.jobs import Job, Rows, Summer
from boardsim.play.setups import make_setup
from boardsim.stats.courses import shares_of
from boardsim.stats.estimate import Estimate
from boardsim.stats.ratios import Ratios
from boardsim.studies.balance.study import Study
from boardsim.studies.changes import seat_bonuses

PATIENCE = 0.6
MOST_GAMES = 100_000
_MOST_STEPS = 3
_LARGEST_BONUS = 100
# Apart from the deals that showed the edge.
_SEARCH_DEALS = 3 * 10**13

Bonuses = tuple[int, ...]
Wins = NDArray[Any]
"""By seat."""


def best_handicap(study: Study, agent: Agent, margins: Sequence[Estimate]) -> Game:
    """The game with the best bonuses other than its own. `margins` are its seats' mean leads."""
    players, own = study.game.players, _from_zero(seat_bonuses(study.game))
    # The first guess evens out the mean scores. A lead is over the mean of the other seats.
    ahead = np.array([margin.value for margin in margins]) * (players - 1) / players
    bonuses = _from_zero(own + np.rint(ahead.max() - ahead))
    pooled: dict[Bonuses, Wins] = {}
    for step in range(_MOST_STEPS):
        misses = {}
        for near, wins in _wins_around(study, agent, bonuses, step).items():
            pooled[near] = total = wins + pooled.get(near, 0)
            misses[near] = abs(total / total.sum() - study.even_share).max()
        center = bonuses
        bonuses = min(misses.keys() - {own} or misses, key=lambda each: (misses[each], each))
        if step and bonuses == center:
            break
    return _with(study.game, bonuses)


def _wins_around(study: Study, agent: Agent, bonuses: Bonuses, step: int) -> dict[Bonuses, Wins]:
    """Each step has deals of its own, so that the steps add up."""
    game, start = _with(study.game, bonuses), _SEARCH_DEALS + step * MOST_GAMES
    job = Job([make_setup(game, [agent] * game.players)], range(start, start + 1), summer=_SUMMER)
    sums = study.looks.play({"search": study.within(job, PATIENCE, MOST_GAMES)})["search"]
    nearby = (_from_zero(np.add(bonuses, move).tolist()) for move in _moves(game.players))
    return dict(zip(nearby, sums.ratios["wins"].x.reshape(-1, game.players), strict=True))


def _moves(players: int) -> list[Bonuses]:
    """Every way to move one seat or two by a point, or none."""
    return sorted(
        {
            _from_zero([dict(zip(seats, points, strict=True)).get(s, 0) for s in range(players)])
            for seats in combinations(range(players), 2)
            for points in product((-1, 0, 1), repeat=2)
        }
    )


def _sum_rescored(game: Game, rows: Rows) -> dict[str, Ratios]:
    # Half a point for the real winners keeps the game's tie-break, where it was used.
    is_tied = (rows["scores"] == rows["scores"].max(axis=1, keepdims=True)).sum(axis=1) > 1
    halves = 2 * rows["scores"] + (rows["winners"] & is_tied[:, np.newaxis])
    scores = halves[:, np.newaxis] + 2 * np.array(_moves(game.players))
    wins = shares_of(scores == scores.max(axis=-1, keepdims=True))
    return {"wins": Ratios.of(wins.reshape(len(wins), -1))}


_SUMMER = Summer("sum_rescored_wins", [_sum_rescored])


def _from_zero(bonuses: Sequence[float]) -> Bonuses:
    """Only the differences matter, and a rulebook gives points rather than takes them."""
    return tuple(min(_LARGEST_BONUS, int(each - min(bonuses))) for each in bonuses)


def _with(game: Game, bonuses: Bonuses) -> Game:
    return vary(game, {"seat_bonus": list(bonuses)})
