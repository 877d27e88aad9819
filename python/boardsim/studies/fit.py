"""Fits the agents' weights to some rules, and plays them against the shipped ones."""

import os
import time
from dataclasses import dataclass, replace
from typing import Any

from boardsim.agents.specs import parse_spec
from boardsim.agents.weights import Weights
from boardsim.games.registry import as_game
from boardsim.model.definition import Plan, Training
from boardsim.model.game import Game
from boardsim.play.jobs import Job, Term
from boardsim.play.runner import Progress, open_runner
from boardsim.play.setups import make_setup
from boardsim.play.sums import Sums
from boardsim.report.parts import Part, Table
from boardsim.report.wording import duration, percent, signed
from boardsim.stats import intervals
from boardsim.stats.estimate import Estimate
from boardsim.store.manifest import Run
from boardsim.store.outputs import save_text
from boardsim.studies.duels import duel_job, duel_of
from boardsim.studies.results import AnyResult, about_game
from boardsim.support.arguments import check_path, check_seed, check_threads, one_of
from boardsim.support.errors import InputError

# The share of the usual games that each effort plays. `full` has a plan of its own.
EFFORTS = {"quick": 0.1, "normal": 1.0, "full": 1.0}
# The games of the closing match, for two players.
MATCHES = {"skilled": 10_000, "expert:nodes=1000": 1000}


@dataclass(frozen=True)
class Gain:
    """How an agent with the new weights did against itself with the shipped ones."""

    agent: str
    games: int
    win_share: Estimate | None
    """An even share is 1/players. A solo game has none."""
    margin: Estimate
    """Its score less the mean of the others'. In a solo game, both play the same deals."""


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Fit(AnyResult):
    """Fitted weights, and how they did. `win_share` and `margin` are those of `skilled`."""

    effort: str
    checksum: str
    """Stands for the weights in a stored run."""
    win_share: Estimate | None
    margin: Estimate
    matches: list[Gain]
    _weights: Weights

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the file that a spec names, as in `skilled:weights=FILE`."""
        save_text(check_path("path", path), self._weights.to_text())

    def to_dict(self) -> dict[str, Any]:
        """What `boardsim fit --json` prints."""
        return super().to_dict() | {"matches": [vars(gain) for gain in self.matches]}

    def __repr__(self) -> str:
        return f"<Fit of {self.game}: skilled gains {self.margin.value:+.1f} points>"

    def _view(self) -> list[Part]:
        table = Table(["With the new weights"], ["Games", "Win share", "Margin"])
        for gain in self.matches:
            share = percent(gain.win_share) if gain.win_share else ""
            table.add(gain.agent, f"{gain.games:,}", share, signed(gain.margin))
        even = f"An even share is {1 / self.players:.1%}. " * (self.players > 1)
        closing = (
            f"Each agent played against itself with the shipped weights. {even}Ranges are 95% "
            f"intervals. It took {duration(self.seconds)}."
        )
        return self._framed(table, "", closing, setting=f", {self.effort} fit")


def fit(
    game: Game | str,
    *,
    effort: str = "normal",
    seed: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Fit:
    """Fit the weights of `skilled` and `expert` to this game's rules and number of players.

    The agents play against themselves and learn from those games. Then the new weights meet the
    shipped ones on other deals. `save(path)` writes them, and a spec takes `weights=path`.

    The efforts `quick` and `normal` start from the shipped weights. `full` starts from nothing, and
    under the standard rules it makes weights for every number of players, as the shipped ones are.
    """
    # Imported here, since NumPy and SciPy would slow the start of every command.
    from boardsim.fitting.training import train

    game, seed, threads = as_game(game), check_seed(seed), check_threads(threads)
    effort = one_of("effort", effort, list(EFFORTS))
    if (training := game._training) is None:
        raise InputError(f"the agents of {game.title} have no weights to fit")
    began, plan = time.perf_counter(), plan_for(game, training, effort)
    share = EFFORTS[effort] * 2 / max(2, game.players)
    deals = {spec: max(1, round(games * share / game.players)) for spec, games in MATCHES.items()}
    total, played = plan.games + sum(deals.values()) * max(2, game.players), 0

    def on_played(games: int) -> None:
        nonlocal played
        played += games
        if progress:
            progress(played, total)

    weights = train(game, training, plan, seed, threads, on_played)
    gains = []
    for spec, count in deals.items():
        gains.append(_gain(game, spec, weights, range(count), seed, threads))
        on_played(gains[-1].games)
    worse = [gain.agent for gain in gains if gain.margin.high < 0]
    return Fit(
        **about_game(game),
        seed=seed,
        games=plan.games,
        seconds=time.perf_counter() - began,
        notes=game.notes + [f"{agent} plays better with the shipped weights." for agent in worse],
        effort=effort,
        checksum=weights.checksum,
        win_share=gains[0].win_share,
        margin=gains[0].margin,
        matches=gains,
        _weights=weights,
    )


def plan_for(game: Game, training: Training, effort: str) -> Plan:
    if effort == "full":
        return training.full
    # More players make a game longer, and each of its positions is learned from every seat.
    return training.refit.scaled(EFFORTS[effort] * (2 / max(2, game.players)) ** 2)


def _gain(game: Game, spec: str, weights: Weights, deals: range, seed: int, threads: int) -> Gain:
    shipped = parse_spec(spec, game)
    fitted = replace(shipped, weights=weights)
    if game.players > 1:
        duel = duel_of(_play(duel_job(game, fitted, shipped, deals), seed, threads))
        return Gain(spec, duel.games, duel.win_share, duel.margin)
    setups = [make_setup(game, [agent]) for agent in (fitted, shipped)]
    lead = [Term(0, "SCORE", 0, 1), Term(1, "SCORE", 0, -1)]
    sums = _play(Job(setups, deals, [lead]), seed, threads)
    return Gain(spec, sums.games, None, intervals.mean(sums.contrasts[0], 1, intervals.CONFIDENCE))


def _play(job: Job, seed: int, threads: int) -> Sums:
    run = Run("fit", job.setups[0].game, job.setups[0].agents, seed, len(job.deals))
    with open_runner(run, threads, None, None, None) as runner:
        runner.play({"match": job}, None)
        return runner.sums["match"]
