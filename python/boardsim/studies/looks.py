"""Plays jobs on in doubling steps while their questions are open, and no step twice."""

import math
from collections.abc import Callable
from dataclasses import replace

from boardsim.agents.specs import NativeAgent
from boardsim.play.jobs import Job
from boardsim.play.runner import Runner
from boardsim.play.sums import Sums
from boardsim.report.wording import duration
from boardsim.stats.stopping import Open, worth_doubling
from boardsim.support.checksums import fingerprint

_HOPELESS = 10**12

Jobs = dict[str, Job]
Found = dict[str, Sums]
Growths = Callable[[Found], dict[str, float]]
"""Tells for each job how many times its deals would decide it, or 0 if it needs no more."""


class Looks:
    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.expected = 0.0
        """The seconds of one core that are still to come, for the progress bar."""

    def play(self, jobs: Jobs, seed: int | None = None) -> Found:
        seed = self.runner.run.seed if seed is None else seed
        names = {key: _name(job, seed) for key, job in jobs.items()}
        new = {names[key]: job for key, job in jobs.items() if names[key] not in self.runner.sums}
        cost = sum(job.core_seconds() for job in new.values())
        self.expected = max(self.expected - cost, cost)
        self.runner.play(new, self.expected, seed)
        return {key: self.runner.sums[name] for key, name in names.items()}

    def settle(
        self, jobs: Jobs, growths: Growths, looks: int, budget: float, seed: int | None = None
    ) -> Found:
        """The jobs are the first look. The others may take `budget` seconds of one core in all.

        Those seconds are forecasts that hold on every machine, so the clock decides nothing.
        """
        found = self.play(jobs, seed)
        while True:
            undecided = {
                key: Open(found[key].job.core_seconds(), growth)
                for key, growth in growths(found).items()
                if growth and len(found[key].deals) < len(jobs[key].deals) << (looks - 1)
            }
            if not (chosen := worth_doubling(undecided, budget)):
                return found
            budget -= sum(undecided[key].cost for key in chosen)
            steps = self.play({key: _next_step(found[key].job) for key in chosen}, seed)
            found |= {key: found[key].joined(step) for key, step in steps.items()}


def _name(job: Job, seed: int) -> str:
    identity = job.identity(seed, lambda agent: [agent.label, _weights_of(agent)])
    return fingerprint([identity, job.deals.start, job.deals.stop])


def _weights_of(agent: object) -> str | None:
    return agent.weights.checksum if isinstance(agent, NativeAgent) and agent.weights else None


def _next_step(job: Job) -> Job:
    return replace(job, deals=range(job.deals.stop, job.deals.stop + len(job.deals)))


def settling(*undecided: tuple[Sums, float]) -> tuple[int | None, str]:
    """The games that would settle some jobs, each at its growth, and a clause that says so."""
    wanted = seconds = 0.0
    # A forecast keeps the text the same on every machine. A user's agent has none, so it is timed.
    is_known = not any(sums.job.own_agents for sums, _ in undecided)
    for sums, growth in undecided:
        wanted += max(growth, 1.5) * sums.games
        seconds += max(growth, 1.5) * (sums.job.core_seconds() / 2 if is_known else sums.seconds)
    if any(sums.repeats > 2 for sums, _ in undecided):
        return None, "most of its games repeat others, so more of them may not settle it"
    if wanted > _HOPELESS:
        return None, "it lies so near the tolerance that no number of games may settle it"
    games = int(round(wanted, 1 - math.floor(math.log10(wanted))))
    time = duration(seconds * games / wanted) + " on two cores" * is_known
    return games, f"about {games:,} games, or roughly {time}, would settle it"
