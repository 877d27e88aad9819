"""Lays out the network of a designer's game for the values that its play has reached."""

from array import array
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from boardsim import _core
from boardsim.agents import own_weights as design
from boardsim.agents.own_weights import FEATURES, FIRST, SECOND, Arrays, Settings
from boardsim.agents.weights import arrays_of, to_native
from boardsim.model.game import Game
from boardsim.model.sides import Aim

Array = NDArray[Any]

_ROWS, _LEAST_STEPS, _MOST_STEPS = 2500, 3, 128
_MOST_NAMES = 400
_HALF_WIN = 50 * design.VALUE_UNIT


@dataclass(frozen=True)
class OwnNetwork:
    game: Game
    steps: Array
    first_layer: Array
    second_layer: Array
    heads: Array
    settings: Settings

    @classmethod
    def empty(cls, game: Game) -> Self:
        """It has no inputs yet, and plays at random."""
        steps = np.zeros((len(game._definition.ordered_inputs()), 3), int)
        shapes = (1, FIRST), (SECOND, FIRST), (design.count_heads(game), FEATURES)
        first, second, heads = map(np.zeros, shapes)
        return cls(game, steps, first, second, heads, Settings(_HALF_WIN, _HALF_WIN))

    @classmethod
    def of(cls, game: Game, arrays: Arrays) -> Self:
        widths = zip(design.ARRAYS, (3, FIRST, FIRST, FEATURES), strict=False)
        steps, first, second, heads = (
            np.array(arrays[name], int).reshape(-1, width) for name, width in widths
        )
        return cls(game, steps, first, second, heads, Settings.of(arrays["settings"]))

    @classmethod
    def of_native(cls, game: Game, weights: _core.Weights) -> Self:
        return cls.of(game, arrays_of(weights))

    def arrays(self) -> Arrays:
        layers = self.steps, self.first_layer, self.second_layer, self.heads
        rounded = [
            array("h", np.rint(each).clip(-32767, 32767).astype(np.int16).tobytes())
            for each in layers
        ]
        return dict(zip(design.ARRAYS, [*rounded, self.settings.numbers()], strict=True))

    def native(self) -> _core.Weights:
        return to_native(self.arrays())

    def trainer(self, start: _core.Weights) -> _core.Trainer:
        game, value_heads = self.game, design.HEADS_OF_SEAT * self.game.players
        inputs = self.steps[:, 2].tolist(), game._definition.ordered_inputs()
        return _core.Trainer(game._cpu, *inputs, value_heads, game.num_actions, start)

    def covering(self, lows: Array, highs: Array, random: np.random.Generator) -> Self:
        """With steps for these ranges too. What has been learned is kept."""
        old_lows, old_shifts, old_steps = self.steps.T
        is_known, is_ordered = old_steps > 0, np.array(self.game._definition.ordered_inputs())
        lows = np.where(is_known, np.minimum(lows, old_lows), lows)
        highs = np.where(is_known, np.maximum(highs, old_lows + (old_steps << old_shifts)), highs)
        spans = np.maximum(highs - lows, 0)
        spans[~is_ordered & (spans > _MOST_NAMES)] = 0
        if not self.game._definition.reads_round:
            spans[0] = 0  # It is the first input, and says nothing of how play goes on.
        most = _MOST_STEPS
        while most > _LEAST_STEPS and np.minimum(spans, most)[is_ordered].sum() > _ROWS:
            most -= 1
        shifts = np.array([int(span // (most + 1)).bit_length() for span in spans]) * is_ordered
        steps = spans >> shifts
        steps[np.cumsum(steps) >= design.MOST_ROWS] = 0

        is_new, live = not is_known.any(), max(1, int(np.count_nonzero(steps)))
        table = np.vstack([self.first_layer, np.zeros(FIRST)])
        bias, rows, rows_before = table[0].copy(), [], np.cumsum(old_steps) - old_steps
        for n in np.flatnonzero(steps):
            if is_new:
                own = _random_rows(steps[n], is_ordered[n], random) / np.sqrt(live)
            else:
                middles = lows[n] + (np.arange(steps[n] + 1) << shifts[n]) + (1 << shifts[n]) // 2
                old = np.minimum((middles - old_lows[n]) >> old_shifts[n], old_steps[n])
                own = table[np.where(old > 0, rows_before[n] + old, -1)]
            bias += own[0]
            rows.append(own[1:] - own[0])
        second = self.second_layer
        if is_new:
            second = random.normal(0, design.WEIGHT_SCALE * np.sqrt(2 / FIRST), second.shape)
        layout = np.column_stack([np.where(steps > 0, lows, 0), shifts, steps])
        return replace(
            self, steps=layout, first_layer=np.vstack([bias, *rows]), second_layer=second
        )

    def scaled_to(self, mean: float, spread: float) -> Self:
        """A new value head starts at the mean. One for points is kept to a few spreads from it."""
        old, heads = self.settings, self.heads.astype(float)
        of_worth = heads[: design.HEADS_OF_SEAT * self.game.players : 2]
        if self.game._sides.aim != Aim.POINTS:
            if not of_worth.any():
                of_worth[:, FIRST - 1] = design.WEIGHT_SCALE * (mean - old.mean) / old.spread
            return replace(self, heads=heads)
        new = old._replace(mean=round(mean), spread=max(round(spread), design.VALUE_UNIT // 4))
        if of_worth.any():
            of_worth *= old.spread / new.spread
            of_worth[:, FIRST - 1] += design.WEIGHT_SCALE * (old.mean - new.mean) / new.spread
        return replace(self, heads=heads, settings=new)


def _random_rows(steps: int, is_ordered: bool, random: np.random.Generator) -> Array:
    if is_ordered:
        rows = np.outer(np.linspace(-0.7, 1.3, steps + 1), random.normal(size=FIRST))
    else:
        rows = random.normal(0, 0.7, (steps + 1, FIRST))
    return design.FEATURE_SCALE * rows
