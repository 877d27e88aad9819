"""An Azul position by name. Tiles are letters: B blue, Y yellow, R red, K black, W white."""

from dataclasses import dataclass
from typing import Literal

from boardsim.model.definition import Position


@dataclass(frozen=True)
class Board:
    """One player's board."""

    lines: list[str]
    """The tiles on each of the five pattern lines, from the top, such as `"RR"`."""
    wall: list[str]
    """Five rows from the top, with `.` for an empty space, such as `"B...W"`."""
    floor: str
    """The tiles on the floor, without the marker."""
    score: int
    """The score track, without end bonuses."""
    floor_loss: int
    """The points lost to the floor so far."""


@dataclass(frozen=True)
class AzulPosition:
    """All that the players can see."""

    round: int
    """From 1."""
    phase: Literal["take", "tile", "over"]
    """`tile` is the choice of a column on a wall with blanks."""
    player: int | None
    """The seat to act, or `None` when the game is over."""
    starter: int
    """The seat that started this round."""
    marker: int | None
    """The seat that holds the marker, or `None` while it is in the center."""
    cut_short: bool
    """Whether the game ended without a complete row."""
    factories: list[str]
    """The tiles on each factory, such as `"BBYR"`."""
    center: str
    """The tiles in the center."""
    bag: dict[str, int]
    """How many tiles of each color, such as `"blue"`, the bag holds."""
    lid: dict[str, int]
    """The same for the lid."""
    boards: list[Board]
    """One for each seat."""


def view(position: Position) -> AzulPosition:
    parts: Position = {"boards": [Board(**board) for board in position["boards"]]}
    return AzulPosition(**position | parts)
