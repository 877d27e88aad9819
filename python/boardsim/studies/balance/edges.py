"""How one agent fares against another: by win share, or in a solo game by score."""

from dataclasses import dataclass

from boardsim.agents.seating import Agent
from boardsim.play.jobs import Job
from boardsim.play.sums import Sums
from boardsim.report.wording import percent, signed
from boardsim.stats.estimate import Estimate
from boardsim.stats.verdicts import Side, side_of
from boardsim.studies.balance.study import Study
from boardsim.studies.duels import duel_job, duel_of, solo_margin
from boardsim.studies.scale import score_span


@dataclass(frozen=True)
class Edge:
    estimates: dict[str, Estimate]
    """The one that decides comes first."""
    text: str
    center: float
    tolerance: float

    @property
    def estimate(self) -> Estimate:
        return next(iter(self.estimates.values()))

    @property
    def side(self) -> Side:
        return side_of(self.estimate, self.center, self.tolerance)


def band_of(study: Study) -> tuple[float, float]:
    """Where an edge lies between equals, and how far from there still counts as even."""
    if study.game.players == 1:
        return 0, study.tolerance * score_span(study.game)
    return study.even_share, study.tolerance


def edge_job(study: Study, first: Agent, second: Agent, games: int, number: int = 0) -> Job:
    """Jobs with different numbers have different deals, and so are independent."""
    game, start = study.game, number * 10**12
    deals = range(start, start + max(2, study.scaled(games) // max(2, game.players)))
    return duel_job(game, first, second, deals)


def edge_of(study: Study, sums: Sums, confidence: float) -> Edge:
    if study.game.players == 1:
        margin = solo_margin(sums, confidence)
        text = f"scores {signed(margin)} against"
        return Edge({"margin": margin}, text, *band_of(study))
    duel = duel_of(sums, confidence)
    estimates = {"win_share": duel.win_share, "margin": duel.margin}
    text = f"wins {percent(duel.win_share)} against"
    return Edge(estimates, text, *band_of(study))


def points_style(study: Study) -> str:
    """A format with enough digits to show a lone player's tolerance."""
    return ".1f" if score_span(study.game) >= 20 else ".2f"
