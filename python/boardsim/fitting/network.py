"""The network of cpp/agents/network.hpp in floating point.

It learns, by TD(lambda), how many more units of each source of points a player will get.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from boardsim.fitting.adam import Adam, Array, as_matrix
from boardsim.fitting.positions import Positions

INPUT_SCALE, OUTPUT_SCALE = 128, 1024
MAX_INPUT = 500 / INPUT_SCALE
MAX_STORED = 32767
# Outputs are learned in these units, so that one learning rate suits both layers.
OUTPUT_UNIT = 2.0
# The error of each head counts this much, beside that of their sum.
HEAD_LOSS = 0.3
LAMBDA = 0.7
BATCH = 1024
DECAY = 0.05


class _Batch(NamedTuple):
    rows: Array
    buckets: list[slice]
    """The part of the rows that each bucket has."""
    active: Any
    hidden: Array
    """With a last column of ones, for the bias."""
    predicted: Array


class Network:
    def __init__(self, features: int, hidden: int, buckets: int, heads: int) -> None:
        self.random = np.random.default_rng(0)
        self.inputs = self.random.normal(0.005, 0.04, (features, hidden)).astype(np.float32)
        self.outputs = np.zeros((buckets, heads, hidden + 1), np.float32)
        self._adams = Adam(self.inputs, DECAY), Adam(self.outputs, DECAY)

    def arrays(self) -> dict[str, Array]:
        outputs = np.rint(self.outputs * OUTPUT_UNIT * OUTPUT_SCALE).clip(-MAX_STORED, MAX_STORED)
        return {"inputs": np.rint(self.inputs * INPUT_SCALE).ravel(), "outputs": outputs.ravel()}

    def load(self, inputs: Sequence[int], outputs: Sequence[int]) -> None:
        self.inputs.flat[:] = np.divide(inputs, INPUT_SCALE)
        self.outputs.flat[:] = np.divide(outputs, OUTPUT_UNIT * OUTPUT_SCALE)

    def train(self, positions: Positions, rate: float) -> None:
        """One pass over the positions that were followed by good play."""
        targets = self._lambda_returns(positions)
        rows = np.flatnonzero(positions.played_well & (positions.steps_to_end > 0))
        for batch in self._batches(positions, self.random.permutation(rows)):
            gradients = self._gradients(batch, targets[batch.rows], positions.worth[batch.rows])
            for adam, gradient in zip(self._adams, gradients, strict=True):
                adam.step(gradient, rate)
            np.clip(self.inputs, -MAX_INPUT, MAX_INPUT, out=self.inputs)

    def _lambda_returns(self, positions: Positions) -> Array:
        predicted = np.zeros_like(positions.units)
        for batch in self._batches(positions, np.flatnonzero(positions.buckets >= 0)):
            predicted[batch.rows] = batch.predicted
        targets = predicted.copy()
        # All chains are walked back from their ends at once.
        rows = np.flatnonzero(positions.steps_to_end == 0)
        while len(rows := rows[(rows > 0) & (positions.steps_to_end[rows - 1] > 0)] - 1):
            good = rows[positions.played_well[rows]]
            later = (1 - LAMBDA) * predicted[good + 1] + LAMBDA * targets[good + 1]
            targets[good] = positions.units[good + 1] - positions.units[good] + later
        return targets

    def _batches(self, positions: Positions, rows: Array) -> Iterator[_Batch]:
        """Each is passed through the network as it is when the batch is asked for."""
        for part in np.array_split(rows, max(1, len(rows) // BATCH)):
            # Bucket by bucket, the products are too small for NumPy to start threads of its own.
            ordered = part[np.argsort(positions.buckets[part], kind="stable")]
            edges = np.searchsorted(positions.buckets[ordered], np.arange(len(self.outputs) + 1))
            buckets = [slice(*ends) for ends in pairwise(edges)]
            features = positions.features[ordered]
            active = as_matrix(features, np.ones(features.shape, np.float32), len(self.inputs))
            hidden = np.ones((len(ordered), self.outputs.shape[2]), np.float32)
            hidden[:, :-1] = np.maximum(active @ self.inputs, 0)
            outputs = [hidden[own] @ self.outputs[n].T for n, own in enumerate(buckets)]
            yield _Batch(ordered, buckets, active, hidden, np.concatenate(outputs) * OUTPUT_UNIT)

    def _gradients(self, batch: _Batch, targets: Array, worth: Array) -> tuple[Array, Array]:
        errors = (batch.predicted - targets) * worth
        by_head = (errors.sum(axis=1, keepdims=True) + HEAD_LOSS * errors) * worth
        by_hidden = np.concatenate(
            [by_head[own] @ self.outputs[n, :, :-1] for n, own in enumerate(batch.buckets)]
        )
        by_input = batch.active.T @ (by_hidden * (batch.hidden[:, :-1] > 0))
        return by_input, np.stack([by_head[own].T @ batch.hidden[own] for own in batch.buckets])
