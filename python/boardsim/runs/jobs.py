"""The batches that a study is made of."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from numpy.typing import NDArray

from boardsim import _core
from boardsim.agents.native import NativeAgent
from boardsim.agents.seating import Agent
from boardsim.errors import Interrupted
from boardsim.runs.arm import Arm
from boardsim.runs.batch import Played, Progress, part_of, play_batch
from boardsim.runs.contrasts import Contrast
from boardsim.runs.rows import Rows
from boardsim.stats.ratios import Ratios

# Rows are summed and dropped a chunk at a time. It is a multiple of any group that a sum uses.
CHUNK = 4096
_PROGRESS_STEPS = 10_000
_SIMD_GAIN = {"random": 10, "greedy": 30}
# Nothing is known of a user's agent, so it counts as a small search.
_USERS_AGENT_MICROSECONDS = 2000

Columns = dict[str, NDArray[Any]]
Summer = Callable[[Sequence[Columns]], dict[str, Ratios]]
"""Sums a chunk of games. It gets each arm's columns, with `measurements` among them."""


@dataclass(frozen=True)
class Job:
    arms: Sequence[Arm]
    deals: range
    contrasts: Sequence[Contrast] = ()
    summer: Summer | None = None

    @property
    def games(self) -> int:
        return len(self.deals) * len(self.arms)

    def core_seconds(self) -> float:
        """A rough forecast that depends only on the job, and not on this machine."""
        return len(self.deals) * sum(map(_arm_seconds, self.arms))

    def resized(self, deals: int) -> "Job":
        return replace(self, deals=range(self.deals.start, self.deals.start + deals))


@dataclass(frozen=True)
class Done:
    job: Job
    played: Played
    sums: dict[str, Ratios] = field(default_factory=dict)


def run_job(job: Job, seed: int, threads: int, progress: Progress | None = None) -> Done:
    """Ctrl-C raises `Interrupted`."""
    if job.summer is None:
        played = play_batch(job.arms, seed, job.deals, threads, progress, contrasts=job.contrasts)
        if played.interrupted:
            raise Interrupted(None)
        return Done(job, played)
    began, totals = time.perf_counter(), None
    sums: dict[str, Ratios] = {}
    for offset in range(0, len(job.deals), CHUNK):
        deals = job.deals[offset : offset + CHUNK]
        rows = [Rows(a.game, len(deals), a.game._native.probe_width(a.probe)) for a in job.arms]
        within = part_of(progress, offset * len(job.arms), len(deals) * len(job.arms), job.games)
        played = play_batch(job.arms, seed, deals, threads, within, rows, job.contrasts)
        if played.interrupted:
            raise Interrupted(None)
        columns = [
            r.columns(deals.start, len(deals)) | {"measurements": r.measurements} for r in rows
        ]
        for name, ratios in job.summer(columns).items():
            sums[name] = sums[name] + ratios if name in sums else ratios
        if totals is not None:
            played.totals.merge(totals)
        totals = played.totals
    return Done(job, replace(played, seconds=time.perf_counter() - began), sums)


def _arm_seconds(arm: Arm) -> float:
    seconds = sum(_agent_microseconds(arm, agent) for agent in arm.agents) / 1e6
    if arm.probe == _core.Probe.BRANCH:
        # The playouts from each chance event are half a game long, on average.
        seconds *= arm.branches**2 * arm.game._definition.chance_events() / 2
    return seconds


def _agent_microseconds(arm: Arm, agent: Agent) -> float:
    costs = arm.game._definition.costs
    if not isinstance(agent, NativeAgent):
        return _USERS_AGENT_MICROSECONDS
    if agent.ms:
        return agent.ms * 1000 * 40
    if agent.name == "mcts":
        return costs.mcts_iteration * agent.budget
    if agent.name == "expert":
        return costs.expert + costs.expert_node * agent.budget
    return float(getattr(costs, agent.name)) / (
        _SIMD_GAIN[agent.name] if arm.engine == "simd" else 1
    )


class Runner:
    """Runs the jobs of a study under one progress bar."""

    def __init__(self, seed: int, threads: int, progress: Progress | None) -> None:
        self.seed, self.threads, self.progress = seed, threads, progress
        self.results: dict[str, Done] = {}
        self._shown = 0.0

    def run(self, jobs: dict[str, Job], reserve: float = 0) -> None:
        """The jobs fill what is left of the bar, but for `reserve` seconds of later work."""
        work = reserve + sum(job.core_seconds() for job in jobs.values())
        room = _PROGRESS_STEPS - self._shown
        for key, job in jobs.items():
            size = room * job.core_seconds() / work
            within = part_of(self.progress, self._shown, size, _PROGRESS_STEPS)
            self.results[key] = run_job(job, self.seed, self.threads, within)
            self._shown += size
            if within:
                within(1, 1)
