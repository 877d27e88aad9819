"""Two-player Pig, solved exactly, and an agent that plays by the solution."""

import functools

import numba
import numpy as np

GOAL = 100


@functools.cache
@numba.njit
def solve():
    """The mover's chance to win by holding and by rolling, by the two scores and the stake.

    Scores only rise, so pairs of scores are solved from the highest down. Within one pair, the turn
    can pass back and forth without end, which repeating until nothing changes settles.
    """
    wins = np.ones((GOAL, GOAL, GOAL + 6))
    holding, rolling = wins.copy(), wins.copy()
    for high in range(GOAL - 1, -1, -1):
        for low in range(high, -1, -1):
            before = 2.0
            while abs(wins[high, low, 0] - before) > 1e-12:
                before = wins[high, low, 0]
                for own, other in ((low, high), (high, low)):
                    for stake in range(GOAL - own - 1, -1, -1):
                        rolled = 1 - wins[other, own, 0]
                        for face in range(2, 7):
                            rolled += wins[own, other, stake + face]
                        held = 1 - wins[other, own + stake, 0] if stake else 0.0
                        holding[own, other, stake], rolling[own, other, stake] = held, rolled / 6
                        wins[own, other, stake] = max(held, rolled / 6)
    return holding, rolling


def best_play(state, rng):
    position, (holding, rolling) = state.position, solve()
    own, other = position.banked[state.player], position.banked[1 - state.player]
    place = own, other, position.stake
    return "hold" if own + position.stake >= GOAL or holding[place] > rolling[place] else "roll"
