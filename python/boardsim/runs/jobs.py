"""The batches that a run is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from boardsim import _core
from boardsim.agents.native import NativeAgent
from boardsim.agents.seating import Agent
from boardsim.runs.arm import Arm
from boardsim.runs.batch import Played
from boardsim.runs.contrasts import Contrast

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from boardsim.stats.ratios import Ratios

# A summer may take so many deals as one observation, so no chunk ends within them.
GROUP = 32
# Nothing is known of a user's agent, so it counts as a small search.
_USERS_AGENT_MICROSECONDS = 2000

Columns = dict[str, "NDArray[Any]"]
Summer = Callable[[Sequence[Columns]], dict[str, "Ratios"]]
"""Sums a chunk of games. It gets each arm's columns, with `measurements` among them."""


@dataclass(frozen=True)
class Job:
    arms: Sequence[Arm]
    deals: range
    contrasts: Sequence[Contrast] = ()
    summer: Summer | None = None
    # What to keep of each game of the first arm.
    keeps_columns: bool = False
    keeps_parquet: bool = False
    keeps_records: bool = False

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
    sums: dict[str, "Ratios"] = field(default_factory=dict)
    columns: Columns | None = None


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
        costs.simd_gains.get(agent.name, 1) if arm.engine == "simd" else 1
    )
