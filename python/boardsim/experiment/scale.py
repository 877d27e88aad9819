"""How large a game's scores are. One point is little in one game, and all there is in another."""

import functools
from bisect import bisect_left
from collections import Counter
from itertools import accumulate

from boardsim.agents.specs import parse_spec
from boardsim.model.game import Game
from boardsim.play.chunks import play_whole
from boardsim.play.jobs import Job
from boardsim.play.setups import make_setup
from boardsim.play.sums import Tally

_DEALS, _LEAST_DEALS, _MOST_SECONDS = 400, 20, 4


@functools.lru_cache(maxsize=64)
def first_impression(game: Game, agent: str) -> Tally:
    """Of some games that are the same in every study."""
    setup = make_setup(game, [parse_spec(agent, game)] * game.players)
    deals = min(_DEALS, max(_LEAST_DEALS, int(_MOST_SECONDS / setup.core_seconds())))
    return play_whole(Job([setup], range(deals)), 0, 1).tallies[0]


def score_counts(game: Game, agent: str) -> Counter[int]:
    """How often each score comes up, at any seat."""
    counts: Counter[int] = Counter()
    for seat in range(game.players):
        counts.update(first_impression(game, agent).score_counts(seat))
    return counts


def score_span(game: Game) -> int:
    """From a low score to a high one, without the lowest and the highest in a hundred."""
    for agent in ("greedy", "random"):
        scores, times = zip(*sorted(score_counts(game, agent).items()), strict=True)
        ranks = list(accumulate(times))
        low, high = (scores[bisect_left(ranks, share * ranks[-1])] for share in (0.01, 0.99))
        if high > low:
            return int(high - low)
    return 1
