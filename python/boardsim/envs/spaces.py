"""The space of a game's observations, for Gymnasium and PettingZoo."""

import numpy as np
from gymnasium import spaces

from boardsim.model.game import Game


def observation_space(game: Game) -> spaces.Box:
    limits = np.iinfo(np.int16)
    lows, highs = np.clip(game._observation_bounds(), limits.min, limits.max).astype(np.int16).T
    # The libraries' checkers warn of an entry that can have only one value.
    is_fixed = lows == highs
    lows[is_fixed & (highs == limits.max)] -= 1
    highs[is_fixed & (highs < limits.max)] += 1
    return spaces.Box(lows, highs, dtype=np.int16)
