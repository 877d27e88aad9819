"""A setup is rules with a seating. This settles the engine that serves it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal

from boardsim import _core
from boardsim.agents.own import OwnAgent
from boardsim.agents.seating import Agent
from boardsim.model.definition import Fields
from boardsim.model.game import ENGINES, Game
from boardsim.model.state import State
from boardsim.play.loop import play_reference_game
from boardsim.rules.writing import rules_in_words
from boardsim.support.arguments import one_of
from boardsim.support.errors import InputError, brief, naming, require

Probe = Literal["nothing", "features", "log", "trace", "branch", "cards", "roles"]
"""What is measured of each game, beyond its outcome. cpp/engine/probes.hpp explains each."""
Start = State | dict[str, Any] | None

# Nothing is known of a user's agent, so it counts as a small search, or a small network.
_USERS_AGENT_MICROSECONDS = 2000
_BATCHED_MICROSECONDS = 200
_COUNTING_A_CARD = 2e-7


@dataclass(frozen=True)
class Setup:
    game: Game
    agents: list[Agent]
    engine: str
    start: State | None = None
    probe: Probe = "nothing"
    branches: int = 0
    cards: Fields = field(default_factory=dict)
    """For the probe `cards`. cpp/engine/arrangement.hpp has them, as a `CardTest`."""
    first_action: int | None = None
    """Is played in the start, once what its player cannot see has been drawn again."""

    @property
    def labels(self) -> list[str]:
        return [agent.label for agent in self.agents]

    @property
    def position(self) -> dict[str, Any] | None:
        return self.start.to_dict() if self.start else None

    @property
    def traced_rounds(self) -> int:
        return self.game._rounds[-1]

    def probed(self, probe: Probe, branches: int = 0) -> "Setup":
        return replace(
            self, engine=self.engine.replace("simd", "scalar"), probe=probe, branches=branches
        )

    def starting_from(self, start: Start) -> "Setup":
        plain = make_setup(self.game, self.agents, start=start)
        return plain if self.probe == "nothing" else replace(self, start=plain.start)

    def native(self) -> _core.Setup:
        game = self.game
        if self.engine == "reference" and not game._definition.reference_uses_core:
            play = partial(play_reference_game, game, self.agents, self.start)
            return _core.Setup.foreign(game._native, play)
        return _core.Setup(
            game._outline if self.engine == "reference" else game._native,
            [agent.spec(game) for agent in self.agents],
            start=self.start._inner if self.start else None,
            first_action=self.first_action,
            simd=self.engine == "simd",
            probe=self.probe,
            traced_rounds=self.traced_rounds,
            branches=self.branches,
            cards=self.cards,
        )

    def core_seconds(self) -> float:
        """A rough forecast for one game, which does not depend on this machine."""
        seconds = sum(map(self._microseconds, self.agents)) / 1e6
        if self.probe == "branch":
            # The playouts from each chance event are half a game long, on average.
            seconds *= self.branches**2 * max(1, self.game._costs.chance_events) / 2
        if self.probe == "cards":
            seconds += _COUNTING_A_CARD * self.game.players * len(self.cards["denial_odds"])
            seconds += self.game._costs.random * self.game.players / 1e6
        return seconds

    def _microseconds(self, agent: Agent) -> float:
        if isinstance(agent, OwnAgent) and agent.is_batched and self.engine != "reference":
            return _BATCHED_MICROSECONDS
        # To forecast a designer's game is to play it, compiled, which a debugger must not meet.
        if isinstance(agent, OwnAgent) or (
            self.engine == "reference" and not self.game._interprets
        ):
            return _USERS_AGENT_MICROSECONDS
        costs = self.game._costs
        if agent.ms:
            return agent.ms * 1000 * 40
        if agent.name == "mcts":
            return costs.mcts_iteration * agent.budget
        looks_ahead = costs.look_ahead and agent.weights and agent.weights.looks_ahead
        ahead = costs.look_ahead if looks_ahead else 0
        if agent.name == "expert":
            return costs.expert + ahead + costs.expert_node * agent.budget
        gain = costs.simd_gains.get(agent.name, 1) if self.engine == "simd" else 1
        return float(getattr(costs, agent.name)) / gain + ahead


def make_setup(
    game: Game,
    agents: list[Agent],
    engine: str = "auto",
    start: object = None,
    probe: Probe = "nothing",
) -> Setup:
    """Settle `auto` on the fastest engine that serves, and refuse a named one that does not."""
    engine = one_of("engine", engine, ENGINES)
    plain = "reference" if engine == "reference" or game._interprets else "scalar"
    setup = Setup(game, agents, plain, _adopt(game, start, plain), probe)
    if game._definition.reference_uses_core:
        require(engine != "simd", "the simd engine plays only the built-in games")
        return setup
    if engine == "reference":
        require(probe == "nothing", "the reference engine keeps no features or records")
        for agent in agents:
            has = "it has only random, greedy without avoid or prefer, and Python agents"
            require(_has_twin(agent), f"the reference engine cannot play {agent.label}: {has}")
    if engine == plain:
        return setup
    obstacle = setup.native().simd_obstacle()
    require(not obstacle or engine == "auto", f"the simd engine cannot play this: {obstacle}")
    return setup if obstacle else replace(setup, engine="simd")


def _has_twin(agent: Agent) -> bool:
    if isinstance(agent, OwnAgent):
        return not agent.is_compiled
    return agent.name in ("random", "greedy") and not (agent.avoid or agent.prefer)


def position_of(games: Iterable[Game], start: Start) -> dict[str, Any] | None:
    """A start in full, however it was written. It must be possible under each game's rules."""
    first = None
    for game in games if start is not None else ():
        with naming(f"with {rules_in_words(game.changed_rules)}"):
            state = _adopt(game, start, game._quickest_engine)
        first = first or state
    return first.to_dict() if first else None


def _adopt(game: Game, start: object, engine: str) -> State | None:
    """Set up the start position under this game's rules."""
    if start is None:
        return None
    if not isinstance(start, State | dict):
        raise InputError(f"start should be a state or a position, not {brief(start)}")
    state = game._load(start.to_dict() if isinstance(start, State) else start, 0, engine)
    require(not state.is_over, "the game is already over in the start position")
    return state
