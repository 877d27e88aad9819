"""What `tune` can aim at. A target tells how far a game misses it, with an interval."""

import math
import numbers
import statistics
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import reduce
from operator import add

from boardsim.agents.native import NativeAgent
from boardsim.agents.seating import Agent, resolve_agent, seat_agents
from boardsim.analysis.metrics import Metric, find_metric, metrics_of
from boardsim.analysis.wording import percent, with_interval
from boardsim.arguments import one_of
from boardsim.errors import InputError, brief, require
from boardsim.games.game import Game
from boardsim.runs.arm import make_arm
from boardsim.runs.jobs import Done, Job
from boardsim.runs.manifest import fingerprint
from boardsim.runs.match import duel_arms, duel_contrasts
from boardsim.runs.result import Result, summarize
from boardsim.stats import intervals
from boardsim.stats.estimate import Estimate
from boardsim.stats.intervals import Moments

Evidence = list[list[Done]]
"""The jobs of each stretch of deals that a candidate has played."""


class Target(ABC):
    name: str
    tolerance: float
    """How near counts as met, unless the user says."""
    is_share = False
    fingerprint = ""
    """Tells apart targets of one name."""

    @abstractmethod
    def jobs(self, game: Game, agents: list[Agent], deals: range) -> list[Job]: ...

    @abstractmethod
    def figures(self, evidence: Evidence, confidence: float) -> dict[str, Estimate]: ...

    @abstractmethod
    def miss(self, evidence: Evidence, confidence: float) -> Estimate: ...

    def text(self, estimate: Estimate) -> str:
        return percent(estimate) if self.is_share else with_interval(estimate)


def read_target(game: Game, target: object, seed: int) -> Target:
    if callable(target):
        return Function(target, seed)
    require(isinstance(target, str), f"target should be text or a function, not {brief(target)}")
    name, equals, value = (part.strip() for part in str(target).partition("="))
    if not equals:
        require(
            name.lower() == "fair",
            f"target should be fair, METRIC=VALUE or equal=GROUP, not {brief(target)}",
        )
        require(game.players > 1, "a solo game has no seats to make fair; give a target")
        return FairSeats(game)
    if name.lower() == "equal":
        require(game.players > 1, "the worth of an option needs at least 2 players")
        groups = game._definition.option_groups
        group = one_of("group", value, list(groups))
        return EqualWorth(group, groups[group])
    metric = find_metric(game, name)
    try:
        wanted = float(value[:-1]) / 100 if value.endswith("%") else float(value)
    except ValueError:
        wanted = math.nan
    require(math.isfinite(wanted), f"the target for {name} should be a number, not {brief(value)}")
    require(not metric.is_share or 0 <= wanted <= 1, f"{name} is a share; write it as 0.5 or 50%")
    return MetricAt([metric], wanted, f"{metric.name}={value}")


def _distance(estimate: Estimate, goal: float) -> Estimate:
    low, high = estimate.low - goal, estimate.high - goal
    return Estimate(abs(estimate.value - goal), max(0.0, low, -high), max(-low, high))


def _summed(evidence: Evidence, job: int, contrast: int) -> Moments:
    return reduce(add, (stretch[job].played.contrasts[contrast] for stretch in evidence))


def _jointly(confidence: float, count: int) -> float:
    return 1 - (1 - confidence) / count


class MetricAt(Target):
    """The miss is that of the metric farthest from the value."""

    def __init__(self, metrics: Sequence[Metric], wanted: float, name: str) -> None:
        self.metrics, self.wanted, self.name = metrics, wanted, name
        self.is_share = metrics[0].is_share
        self.tolerance = 0.02 if self.is_share else max(0.01, abs(wanted) / 100)

    def jobs(self, game: Game, agents: list[Agent], deals: range) -> list[Job]:
        arm = make_arm(game, seat_agents(game, agents), "auto")
        return [Job([arm], deals, [metric.terms for metric in self.metrics])]

    def figures(self, evidence: Evidence, confidence: float) -> dict[str, Estimate]:
        each = _jointly(confidence, len(self.metrics))
        return {
            m.name: m.estimate(_summed(evidence, 0, n), each) for n, m in enumerate(self.metrics)
        }

    def miss(self, evidence: Evidence, confidence: float) -> Estimate:
        misses = [
            _distance(each, self.wanted) for each in self.figures(evidence, confidence).values()
        ]
        return Estimate(*(max(miss[key] for miss in misses) for key in ("value", "low", "high")))


class FairSeats(MetricAt):
    def __init__(self, game: Game) -> None:
        # With two seats, one's share tells the other's.
        shares = metrics_of(game)[: game.players if game.players > 2 else 1]
        super().__init__(shares, 1 / game.players, "fair")


class EqualWorth(Target):
    """An option's worth is the score margin of an agent that prefers it, against a free one."""

    tolerance = 1.0

    def __init__(self, group: str, options: Sequence[str]) -> None:
        self.name, self.options = f"equal={group}", options

    def jobs(self, game: Game, agents: list[Agent], deals: range) -> list[Job]:
        free = agents[0]
        if (
            len(agents) > 1
            or not isinstance(free, NativeAgent)
            or free.name == "random"
            or free.prefer
        ):
            raise InputError("this target needs one agent that can prefer: greedy, mcts or expert")
        keen = [resolve_agent(game, f"{free.label}:prefer={option}") for option in self.options]
        return [
            Job(duel_arms(game, (each, free), "auto"), deals, duel_contrasts(game)) for each in keen
        ]

    def figures(self, evidence: Evidence, confidence: float) -> dict[str, Estimate]:
        seats, each = len(evidence[0][0].job.arms), _jointly(confidence, len(self.options))
        return {
            f"worth[{option}]": intervals.mean(_summed(evidence, n, 1), seats * (seats - 1), each)
            for n, option in enumerate(self.options)
        }

    def miss(self, evidence: Evidence, confidence: float) -> Estimate:
        worths = self.figures(evidence, confidence).values()
        values, lows, highs = ([each[key] for each in worths] for key in ("value", "low", "high"))
        return Estimate(
            max(values) - min(values), max(0.0, max(lows) - min(highs)), max(highs) - min(lows)
        )


class Function(Target):
    """Aims for zero. Its interval comes from calling the function on parts of the games."""

    tolerance = 0.01
    _PARTS = 8

    def __init__(self, function: Callable[[Result], float], seed: int) -> None:
        self.function, self.seed = function, seed
        self.name = getattr(function, "__name__", "function")
        if code := getattr(function, "__code__", None):
            plain = [value for value in code.co_consts if isinstance(value, int | float | str)]
            self.fingerprint = fingerprint([code.co_names, plain])

    def jobs(self, game: Game, agents: list[Agent], deals: range) -> list[Job]:
        arm, size = (
            make_arm(game, seat_agents(game, agents), "auto"),
            max(1, len(deals) // self._PARTS),
        )
        return [
            Job([arm], deals[start : start + size])
            for start in range(0, len(deals) - size + 1, size)
        ]

    def figures(self, evidence: Evidence, confidence: float) -> dict[str, Estimate]:
        # Parts of one size weigh alike, and the last stretch is the largest.
        values = [self._value(done) for done in evidence[-1]]
        quantile = intervals.student_quantile(len(values) - 1, confidence)
        mean, margin = (
            statistics.fmean(values),
            quantile * statistics.stdev(values) / math.sqrt(len(values)),
        )
        return {self.name: Estimate(mean, mean - margin, mean + margin)}

    def miss(self, evidence: Evidence, confidence: float) -> Estimate:
        return _distance(self.figures(evidence, confidence)[self.name], 0)

    def _value(self, done: Done) -> float:
        value = self.function(summarize(done.job.arms[0], self.seed, done.played))
        is_number = isinstance(value, numbers.Real) and math.isfinite(value)
        require(is_number, f"the target function should return a number, not {brief(value)}")
        return float(value)
