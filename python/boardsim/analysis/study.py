"""What the questions of a balance study share: its settings, and the games that it plays."""

import math
from dataclasses import dataclass, replace
from functools import partial

from boardsim import _core
from boardsim._core import Measure
from boardsim.agents.native import NativeAgent
from boardsim.agents.seating import Agent, resolve_agent
from boardsim.analysis import traces
from boardsim.analysis.effort import Effort
from boardsim.analysis.wording import duration
from boardsim.games.game import Game
from boardsim.runs.arm import Arm, make_arm
from boardsim.runs.contrasts import Term
from boardsim.runs.jobs import GROUP, Done, Job

SIMD_FACTOR = 20
# A lone player cannot win, so there a tolerance of 2% stands for 1 point.
POINTS_PER_SHARE = 50
_HOPELESS = 10**12

Jobs = dict[str, Job]
Results = dict[str, Done]


@dataclass(frozen=True)
class Study:
    game: Game
    effort: Effort
    tolerance: float
    own_agents: list[Agent]
    """In place of the effort's, weakest first."""

    @property
    def even_share(self) -> float:
        return 1 / self.game.players

    def agent(self, spec: str) -> Agent:
        return resolve_agent(self.game, spec)

    def lineup(self) -> list[Agent]:
        """The agents whose games against themselves are studied, weakest first."""
        return self.own_agents or [*map(self.agent, ["random", "greedy", *self.effort.searchers])]

    def scaled(self, games: float, least: int = 1) -> int:
        return max(least, round(games * 2 / max(2, self.game.players)))

    def arm(self, agent: Agent) -> Arm:
        return make_arm(self.game, [agent] * self.game.players, "auto")

    def self_play(self, agent: Agent) -> Job:
        """Its contrasts are each seat's lead over the others together."""
        arm, seats = self.arm(agent), range(self.game.players)
        leads = [
            [Term(0, Measure.SCORE, seat, len(seats) * (seat == own) - 1) for seat in seats]
            for own in seats
        ]
        games = self.scaled(self._games_for(arm), GROUP * 10)
        return Job([arm], range(games - games % GROUP), leads)

    def traced(self) -> tuple[str, Job]:
        """The strongest agent's games with their course, which several questions read."""
        agent = self.lineup()[-1]
        job = self.self_play(agent)
        if job.arms[0].engine == "simd":
            job = job.resized(len(job.deals) // SIMD_FACTOR // GROUP * GROUP)
        arm = replace(job.arms[0], engine="scalar", probe=_core.Probe.TRACE)
        return "traced", replace(job, arms=[arm], summer=partial(traces.sum_traces, self.game))

    def _games_for(self, arm: Arm) -> float:
        agent, effort = arm.agents[0], self.effort
        if agent.label in effort.searchers:
            return effort.searchers[agent.label]
        if isinstance(agent, NativeAgent) and agent.name in ("random", "greedy"):
            return effort.cheap_games * (SIMD_FACTOR if arm.engine == "simd" else 1)
        # Any other agent gets the last searcher's games, or as many as would take as long.
        spec, games = list(effort.searchers.items())[-1]
        usual, own = (Job([a], range(1)).core_seconds() for a in (self.arm(self.agent(spec)), arm))
        return games * min(1, usual / own)


def settling(done: Done, growth: float) -> tuple[int | None, str]:
    """The games that would settle an undecided finding, and a clause that says so."""
    if growth * done.job.games > _HOPELESS:
        return None, "; it lies so near the tolerance that no number of games may settle it"
    wanted = max(growth, 1.5) * done.job.games
    games = int(round(wanted, 1 - math.floor(math.log10(wanted))))
    # A forecast keeps the text the same on every machine. A user's agent has none, so it is timed.
    is_known = all(isinstance(a, NativeAgent) for arm in done.job.arms for a in arm.agents)
    seconds = done.job.core_seconds() / 2 if is_known else done.played.seconds
    time = duration(seconds * games / done.job.games) + " on two cores" * is_known
    return games, f"; about {games:,} games, or roughly {time}, would settle it"
