"""Confirms a tuned game on a fresh seed, and gives no verdict where the play is in doubt."""

from dataclasses import dataclass
from functools import partial, reduce
from itertools import product
from statistics import fmean

from boardsim.agents.seating import Agent
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.fits import covering, doubted
from boardsim.experiment.fitter import count_fits
from boardsim.experiment.habits import Leanings, chief_leanings, leanings_in, may_be_a_habit
from boardsim.experiment.sample import FAILED_TEST, HABIT
from boardsim.experiment.targets import (
    Confirmation,
    Figures,
    Goal,
    Target,
    Trial,
    confirm,
    plays_solution,
)
from boardsim.model.game import Game
from boardsim.play.setups import Start
from boardsim.stats.intervals import CONFIDENCE
from boardsim.studies.balance.play import PlayTest, failed_tests

# The targets that a habit of the agents can sway.
_OF_SIDES = ("fair", "equal=roles")
_MOST_BEGINNERS_GAMES = 20_000

Targets = dict[Game, Target]
"""At each number of players."""


@dataclass(frozen=True)
class Judge:
    experiment: Experiment
    agents: list[Agent]
    first_look: range
    looks: int
    tolerance: float
    seed: int
    start: Start

    def of_change(
        self, bases: Targets, tuned: Targets
    ) -> tuple[dict[str, Confirmation], list[PlayTest]]:
        """`after` the change and `before` it, if there is one, and the tests that were failed."""
        games, before = list(tuned), {}
        is_exact = all(plays_solution(*pair) for pair in product(games, self.agents))
        failed = {} if is_exact else failed_tests(self.experiment, games, self.agents)
        fits = 1 if is_exact else count_fits(games[0], self.agents)
        by_fit = [self._play(tuned, 1 if failed else self.looks, fit) for fit in range(fits)]
        after, played = reduce(covering, by_fit), [(tuned, each) for each in by_fit]
        if games != list(bases):
            before["before"] = self._play(bases, 1)
            played.append((bases, before["before"]))
        if failed:
            after = doubted(after, FAILED_TEST)
        elif fits > 1 and any(self._may_be_a_habit(*each) for each in played):
            after = doubted(after, HABIT)
        return {"after": after} | before, list(failed.values())

    def _play(self, targets: Targets, looks: int, fit: int = 0) -> Confirmation:
        given = self.experiment, targets, self.agents, self.first_look, self.tolerance
        return confirm(*given, looks=looks, seed=self.seed, start=self.start, fit=fit)

    def _may_be_a_habit(self, targets: Targets, found: Confirmation) -> bool:
        for (game, target), figures in zip(targets.items(), found.figures, strict=True):
            if target.goal.name not in _OF_SIDES or found.is_exact:
                return False
            claims = chief_leanings(figures, _center(target.goal, figures), self.tolerance)
            if may_be_a_habit(game, claims, self.tolerance, partial(self._leanings, game, target)):
                return True
        return False

    def _leanings(self, game: Game, target: Target, agent: Agent, tolerance: float) -> Leanings:
        deals = range(min(_MOST_BEGINNERS_GAMES, len(self.first_look) * 2 ** (self.looks + 1)))
        trial = Trial(self.experiment, {game: target}, [agent], deals, self.start)
        (figures,) = trial.figures(self.experiment.play(trial.jobs), CONFIDENCE)
        return leanings_in(figures, _center(target.goal, figures), tolerance)


def _center(goal: Goal, figures: Figures) -> float:
    return fmean(each.value for each in figures.values()) if goal.wanted is None else goal.wanted
