"""Turns what a user passes as agents into one agent per seat."""

import re
from collections.abc import Sequence

from boardsim.agents.compiled import CompiledAgent, from_capsule, is_capsule
from boardsim.agents.native import NativeAgent, parse_spec
from boardsim.agents.python import Chooser, PythonAgent, from_callable, load_agent
from boardsim.errors import InputError, brief, require
from boardsim.games.game import Game

Agent = NativeAgent | PythonAgent | CompiledAgent
AgentLike = str | Chooser | object
"""A spec, a Python function, or the capsule of a compiled agent."""


def resolve_agent(game: Game, agent: object) -> Agent:
    if isinstance(agent, Agent):
        return agent
    if isinstance(agent, str):
        require(not agent.endswith(".py"), f"name the function too, as in {agent}@choose")
        return load_agent(agent.strip()) if "@" in agent else parse_spec(agent, game)
    if is_capsule(agent):
        return from_capsule(agent)
    if callable(agent):
        return from_callable(agent)
    raise InputError(f"an agent should be a name or a function, not {brief(agent)}")


def split_specs(text: str) -> list[str]:
    # A comma within a count, as in nodes=20,000, joins nothing.
    return re.split(r",(?!\d{3}(?:[,:]|$))", text)


def list_agents(game: Game, agents: object) -> list[Agent]:
    """Take one agent, a list of them, or their specs joined by commas."""
    if isinstance(agents, str):
        agents = split_specs(agents)
    listed = agents if isinstance(agents, Sequence) else [agents]
    return [resolve_agent(game, each) for each in listed]


def notes_on(agents: Sequence[Agent]) -> list[str]:
    if any(isinstance(agent, NativeAgent) and agent.ms for agent in agents):
        return ["An agent is limited by time, so this result depends on the machine."]
    return []


def seat_agents(game: Game, agents: object) -> list[Agent]:
    listed = list_agents(game, agents)
    if len(listed) not in (1, game.players):
        raise InputError(
            f"there are {len(listed)} agents for {game.players} players; give one, or one per seat"
        )
    return listed * (game.players // len(listed))
