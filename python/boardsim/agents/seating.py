"""Turns what a user passes as agents into one agent per seat."""

from collections.abc import Sequence

from boardsim.agents.native import NativeAgent, parse_spec
from boardsim.agents.python import Chooser, PythonAgent, from_callable, load_agent
from boardsim.errors import InputError, brief
from boardsim.games.game import Game

Agent = NativeAgent | PythonAgent
AgentLike = str | Chooser


def resolve_agent(agent: object) -> Agent:
    if isinstance(agent, str):
        return load_agent(agent.strip()) if "@" in agent else parse_spec(agent)
    if callable(agent):
        return from_callable(agent)
    raise InputError(f"an agent should be a name or a function, not {brief(agent)}")


def list_agents(agents: object) -> list[Agent]:
    """Take one agent, a list of them, or their specs joined by commas."""
    if isinstance(agents, str):
        agents = agents.split(",")
    return [resolve_agent(each) for each in (agents if isinstance(agents, Sequence) else [agents])]


def seat_agents(game: Game, agents: object) -> list[Agent]:
    listed = list_agents(agents)
    if len(listed) not in (1, game.players):
        raise InputError(
            f"there are {len(listed)} agents for {game.players} players; give one, or one per seat"
        )
    return listed * (game.players // len(listed))
