"""The arrays of the network for a designer's game, which cpp/learning/learning.hpp draws.

`steps` has three numbers for each input: its lowest value, the power of two that makes a step, and
its number of steps. `first_layer` has the bias, and then a row for each step. `heads` has two pairs
for each seat, and then one for each action.
"""

from array import array
from collections.abc import Sequence
from typing import NamedTuple, Self

from boardsim.model.game import Game
from boardsim.support.errors import require

DESIGN, ARRAYS = "own-2", ("steps", "first_layer", "second_layer", "heads", "settings")
OLD_DESIGN, OLD_ARRAYS = "own-1", ("own_steps", "own_inputs", "own_outputs")
FIRST, SECOND = 128, 32
FEATURES = FIRST + SECOND
HEADS_OF_SEAT = 4
FEATURE_SCALE, WEIGHT_SCALE, VALUE_UNIT = 1024, 8192, 256
MOST_ROWS = 65535
_OLD_HIDDEN, _EVERY_MOVE = 64, 512
_OTHER_GAME = (
    "its weights are for another number of players, or other fields; run `boardsim fit` again"
)
_DAMAGED = "it is damaged: an array is wrong"

Arrays = dict[str, Sequence[int]]


class Settings(NamedTuple):
    """cpp/kit/skilled.hpp explains the last three."""

    mean: int
    spread: int
    sharpness: int = 1
    breadth: int = 0
    pull: int = 0

    @classmethod
    def of(cls, numbers: Sequence[int]) -> Self:
        mean, spread = (numbers[place] * 32768 + numbers[place + 1] for place in (0, 2))
        return cls(mean, spread, *numbers[4:])

    def numbers(self) -> list[int]:
        return [*divmod(self.mean, 32768), *divmod(self.spread, 32768), *self[2:]]


def count_heads(game: Game) -> int:
    return HEADS_OF_SEAT * game.players + game.num_actions


def playable(game: Game, arrays: Arrays) -> Arrays:
    """Checked, and in today's design."""
    if ARRAYS[0] not in arrays:
        arrays = _migrated(game, arrays)
    steps, *layers = (arrays[name] for name in ARRAYS)
    require(len(steps) == 3 * len(game._definition.ordered_inputs()), _OTHER_GAME)
    rows = 1 + sum(steps[2::3])
    sizes = [FIRST * rows, FIRST * SECOND, FEATURES * count_heads(game), 7]
    are_steps = min(steps[2::3]) >= 0 and all(0 <= shift < 16 for shift in steps[1::3])
    require(are_steps and rows <= MOST_ROWS and list(map(len, layers)) == sizes, _DAMAGED)
    require(Settings.of(arrays["settings"]).spread > 0, _DAMAGED)
    return {name: arrays[name] for name in ARRAYS}


def _migrated(game: Game, arrays: Arrays) -> Arrays:
    """Version 0.2 had only a narrower first layer, and no policy. It looked at every move."""
    steps, rows, outputs = (arrays.get(name, ()) for name in OLD_ARRAYS)
    require(len(steps) == 3 * (game._observation_size + game.players + 1), _OTHER_GAME)
    is_whole = len(outputs) == 4 + 2 * game.players * (_OLD_HIDDEN + 1)
    require(is_whole and len(rows) % _OLD_HIDDEN == 0, _DAMAGED)
    first, heads = array("h"), array("h", bytes(2 * FEATURES * count_heads(game)))
    for start in range(0, len(rows), _OLD_HIDDEN):
        first.extend([*rows[start : start + _OLD_HIDDEN], *[0] * (FIRST - _OLD_HIDDEN)])
    for number, start in enumerate(range(4, len(outputs), _OLD_HIDDEN + 1)):
        head = 2 * number * FEATURES
        heads[head : head + _OLD_HIDDEN] = array("h", outputs[start : start + _OLD_HIDDEN])
        heads[head + FIRST - 1] = outputs[start + _OLD_HIDDEN]
    ignored = [0] * (3 * len(game._definition.ordered_inputs()) - len(steps))
    settings = Settings.of(outputs[:4])._replace(breadth=_EVERY_MOVE).numbers()
    migrated = [*steps, *ignored], first, [0] * FIRST * SECOND, heads, settings
    return dict(zip(ARRAYS, migrated, strict=True))
