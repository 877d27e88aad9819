"""Agents that choose for many games at once."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from boardsim.support.errors import InputError, brief, require

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Batched(functools.partial[Any]):
    """Calls the function as it is. The class tells boardsim what to call it with."""


def batched(function: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """Make an agent of `function(observations, masks)`, which chooses for many games at once.

    Both are NumPy arrays with a row for each game, as `VectorEnv` shows them. The function returns
    the number of a legal action for each row. `batched` also serves as a decorator.

    >>> import boardsim
    >>> first = boardsim.batched(lambda observations, masks: masks.argmax(axis=1))
    >>> boardsim.match("azul", agents=[first, "random"], games=100).games
    100
    """
    require(callable(function), f"batched takes a function, not {brief(function)}")
    agent = Batched(function)
    for name in ("name", "version", "fingerprint"):
        if isinstance(function, functools.partial) and hasattr(function, name):
            setattr(agent, name, getattr(function, name))
    return agent


def action_array(actions: Any, games: int) -> "NDArray[np.integer[Any]]":
    """One whole number for each game, from whatever a user's code has given."""
    import numpy as np

    try:
        given = np.asarray(actions)
    except ValueError:
        raise InputError(f"actions should be an array, not {brief(actions)}") from None
    if actions is None:
        raise InputError(
            f"actions should have the shape ({games},), not None; is a return missing?"
        )
    if given.shape != (games,):
        raise InputError(f"actions should have the shape ({games},), not {given.shape}")
    if given.dtype.kind in "fO":
        # NumPy makes floats of a list that mixes signed integers with uint64.
        items = np.asarray(actions, object)
        given = np.array([each.item() if hasattr(each, "item") else each for each in items])
    if given.dtype.kind not in "iu":
        raise InputError(f"actions should be integers, not {given.dtype}")
    return given
