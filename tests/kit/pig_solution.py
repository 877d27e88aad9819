"""Two-player Pig, solved exactly, and an agent that plays by the solution."""

import functools

import numpy as np

GOAL = 100


@functools.cache
def solve():
    """The mover's chance to win by holding and by rolling, by the two scores and the stake.

    Scores only rise, so pairs of scores are solved from the highest sum down. Within one sum, the
    turn can pass back and forth without end, which repeating until nothing changes settles.
    """
    wins = np.ones((GOAL, GOAL, GOAL + 6))
    holding, rolling = np.ones((2, *wins.shape))
    for total in reversed(range(2 * GOAL - 1)):
        own = np.arange(max(0, total - GOAL + 1), min(total, GOAL - 1) + 1)
        other, before = total - own, 0
        while np.abs(wins[own, other, 0] - before).max() > 1e-9:
            before, lost = wins[own, other, 0], 1 - wins[other, own, 0]
            for stake in reversed(range(GOAL - own[0])):
                a, b = own[own + stake < GOAL], other[own + stake < GOAL]
                rolled = (lost[: len(a)] + wins[a, b, stake + 2 : stake + 7].sum(axis=1)) / 6
                held = 1 - wins[b, a + stake, 0] if stake else 0
                holding[a, b, stake], rolling[a, b, stake] = held, rolled
                wins[a, b, stake] = np.maximum(held, rolled)
    return holding, rolling


def best_play(state, rng):
    position, (holding, rolling) = state.position, solve()
    own, other = position.banked[state.player], position.banked[1 - state.player]
    place = own, other, position.stake
    return "hold" if own + position.stake >= GOAL or holding[place] > rolling[place] else "roll"
