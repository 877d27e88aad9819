"""Environments for learning. The names in `__all__` are public; docs/learning.md explains them."""

from typing import Any

from boardsim.envs.vector import Step, VectorEnv
from boardsim.games.registry import GameLike, as_game
from boardsim.support.extras import import_extra

__all__ = ["Step", "VectorEnv", "openspiel_game", "pettingzoo_env"]


def pettingzoo_env(game: GameLike, *, render_mode: str | None = None) -> Any:
    """The game as a `pettingzoo.AECEnv`. `render_mode` is `ansi`, `human` or `None`."""
    import_extra("pettingzoo", "pettingzoo", "this environment")
    from boardsim.envs.pettingzoo import make_env

    return make_env(as_game(game), render_mode)


def openspiel_game(game: GameLike) -> Any:
    """The game as a `pyspiel.Game`, with every draw as a chance node."""
    import_extra("pyspiel", "openspiel", "this environment")
    from boardsim.envs.openspiel import load_game

    return load_game(as_game(game))
