"""What `tune` can aim at."""

import math
import numbers
from collections.abc import Callable
from dataclasses import replace
from functools import reduce

from boardsim.agents.seating import Agent, seat_agents
from boardsim.agents.specs import NativeAgent
from boardsim.experiment.cards import CardTest
from boardsim.experiment.duels import Band, duel_job, edge_in
from boardsim.experiment.metrics import find_metric
from boardsim.experiment.roles import results_by_role, role_job
from boardsim.experiment.targets import Figures, Goal, MetricsAt, Target, fairness
from boardsim.model.game import Game
from boardsim.model.sides import Aim
from boardsim.play.chunks import play_whole, rows_of
from boardsim.play.jobs import Job
from boardsim.play.setups import make_setup
from boardsim.play.sums import Sums
from boardsim.stats import intervals
from boardsim.stats.estimate import Estimate
from boardsim.stats.verdicts import corrected
from boardsim.studies.simulate.result import Result, summarize
from boardsim.support.arguments import MAX_GAMES, fraction, one_of, read_number
from boardsim.support.checksums import fingerprint
from boardsim.support.errors import InputError, brief, require

_LOOK_FOR_OFFERS, _ENOUGH_GAMES = 256, 4000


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
        return _equal(game, value)
    metric, wanted = find_metric(game, name), read_number(value)
    require(math.isfinite(wanted), f"the target for {name} should be a number, not {brief(value)}")
    require(not metric.is_share or 0 <= wanted <= 1, f"{name} is a share; write it as 0.5 or 50%")
    tolerance = 0.02 if metric.is_share else max(0.01, abs(wanted) / 100)
    return MetricsAt([metric], f"{metric.name}={value}", wanted, tolerance)


def read_tolerance(game: Game, goal: Goal, given: float | str) -> float:
    near = fraction("tolerance", given, 0, 10**6)
    if goal.is_share:
        # A gap between equals is counted in percentage points, so 4 is the same as 4%.
        return fraction(
            "tolerance", near / 100 if goal.wanted is None and near >= 1 else near, 0, 0.25
        )
    if not str(given).strip().endswith("%"):
        return near
    if goal.wanted is None or goal.name == "fair":
        return Band.of(game, near).tolerance
    require(goal.wanted != 0, "a percentage of 0 is no tolerance; give it as a plain number")
    return near * abs(goal.wanted)


def _equal(game: Game, group: str) -> Target:
    """A group of options comes first, if it has the name of a list of cards."""
    roles = {"roles", game._definition.role_field} if game._definition.roles else set()
    groups = [option.group for option in game._options.values() if option.group]
    lists = {each.name: each for each in game._card_lists}
    name = one_of("group", group, list(dict.fromkeys([*groups, *sorted(roles), *lists])))
    if name in groups:
        return EqualOptions(game, name)
    return EqualRoles(game, name) if name in roles else EqualCards(game, name)


def _goal_of_equals(game: Game, group: str, labels: dict[str, str]) -> Goal:
    """Each may lie as far from the middle as a seat may from even."""
    require(
        len(labels) > 1, f"{group} has fewer than two in play, so there is nothing to make equal"
    )
    band = Band.of(game, 0.04)
    return Goal(f"equal={group}", None, band.tolerance, labels, band.is_share)


def _one_with_styles(agents: list[Agent]) -> NativeAgent:
    free, *others = agents
    if (
        others
        or not isinstance(free, NativeAgent)
        or free.name == "random"
        or free.avoid
        or free.prefer
    ):
        raise InputError("this target needs one built-in agent without a style: any but random")
    return free


class EqualOptions(Target):
    """An option's worth is what doing without it costs, with any gain from always taking it."""

    def __init__(self, game: Game, group: str) -> None:
        self._options = [name for name, option in game._options.items() if option.group == group]
        labels = {f"worth[{name}]": game.options[name] for name in self._options}
        self.goal = _goal_of_equals(game, group, labels)
        # Options that never come up would all seem equal.
        setup = make_setup(game, seat_agents(game, "random"), probe="trace")
        offers = rows_of(Job([setup], range(_LOOK_FOR_OFFERS)), 0, 1)[1]["offered"].sum(axis=(0, 1))
        unseen = [
            name for name, times in zip(game._outline.filters, offers, strict=True) if not times
        ]
        advice = "; for roles that are dealt, give their field role=True, and use equal=roles"
        require(not {*self._options} <= {*unseen}, f"no option of {group} is ever on offer{advice}")

    def jobs(self, game: Game, agents: list[Agent], deals: range) -> list[Job]:
        free = _one_with_styles(agents)
        styled = (free.styled(way, each) for each in self._options for way in ("avoid", "prefer"))
        return [duel_job(game, each, free, deals) for each in styled]

    def figures(self, played: list[Sums], confidence: float) -> Figures:
        even, each = (
            Band.of(played[0].job.setups[0].game, 0).center,
            corrected(len(self._options), confidence),
        )
        edges = [next(iter(edge_in(sums, each).values())) for sums in played]
        worths = []
        for avoided, preferred in zip(edges[::2], edges[1::2], strict=True):
            best = preferred if preferred.low > even else Estimate(even, even, even)
            worths.append(
                Estimate(
                    best.value - avoided.value, best.low - avoided.high, best.high - avoided.low
                )
            )
        return dict(zip(self.goal.labels, worths, strict=True))


class EqualCards(Target):
    def __init__(self, game: Game, name: str) -> None:
        self._place = [each.name for each in game._card_lists].index(name)
        cards = game._card_lists[self._place].cards
        # The odds need only be about right, and must be known before any agent is fitted.
        greedy = seat_agents(game, "greedy:noise=0.2")[0]
        test = CardTest.for_watching(game, game._card_lists[self._place], greedy)
        if not test:
            raise InputError(f"no card of {name} is ever taken or drawn")
        self._watched = play_whole(test.job(game, greedy, range(_LOOK_FOR_OFFERS)), 0, 1)
        self._test = test.interfering(self._watched)
        # A card that never comes up, as one for more players, could never be shown to be equal.
        times = self._watched.ratios["offered" if test.way else "holders"].x
        self._seen = [place for place in range(len(cards)) if times[place]]
        labels = {f"worth[{cards[place]}]": cards[place] for place in self._seen}
        self.goal = _goal_of_equals(game, name, labels)

    def jobs(self, game: Game, agents: list[Agent], deals: range) -> list[Job]:
        test = replace(self._test, cards=game._card_lists[self._place])
        return [test.job(game, _one_with_styles(agents), deals)]

    def figures(self, played: list[Sums], confidence: float) -> Figures:
        each = corrected(len(self.goal.labels), confidence)
        found = self._test.figures(self._watched, played[0], each)
        worths = (found[place]["worth"] for place in self._seen)
        return dict(zip(self.goal.labels, worths, strict=True))


class EqualRoles(Target):
    def __init__(self, game: Game, name: str) -> None:
        self.goal = _goal_of_equals(game, name, {f"role[{r}]": r for r in game._definition.roles})

    def jobs(self, game: Game, agents: list[Agent], deals: range) -> list[Job]:
        return [role_job(game, seat_agents(game, agents), deals)]

    def figures(self, played: list[Sums], confidence: float) -> Figures:
        found = results_by_role(played[0], corrected(len(self.goal.labels), confidence))
        for role in (each for each in self.goal.labels.values() if each not in found):
            require(
                played[0].games < _ENOUGH_GAMES,
                f"{role} is not played from every seat, or is in every game",
            )
        return {
            key: found.get(role, Estimate(0, -math.inf, math.inf))
            for key, role in self.goal.labels.items()
        }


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
