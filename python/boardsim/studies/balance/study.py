"""What the questions of a balance study share: its settings, and how its games are sized."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, Self

from boardsim.agents.seating import Agent, resolve_agent
from boardsim.agents.specs import is_one_of
from boardsim.experiment.duels import Band, duel_job
from boardsim.experiment.experiment import PLAYER, Experiment
from boardsim.experiment.fitter import count_fits
from boardsim.experiment.metrics import lead_terms
from boardsim.games.registry import vary
from boardsim.model.game import Game
from boardsim.play.jobs import Job, Rows, Summer
from boardsim.play.setups import Setup, make_setup
from boardsim.play.sums import Sums
from boardsim.solving.solver import Solved, solved
from boardsim.stats.intervals import GROUP
from boardsim.studies.balance.effort import Effort
from boardsim.studies.balance.lineup import BEGINNERS, Lineup

_SIMD_FACTOR = 20
# If skilled takes so many seconds over a game, the first looks use up the rest of the effort.
_SLOW_GAME = 400e-6


def _factor_for(setup: Setup) -> int:
    """Beginners play so many times as many games where these cost next to nothing."""
    return _SIMD_FACTOR if setup.engine == "simd" and is_one_of(setup.agents[0], *BEGINNERS) else 1


@dataclass(frozen=True)
class Study:
    """Of one game at one number of players."""

    game: Game
    effort: Effort
    tolerance: float
    unfitted: Lineup
    experiment: Experiment
    trace_summers: Sequence[Callable[[Game, Rows], dict[str, Any]]]
    """What each question wants summed of the traced games."""
    benchmark: Agent | None = None
    solution: Solved | None = None
    fit: int = 0
    """Which of a designer's game's independent fits plays."""
    play_tests: dict[int, Any] = field(default_factory=dict)
    answers: dict[str, Any] = field(default_factory=dict)
    """Those so far, by the name of their question. Ctrl-C leaves them as they are."""

    @cached_property
    def lineup(self) -> Lineup:
        return self.unfitted.changed(
            partial(self.experiment.fitter.fitted, self.game, fit=self.fit)
        )

    @property
    def is_learned(self) -> bool:
        """Whether the headlines rest on a fit that nobody has vouched for."""
        return not self.game._training and is_one_of(self.unfitted.main, "skilled", "expert")

    def under(self, changes: dict[str, Any]) -> Self:
        """The same study of changed rules."""
        game = vary(self.game, changes)
        return replace(self, game=game, solution=solved(game) if self.solution else None)

    def by_fit(self) -> list[Self]:
        """Such a game is fitted twice, unless the user has given the weights."""
        return [replace(self, fit=fit) for fit in range(self._fits)]

    @property
    def _fits(self) -> int:
        return count_fits(self.game, [self.unfitted.main])

    @cached_property
    def band(self) -> Band:
        return Band.of(self.game, self.tolerance)

    @cached_property
    def patience(self) -> float:
        """The effort's, which fits share. With cheap first looks, it is up to twice that."""
        if self._fits > 1:
            return self.effort.patience / self._fits
        seconds = self.setup(resolve_agent(self.game, PLAYER), "scalar").core_seconds()
        return self.effort.patience * (2 - min(1, seconds / _SLOW_GAME))

    @property
    def deciding_seconds(self) -> float:
        """Of one core, for a matter on which the skill of the players may turn the answer."""
        is_expert = self.game._training and self.unfitted.checker
        return (is_expert and self.effort.deciding) or self.patience / 2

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
        deals = int(min(affordable, most / len(job.setups)))
        return job.resized(max(GROUP, deals - deals % GROUP))

    def capped(self, job: Job, share: float = 1) -> Job:
        """The efforts count games, which suits only the built-in ones."""
        seconds = share * self.effort.slowest_job
        if self.game._training or job.core_seconds() <= seconds:
            return job
        deals = int(len(job.deals) * seconds / job.core_seconds())
        return job.resized(min(len(job.deals), max(GROUP, deals - deals % GROUP)))

    def duel(self, first: Agent, second: Agent, games: int, number: int = 0) -> Job:
        """Duels with different numbers have different deals, and so are independent."""
        start, deals = number * 10**12, self.scaled(games) // max(2, self.game._sides.count)
        return self.capped(duel_job(self.game, first, second, range(start, start + max(2, deals))))

    def self_play(self, agent: Agent) -> Job:
        """Its contrasts are each side's lead over the others together."""
        setup, sides = self.setup(agent), self.game._sides
        leads = [lead_terms(sides, side) for side in range(sides.count)]
        if agent == self.lineup.judge:
            one = Job([setup], range(1), leads)
            return self.within(
                one, self.deciding_seconds / self.patience / 2, self.effort.skilled_games
            )
        least = GROUP * (2 if agent == self.lineup.checker else 10)
        games = self.scaled(self._games_for(setup), least)
        return self.capped(Job([setup], range(games - games % GROUP), leads))

    def traced(self, agent: Agent) -> Job:
        """The same games with their course. Several questions read them, played once."""
        job = self.self_play(agent)
        if (factor := _factor_for(job.setups[0])) > 1:
            job = job.resized(len(job.deals) // factor // GROUP * GROUP)
        summer = Summer("sum_traces_with_winners", self.trace_summers)
        return replace(job, setups=[job.setups[0].probed("trace")], summer=summer)

    def traces_of(self, agent: Agent) -> Sums:
        """Only the first look, since when a question stops must not sway another's figures."""
        return self.experiment.play({"traced": self.traced(agent)})["traced"]

    def _games_for(self, setup: Setup) -> float:
        agent, effort = setup.agents[0], self.effort
        if agent == self.lineup.checker:
            return effort.check_games
        if agent.label in effort.searchers:
            return effort.searchers[agent.label]
        if is_one_of(agent, *BEGINNERS):
            return effort.cheap_games * _factor_for(setup)
        if is_one_of(agent, "skilled"):
            return effort.skilled_games
        spec, games = list(effort.searchers.items())[-1]
        return games * self.affordable(agent, spec)
