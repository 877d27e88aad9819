"""Turns what a user passes as agents into one agent per seat."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from types import MethodType
from typing import Any, TypeGuard, TypeVar

from boardsim.agents.own import Chooser, OwnAgent, is_capsule, load_agent, own_agent
from boardsim.agents.specs import OPTIONS, NativeAgent, parse_spec
from boardsim.agents.weights import Weights
from boardsim.model.game import Game
from boardsim.support.errors import InputError, brief, naming, require

Agent = NativeAgent | OwnAgent
AgentLike = str | Chooser | object
"""A spec, a Python function, or the capsule of a compiled agent."""
Agents = AgentLike | Iterable[AgentLike]
AgentT = TypeVar("AgentT", bound=Agent | None)

_MOST_AGENTS = 1000


def resolve_agent(game: Game, agent: object) -> Agent:
    if isinstance(agent, NativeAgent) and agent.weights:
        with naming(f"agent {brief(agent.label)}"):
            agent.weights.require_for(game)
    if isinstance(agent, Agent):
        return agent
    if isinstance(agent, str):
        require(not agent.endswith(".py"), f"name the function too, as in {agent}@choose")
        return load_agent(agent.strip()) if "@" in agent else parse_spec(agent, game)
    if is_capsule(agent) or callable(agent):
        return own_agent(agent)
    raise InputError(f"an agent should be a name or a function, not {brief(agent)}")


def split_specs(text: str) -> list[str]:
    # A comma within a count, as in nodes=20,000, joins nothing.
    return re.split(r",(?!\d{3}(?:[,:]|$))", text)


def in_order(agents: Any) -> list[Any]:
    """Take one agent, any iterable of them, or their specs joined by commas."""
    if isinstance(agents, str):
        return split_specs(agents)
    if isinstance(agents, Mapping) or (isinstance(agents, set | frozenset) and len(agents) > 1):
        raise InputError(f"agents should be a list in their order, not a {type(agents).__name__}")
    try:
        each = iter([agents] if callable(agents) or isinstance(agents, bytes) else agents)
    except TypeError:
        return [agents]
    listed = list(islice(each, _MOST_AGENTS + 1))
    require(len(listed) <= _MOST_AGENTS, f"there are more than {_MOST_AGENTS:,} agents")
    return listed


def list_agents(game: Game, agents: object) -> list[Agent]:
    return _told_apart([resolve_agent(game, each) for each in in_order(agents)])


def _told_apart(agents: list[Agent]) -> list[Agent]:
    """In a result, no agent may go by the name of another: two lambdas, or a bot called greedy."""
    by_label: dict[str, dict[object, int]] = {}
    for agent in own_among(agents):
        if agent.label.partition(":")[0] in OPTIONS:
            agent.label = f"own {agent.label}"
        # A bound method is a new object each time that it is named.
        choose = agent.choose if isinstance(agent.choose, MethodType) else id(agent.choose)
        numbers = by_label.setdefault(agent.label, {})
        if (number := numbers.setdefault(agent.source or choose, len(numbers) + 1)) > 1:
            agent.label += f" #{number}"
    return agents


def label_of(agents: Iterable[Agent]) -> str:
    """As `--agents` takes them."""
    return ",".join(agent.label for agent in agents)


def own_among(agents: Iterable[Agent]) -> list[OwnAgent]:
    """The user's own, each once."""
    return list(dict.fromkeys(agent for agent in agents if isinstance(agent, OwnAgent)))


def lacks_weights(agent: Agent | None) -> TypeGuard[NativeAgent]:
    """Whether it plays by weights, and has been given none. A built-in game ships some."""
    return isinstance(agent, NativeAgent) and "weights" in OPTIONS[agent.name] and not agent.weights


def with_weights(agent: AgentT, weights: Weights | None) -> AgentT:
    """An agent that has weights of its own keeps them."""
    return replace(agent, weights=weights) if lacks_weights(agent) else agent  # type: ignore[return-value]


def weights_among(agents: Sequence[Agent]) -> list[Weights]:
    """Those that take the place of the shipped ones."""
    return [agent.weights for agent in agents if isinstance(agent, NativeAgent) and agent.weights]


def notes_on(agents: Sequence[Agent], games: Sequence[Game]) -> list[str]:
    notes = []
    if any(isinstance(agent, NativeAgent) and agent.ms for agent in agents):
        notes.append("An agent is limited by time, so this result depends on the machine.")
    if not all(each.is_fitted_to(game) for each in weights_among(agents) for game in games):
        other = " or another number of players" if games[0]._training else ""
        notes.append(f"An agent's weights were fitted to other rules{other}.")
    return notes


def seat_agents(game: Game, agents: object) -> list[Agent]:
    listed = list_agents(game, agents)
    if len(listed) not in (1, game.players):
        raise InputError(
            f"there are {len(listed)} agents for {game.players} players; give one, or one per seat"
        )
    return listed * (game.players // len(listed))
