"""What the questions of a balance study share: its settings, and how its games are sized."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from boardsim.agents.seating import Agent, resolve_agent
from boardsim.agents.specs import is_one_of
from boardsim.model.game import Game
from boardsim.play.jobs import Job, Rows, Summer
from boardsim.play.setups import Setup, make_setup
from boardsim.play.sums import Sums
from boardsim.stats.intervals import GROUP
from boardsim.studies.balance.cast import BEGINNERS, Cast
from boardsim.studies.balance.effort import Effort
from boardsim.studies.defaults import PLAYER
from boardsim.studies.duels import lead_terms
from boardsim.studies.looks import Found, Growths, Jobs, Looks

SIMD_FACTOR = 20
# If skilled takes so many seconds over a game, the first looks use up the rest of the effort.
_SLOW_GAME = 400e-6


@dataclass(frozen=True)
class Study:
    game: Game
    effort: Effort
    tolerance: float
    cast: Cast
    looks: Looks
    trace_summers: Sequence[Callable[[Game, Rows], dict[str, Any]]]
    """What each question wants summed of the traced games."""

    @property
    def even_share(self) -> float:
        return 1 / self.game.players

    @cached_property
    def patience(self) -> float:
        """The effort's, and up to twice that in a game whose first looks are cheap."""
        seconds = self.setup(resolve_agent(self.game, PLAYER), "scalar").core_seconds()
        return self.effort.patience * (2 - min(1, seconds / _SLOW_GAME))

    def scaled(self, games: float, least: int = 1) -> int:
        return max(least, round(games * 2 / max(2, self.game.players)))

    def setup(self, agent: Agent, engine: str = "auto") -> Setup:
        return make_setup(self.game, [agent] * self.game.players, engine)

    def affordable(self, agent: Agent, usual: str) -> float:
        """The share of the games meant for the agent `usual` that `agent` plays in their time."""
        agents = resolve_agent(self.game, usual), agent
        meant, own = (self.setup(each, "scalar").core_seconds() for each in agents)
        return min(1, meant / own)

    def within(self, job: Job, patience: float, most: int) -> Job:
        """With the deals that fit into that share of the patience, up to `most` games."""
        affordable = patience * self.patience / job.resized(1).core_seconds()
        return job.resized(
            max(GROUP, int(min(affordable, most / len(job.setups))) // GROUP * GROUP)
        )

    def settle(self, jobs: Jobs, growths: Growths, patience: float = 1) -> Found:
        """Play on while a question is open, for that share of the patience."""
        return self.looks.settle(jobs, growths, self.effort.looks, patience * self.patience)

    def self_play(self, agent: Agent) -> Job:
        """Its contrasts are each seat's lead over the others together."""
        setup, seats = self.setup(agent), range(self.game.players)
        leads = [lead_terms(0, own, len(seats)) for own in seats]
        games = self.scaled(
            self._games_for(setup), GROUP * (2 if agent == self.cast.checker else 10)
        )
        return Job([setup], range(games - games % GROUP), leads)

    def traced(self, agent: Agent) -> Job:
        """The same games with their course. Several questions read them, played once."""
        job = self.self_play(agent)
        if job.setups[0].engine == "simd":
            job = job.resized(len(job.deals) // SIMD_FACTOR // GROUP * GROUP)
        summer = Summer("sum_traces_with_options", self.trace_summers)
        return replace(job, setups=[job.setups[0].probed("trace")], summer=summer)

    def main_games(self) -> Sums:
        """Only the first look, since when a question stops must not sway another's figures."""
        return self.looks.play({"traced": self.traced(self.cast.main)})["traced"]

    def _games_for(self, setup: Setup) -> float:
        agent, effort = setup.agents[0], self.effort
        if agent == self.cast.checker:
            return effort.check_games
        if agent.label in effort.searchers:
            return effort.searchers[agent.label]
        if is_one_of(agent, *BEGINNERS):
            return effort.cheap_games * (SIMD_FACTOR if setup.engine == "simd" else 1)
        if is_one_of(agent, "skilled"):
            return effort.skilled_games
        spec, games = list(effort.searchers.items())[-1]
        return games * self.affordable(agent, spec)
