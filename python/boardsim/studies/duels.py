"""One copy of an agent at a table of another, in every seat in turn on the same deals."""

from dataclasses import dataclass
from typing import Any, ClassVar

from boardsim.agents.seating import Agent
from boardsim.model.game import Game
from boardsim.play.jobs import Job, Term
from boardsim.play.setups import make_setup
from boardsim.play.sums import Sums
from boardsim.report.charts import Chart, Dots
from boardsim.report.tidy import Row
from boardsim.stats import intervals, ratings
from boardsim.stats.estimate import Estimate


@dataclass(frozen=True)
class Duel:
    """One copy of the first agent at a table of the second. The figures are the first's."""

    stored_as: ClassVar = "Duel"
    agents: list[str]
    games: int
    win_share: Estimate
    """An even share is 1/players."""
    margin: Estimate
    """Its score less the mean of the others'."""
    elo: Estimate | None
    """For two players only. After a clean sweep it is infinite, and one end is a bound."""
    mean_score: list[float]
    """Of each of the two agents."""
    digest: str
    """The sum of the seatings' digests."""


def duel_rows(labels: dict[str, Any], figures: object) -> list[Row]:
    """The estimates that a duel has, for a table."""
    named = ((name, getattr(figures, name, None)) for name in ("win_share", "margin", "elo"))
    return [(labels, name, estimate) for name, estimate in named if estimate]


def share_chart(shares: dict[str, Estimate], players: int) -> dict[str, Chart]:
    axis, even = "Win share", 1 / players
    chart = Dots(
        title=axis,
        reading="",
        axis=axis,
        percent=True,
        series={"": shares},
        center=even,
        center_label="even",
    )
    return {chart.title: chart} if players > 1 else {}


def lead_terms(setup: int, seat: int, players: int) -> list[Term]:
    """A seat's lead over each of the others, added up."""
    return [Term(setup, "SCORE", each, players * (each == seat) - 1) for each in range(players)]


def duel_job(game: Game, first: Agent, second: Agent, deals: range, engine: str = "auto") -> Job:
    """Setup k has the first agent in seat k. The contrasts are its wins, lead and score.

    In a solo game each agent has a setup, and the one contrast is the first's lead.
    """
    if game.players == 1:
        setups = [make_setup(game, [agent], engine) for agent in (first, second)]
        return Job(setups, deals, [[Term(0, "SCORE"), Term(1, "SCORE", 0, -1)]])
    seats = range(game.players)
    seatings = [[first if seat == own else second for seat in seats] for own in seats]
    wins, score = ([Term(own, measure, own) for own in seats] for measure in ("WIN", "SCORE"))
    lead = [term for own in seats for term in lead_terms(own, own, game.players)]
    return Job([make_setup(game, each, engine) for each in seatings], deals, [wins, lead, score])


def solo_margin(sums: Sums, confidence: float = intervals.CONFIDENCE) -> Estimate:
    return intervals.mean(sums.contrasts[0], 1, confidence)


def pairing_of(sums: Sums, first: int = 0, second: int = 1) -> ratings.Pairing:
    players = len(sums.job.setups)
    return ratings.Pairing(first, second, sums.contrasts[0], sums.whole_win * players, players - 1)


def duel_of(sums: Sums, confidence: float = intervals.CONFIDENCE) -> Duel:
    (wins, lead, score), players = sums.contrasts, len(sums.job.setups)
    # Between two copies of one agent, the seatings of a deal cancel exactly.
    first, second, *_ = sums.job.setups[0].agents
    margin = intervals.mean(lead, players * (players - 1), confidence, int(first != second))
    return Duel(
        agents=sums.job.setups[0].labels[:2],
        games=sums.games,
        win_share=intervals.share(wins, sums.whole_win * players, confidence),
        margin=margin,
        elo=ratings.elo(pairing_of(sums), confidence) if players == 2 else None,
        mean_score=[score.mean / players, score.mean / players - margin.value],
        digest=f"{sums.digest:016x}",
    )
