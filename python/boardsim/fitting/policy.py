"""A game's policy in floating point. It learns to give the expert's move the highest rating."""

from collections.abc import Mapping, Sequence

import numpy as np

from boardsim.agents.weights import MOST_POLICY
from boardsim.fitting.adam import Adam, Array, as_matrix

# As in cpp/agents/training.hpp.
SCALE, WHOLE_AMOUNT = 256, 16
BATCH = 128
DECAY = 0.002


class Policy:
    def __init__(self, size: int) -> None:
        self._weights = np.zeros(size, np.float32)
        self._adam = Adam(self._weights, DECAY)

    def load(self, arrays: Mapping[str, Sequence[int]]) -> None:
        self._weights[:] = np.divide(arrays["policy"], SCALE)

    def arrays(self) -> dict[str, Array]:
        return {"policy": np.rint(self._weights * SCALE).clip(-MOST_POLICY, MOST_POLICY)}

    def train(self, lessons: dict[str, Array], rate: float) -> None:
        """One pass over some choices, each of which has a row of terms for each of its moves."""
        moves, chosen = lessons["moves"], lessons["chosen"]
        if not len(moves):
            return
        starts = np.concatenate([[0], np.cumsum(moves)])
        places = lessons["places"].reshape(starts[-1], -1)
        amounts = lessons["amounts"].reshape(places.shape).astype(np.float32) / WHOLE_AMOUNT
        for first in range(0, len(moves), BATCH):
            batch = slice(first, min(first + BATCH, len(moves)))
            rows = slice(starts[batch.start], starts[batch.stop])
            terms = as_matrix(places[rows], amounts[rows], len(self._weights))
            firsts = starts[batch] - rows.start
            errors = _chances(terms @ self._weights, firsts, moves[batch])
            errors[firsts + chosen[batch]] -= 1
            self._adam.step(terms.T @ errors, rate)


def _chances(ratings: Array, firsts: Array, moves: Array) -> Array:
    """The softmax of each choice's ratings."""
    odds = np.exp(ratings - np.repeat(np.maximum.reduceat(ratings, firsts), moves))
    chances: Array = odds / np.repeat(np.add.reduceat(odds, firsts), moves)
    return chances
