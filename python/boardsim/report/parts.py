"""What a result shows, as data that the terminal and a notebook can both lay out."""

from dataclasses import dataclass, field
from typing import ClassVar


@dataclass(frozen=True)
class Line:
    text: str
    style: str = ""
    verdict: str = ""
    """Is shown after the text."""


@dataclass(frozen=True)
class Bar:
    share: float
    """Where it ends, as a share of the longest bar."""
    start: float = 0
    interval: tuple[float, float] | None = None
    """A line under it, in a notebook."""


@dataclass(frozen=True)
class Table:
    """Columns of text come first, and then those of figures."""

    stored_as: ClassVar = "Table"
    names: list[str]
    figures: list[str]
    rows: list[list[str | Line | Bar]] = field(default_factory=list)
    title: str = ""
    reading: str = ""
    """A line on how to read it."""
    is_sortable: bool = False

    def add(self, *cells: str | Line | Bar) -> None:
        self.rows.append(list(cells))


Part = str | Line | Table
"""An empty text is a gap."""


def note_lines(notes: list[str]) -> list[Line]:
    return [Line(note, "yellow") for note in notes]
