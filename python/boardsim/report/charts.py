"""Charts, as data."""

from dataclasses import dataclass
from typing import Any, ClassVar

from boardsim.stats.estimate import Estimate


@dataclass(frozen=True, kw_only=True)
class Chart:
    title: str
    reading: str = ""
    """A line on how to read it."""
    axis: str
    percent: bool = False
    comparisons: int = 1
    center_label: str = ""
    """Is written at the line that marks a chart's `center`."""


@dataclass(frozen=True, kw_only=True)
class Dots(Chart):
    """A row for each label, with a dot and an interval for each series."""

    stored_as: ClassVar = "Dots"
    series: dict[str, dict[str, Estimate]]
    center: float | None = None
    tolerance: float = 0


@dataclass(frozen=True, kw_only=True)
class Curves(Chart):
    """A line with a band for each series."""

    stored_as: ClassVar = "Curves"
    across: str
    series: dict[str, dict[Any, Estimate]]
    center: float | None = None


@dataclass(frozen=True, kw_only=True)
class HeatMap(Chart):
    stored_as: ClassVar = "HeatMap"
    rows: list[str]
    columns: list[str]
    cells: list[Estimate | None]
    """Row by row."""
    center: float | None = None
