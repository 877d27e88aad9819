"""Plays the jobs of one study: none twice, and on in doubling steps while a question is open."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from boardsim.agents.seating import Agent, notes_on
from boardsim.agents.specs import NativeAgent
from boardsim.experiment.fitter import Fitter
from boardsim.experiment.results import START_FILE, naming_game
from boardsim.experiment.sample import notes_on_games
from boardsim.model.game import Game
from boardsim.play.jobs import Job
from boardsim.play.runner import ExecutorLike, Progress, Runner, StorePath, open_runner
from boardsim.play.sums import Sums
from boardsim.rules.writing import toml_value
from boardsim.stats.stopping import Open, worth_doubling
from boardsim.store.manifest import Run
from boardsim.support.checksums import fingerprint
from boardsim.support.shell import command_line

PLAYER = "skilled"
# The full expert plays some ten games a second, and so would take many minutes over one verdict.
CHECKER = "expert:nodes=200"
# The largest search that a study has time for. docs/results.md compares it with the full one.
JUDGE = "expert:nodes=1000"
_LONGEST_SETTINGS = 300

Jobs = dict[str, Job]
Found = dict[str, Sums]


class Experiment:
    def __init__(self, runner: Runner, fitter: Fitter) -> None:
        self.runner, self.fitter = runner, fitter
        self.expected = 0.0
        """The seconds of one core that are still to come, for the progress bar."""

    @property
    def games(self) -> int:
        """Those of all finished jobs."""
        return sum(sums.games for sums in self.runner.sums.values() if not sums.is_partial)

    def play(self, jobs: Jobs, seed: int | None = None) -> Found:
        seed = self.runner.run.seed if seed is None else seed
        names = {key: _name(job, seed) for key, job in jobs.items()}
        new = {names[key]: job for key, job in jobs.items() if names[key] not in self.runner.sums}
        cost = sum(job.core_seconds() for job in new.values())
        self.expected = max(self.expected - cost, cost)
        self.runner.play(new, self.expected, seed)
        return {key: self.runner.sums[name] for key, name in names.items()}

    def play_until_decided(
        self,
        jobs: Jobs,
        growths: Callable[[Found], Mapping[str, float]],
        looks: int,
        budget: float | None = None,
        seed: int | None = None,
    ) -> Found:
        """The jobs are the first look, and each further one doubles a job's deals.

        `growths` tells for each job how many times its deals would decide it, or 0 if it needs no
        more. Without a `budget`, all that are open go on. With one, in seconds of one core, those
        nearest to a decision do. The seconds are forecasts, so the clock decides nothing.
        """
        found = self.play(jobs, seed)
        while True:
            undecided = {
                key: Open(found[key].job.core_seconds(), growth)
                for key, growth in growths(found).items()
                if growth and len(found[key].deals) < len(jobs[key].deals) << (looks - 1)
            }
            chosen = list(undecided)
            if budget is not None:
                chosen = worth_doubling(undecided, budget)
                budget -= sum(undecided[key].cost for key in chosen)
            if not chosen:
                return found
            steps = self.play({key: _next_step(found[key].job) for key in chosen}, seed)
            found |= {key: found[key].joined(step) for key, step in steps.items()}

    def provenance(self, games: Sequence[Game], agents: Sequence[Agent]) -> dict[str, Any]:
        """The fields of any result that tell what was played, with the notes on all that."""
        run, tallies = self.runner.run, [t for s in self.runner.sums.values() for t in s.tallies]
        notes = [note for game in games for note in game.notes] + notes_on_games(tallies)
        notes += notes_on(agents, games) + self.fitter.notes(games, agents)
        timing = {"seed": run.seed, "seconds": self.runner.seconds()}
        return naming_game(run.game) | timing | {"notes": list(dict.fromkeys(notes))}

    def recipe(
        self,
        game: Game,
        flags: dict[str, Any],
        refit: bool | None,
        arguments: Sequence[str] = (),
        files: Sequence[tuple[str, str, Game]] = (),
    ) -> dict[str, Any]:
        """The fields of a study that tell how to repeat it. Each file has a flag and a name."""
        run = self.runner.run
        settings = [f"{name}={toml_value(value)}" for name, value in game.changed_rules.items()]
        if not files and sum(map(len, settings)) > _LONGEST_SETTINGS:
            files = [("rules", "rules.toml", game)]
        counts = run.options.get("numbers of players", [game.players])
        pairs: list[tuple[str, Any]] = [("players", ",".join(map(str, counts)))]
        pairs += [(flag, name) for flag, name, _ in files] or [("set", each) for each in settings]
        pairs += [*flags.items(), ("start", run.options.get("start") and START_FILE)]
        words = ["boardsim", run.command, game._label, *arguments]
        for flag, value in [*pairs, ("seed", run.seed)]:
            if value is not None:
                words += [f"--{flag}", str(value)]
        if refit is not None:
            words.append("--refit" if refit else "--no-refit")
        rule_files = {name: each for _, name, each in files}
        return {"command": command_line(words), "_game": game, "_rule_files": rule_files}


@contextmanager
def open_experiment(
    run: Run,
    games: Sequence[Game],
    fit: str,
    threads: int | None,
    store: StorePath,
    executor: ExecutorLike,
    progress: Progress | None,
) -> Iterator[Experiment]:
    """`games` are about the sets of rules that will be played, and `fit` the effort of a fit."""
    with open_runner(run, threads, store, executor, progress) as runner:
        yield Experiment(runner, Fitter(runner, fit, games))


def _name(job: Job, seed: int) -> str:
    identity = job.identity(seed, lambda agent: [agent.label, _weights_of(agent)])
    return fingerprint([identity, job.deals.start, job.deals.stop])


def _weights_of(agent: object) -> str | None:
    return agent.weights.checksum if isinstance(agent, NativeAgent) and agent.weights else None


def _next_step(job: Job) -> Job:
    return replace(job, deals=range(job.deals.stop, job.deals.stop + len(job.deals)))
