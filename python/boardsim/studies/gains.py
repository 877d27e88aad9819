"""Plays newly fitted weights against what an agent had before."""

from dataclasses import dataclass

from boardsim.agents.specs import NativeAgent, parse_spec
from boardsim.model.game import Game
from boardsim.play.jobs import Job
from boardsim.play.runner import open_runner
from boardsim.play.sums import Sums
from boardsim.stats.estimate import Estimate
from boardsim.store.manifest import Run
from boardsim.studies.duels import duel_job, duel_of, solo_margin


@dataclass(frozen=True)
class Gain:
    """How an agent with the new weights did against itself with the shipped ones.

    A designer's game has none, so there it meets `greedy`.
    """

    agent: str
    games: int
    win_share: Estimate | None
    """An even share is 1/players. A solo game has none."""
    margin: Estimate
    """Its score less the mean of the others'. In a solo game, both play the same deals."""


def edge_of(gain: Gain, game: Game) -> float:
    return gain.win_share.value - 1 / game.players if gain.win_share else gain.margin.value


def is_loss(gain: Gain, game: Game) -> bool:
    """The agents of a designer's game play to win, and not for a margin."""
    if game._source and gain.win_share:
        return gain.win_share.high < 1 / game.players
    return gain.margin.high < 0


def gain_of(game: Game, fitted: NativeAgent, deals: range, seed: int, threads: int) -> Gain:
    spec = fitted.label
    rival = parse_spec("greedy" if game._source else spec, game)
    sums = _play(duel_job(game, fitted, rival, deals), seed, threads)
    if game.players > 1:
        duel = duel_of(sums)
        return Gain(spec, duel.games, duel.win_share, duel.margin)
    return Gain(spec, sums.games, None, solo_margin(sums))


def _play(job: Job, seed: int, threads: int) -> Sums:
    run = Run("fit", job.setups[0].game, job.setups[0].agents, seed, len(job.deals))
    with open_runner(run, threads, None, None, None) as runner:
        runner.play({"match": job}, None)
        return runner.sums["match"]
