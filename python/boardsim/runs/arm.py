"""One way of playing each deal, and the engine that serves it."""

from dataclasses import dataclass, replace

from boardsim import _core
from boardsim.agents.native import NativeAgent
from boardsim.agents.python import PythonAgent
from boardsim.agents.seating import Agent
from boardsim.arguments import one_of
from boardsim.errors import InputError, brief, require
from boardsim.games.game import ENGINES, Game
from boardsim.games.state import State


@dataclass(frozen=True)
class Arm:
    game: Game
    agents: list[Agent]
    engine: str
    start: State | None
    replicate: int = 0
    probe: _core.Probe = _core.Probe.NOTHING
    branches: int = 0

    @property
    def is_native(self) -> bool:
        """Whether the native runner plays it, and not a loop in Python."""
        in_python = any(isinstance(agent, PythonAgent) for agent in self.agents)
        return self.engine != "reference" and (not in_python or self.probe != _core.Probe.NOTHING)

    def lineup(self) -> _core.Lineup:
        specs = [agent.spec(self.game) for agent in self.agents]
        start = self.start._inner if self.start else None
        return _core.Lineup(specs, self.replicate, start, self.probe, self.branches)


def make_arm(
    game: Game,
    agents: list[Agent],
    engine: str,
    start: object = None,
    probe: _core.Probe = _core.Probe.NOTHING,
) -> Arm:
    """Settle `auto` on the fastest engine that serves, and refuse a named one that does not."""
    engine = one_of("engine", engine, ENGINES)
    stepper = "reference" if engine == "reference" else "scalar"
    arm = Arm(game, agents, stepper, _adopt(game, start, stepper), probe=probe)
    if engine == "reference":
        require(probe == _core.Probe.NOTHING, "the reference engine keeps no features or records")
        for agent in agents:
            if not _has_twin(agent):
                raise InputError(
                    f"the reference engine cannot play {agent.label}: it has only random, "
                    "greedy without avoid or prefer, and Python agents"
                )
    if engine in ("reference", "scalar"):
        return arm
    obstacle = game._native.simd_obstacle(arm.lineup()) if arm.is_native else "it runs no Python"
    if obstacle and engine == "simd":
        raise InputError(f"the simd engine cannot play this: {obstacle}")
    return arm if obstacle else replace(arm, engine="simd")


def _has_twin(agent: Agent) -> bool:
    if isinstance(agent, NativeAgent):
        return agent.name in ("random", "greedy") and not (agent.avoid or agent.prefer)
    return isinstance(agent, PythonAgent)


def _adopt(game: Game, start: object, engine: str) -> State | None:
    """Set up the start position under this game's rules."""
    if start is None:
        return None
    if not isinstance(start, State | dict):
        raise InputError(f"start should be a state or a position, not {brief(start)}")
    state = game._load(start.to_dict() if isinstance(start, State) else start, 0, engine)
    if state.is_over:
        raise InputError("the game is already over in the start position")
    return state
