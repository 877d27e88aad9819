"""The network of cpp/kit/evaluation.hpp in floating point. It learns a seat's final result.

Each input is cut into steps, and has a row of weights for each. What is learned is the change from
one row to the next, so that what holds at 40 points is a first guess at 41.
"""

import numpy as np

from boardsim.agents.weights import OWN_HIDDEN
from boardsim.fitting.adam import Adam, Array, as_matrix, in_batches
from boardsim.fitting.positions import Positions
from boardsim.model.game import Game

INPUT_SCALE, OUTPUT_SCALE, MAX_STORED = 1024, 8192, 32767
_PLACE_IN_ORDER = [1, 2]
_BATCH, _DECAY = 512, 0.02
_ROWS, _MOST_STEPS, _LEAST_STEPS = 3000, 128, 6


class OwnNetwork:
    def __init__(self, game: Game) -> None:
        inputs, notation = game._observation_size + game.players + 1, game._notation
        # Where all choices are made at once, a place in the order of play means nothing. Quirks
        # that the network tied to it would pass for the edge of a seat.
        heard = map(notation.as_others_hear, range(game.num_actions))
        self._ignored = [] if {*heard} & {*notation.actions} else _PLACE_IN_ORDER
        self._random = np.random.default_rng(0)
        self._lows, self._shifts, self._steps = np.zeros((3, inputs), np.int32)
        # What all heads share, and then what each adds.
        self._outputs = np.zeros((1 + 2 * game.players, OWN_HIDDEN + 1), np.float32)
        self._outputs[0, :-1] = self._random.normal(0, 0.05, OWN_HIDDEN)
        self._output_adam = Adam(self._outputs, _DECAY)
        self._mean, self._spread = 0.0, 0.0
        self._take(np.full((1, OWN_HIDDEN), 0.1, np.float32))

    def arrays(self) -> dict[str, Array]:
        def stored(numbers: Array, scale: int) -> Array:
            return np.asarray(np.rint(numbers.ravel() * scale).clip(-MAX_STORED, MAX_STORED))

        wide = (part for each in (self._mean, self._spread) for part in divmod(round(each), 32768))
        return {
            "own_steps": np.column_stack([self._lows, self._shifts, self._steps]).ravel(),
            "own_inputs": stored(self._table()[:-1], INPUT_SCALE),
            "own_outputs": np.array([*wide, *stored(self._heads(), OUTPUT_SCALE)]),
        }

    def predict(self, positions: Positions) -> Array:
        is_open = positions.buckets >= 0
        if not self._spread:
            results = positions.units[~is_open]
            self._mean, self._spread = float(results.mean()), max(256, float(results.std()))
        predicted = np.zeros_like(positions.units)
        if is_open.any():
            self._cover(positions.features[is_open])
        table = self._table()
        for rows in in_batches(np.flatnonzero(is_open), 8 * _BATCH):
            features = positions.features[rows]
            hidden = np.maximum(self._active(features) @ table, 0)
            output = _output(hidden, self._heads()[self._head_of(features)])
            predicted[rows, 0] = self._mean + self._spread * output
        return predicted

    def train(self, positions: Positions, targets: Array, rate: float) -> None:
        """One pass over the positions that were followed by good play."""
        chosen = positions.rows_of(
            np.flatnonzero(positions.played_well & (positions.steps_to_end > 0))
        )
        wanted = (targets[:, 0] - self._mean) / self._spread
        for rows in in_batches(self._random.permutation(chosen), _BATCH):
            features = positions.features[rows]
            active, heads = self._active(features), self._head_of(features)
            hidden, weights = np.maximum(active @ self._table(), 0), self._heads()[heads]
            errors = (_output(hidden, weights) - wanted[rows])[:, None]
            by_row = active.T @ (errors * weights[:, :-1] * (hidden > 0))
            # A change moves its own row, and all the later ones of its input.
            later = np.cumsum(by_row[::-1], axis=0)[::-1]
            self._change_adam.step((later[:-1] - later[self._ends]) * self._gains, rate)
            owners = as_matrix(heads[:, None], errors, len(self._outputs) - 1).T
            by_head = np.column_stack([owners @ hidden, owners.sum(axis=1)])
            self._output_adam.step(np.vstack([by_head.sum(axis=0), by_head]), rate / 3)
            np.clip(self._outputs, -1.99, 1.99, out=self._outputs)

    def _heads(self) -> Array:
        return np.asarray(self._outputs[0] + self._outputs[1:])

    def _head_of(self, features: Array) -> Array:
        viewer, mover = (features[:, _PLACE_IN_ORDER] * (self._steps[_PLACE_IN_ORDER] > 0)).T
        return np.asarray(2 * viewer + (mover > 0), np.int32)

    def _table(self) -> Array:
        """The bias, the rows of each input, and a row of zeros for any input at its lowest step."""
        sums = np.zeros((len(self._changes) + 1, OWN_HIDDEN), np.float32)
        np.cumsum(self._changes * self._gains, axis=0, out=sums[1:])
        return np.concatenate([sums[1:] - sums[self._starts], sums[:1]])

    def _places(self, features: Array) -> Array:
        steps = np.minimum((features - self._lows) >> self._shifts, self._steps)
        return np.where(steps > 0, np.cumsum(self._steps) - self._steps + steps, len(self._changes))

    def _active(self, features: Array) -> Array:
        places = np.zeros((len(features), 1 + np.count_nonzero(self._steps)), np.int32)
        places[:, 1:] = self._places(features)[:, self._steps > 0]
        return as_matrix(places, np.ones(places.shape, np.float32), len(self._changes) + 1)  # type: ignore[no-any-return]

    def _take(self, table: Array) -> None:
        """Go on from these rows."""
        sizes = np.append(1, self._steps)
        self._ends = np.repeat(np.cumsum(sizes), sizes)
        self._starts = self._ends - np.repeat(sizes, sizes)
        # Or an input of many steps would learn that many times as fast.
        self._gains = np.repeat(sizes, sizes)[:, None].astype(np.float32) ** -0.75
        is_first = (self._starts == np.arange(len(table)))[:, None]
        self._changes = (table - ~is_first * np.roll(table, 1, axis=0)) / self._gains
        self._change_adam = Adam(self._changes, _DECAY)

    def _cover(self, features: Array) -> None:
        """Give steps to the values that better play has reached, and keep what has been learned."""
        is_new, table = not self._steps.any(), self._table()
        lows, highs = (each.astype(np.int32) for each in (features.min(0), features.max(0)))
        highs[self._ignored] = lows[self._ignored] = 0
        if not is_new:
            tops = self._lows + ((self._steps + 1) << self._shifts) - 1
            if (lows >= self._lows).all() and (highs <= tops).all():
                return
            lows, highs = np.minimum(lows, self._lows), np.maximum(highs, tops)
        varying = max(1, int(np.count_nonzero(highs - lows)))
        most = min(max(_ROWS // varying, _LEAST_STEPS), _MOST_STEPS)
        shifts = np.ceil(np.log2(np.maximum(1, (highs - lows + 1) / (most + 1)))).astype(np.int32)
        steps = (highs - lows) >> shifts
        # By step and input, what the old rows give for the middle of that step.
        values = lows + (np.arange(most + 1)[:, None] << shifts) + (1 << shifts) // 2
        old = table[self._places(values)]
        if is_new:
            scale = 1 / np.sqrt(varying)
            slopes = self._random.normal(0, scale, old.shape[1:]) * (steps > 0)[:, None]
            old = slopes * (np.arange(most + 1)[:, None] / np.maximum(steps, 1) - 0.5)[..., None]
        rows = [old[1 : count + 1, n] - old[0, n] for n, count in enumerate(steps)]
        self._lows, self._shifts, self._steps = lows, shifts, steps
        self._take(np.concatenate([table[:1] + old[0].sum(axis=0), *rows]).astype(np.float32))


def _output(hidden: Array, weights: Array) -> Array:
    return np.asarray(np.einsum("ij,ij->i", hidden, weights[:, :-1]) + weights[:, -1])
