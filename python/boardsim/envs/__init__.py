"""Environments for learning. The names in `__all__` are public; docs/learning.md explains them."""

from typing import Any

from boardsim.agents.seating import Agents, in_order
from boardsim.checking.gate import require_fit_to_play
from boardsim.envs.vector import MAX_SIZE, Step, VectorEnv
from boardsim.games.registry import GameLike, as_game
from boardsim.support.arguments import whole_number
from boardsim.support.errors import require
from boardsim.support.extras import import_extra

__all__ = ["Step", "VectorEnv", "gymnasium_env", "openspiel_game", "pettingzoo_env"]


def gymnasium_env(
    game: GameLike,
    opponents: Agents = "greedy",
    *,
    seat: int = 0,
    num_envs: int | None = None,
    render_mode: str | None = None,
    threads: int | None = None,
) -> Any:
    """One seat against agents, as a `gymnasium.Env` whose `action_masks()` tells what is legal.

    Args:
        opponents: One agent for all other seats, or one for each of them, in order.
        seat: The learner's, from 0.
        num_envs: Asks for a `gymnasium.vector.VectorEnv` of so many games instead.
        render_mode: `ansi`, `human` or `None`. A vector has none.

    >>> import boardsim
    >>> env = boardsim.envs.gymnasium_env("azul", opponents="random")
    >>> observation, info = env.reset(seed=1)
    >>> observation, reward, terminated, truncated, info = env.step(env.action_masks().argmax())
    >>> observation in env.observation_space, terminated
    (True, False)
    """
    import_extra("gymnasium", "gymnasium", "this environment")
    from boardsim.envs.gymnasium import SeatEnv, SeatGames, SeatVectorEnv

    game, given = as_game(game), in_order(opponents)
    seat, others = whole_number("seat", seat, 0, game.players - 1), game.players - 1
    require(
        len(given) in (1, others) and None not in given,
        f"opponents should be one agent, or one for each other seat; {len(given)} do not fit "
        f"{game.players} players",
    )
    agents = (given * others)[:others]
    agents.insert(seat, None)
    if num_envs is None:
        return SeatEnv(SeatGames(game, 1, agents=agents, threads=threads), seat, render_mode)
    require(render_mode is None, "a vector environment has no render mode")
    size = whole_number("num_envs", num_envs, 1, MAX_SIZE)
    return SeatVectorEnv(SeatGames(game, size, agents=agents, threads=threads), seat)


def pettingzoo_env(game: GameLike, *, render_mode: str | None = None) -> Any:
    """The game as a `pettingzoo.AECEnv`. `render_mode` is `ansi`, `human` or `None`."""
    import_extra("pettingzoo", "pettingzoo", "this environment")
    from boardsim.envs.pettingzoo import make_env

    require_fit_to_play(game := as_game(game))
    return make_env(game, render_mode)


def openspiel_game(game: GameLike) -> Any:
    """The game as a `pyspiel.Game`, with every draw as a chance node."""
    import_extra("pyspiel", "openspiel", "this environment")
    from boardsim.envs.openspiel import load_game

    require_fit_to_play(game := as_game(game))
    return load_game(game)
