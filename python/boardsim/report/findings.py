"""What a study says."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

from boardsim.report.charts import Chart
from boardsim.report.notebook import finding_html
from boardsim.report.parts import Table
from boardsim.stats.estimate import Estimate


@dataclass(frozen=True)
class Finding:
    """One answer, as a sentence and as numbers."""

    stored_as: ClassVar = "Finding"
    question: str
    agent: str
    verdict: str
    text: str
    games: int = 0
    estimates: dict[str, Estimate] = field(default_factory=dict)
    """The figures by name, such as `win_share[0]`."""
    subject: str = ""
    """What it is about, where a question has several findings for one agent."""
    comparisons: int = 1
    """Above 1, the intervals are widened so that this many hold together at 95%."""
    games_to_settle: int | None = None
    """If it is undecided, about how many games would decide it."""
    robustness: dict[str, Any] | None = None
    """Whether it `holds` under other editions and readings, with a `text` and the `variants`."""
    players: int = 0

    def to_dict(self) -> dict[str, Any]:
        return dict(vars(self))

    def _repr_html_(self) -> str:
        return finding_html(self.question, self.verdict, self.text, self.estimates)


@dataclass(frozen=True)
class Section:
    stored_as: ClassVar = "Section"
    question: str
    title: str
    verdict: str
    summary: str
    findings: list[Finding]
    charts: list[Chart] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    agent: str = ""
    """Whose games the summary is of."""
    gist: str = ""
    """The summary in a few words, for a report's first screen."""
    trust: str = ""
    """How sure it is, in a few words."""
    basis: str = ""
    """The same in full."""
    players: int = 0

    @property
    def text(self) -> str:
        return f"{self.summary} {self.basis}".strip()
