"""What `tune` can aim at."""

import math
import numbers
from collections.abc import Callable
from functools import reduce

from boardsim.agents.seating import Agent, seat_agents
from boardsim.agents.specs import NativeAgent
from boardsim.experiment.duels import duel_job, edge_in
from boardsim.experiment.metrics import find_metric
from boardsim.experiment.scale import score_span
from boardsim.experiment.targets import Figures, Goal, MetricsAt, Target, fairness
from boardsim.model.game import Game
from boardsim.model.sides import Aim
from boardsim.play.jobs import Job
from boardsim.play.setups import make_setup
from boardsim.play.sums import Sums
from boardsim.stats import intervals
from boardsim.stats.verdicts import corrected
from boardsim.studies.simulate.result import Result, summarize
from boardsim.support.arguments import MAX_GAMES, one_of, read_number
from boardsim.support.checksums import fingerprint
from boardsim.support.errors import InputError, brief, require


def read_target(game: Game, target: object) -> Target:
    if callable(target):
        return Function(target)
    require(isinstance(target, str), f"target should be text or a function, not {brief(target)}")
    name, equals, value = (part.strip() for part in str(target).partition("="))
    if not equals:
        forms = "fair, METRIC=VALUE or equal=GROUP"
        require(name.lower() == "fair", f"target should be {forms}, not {brief(target)}")
        example = "success=0.5" if game._sides.aim == Aim.SUCCESS else "mean_rounds=6"
        complaint = (
            f"a game of one side has no seats to make fair; give a target, such as {example}"
        )
        require(game._sides.has_rivals, complaint)
        return fairness(game)
    if name.lower() == "equal":
        require(game._sides.has_rivals, "the worth of an option needs at least 2 sides")
        groups = [option.group for option in game._options.values() if option.group]
        return EqualWorth(game, one_of("group", value, list(dict.fromkeys(groups))))
    metric, wanted = find_metric(game, name), read_number(value)
    require(math.isfinite(wanted), f"the target for {name} should be a number, not {brief(value)}")
    require(not metric.is_share or 0 <= wanted <= 1, f"{name} is a share; write it as 0.5 or 50%")
    tolerance = 0.02 if metric.is_share else max(0.01, abs(wanted) / 100)
    return MetricsAt([metric], f"{metric.name}={value}", wanted, tolerance)


class EqualWorth(Target):
    """An option's worth is the score margin of an agent that prefers it, against a free one."""

    def __init__(self, game: Game, group: str) -> None:
        self._options = [name for name, option in game._options.items() if option.group == group]
        labels = {f"worth[{name}]": f"preferring {game.options[name]}" for name in self._options}
        # Where one point is all there is, a 25th of it is 2% of the wins.
        tolerance = 1.0 if (span := score_span(game)) >= 10 else span / 25
        self.goal = Goal(f"equal={group}", None, tolerance, labels)

    def jobs(self, game: Game, agents: list[Agent], deals: range) -> list[Job]:
        free, *others = agents
        if others or not isinstance(free, NativeAgent) or free.name == "random" or free.prefer:
            raise InputError("this target needs one agent that can prefer: any but random")
        require(free.avoid not in self._options, "an agent cannot prefer an option that it avoids")
        return [duel_job(game, free.styled("prefer", each), free, deals) for each in self._options]

    def figures(self, played: list[Sums], confidence: float) -> Figures:
        margins = (edge_in(sums, corrected(len(played), confidence))["margin"] for sums in played)
        return dict(zip(self.goal.labels, margins, strict=True))


class Function(Target):
    """Aims for zero. Its interval comes from leaving out each part of the games in turn."""

    _PARTS = 8

    def __init__(self, function: Callable[[Result], float]) -> None:
        self._function, name = function, getattr(function, "__name__", "function")
        self.goal = Goal(name, 0, 0.01, {name: name})
        if code := getattr(function, "__code__", None):
            plain = [value for value in code.co_consts if isinstance(value, int | float | str)]
            self.fingerprint = fingerprint([code.co_names, plain])

    def jobs(self, game: Game, agents: list[Agent], deals: range) -> list[Job]:
        """The parts lie far apart, so that each can grow."""
        setup, size = make_setup(game, seat_agents(game, agents)), len(deals) // self._PARTS
        starts = (deals.start + part * MAX_GAMES // self._PARTS for part in range(self._PARTS))
        return [Job([setup], range(start, start + size)) for start in starts]

    def figures(self, played: list[Sums], confidence: float) -> Figures:
        whole = reduce(Sums.joined, played)
        rests = (reduce(Sums.joined, played[:n] + played[n + 1 :]) for n in range(len(played)))
        value, values = self._value(whole), list(map(self._value, rests))
        return {self.goal.name: intervals.jackknife(value, values, whole.games, confidence)}

    def _value(self, sums: Sums) -> float:
        value = self._function(summarize(sums))
        is_number = isinstance(value, numbers.Real) and math.isfinite(value)
        require(is_number, f"the target function should return a number, not {brief(value)}")
        return float(value)
