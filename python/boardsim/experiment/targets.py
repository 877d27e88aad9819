"""What a rule can be meant to bring about, and the one way to confirm that it does."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from boardsim.agents.seating import Agent, seat_agents
from boardsim.agents.specs import NativeAgent
from boardsim.experiment.duels import Band
from boardsim.experiment.experiment import Experiment, Found
from boardsim.experiment.metrics import Metric, lead_of, metrics_of, win_share
from boardsim.experiment.sample import Sample
from boardsim.experiment.shares import exact_figures, shares_in, side_comparisons
from boardsim.model.game import Game
from boardsim.play.jobs import Job
from boardsim.play.setups import Start, make_setup
from boardsim.play.sums import Sums
from boardsim.report.wording import with_interval
from boardsim.solving.solver import solved
from boardsim.stats.estimate import Estimate, distance
from boardsim.stats.verdicts import corrected, growth_to_clear

Figures = dict[str, Estimate]


@dataclass(frozen=True)
class Goal:
    stored_as: ClassVar = "Goal"
    name: str
    wanted: float | None
    """The value that every figure should have, or `None` if they should only be equal."""
    tolerance: float
    """How near counts as met, unless the user says."""
    labels: dict[str, str]
    """For people, by the name of each figure."""
    is_share: bool = False

    def miss(self, figures: Figures) -> Estimate:
        if self.wanted is not None:
            return worst_of([distance(each, self.wanted) for each in figures.values()])
        values, lows, highs = zip(*(each.values() for each in figures.values()), strict=True)
        least = max(0.0, max(lows) - min(highs))
        return Estimate(max(values) - min(values), least, max(highs) - min(lows))

    def standing(self, figures: Figures) -> str:
        """To which side the game is off, and by how much."""
        values = {name: each.value for name, each in figures.items()}
        if (wanted := self.wanted) is None:
            lowest, *_, highest = sorted(values, key=values.__getitem__)
            gap = values[highest] - values[lowest]
            size = f"{100 * gap:.1f} percentage points" if self.is_share else f"{gap:.3g} points"
            return f"{self.labels[highest]} is worth {size} more than {self.labels[lowest]}"
        name = max(values, key=lambda each: abs(values[each] - wanted))
        gap = values[name] - wanted
        size = f"{abs(100 * gap):.1f} percentage points" if self.is_share else f"{abs(gap):.3g}"
        side = f"{size} too {'high' if gap > 0 else 'low'}" if gap else "on target"
        return f"the figure for {self.labels[name]} is {self.text(figures[name])}, which is {side}"

    def text(self, estimate: Estimate) -> str:
        return with_interval(estimate, percent=self.is_share)


class Target(ABC):
    """Measures how near a goal is, at one number of players."""

    goal: Goal
    fingerprint = ""
    """Tells apart targets of one name."""

    @abstractmethod
    def jobs(self, game: Game, agents: list[Agent], deals: range) -> list[Job]: ...

    @abstractmethod
    def figures(self, played: list[Sums], confidence: float) -> Figures: ...


class MetricsAt(Target):
    def __init__(self, metrics: Sequence[Metric], name: str, wanted: float, near: float) -> None:
        labels = {metric.name: metric.label for metric in metrics}
        self.goal, self._metrics = Goal(name, wanted, near, labels, metrics[0].is_share), metrics

    def jobs(self, game: Game, agents: list[Agent], deals: range) -> list[Job]:
        # A candidate's rules may add a part to the score, which moves the others.
        terms = {metric.name: metric.terms for metric in metrics_of(game)}
        absent = [term._replace(place=0, weight=0) for term in self._metrics[0].terms]
        contrasts = [
            terms.get(m.name, absent if m.terms[0].measure == "PART" else m.terms)
            for m in self._metrics
        ]
        return [Job([make_setup(game, seat_agents(game, agents))], deals, contrasts)]

    def figures(self, played: list[Sums], confidence: float) -> Figures:
        each = corrected(len(self._metrics), confidence)
        measured = zip(self._metrics, played[0].contrasts, strict=True)
        return {metric.name: metric.estimate(moments, each) for metric, moments in measured}


class _Fairness(MetricsAt):
    """A solution has its figures."""


def plays_solution(game: Game, agent: Agent) -> bool:
    return isinstance(agent, NativeAgent) and agent.plays_solution and bool(solved(game))


def fairness(game: Game, tolerance: float = 0.02) -> Target:
    sides, band = game._sides, Band.of(game, tolerance)
    metric = win_share if sides.is_contest else lead_of
    metrics = [metric(sides, side) for side in range(side_comparisons(sides))]
    return _Fairness(metrics, "fair", band.center, band.tolerance)


def worst_of(misses: Sequence[Estimate]) -> Estimate:
    return Estimate(*(max(miss[key] for miss in misses) for key in ("value", "low", "high")))


class Trial:
    """One set of rules at each number of players, as some agents play it."""

    def __init__(
        self,
        experiment: Experiment,
        targets: dict[Game, Target],
        agents: list[Agent],
        deals: range,
        start: Start = None,
        key: str = "",
        fit: int = 0,
    ) -> None:
        """`key` keeps its jobs apart from those of other trials."""
        self._targets, self._keys = targets, {game: list[str]() for game in targets}
        self.jobs: dict[str, Job] = {}
        self.exact: dict[Game, Figures] = {}
        """Where the solution tells how these agents' games come out."""
        for game, target in targets.items():
            is_told = isinstance(target, _Fairness) and game._sides.has_rivals and start is None
            is_told = is_told and all(plays_solution(game, agent) for agent in agents)
            if is_told and (solution := solved(game)):
                self.exact[game] = exact_figures(game._sides, solution)
            for job in target.jobs(game, experiment.fitter.fitted(game, agents, fit), deals):
                setups = [each.starting_from(start) for each in job.setups]
                self._keys[game].append(name := f"{key} {len(self.jobs)}")
                self.jobs[name] = replace(job, setups=setups)

    def played(self, found: Found, game: Game) -> list[Sums]:
        return [found[key] for key in self._keys[game]]

    def figures(self, found: Found, confidence: float) -> list[Figures]:
        each = corrected(len(self._targets), confidence)
        return [
            {name: self.exact[game][name] for name in own.goal.labels}
            if game in self.exact
            else own.figures(self.played(found, game), each)
            for game, own in self._targets.items()
        ]

    def miss(self, found: Found, confidence: float) -> Estimate:
        """At the number of players at which it is largest."""
        pairs = zip(self._targets.values(), self.figures(found, confidence), strict=True)
        return worst_of([target.goal.miss(figures) for target, figures in pairs])


@dataclass(frozen=True)
class Confirmation:
    """How some rules did in fresh games. The lists have an entry for each number of players."""

    stored_as: ClassVar = "Confirmation"
    sample: Sample
    tolerance: float
    looks: int
    miss: Estimate
    figures: list[Figures]
    shares: list[list[Estimate]]
    """The sides' win shares. There are none if the games would say nothing of the sides."""

    @property
    def verdict(self) -> str:
        if self.sample.obstacle or self.miss.low <= self.tolerance < self.miss.high:
            return "undecided"
        return "met" if self.miss.high <= self.tolerance else "not_met"

    @property
    def is_exact(self) -> bool:
        return not self.sample.games

    @property
    def growth(self) -> float:
        return growth_to_clear(self.miss, self.tolerance)


def confirm(
    experiment: Experiment,
    targets: dict[Game, Target],
    agents: list[Agent],
    deals: range,
    tolerance: float,
    *,
    looks: int,
    budget: float | None = None,
    seed: int | None = None,
    start: Start = None,
    fit: int = 0,
) -> Confirmation:
    """A search has chosen its winner partly by luck, so `deals` must be new to it."""
    trial, confidence = Trial(experiment, targets, agents, deals, start, fit=fit), corrected(looks)

    def growths(found: Found) -> dict[str, float]:
        miss = trial.miss(found, confidence)
        return dict.fromkeys(found, 1) if miss.low <= tolerance < miss.high else {}

    shares: list[list[Estimate]] = []
    if len(trial.exact) == len(targets):
        for game, exact in trial.exact.items():
            sides = game._sides
            keys = map(sides.share_key, range(sides.count if sides.is_contest else 0))
            shares.append([exact[key] for key in keys])
        miss, figures = trial.miss({}, confidence), trial.figures({}, confidence)
        return Confirmation(Sample.of_solution(agents), tolerance, 1, miss, figures, shares)
    found = experiment.play_until_decided(trial.jobs, growths, looks, budget, seed)
    for game in targets:
        (sums, *others), sides = trial.played(found, game), game._sides
        is_of_sides = (
            sides.is_contest and not others and len(sums.job.setups) == 1 and not sums.job.summer
        )
        each = corrected(side_comparisons(sides) * looks)
        shares.append(shares_in(sums, each) if is_of_sides else [])
    sample = Sample.of(*found.values(), agents=agents)
    if any("cut_short" in target.goal.labels for target in targets.values()):
        sample = replace(sample, cut_short=0)  # Then they are what is being counted.
    miss, figures = trial.miss(found, confidence), trial.figures(found, confidence)
    return Confirmation(sample, tolerance, looks, miss, figures, shares)
