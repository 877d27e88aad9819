"""What the networks learn by: batches as sparse matrices, and Adam with weight decay."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Array = NDArray[Any]

_WARM_UP_STEPS = 100


def as_matrix(places: Array, amounts: Array, columns: int) -> sparse.csr_array:
    """Each row has its amounts at its places, and zeros elsewhere."""
    starts = np.arange(0, places.size + 1, places.shape[1], dtype=np.int32)
    return sparse.csr_array((amounts.ravel(), places.ravel(), starts), (len(places), columns))


def in_batches(items: Array, size: int) -> list[Array]:
    return np.array_split(items, max(1, len(items) // size))


class Adam:
    def __init__(self, weights: Array, decay: float) -> None:
        self._weights, self._decay = weights, decay
        self._mean, self._square = np.zeros_like(weights), np.zeros_like(weights)
        self._steps = 0

    def step(self, gradient: Array, rate: float) -> None:
        """Change the weights in place."""
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.002 * (gradient**2 - self._square)
        change = self._mean / (np.sqrt(self._square) + 1e-3) + self._decay * self._weights
        self._weights -= rate * min(1, self._steps / _WARM_UP_STEPS) * change
