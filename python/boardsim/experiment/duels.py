"""One agent on one side against another on the rest, on every side in turn with the same deals."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

from boardsim.agents.seating import Agent
from boardsim.experiment.metrics import lead_terms, score_terms, win_term
from boardsim.experiment.scale import score_span
from boardsim.model.game import Game
from boardsim.model.sides import Aim
from boardsim.play.jobs import Job
from boardsim.play.setups import make_setup
from boardsim.play.sums import Sums
from boardsim.report.charts import Chart, Dots
from boardsim.report.tidy import Row
from boardsim.report.wording import percent, signed, with_interval
from boardsim.stats import intervals, ratings
from boardsim.stats.estimate import Estimate
from boardsim.stats.verdicts import Place, growth_to_clear, place_of


@dataclass(frozen=True)
class Duel:
    """The first agent on one side against the second on the rest. The figures are the first's."""

    stored_as: ClassVar = "Duel"
    agents: list[str]
    games: int
    win_share: Estimate
    """An even share is one over the number of sides."""
    margin: Estimate
    """Its score less the mean of the others'."""
    elo: Estimate | None
    """For two sides only. After a clean sweep it is infinite, and one end is a bound."""
    mean_score: list[float]
    """Of each of the two agents."""
    digest: str
    """The sum of the seatings' digests."""


@dataclass(frozen=True)
class Band:
    """Where an edge lies between equals, and how far from there still counts as even."""

    stored_as: ClassVar = "Band"
    center: float
    tolerance: float
    is_share: bool

    @classmethod
    def of(cls, game: Game, tolerance: float) -> Self:
        """`tolerance` is a share of a win, or of the range of the scores where those count."""
        sides = game._sides
        if sides.aim != Aim.POINTS:
            return cls(sides.even_share if sides.is_contest else 0, tolerance, True)
        # A lead over the others is larger than the same side's distance from the mean of all.
        stretch = sides.count / max(1, sides.count - 1)
        return cls(0, tolerance * score_span(game) * stretch, False)

    @property
    def ends(self) -> tuple[float, float]:
        return self.center - self.tolerance, self.center + self.tolerance

    def place(self, estimate: Estimate) -> Place:
        return place_of(estimate, *self.ends)

    def growth(self, estimate: Estimate) -> float:
        return growth_to_clear(estimate, *self.ends)

    def text(self, figure: float) -> str:
        """In few digits."""
        sign = "" if self.center else "+"
        if self.is_share:
            return f"{figure:{sign}.0%}"
        return f"{figure:{sign}.{1 if self.tolerance >= 0.4 else 2}f}"

    @property
    def in_chart(self) -> dict[str, Any]:
        line = {"center": self.center, "center_label": "even"}
        return line | {"tolerance": self.tolerance, "percent": self.is_share}


def duel_job(game: Game, first: Agent, second: Agent, deals: range, engine: str = "auto") -> Job:
    """Setup k has the first agent on side k. The contrasts are its wins, lead and score.

    With one side, each agent has a setup. The contrasts are the first's gain in points and in wins.
    """
    sides = game._sides
    if not sides.has_rivals:
        setups = [make_setup(game, [agent] * game.players, engine) for agent in (first, second)]
        contrasts = [score_terms(sides, 0) + score_terms(sides, 0, setup=1, sign=-1)]
        if sides.aim == Aim.SUCCESS:
            contrasts.append([win_term(sides, 0), win_term(sides, 0, setup=1, sign=-1)])
        return Job(setups, deals, contrasts)
    turns = range(sides.count)
    seatings = [[first if side == own else second for side in sides.side_of] for own in turns]
    wins = [win_term(sides, own, setup=own) for own in turns]
    lead = [term for own in turns for term in lead_terms(sides, own, setup=own)]
    score = [term for own in turns for term in score_terms(sides, own, setup=own)]
    return Job([make_setup(game, each, engine) for each in seatings], deals, [wins, lead, score])


def edge_in(sums: Sums, confidence: float = intervals.CONFIDENCE) -> dict[str, Estimate]:
    """How the first agent of a duel has fared. The estimate that decides comes first."""
    sides = sums.sides
    if sides.has_rivals:
        duel = duel_of(sums, confidence)
        share = {"win_share": duel.win_share} if sides.is_contest else {}
        return share | {"margin": duel.margin}
    margin = {"margin": intervals.mean(sums.contrasts[0], sides.point, confidence)}
    if sides.aim == Aim.POINTS:
        return margin
    gain = intervals.change_in_share(sums.contrasts[1], sides.whole_win, confidence)
    return {"success_gain": gain} | margin


def edge_text(edge: dict[str, Estimate]) -> str:
    """It goes between an agent and the word `against`."""
    if "win_share" in edge:
        return f"wins {percent(edge['win_share'])}"
    if "success_gain" in edge:
        return (
            f"changes the wins by {with_interval(edge['success_gain'], percent=True, signed=True)}"
        )
    return f"scores {signed(edge['margin'])}"


def pairing_of(sums: Sums, first: int = 0, second: int = 1) -> ratings.Pairing:
    count = sums.sides.count
    return ratings.Pairing(first, second, sums.contrasts[0], sums.whole_win * count, count - 1)


def duel_of(sums: Sums, confidence: float = intervals.CONFIDENCE) -> Duel:
    (wins, lead, score), sides = sums.contrasts, sums.sides
    first, second = (sums.job.setups[0].agents[seats[0]] for seats in sides.seats[:2])
    unit = sides.count * sides.point
    # Between two copies of one agent, the seatings of a deal cancel exactly.
    margin = intervals.mean(lead, unit * (sides.count - 1), confidence, int(first != second))
    return Duel(
        agents=[first.label, second.label],
        games=sums.games,
        win_share=intervals.share(wins, sums.whole_win * sides.count, confidence),
        margin=margin,
        elo=ratings.elo(pairing_of(sums), confidence) if sides.count == 2 else None,
        mean_score=[score.mean / unit, score.mean / unit - margin.value],
        digest=f"{sums.digest:016x}",
    )


def duel_rows(labels: dict[str, Any], figures: object) -> list[Row]:
    """The estimates that a duel has, for a table."""
    named = ((name, getattr(figures, name, None)) for name in ("win_share", "margin", "elo"))
    return [(labels, name, estimate) for name, estimate in named if estimate]


def share_chart(shares: dict[str, Estimate], sides: int) -> dict[str, Chart]:
    chart = Dots(
        title="Win share",
        axis="Win share",
        percent=True,
        series={"": shares},
        center=1 / sides,
        center_label="even",
    )
    return {chart.title: chart} if sides > 1 else {}
