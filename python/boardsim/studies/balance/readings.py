"""How games become a finding."""

from dataclasses import dataclass

from boardsim.play.sums import Sums
from boardsim.report.findings import Finding
from boardsim.report.wording import basis
from boardsim.stats.estimate import Estimate
from boardsim.studies.endings import no_verdict
from boardsim.studies.looks import settling


@dataclass(frozen=True)
class Reading:
    """A finding that has a verdict, with what its headline needs."""

    finding: Finding
    sums: Sums
    needs: float
    """How many times its games would decide it, were it undecided."""
    figures: list[Estimate]
    """Those that the verdict rests on."""
    gist: str = ""
    """What they show, in a few words and with no verdict."""
    summary: str = ""
    """The verdict and its reason, for someone with no statistics."""
    in_full: str = ""
    """The gist with every figure, where it has only one of several."""

    @property
    def is_decided(self) -> bool:
        return self.finding.verdict != "undecided"

    @property
    def growth(self) -> float:
        """It is 0 if more games would not help."""
        return 0 if self.is_decided or no_verdict(self.sums.tallies) else max(1, self.needs)


def finding_of(
    sums: Sums,
    question: str,
    claim: str,
    estimates: dict[str, Estimate],
    subject: str = "",
    *,
    verdict: str = "descriptive",
    family: int = 1,
    remark: str = "",
    growth: float = 0,
    agent: str = "",
    opening: str = "",
) -> Finding:
    """A claim, with the games behind it. An undecided one needs `growth` times those games.

    Only `opening` and `remark` may put the verdict in words, as it may have to be withheld.
    """
    agent = agent or sums.agent
    needed, clause = settling((sums, growth)) if verdict == "undecided" else (None, "")
    if verdict != "descriptive" and (cut := no_verdict(sums.tallies)):
        verdict, opening, remark, claim = "undecided", cut, "", claim[0].lower() + claim[1:]
        needed, clause = None, "more games would not settle it"
    claim = f"{opening}: {claim}" if opening else claim
    text = f"{claim} {basis(agent, sums.games, family)}{remark}{'; ' * bool(clause)}{clause}."
    return Finding(question, agent, verdict, text, sums.games, estimates, subject, family, needed)
