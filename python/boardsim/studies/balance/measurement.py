"""What some games have shown, as figures. A finding is the same in words."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from boardsim.experiment.sample import Sample, games_to_settle
from boardsim.report.findings import Finding
from boardsim.report.wording import basis, listed
from boardsim.stats.estimate import Estimate


@dataclass(frozen=True)
class Measurement:
    stored_as: ClassVar = "Measurement"
    sample: Sample
    estimates: dict[str, Estimate]
    """The one that tells most comes first."""
    subject: str = ""
    verdict: str = "descriptive"
    comparisons: int = 1
    needs: float = 0
    """How many times its games would decide it, were it undecided."""
    variants: dict[str, Self] = field(default_factory=dict)
    """The same under other editions and readings of the rules."""

    def __post_init__(self) -> None:
        if self.is_withheld:
            object.__setattr__(self, "verdict", "undecided")

    @property
    def first(self) -> Estimate:
        return next(iter(self.estimates.values()))

    @property
    def is_withheld(self) -> bool:
        return self.verdict not in ("descriptive", "not_applicable") and bool(self.sample.obstacle)

    @property
    def is_decided(self) -> bool:
        return self.verdict != "undecided"

    @property
    def growth(self) -> float:
        """It is 0 if more games would not help."""
        return 0 if self.is_decided or self.is_withheld else max(1, self.needs)

    def finding(self, question: str, claim: str, opening: str = "", remark: str = "") -> Finding:
        """Only `opening` and `remark` may put the verdict in words, as it may be withheld."""
        agent, games, needed = self.sample.agent, self.sample.games, None
        if self.is_withheld:
            opening, remark, claim = self.sample.obstacle, "", claim[0].lower() + claim[1:]
        if not self.is_decided:
            needed, clause = games_to_settle((self.sample, self.needs))
            remark += f"; {clause}"
        text = f"{opening}: {claim}" if opening else claim
        text += f" {basis(agent, games, self.comparisons)}{remark}."
        figures = games, self.estimates, self.subject, self.comparisons, needed
        return Finding(question, agent, self.verdict, text, *figures, self.robustness())

    @property
    def label(self) -> str:
        """Of its first estimate."""
        name = next(iter(self.estimates))
        return "the " + _LABELS.get(name, name.replace("_", " "))

    def robustness(self) -> dict[str, Any] | None:
        if not (again := list(self.variants.values())):
            return None
        values, verdicts = [each.first.value for each in again], Counter(m.verdict for m in again)
        holds = self.is_decided and set(verdicts) == {self.verdict}
        style = ".1f" if self.label == "the margin" else ".1%"
        counted = listed([f"{n} {verdict.replace('_', ' ')}" for verdict, n in verdicts.items()])
        text = (
            f"This {'holds' if holds else 'is not shown to hold'} on all {len(again)} editions and "
            f"readings tried with {again[0].sample.agent}: {self.label} runs from "
            f"{min(values):{style}} to {max(values):{style}} (verdicts: {counted})."
        )
        variants = {
            label: {"estimate": each.first, "verdict": each.verdict, "games": each.sample.games}
            for label, each in self.variants.items()
        }
        return {"holds": holds, "text": text, "variants": variants}


_LABELS = {"win_share[0]": "win share of seat 1", "excess": "leader's excess"}
