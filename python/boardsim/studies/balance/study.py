"""What the questions of a balance study share: its settings, its games, and how a finding reads."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from boardsim.agents.seating import Agent, resolve_agent
from boardsim.agents.specs import NativeAgent
from boardsim.model.game import Game
from boardsim.play.jobs import Job, Rows, Summer, Term
from boardsim.play.setups import Setup, make_setup
from boardsim.play.sums import Sums
from boardsim.report.findings import Finding
from boardsim.report.wording import basis, duration
from boardsim.stats.estimate import Estimate
from boardsim.stats.intervals import GROUP
from boardsim.studies.balance.effort import Effort
from boardsim.studies.endings import no_verdict

SIMD_FACTOR = 20
_HOPELESS = 10**12

Jobs = dict[str, Job]
Found = dict[str, Sums]


@dataclass(frozen=True)
class Study:
    game: Game
    effort: Effort
    tolerance: float
    own_agents: list[Agent]
    """In place of the effort's, weakest first."""
    trace_summers: Sequence[Callable[[Game, Rows], dict[str, Any]]]
    """What each question wants summed of the traced games."""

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

    def setup(self, agent: Agent, engine: str = "auto") -> Setup:
        return make_setup(self.game, [agent] * self.game.players, engine)

    def affordable(self, agent: Agent, usual: str) -> float:
        """The share of the games meant for the agent `usual` that `agent` plays in their time."""
        meant, own = (self.setup(a, "scalar").core_seconds() for a in (self.agent(usual), agent))
        return min(1, meant / own)

    def self_play(self, agent: Agent) -> Job:
        """Its contrasts are each seat's lead over the others together."""
        setup, seats = self.setup(agent), range(self.game.players)
        leads = [[Term(0, "SCORE", s, len(seats) * (s == own) - 1) for s in seats] for own in seats]
        games = self.scaled(self._games_for(setup), GROUP * 10)
        return Job([setup], range(games - games % GROUP), leads)

    def traced(self) -> Jobs:
        """The strongest agent's games with their course, which several questions read."""
        job = self.self_play(self.lineup()[-1])
        if job.setups[0].engine == "simd":
            job = job.resized(len(job.deals) // SIMD_FACTOR // GROUP * GROUP)
        summer = Summer("sum_whole_traces", self.trace_summers)
        return {"traced": replace(job, setups=[job.setups[0].probed("trace")], summer=summer)}

    def _games_for(self, setup: Setup) -> float:
        agent, effort = setup.agents[0], self.effort
        if agent.label in effort.searchers:
            return effort.searchers[agent.label]
        if isinstance(agent, NativeAgent) and agent.name in ("random", "greedy"):
            return effort.cheap_games * (SIMD_FACTOR if setup.engine == "simd" else 1)
        spec, games = list(effort.searchers.items())[-1]
        return games * self.affordable(agent, spec)


def finding_of(
    sums: Sums,
    question: str,
    claim: str,
    estimates: dict[str, Estimate],
    subject: str = "",
    *,
    verdict: str = "descriptive",
    family: int = 1,
    remark: str = "",
    growth: float = 0,
    agent: str = "",
    opening: str = "",
) -> Finding:
    """A claim, with the games behind it. An undecided one needs `growth` times those games.

    Only `opening` and `remark` may put the verdict in words, as it may have to be withheld.
    """
    agent = agent or sums.agent
    needed, clause = _settling(sums, growth) if verdict == "undecided" else (None, "")
    if verdict != "descriptive" and (cut := no_verdict(sums.tallies)):
        verdict, opening, remark, claim = "undecided", cut, "", claim[0].lower() + claim[1:]
        needed, clause = None, "; more games would not settle it"
    claim = f"{opening}: {claim}" if opening else claim
    text = f"{claim} {basis(agent, sums.games, family)}{remark}{clause}."
    return Finding(question, agent, verdict, text, sums.games, estimates, subject, family, needed)


def _settling(sums: Sums, growth: float) -> tuple[int | None, str]:
    """The games that would settle an undecided finding, and a clause that says so."""
    if growth * sums.games > _HOPELESS:
        return None, "; it lies so near the tolerance that no number of games may settle it"
    wanted = max(growth, 1.5) * sums.games
    games = int(round(wanted, 1 - math.floor(math.log10(wanted))))
    # A forecast keeps the text the same on every machine. A user's agent has none, so it is timed.
    is_known = all(isinstance(a, NativeAgent) for setup in sums.job.setups for a in setup.agents)
    seconds = sums.job.core_seconds() / 2 if is_known else sums.seconds
    time = duration(seconds * games / sums.games) + " on two cores" * is_known
    return games, f"; about {games:,} games, or roughly {time}, would settle it"
