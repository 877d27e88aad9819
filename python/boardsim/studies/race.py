"""How `tune` finds its winner: candidates race in stages, and the best is tried on a fresh seed."""

import math
from collections.abc import Sequence
from typing import Any

from boardsim.agents.seating import Agent
from boardsim.agents.specs import NativeAgent
from boardsim.fitting.self_play import SEED
from boardsim.model.game import Game
from boardsim.play.runner import Runner
from boardsim.stats.estimate import Estimate
from boardsim.stats.intervals import CONFIDENCE
from boardsim.stats.verdicts import corrected
from boardsim.studies.grids import Point, game_at, grid_of
from boardsim.studies.proposals import propose
from boardsim.studies.targets import Evidence, Target

LEAST_GAMES = 256
# Each stage doubles the deals of the candidates that are left.
STAGES = 6


def fresh_seed(seed: int, agents: Sequence[Agent]) -> int:
    """One that the search did not play on, and that none of these agents may be fitted on."""
    unfitted = ("random", "greedy", "mcts")
    is_fitted = not all(isinstance(a, NativeAgent) and a.name in unfitted for a in agents)
    fresh = seed ^ 2**63
    return fresh ^ 2**61 if is_fitted and fresh == SEED else fresh


class Candidate:
    def __init__(self, base: Game, point: Point) -> None:
        self.point, self.game = point, game_at(base, point)
        self.evidence: Evidence = []
        self.miss = Estimate(0, 0, math.inf)

    @property
    def games(self) -> int:
        return sum(sums.games for stage in self.evidence for sums in stage)


class Race:
    """Making one plays it."""

    def __init__(
        self, runner: Runner, aim: Target, values: dict[str, list[Any]], deals: int
    ) -> None:
        self.aim, self.games = aim, 0
        self._runner, self._deals = runner, deals
        game, seed = runner.run.game, runner.run.seed
        points = grid_of(values) if len(values) == 1 else propose(values, seed, self._scout)
        self.field = [Candidate(game, point) for point in points]
        best, *self.ties = self._survivors()
        self.confirmation = Candidate(game, best.point)
        self._play([self.confirmation], range(deals), fresh_seed(seed, runner.run.agents), 0)

    def _scout(self, point: Point) -> float:
        """A short trial on deals of its own, for the search among several rules."""
        scout, seed = Candidate(self._runner.run.game, point), self._runner.run.seed ^ 2**62
        self._play([scout], range(max(LEAST_GAMES, self._deals // 16)), seed, math.inf)
        return scout.miss.value

    def _survivors(self) -> list[Candidate]:
        """Drop a candidate once it is surely worse than another. Returns the rest, best first."""
        left, played, confidence = self.field, 0, corrected(len(self.field) * STAGES)
        for stages_left in reversed(range(STAGES)):
            if (total := self._deals >> stages_left) < LEAST_GAMES:
                continue
            self._play(left, range(played, total), None, stages_left + 1, confidence)
            bar, played = min(each.miss.high for each in left), total
            left = [each for each in left if each.miss.low <= bar]
            if len(left) == 1:
                break
        return sorted(left, key=lambda each: each.miss.value)

    def _play(
        self,
        candidates: list[Candidate],
        deals: range,
        seed: int | None,
        later: float,
        confidence: float = CONFIDENCE,
    ) -> None:
        """`later` is about how many times this work is still to come."""
        plans = [self.aim.jobs(c.game, list(self._runner.run.agents), deals) for c in candidates]
        stage = self.games  # In the keys, so that the runner keeps the sums of every stage.
        jobs = {
            f"{stage} {n} {k}": job for n, plan in enumerate(plans) for k, job in enumerate(plan)
        }
        found = self._runner.play(jobs, later * sum(j.core_seconds() for j in jobs.values()), seed)
        self.games += sum(sums.games for sums in found.values())
        for n, (candidate, plan) in enumerate(zip(candidates, plans, strict=True)):
            candidate.evidence.append([found[f"{stage} {n} {k}"] for k in range(len(plan))])
            candidate.miss = self.aim.miss(candidate.evidence, confidence)
