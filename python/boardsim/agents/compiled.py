"""Agents compiled against the C interface, for example with Cython."""

from dataclasses import dataclass
from pathlib import Path

from boardsim import _core
from boardsim.agents.own import OwnAgent
from boardsim.errors import InputError
from boardsim.games.game import Game


@dataclass(frozen=True)
class CompiledAgent(OwnAgent):
    capsule: object

    def spec(self, game: Game) -> _core.AgentSpec:
        return _core.AgentSpec.compiled(self.capsule)


def is_capsule(value: object) -> bool:
    return type(value).__name__ == "PyCapsule"


def from_capsule(capsule: object) -> CompiledAgent:
    try:
        _core.AgentSpec.compiled(capsule)
    except ValueError:
        raise InputError("the capsule is not an agent for this release's C interface") from None
    return CompiledAgent(capsule, label="compiled")


def get_include() -> str:
    """The folder of `boardsim_agent.h` and `boardsim_agent.pxd`, for compiling an agent."""
    return str(Path(__file__).parents[1] / "include")
