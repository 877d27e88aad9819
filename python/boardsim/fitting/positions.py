"""What the evaluation learns from: each seat's views of the games."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from boardsim.fitting.adam import Array


@dataclass
class Positions:
    """Each seat's views of a game are one chain of rows, whose last is the game's end."""

    features: Array
    buckets: Array
    units: Array
    """How much of each source of points the seat has so far."""
    worth: Array
    """The points for one unit of each."""
    played_well: Array
    """Whether no action explored on the way to the next row."""
    steps_to_end: Array

    @classmethod
    def of(cls, examples: dict[str, Array]) -> Self:
        rows = len(examples["buckets"])
        points, worth = (
            examples[key].reshape(rows, -1).astype(np.float32) for key in ("points", "worth")
        )
        return cls(
            examples["features"].reshape(rows, -1).astype(np.int16),
            examples["buckets"].astype(np.int8),
            points * 16 / np.maximum(worth, 1),
            worth / 16,
            examples["played_well"].astype(bool),
            examples["steps_to_end"],
        )

    @classmethod
    def join(cls, parts: list[Self]) -> Self:
        return cls(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)))
