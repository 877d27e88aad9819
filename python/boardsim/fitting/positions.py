"""What the evaluation learns from: each seat's view of each position of some games."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Self

import numpy as np

from boardsim.fitting.adam import Array


@dataclass
class Positions:
    """The positions of a game follow one another, and the last is its end."""

    seats: Array
    """For each position, as are the next three. It has a row for each seat."""
    played_well: Array
    """Whether no action explored on the way to the next position."""
    awaits_chance: Array
    steps_to_end: Array

    features: Array
    """For each row, as are the next three."""
    buckets: Array
    units: Array
    """How much of each source of points the seat has so far."""
    worth: Array
    """The points for one unit of each."""

    @classmethod
    def of(cls, examples: dict[str, Array]) -> Self:
        rows = len(examples["buckets"])
        points, worth = (
            examples[key].reshape(rows, -1).astype(np.float32) for key in ("points", "worth")
        )
        return cls(
            examples["seats"],
            examples["played_well"].astype(bool),
            examples["awaits_chance"].astype(bool),
            examples["steps_to_end"],
            examples["features"].reshape(rows, -1).astype(np.int16),
            examples["buckets"].astype(np.int8),
            points * 16 / np.maximum(worth, 1),
            worth / 16,
        )

    @classmethod
    def join(cls, parts: list[Self]) -> Self:
        return cls(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)))

    def rows_of(self, positions: Array) -> Array:
        seats = self.seats[positions]
        ends = np.cumsum(seats)
        rows: Array = np.repeat(self._row_ends[positions] - ends, seats) + np.arange(seats.sum())
        return rows

    @cached_property
    def _row_ends(self) -> Array:
        return np.cumsum(self.seats)
