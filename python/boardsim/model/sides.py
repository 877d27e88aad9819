"""Which seats win together, and what they play for. cpp/core/payoffs.hpp values an ending by it."""

import math
from dataclasses import dataclass
from enum import IntEnum
from typing import Self

from boardsim._core import whole_win


class Aim(IntEnum):
    WIN = 0
    """To be the side with the best score."""
    POINTS = 1
    """A high score, whatever the others have."""
    SUCCESS = 2
    """There is one side, and the game says whether it has won."""


@dataclass(frozen=True)
class Sides:
    seats: tuple[tuple[int, ...], ...]
    """Those of each side."""
    aim: Aim

    @classmethod
    def of_single_seats(cls, players: int) -> Self:
        seats = tuple((seat,) for seat in range(players))
        return cls(seats, Aim.WIN if players > 1 else Aim.POINTS)

    @property
    def count(self) -> int:
        return len(self.seats)

    @property
    def side_of(self) -> list[int]:
        """By seat."""
        sides = {seat: side for side, own in enumerate(self.seats) for seat in own}
        return [sides[seat] for seat in sorted(sides)]

    @property
    def has_rivals(self) -> bool:
        return self.count > 1

    @property
    def is_contest(self) -> bool:
        """Whether the sides are judged by their shares of the wins."""
        return self.aim == Aim.WIN

    @property
    def has_teams(self) -> bool:
        return self.has_rivals and self.point > 1

    @property
    def even_share(self) -> float:
        return 1 / self.count

    @property
    def whole_win(self) -> int:
        """What a win counts in sums."""
        return whole_win(self.count)

    @property
    def point(self) -> int:
        """What a point of a side's score counts in sums. That score is the mean of its seats'."""
        return math.lcm(*map(len, self.seats))

    @property
    def noun(self) -> str:
        return "team" if self.has_teams else "seat"

    def name(self, side: int) -> str:
        return f"{self.noun} {side + 1}"

    def share_key(self, side: int) -> str:
        """The name of a side's win share among estimates."""
        return f"{'team' if self.has_teams else 'win'}_share[{side}]"

    def score_weights(self, side: int) -> list[int]:
        """By seat, to add up to that side's score."""
        own = self.seats[side]
        return [self.point // len(own) if each == side else 0 for each in self.side_of]
