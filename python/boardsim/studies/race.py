"""How `tune` finds its winner: candidates race in stages, and the best is tried on a fresh seed."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from boardsim.agents.seating import Agent
from boardsim.agents.specs import is_one_of
from boardsim.fitting.self_play import SEED
from boardsim.model.game import Game
from boardsim.play.jobs import Job
from boardsim.play.runner import Runner
from boardsim.play.setups import Start, make_setup
from boardsim.stats.estimate import Estimate
from boardsim.stats.intervals import CONFIDENCE
from boardsim.stats.verdicts import corrected
from boardsim.studies.grids import Point, game_at, grid_of
from boardsim.studies.proposals import propose
from boardsim.studies.refit import Fitter
from boardsim.studies.targets import Evidence, Target

LEAST_GAMES = 256
# Each stage doubles the deals of the candidates that are left.
STAGES = 6
CONFIRMING_LOOKS = 4


def fresh_seed(seed: int, agents: Sequence[Agent]) -> int:
    """One that the search did not play on, and that none of these agents may be fitted on."""
    is_fitted = not all(is_one_of(agent, "random", "greedy", "mcts") for agent in agents)
    fresh = seed ^ 2**63
    return fresh ^ 2**61 if is_fitted and fresh == SEED else fresh


class Candidate:
    def __init__(self, bases: Sequence[Game], point: Point, agents: Sequence[Agent]) -> None:
        self.point, self.agents = point, agents
        self.variants = [game_at(base, point) if point else base for base in bases]
        """The game at each number of players."""
        self.evidence: Evidence = []
        self.miss = Estimate(0, 0, math.inf)
        self.looks = 1

    @property
    def games(self) -> int:
        return sum(sums.games for stage in self.evidence for sums in stage)


class Race:
    def __init__(
        self, runner: Runner, fitter: Fitter, aim: Target, bases: list[Game], start: Start
    ) -> None:
        self.aim, self.games = aim, 0
        self.field: list[Candidate] = []
        self.later = 0.0
        """The seconds of one core that will follow the search, for the progress bar."""
        self._runner, self._fitter, self._bases, self._start = runner, fitter, bases, start

    def search(self, values: dict[str, list[Any]], agents: list[Agent], deals: int) -> list[Point]:
        """The best point, and then those that could not be told apart from it."""
        seed = self._runner.run.seed

        def scout(point: Point) -> float:
            """A short trial on deals of its own, for the search among several rules."""
            trial = Candidate(self._bases, point, agents)
            self._play([trial], range(max(LEAST_GAMES, deals // 16)), seed ^ 2**62, math.inf)
            return trial.miss.value

        points = grid_of(values) if len(values) == 1 else propose(values, seed, scout)
        self.field = [Candidate(self._bases, point, agents) for point in points]
        return [each.point for each in self._survivors(deals)]

    def confirm(
        self, point: Point, agents: list[Agent], seed: int, totals: list[int], near: float
    ) -> Candidate:
        """Look at each of `totals` deals, until it is decided whether the miss is within `near`."""
        candidate, played = Candidate(self._bases, point, agents), 0
        candidate.looks, self.later = len(totals), 0
        for total in totals:
            later = int(total < totals[-1] or not played)
            self._play([candidate], range(played, total), seed, later, corrected(len(totals)))
            played = total
            if not candidate.miss.low <= near < candidate.miss.high:
                break
        return candidate

    def _survivors(self, deals: int) -> list[Candidate]:
        """Drop a candidate once it is surely worse than another. Returns the rest, best first."""
        left, played, confidence = self.field, 0, corrected(len(self.field) * STAGES)
        for stages_left in reversed(range(STAGES)):
            if (total := deals >> stages_left) < LEAST_GAMES:
                continue
            self._play(left, range(played, total), None, stages_left, confidence)
            bar, played = min(each.miss.high for each in left), total
            left = [each for each in left if each.miss.low <= bar]
            if len(left) == 1:
                break
        return sorted(left, key=lambda each: each.miss.value)

    def _jobs(self, candidate: Candidate, deals: range) -> list[Job]:
        return [
            replace(
                job,
                setups=[make_setup(game, each.agents, start=self._start) for each in job.setups],
            )
            for game in candidate.variants
            for job in self.aim.jobs(game, self._fitter.fitted(game, candidate.agents), deals)
        ]

    def _play(
        self,
        candidates: list[Candidate],
        deals: range,
        seed: int | None,
        later: float,
        confidence: float = CONFIDENCE,
    ) -> None:
        """`later` is about how many times this work is still to come."""
        plans = [self._jobs(candidate, deals) for candidate in candidates]
        stage = self.games  # In the keys, so that the runner keeps the sums of every stage.
        jobs = {
            f"{stage} {n} {k}": job for n, plan in enumerate(plans) for k, job in enumerate(plan)
        }
        to_come = self.later + later * sum(job.core_seconds() for job in jobs.values())
        found = self._runner.play(jobs, to_come, seed)
        self.games += sum(sums.games for sums in found.values())
        for n, (candidate, plan) in enumerate(zip(candidates, plans, strict=True)):
            candidate.evidence.append([found[f"{stage} {n} {k}"] for k in range(len(plan))])
            candidate.miss = self.aim.miss(candidate.evidence, confidence)
