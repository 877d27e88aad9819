"""What `tune` can aim at. A target tells how far a game misses it, with an interval."""

import math
import numbers
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import reduce

from boardsim.agents.seating import Agent, seat_agents
from boardsim.agents.specs import NativeAgent
from boardsim.model.game import Game
from boardsim.play.jobs import Job
from boardsim.play.setups import make_setup
from boardsim.play.sums import Sums
from boardsim.report.wording import plural, with_interval
from boardsim.stats import intervals
from boardsim.stats.estimate import Estimate, distance
from boardsim.stats.intervals import Moments
from boardsim.stats.verdicts import corrected
from boardsim.studies.duels import duel_job
from boardsim.studies.metrics import Metric, find_metric, metrics_of, win_share
from boardsim.studies.scale import score_span
from boardsim.studies.seat_shares import seat_comparisons
from boardsim.studies.simulation import Result, summarize
from boardsim.support.arguments import one_of, read_number
from boardsim.support.checksums import fingerprint
from boardsim.support.errors import InputError, brief, require

Evidence = list[list[Sums]]
"""For each stage that a candidate has played, the sums of the target's jobs."""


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

    @abstractmethod
    def standing(self, evidence: Evidence, confidence: float) -> str:
        """To which side the game is off, and by how much."""

    def text(self, estimate: Estimate) -> str:
        return with_interval(estimate, percent=self.is_share)


def read_target(game: Game, target: object) -> Target:
    if callable(target):
        return Function(target)
    require(isinstance(target, str), f"target should be text or a function, not {brief(target)}")
    name, equals, value = (part.strip() for part in str(target).partition("="))
    if not equals:
        forms = "fair, METRIC=VALUE or equal=GROUP"
        require(name.lower() == "fair", f"target should be {forms}, not {brief(target)}")
        require(game.players > 1, "a solo game has no seats to make fair; give a target")
        seats = range(seat_comparisons(game.players))
        return MetricAt(game, [win_share(s, game.players) for s in seats], 1 / game.players, "fair")
    if name.lower() == "equal":
        require(game.players > 1, "the worth of an option needs at least 2 players")
        groups = {name: option.group for name, option in game._options.items() if option.group}
        group = one_of("group", value, list(dict.fromkeys(groups.values())))
        return EqualWorth(game, group, [name for name in groups if groups[name] == group])
    metric, wanted = find_metric(game, name), read_number(value)
    require(math.isfinite(wanted), f"the target for {name} should be a number, not {brief(value)}")
    require(not metric.is_share or 0 <= wanted <= 1, f"{name} is a share; write it as 0.5 or 50%")
    return MetricAt(game, [metric], wanted, f"{metric.name}={value}")


def _summed(evidence: Evidence, job: int, contrast: int) -> Moments:
    return reduce(Sums.joined, (stage[job] for stage in evidence)).contrasts[contrast]


def _worst(misses: Sequence[Estimate]) -> Estimate:
    return Estimate(*(max(miss[key] for miss in misses) for key in ("value", "low", "high")))


class MetricAt(Target):
    """The miss is that of the metric farthest from the value."""

    def __init__(self, base: Game, metrics: Sequence[Metric], wanted: float, name: str) -> None:
        self._base, self.metrics, self.wanted, self.name = base, metrics, wanted, name
        self.is_share = metrics[0].is_share
        self.tolerance = 0.02 if self.is_share else max(0.01, abs(wanted) / 100)

    def jobs(self, game: Game, agents: list[Agent], deals: range) -> list[Job]:
        setup = make_setup(game, seat_agents(game, agents))
        # A candidate's rules may add a part to the score, which moves the others.
        terms = {metric.name: metric.terms for metric in metrics_of(game, [self._base])}
        return [Job([setup], deals, [terms[metric.name] for metric in self.metrics])]

    def figures(self, evidence: Evidence, confidence: float) -> dict[str, Estimate]:
        each = corrected(len(self.metrics), confidence)
        return {
            m.name: m.estimate(_summed(evidence, 0, n), each) for n, m in enumerate(self.metrics)
        }

    def miss(self, evidence: Evidence, confidence: float) -> Estimate:
        figures = self.figures(evidence, confidence).values()
        return _worst([distance(each, self.wanted) for each in figures])

    def standing(self, evidence: Evidence, confidence: float) -> str:
        found = zip(self.metrics, self.figures(evidence, confidence).values(), strict=True)
        metric, figure = max(found, key=lambda each: abs(each[1].value - self.wanted))
        gap = figure.value - self.wanted
        size = f"{abs(100 * gap):.1f} percentage points" if self.is_share else f"{abs(gap):.3g}"
        side = f"{size} too {'high' if gap > 0 else 'low'}" if gap else "on target"
        return f"the figure for {metric.label} is {metric.text(figure)}, which is {side}"


class EqualWorth(Target):
    """An option's worth is the score margin of an agent that prefers it, against a free one."""

    def __init__(self, base: Game, group: str, options: Sequence[str]) -> None:
        self.name, self.options = f"equal={group}", options
        # Where one point is all there is, a 25th of it is 2% of the wins.
        self.tolerance = 1.0 if (span := score_span(base)) >= 10 else span / 25

    def jobs(self, game: Game, agents: list[Agent], deals: range) -> list[Job]:
        free = agents[0]
        can_prefer = isinstance(free, NativeAgent) and free.name != "random" and not free.prefer
        if len(agents) > 1 or not (can_prefer and isinstance(free, NativeAgent)):
            raise InputError("this target needs one agent that can prefer: any but random")
        require(free.avoid not in self.options, "an agent cannot prefer an option that it avoids")
        return [duel_job(game, free.styled("prefer", each), free, deals) for each in self.options]

    def figures(self, evidence: Evidence, confidence: float) -> dict[str, Estimate]:
        seats, each = len(evidence[0][0].job.setups), corrected(len(self.options), confidence)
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

    def standing(self, evidence: Evidence, confidence: float) -> str:
        worths = (each.value for each in self.figures(evidence, confidence).values())
        (least, lowest), *_, (most, highest) = sorted(zip(worths, self.options, strict=True))
        words = evidence[0][0].job.setups[0].game.options
        gap = f"is worth {most - least:.3g} points more than"
        return f"preferring {words[highest]} {gap} preferring {words[lowest]}"


class Function(Target):
    """Aims for zero. Its interval comes from leaving out each part of the games in turn."""

    tolerance = 0.01
    _PARTS = 8

    def __init__(self, function: Callable[[Result], float]) -> None:
        self.function = function
        self.name = getattr(function, "__name__", "function")
        if code := getattr(function, "__code__", None):
            plain = [value for value in code.co_consts if isinstance(value, int | float | str)]
            self.fingerprint = fingerprint([code.co_names, plain])

    def jobs(self, game: Game, agents: list[Agent], deals: range) -> list[Job]:
        setup, size = make_setup(game, seat_agents(game, agents)), max(1, len(deals) // self._PARTS)
        return [Job([setup], deals[n : n + size]) for n in range(0, len(deals) - size + 1, size)]

    def figures(self, evidence: Evidence, confidence: float) -> dict[str, Estimate]:
        parts = [reduce(Sums.joined, stages) for stages in zip(*evidence, strict=True)]
        whole = reduce(Sums.joined, parts)
        rests = (reduce(Sums.joined, parts[:n] + parts[n + 1 :]) for n in range(len(parts)))
        value, values = self._value(whole), [*map(self._value, rests)]
        return {self.name: intervals.jackknife(value, values, whole.games, confidence)}

    def miss(self, evidence: Evidence, confidence: float) -> Estimate:
        return distance(self.figures(evidence, confidence)[self.name], 0)

    def standing(self, evidence: Evidence, confidence: float) -> str:
        figure = self.figures(evidence, confidence)[self.name]
        side = f"too {'high' if figure.value > 0 else 'low'}" if figure.value else "on target"
        return f"{self.name} gives {self.text(figure)}, which is {side}"

    def _value(self, sums: Sums) -> float:
        value = self.function(summarize(sums))
        is_number = isinstance(value, numbers.Real) and math.isfinite(value)
        require(is_number, f"the target function should return a number, not {brief(value)}")
        return float(value)


class AtEveryCount(Target):
    """The miss is that of the number of players at which it is largest."""

    def __init__(self, targets: dict[int, Target]) -> None:
        self.targets, first = targets, next(iter(targets.values()))
        self.name, self.tolerance = first.name, first.tolerance
        self.is_share, self.fingerprint = first.is_share, first.fingerprint

    def jobs(self, game: Game, agents: list[Agent], deals: range) -> list[Job]:
        return self.targets[game.players].jobs(game, agents, deals)

    def figures(self, evidence: Evidence, confidence: float) -> dict[str, Estimate]:
        each = corrected(len(self.targets), confidence)
        return {
            f"{name} with {plural(players, 'player')}": figure
            for players, own in by_count(evidence).items()
            for name, figure in self.targets[players].figures(own, each).items()
        }

    def miss(self, evidence: Evidence, confidence: float) -> Estimate:
        each = corrected(len(self.targets), confidence)
        return _worst([self.targets[n].miss(own, each) for n, own in by_count(evidence).items()])

    def standing(self, evidence: Evidence, confidence: float) -> str:
        parts, each = by_count(evidence), corrected(len(self.targets), confidence)
        worst = max(parts, key=lambda n: self.targets[n].miss(parts[n], each).value)
        return f"with {plural(worst, 'player')}, {self.targets[worst].standing(parts[worst], each)}"


def target_for(games: Sequence[Game], target: object) -> Target:
    """The games differ in their number of players."""
    targets = {game.players: read_target(game, target) for game in games}
    return AtEveryCount(targets) if len(games) > 1 else targets[games[0].players]


def by_count(evidence: Evidence) -> dict[int, Evidence]:
    def players(sums: Sums) -> int:
        return sums.job.setups[0].game.players

    return {
        count: [[sums for sums in stage if players(sums) == count] for stage in evidence]
        for count in map(players, evidence[0])
    }
