"""The network of cpp/agents/network.hpp in floating point, and its training by Adam."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from boardsim.agents.weights import Weights
from boardsim.fitting.self_play import Positions

Array = NDArray[Any]

INPUT_SCALE, OUTPUT_SCALE = 128, 1024
MAX_INPUT = 500 / INPUT_SCALE
# Outputs are learned in these units, so that one learning rate suits both layers.
OUTPUT_UNIT = 2.0
# The error of each head counts this much, beside that of their sum.
HEAD_LOSS = 0.3
BATCH = 1024
DECAY = 0.05


class Network:
    def __init__(self, features: int, hidden: int, buckets: int, heads: int) -> None:
        self.random = np.random.default_rng(0)
        self.inputs = self.random.normal(0.005, 0.04, (features, hidden)).astype(np.float32)
        self.outputs = np.zeros((buckets, heads, hidden + 1), np.float32)
        self.averages = [[np.zeros_like(w), np.zeros_like(w)] for w in (self.inputs, self.outputs)]
        self.steps = 0

    def weights(self) -> Weights:
        scaled = (self.inputs * INPUT_SCALE, self.outputs * OUTPUT_UNIT * OUTPUT_SCALE)
        return Weights(*(tuple(np.rint(w).astype(int).ravel().tolist()) for w in scaled))

    def load(self, weights: Weights) -> None:
        self.inputs.flat[:] = np.divide(weights.inputs, INPUT_SCALE)
        self.outputs.flat[:] = np.divide(weights.outputs, OUTPUT_UNIT * OUTPUT_SCALE)

    def predict(self, features: Array, buckets: Array) -> Array:
        starts = range(0, len(buckets), 8 * BATCH)
        batches = (slice(start, start + 8 * BATCH) for start in starts)
        predicted = np.concatenate([self._forward(features[b], buckets[b])[2] for b in batches])
        predicted[buckets < 0] = 0
        return predicted

    def train(self, positions: Positions, targets: Array, rows: Array, rate: float) -> float:
        """One pass over the rows. Returns the root mean square error in points."""
        squares = []
        for batch in np.array_split(self.random.permutation(rows), len(rows) // BATCH):
            buckets, worth = positions.buckets[batch], positions.worth[batch]
            active, hidden, predicted = self._forward(positions.features[batch], buckets)
            errors = (predicted - targets[batch]) * worth
            total = errors.sum(axis=1, keepdims=True)
            squares.append(np.mean(total**2))
            by_head: Array = np.zeros((len(batch), *self.outputs.shape[:2]), np.float32)
            by_head[np.arange(len(batch)), buckets] = (total + HEAD_LOSS * errors) * worth
            by_head = by_head.reshape(len(batch), -1)
            by_hidden = by_head @ self.outputs.reshape(by_head.shape[1], -1) * (hidden > 0)
            by_output = (by_head.T @ hidden).reshape(self.outputs.shape)
            self._step((active.T @ by_hidden[:, :-1], by_output), rate)
        return float(np.sqrt(np.mean(squares)))

    def _forward(self, features: Array, buckets: Array) -> tuple[Any, Array, Array]:
        rows, width = features.shape
        starts = np.arange(0, rows * width + 1, width)
        ones = np.ones(rows * width, np.float32)
        active = sparse.csr_array((ones, features.ravel(), starts), (rows, len(self.inputs)))
        hidden = np.ones((rows, self.outputs.shape[2]), np.float32)
        hidden[:, :-1] = np.maximum(active @ self.inputs, 0)
        every_bucket = hidden @ self.outputs.reshape(-1, hidden.shape[1]).T
        predicted = every_bucket.reshape(rows, *self.outputs.shape[:2])[np.arange(rows), buckets]
        return active, hidden, predicted * OUTPUT_UNIT

    def _step(self, gradients: Sequence[Array], rate: float) -> None:
        self.steps += 1
        warmed = rate * min(1, self.steps / 100)
        layers = zip((self.inputs, self.outputs), gradients, self.averages, strict=True)
        for weights, gradient, (mean, square) in layers:
            mean += 0.1 * (gradient - mean)
            square += 0.002 * (gradient**2 - square)
            weights -= warmed * (mean / (np.sqrt(square) + 1e-3) + DECAY * weights)
        np.clip(self.inputs, -MAX_INPUT, MAX_INPUT, out=self.inputs)
