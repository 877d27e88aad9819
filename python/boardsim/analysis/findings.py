"""What a study says, and the data of its charts."""

from dataclasses import dataclass, field
from typing import Any

from boardsim.stats.estimate import Estimate


@dataclass(frozen=True)
class Finding:
    """One answer, as a sentence and as numbers."""

    question: str
    agent: str
    verdict: str
    text: str
    games: int = 0
    estimates: dict[str, Estimate] = field(default_factory=dict)
    subject: str = ""
    """What it is about, where a question has several findings for one agent."""
    comparisons: int = 1
    """Above 1, the intervals are widened so that this many hold together at 95%."""
    games_to_settle: int | None = None
    robustness: dict[str, Any] | None = None
    """The same question under other editions and readings of the rules."""

    def to_dict(self) -> dict[str, Any]:
        return dict(vars(self))

    def _repr_html_(self) -> str:
        from boardsim.report.notebook import finding_html

        return finding_html(self)


@dataclass(frozen=True, kw_only=True)
class Chart:
    title: str
    reading: str
    """A line on how to read it."""
    axis: str
    percent: bool = False
    comparisons: int = 1


@dataclass(frozen=True, kw_only=True)
class Dots(Chart):
    """A row for each label, with a dot and an interval for each series."""

    series: dict[str, dict[str, Estimate]]
    center: float | None = None
    tolerance: float = 0


@dataclass(frozen=True, kw_only=True)
class Curves(Chart):
    """A line with a band for each series."""

    across: str
    series: dict[str, dict[Any, Estimate]]
    center: float | None = None


@dataclass(frozen=True, kw_only=True)
class HeatMap(Chart):
    rows: list[str]
    columns: list[str]
    cells: list[Estimate | None]
    """Row by row."""
    center: float | None = None


@dataclass(frozen=True)
class Section:
    question: str
    title: str
    verdict: str
    summary: str
    findings: list[Finding]
    charts: list[Chart] = field(default_factory=list)


def not_applicable(question: str, title: str, agent: str, reason: str) -> Section:
    finding = Finding(question, agent, "not_applicable", reason)
    return Section(question, title, "not_applicable", reason, [finding])


def known(labels: list[Any], estimates: list[Estimate | None]) -> dict[Any, Estimate]:
    """Leave out what was never observed."""
    return {label: each for label, each in zip(labels, estimates, strict=True) if each is not None}
