"""One player's board in Azul. Numbers such as A14 cite docs/spec/azul.md."""

from dataclasses import dataclass, field
from typing import Any, Self

from boardsim.games.azul.layout import BLANK, COLOR_LETTERS, place_of

SIZE = 5
"""The number of colors and of pattern lines, and the side of the wall."""
EMPTY = -1
"""A wall space without a tile."""


def parse_tiles(letters: str) -> list[int]:
    return [EMPTY if letter == "." else COLOR_LETTERS.index(letter) for letter in letters]


def format_tiles(tiles: list[int]) -> str:
    return "".join("." if tile == EMPTY else COLOR_LETTERS[tile] for tile in tiles)


def run_length(spaces: list[int], index: int) -> int:
    """The length of the unbroken run of tiles through `spaces[index]`."""
    first = last = index
    while first > 0 and spaces[first - 1] != EMPTY:
        first -= 1
    while last < SIZE - 1 and spaces[last + 1] != EMPTY:
        last += 1
    return last - first + 1


@dataclass
class Board:
    """A3. A tile is its color's number, and the line of row `r` holds up to `r + 1` tiles."""

    lines: list[list[int]] = field(default_factory=lambda: [[] for _ in range(SIZE)])
    wall: list[list[int]] = field(default_factory=lambda: [[EMPTY] * SIZE for _ in range(SIZE)])
    floor: list[int] = field(default_factory=list)
    score: int = 0
    floor_loss: int = 0

    @classmethod
    def from_position(cls, position: dict[str, Any]) -> Self:
        return cls(
            lines=[parse_tiles(line) for line in position["lines"]],
            wall=[parse_tiles(row) for row in position["wall"]],
            floor=parse_tiles(position["floor"]),
            score=position["score"],
            floor_loss=position["floor_loss"],
        )

    def position(self) -> dict[str, Any]:
        return {
            "lines": [format_tiles(line) for line in self.lines],
            "wall": [format_tiles(row) for row in self.wall],
            "floor": format_tiles(sorted(self.floor)),
            "score": self.score,
            "floor_loss": self.floor_loss,
        }

    def copy(self) -> Self:
        return type(self)(
            lines=[line.copy() for line in self.lines],
            wall=[row.copy() for row in self.wall],
            floor=self.floor.copy(),
            score=self.score,
            floor_loss=self.floor_loss,
        )

    def room(self, row: int) -> int:
        """How many more tiles fit on a line."""
        return row + 1 - len(self.lines[row])

    def accepts(self, row: int, color: int) -> bool:
        """A10."""
        line = self.lines[row]
        return self.room(row) > 0 and (not line or line[0] == color) and color not in self.wall[row]

    def full_lines(self) -> list[int]:
        return [row for row in range(SIZE) if self.room(row) == 0]

    def column(self, column: int) -> list[int]:
        return [row[column] for row in self.wall]

    def spaces_for(self, row: int, color: int, printed: tuple[str, ...]) -> list[int]:
        """A21, A24: the columns open to a color that the row lacks. Only tiles bar a column."""
        return [
            column
            for column, mark in enumerate(printed[row])
            if mark in (BLANK, COLOR_LETTERS[color])
            and self.wall[row][column] == EMPTY
            and color not in self.column(column)
        ]

    def points_at(self, row: int, column: int) -> int:
        """A14: what a tile there scores before doubling, whether or not it is placed yet."""
        across = run_length(self.wall[row], column)
        down = run_length(self.column(column), row)
        if across == 1 and down == 1:
            return 1
        return (across if across > 1 else 0) + (down if down > 1 else 0)

    def complete_rows(self) -> int:
        return sum(EMPTY not in row for row in self.wall)

    def complete_columns(self) -> int:
        return sum(EMPTY not in self.column(column) for column in range(SIZE))

    def complete_colors(self) -> int:
        return sum(all(color in row for row in self.wall) for color in range(SIZE))

    def has_filled(self, spaces: tuple[str, ...]) -> bool:
        """A26."""
        return all(self.wall[row][column] != EMPTY for row, column in map(place_of, spaces))
