"""A network of cpp/agents/network.hpp in floating point.

It learns how many more units of each source of points a player will get.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from boardsim.agents.weights import MOST_INPUT, MOST_OUTPUT
from boardsim.fitting.adam import Adam, Array, as_matrix, in_batches
from boardsim.fitting.positions import Positions

INPUT_SCALE, OUTPUT_SCALE = 128, 1024
MAX_INPUT = MOST_INPUT / INPUT_SCALE
# Outputs are learned in these units, so that one learning rate suits both layers.
OUTPUT_UNIT = 2.0
# A game is won by the lead. An error that all seats share, as when the game lasts a round longer
# than expected, counts only this much.
SHARED_LOSS = 0.1
# The error of each head counts this much, beside that of their sum.
HEAD_LOSS = 0.15
BATCH = 2048
DECAY = 0.05


class _Batch(NamedTuple):
    order: Array
    """Sorts its rows by their buckets. The other members are in that order."""
    buckets: list[slice]
    """The part of the rows that each bucket has. Those that need no network come before all."""
    active: Any
    hidden: Array
    """With a last column of ones, for the bias."""
    predicted: Array


class Network:
    def __init__(self, prefix: str, features: int, hidden: int, buckets: int, heads: int) -> None:
        self._names = f"{prefix}inputs", f"{prefix}outputs"
        self._random = np.random.default_rng(0)
        self._inputs = self._random.normal(0.004, 0.03, (features, hidden)).astype(np.float32)
        self._outputs = np.zeros((buckets, heads, hidden + 1), np.float32)
        self._adams = Adam(self._inputs, DECAY), Adam(self._outputs, DECAY)

    def arrays(self) -> dict[str, Array]:
        outputs = (self._outputs * OUTPUT_UNIT * OUTPUT_SCALE).clip(-MOST_OUTPUT, MOST_OUTPUT)
        stored = (np.rint(each).ravel() for each in (self._inputs * INPUT_SCALE, outputs))
        return dict(zip(self._names, stored, strict=True))

    def load(self, arrays: Mapping[str, Sequence[int]]) -> None:
        self._inputs.flat[:] = np.divide(arrays[self._names[0]], INPUT_SCALE)
        self._outputs.flat[:] = np.divide(arrays[self._names[1]], OUTPUT_UNIT * OUTPUT_SCALE)

    def predict(self, positions: Positions) -> Array:
        predicted = np.zeros_like(positions.units)
        for rows in in_batches(np.arange(len(predicted)), BATCH):
            batch = self._forward(positions, rows)
            predicted[rows[batch.order]] = batch.predicted
        return predicted

    def train(self, positions: Positions, targets: Array, rate: float) -> None:
        """One pass over the positions that were followed by good play."""
        chosen = np.flatnonzero(positions.played_well & (positions.steps_to_end > 0))
        size = round(BATCH / positions.seats.mean())
        for part in in_batches(self._random.permutation(chosen), size):
            rows = positions.rows_of(part)
            batch = self._forward(positions, rows)
            errors = -targets[rows]
            errors[batch.order] += batch.predicted
            by_head = _blame(errors, positions.worth[rows], positions.seats[part])[batch.order]
            for adam, gradient in zip(self._adams, self._gradients(batch, by_head), strict=True):
                adam.step(gradient, rate)
            np.clip(self._inputs, -MAX_INPUT, MAX_INPUT, out=self._inputs)

    def _forward(self, positions: Positions, rows: Array) -> _Batch:
        # Bucket by bucket, the products are too small for NumPy to start threads of its own.
        order = np.argsort(positions.buckets[rows], kind="stable")
        edges = np.searchsorted(positions.buckets[rows[order]], np.arange(len(self._outputs) + 1))
        buckets = [slice(*ends) for ends in pairwise(edges)]
        # A small network is asked only the first questions.
        asked = np.count_nonzero(positions.features[0] < len(self._inputs))
        features = positions.features[rows[order], :asked]
        active = as_matrix(features, np.ones(features.shape, np.float32), len(self._inputs))
        hidden = np.ones((len(rows), self._outputs.shape[2]), np.float32)
        np.maximum(active @ self._inputs, 0, out=hidden[:, :-1])
        predicted = np.zeros((len(rows), self._outputs.shape[1]), np.float32)
        for weights, own in zip(self._outputs, buckets, strict=True):
            predicted[own] = hidden[own] @ weights.T
        return _Batch(order, buckets, active, hidden, predicted * OUTPUT_UNIT)

    def _gradients(self, batch: _Batch, by_head: Array) -> tuple[Array, Array]:
        by_hidden = np.zeros((len(by_head), self._inputs.shape[1]), np.float32)
        for weights, own in zip(self._outputs, batch.buckets, strict=True):
            by_hidden[own] = by_head[own] @ weights[:, :-1]
        by_input = batch.active.T @ (by_hidden * (batch.hidden[:, :-1] > 0))
        return by_input, np.stack([by_head[own].T @ batch.hidden[own] for own in batch.buckets])


def _blame(errors: Array, worth: Array, seats: Array) -> Array:
    """How the loss grows with each head of each row."""
    errors = errors * worth
    in_all = errors.sum(axis=1)
    shared = np.add.reduceat(in_all, np.cumsum(seats) - seats) / seats * (seats > 1)
    in_all -= (1 - SHARED_LOSS) * np.repeat(shared, seats)
    blame: Array = (in_all[:, None] + HEAD_LOSS * errors) * worth
    return blame
