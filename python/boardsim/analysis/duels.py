"""How one agent fares against another: by win share, or in a solo game by score."""

from dataclasses import dataclass

from boardsim._core import WHOLE_WIN, Measure
from boardsim.agents.seating import Agent
from boardsim.analysis.study import POINTS_PER_SHARE, Study
from boardsim.analysis.wording import percent, signed
from boardsim.runs.contrasts import Term
from boardsim.runs.jobs import Done, Job
from boardsim.runs.match import duel_arms, duel_contrasts
from boardsim.stats import intervals
from boardsim.stats.estimate import Estimate
from boardsim.stats.verdicts import Side, growth_to_clear, side_of


@dataclass(frozen=True)
class Edge:
    name: str
    estimate: Estimate
    margin: Estimate
    center: float
    tolerance: float

    @property
    def side(self) -> Side:
        return side_of(self.estimate, self.center, self.tolerance)

    @property
    def estimates(self) -> dict[str, Estimate]:
        return {self.name: self.estimate, "margin": self.margin}

    @property
    def text(self) -> str:
        if self.name == "margin":
            return f"scores {signed(self.margin)} against"
        return f"wins {percent(self.estimate)} against"

    def growth(self) -> float:
        return growth_to_clear(
            self.estimate, self.center - self.tolerance, self.center + self.tolerance
        )


def duel_job(study: Study, first: Agent, second: Agent, games: int, number: int = 0) -> Job:
    """Duels with different numbers have different deals, and so are independent."""
    game, start = study.game, number * 10**12
    deals = range(start, start + max(2, study.scaled(games) // max(2, game.players)))
    if game.players > 1:
        return Job(duel_arms(game, (first, second), "auto"), deals, duel_contrasts(game))
    difference = [Term(0, Measure.SCORE), Term(1, Measure.SCORE, 0, -1)]
    return Job([study.arm(first), study.arm(second)], deals, [difference])


def edge_of(study: Study, done: Done, confidence: float) -> Edge:
    players, sums = study.game.players, done.played.contrasts
    if players == 1:
        margin = intervals.mean(sums[0], 1, confidence)
        return Edge("margin", margin, margin, 0, study.tolerance * POINTS_PER_SHARE)
    share = intervals.share(sums[0], WHOLE_WIN * players, confidence)
    margin = intervals.mean(sums[1], players * (players - 1), confidence)
    return Edge("win_share", share, margin, study.even_share, study.tolerance)
