"""The names by which pickles refer to games, states and environments, and where each now is.

A pickle holds only this module's name and a kind, so the rest of the package is free to move.
"""

import sys
from functools import partial
from pkgutil import resolve_name
from typing import Any

_MAKERS = {
    "game": "boardsim.games.registry:make_game",
    "game_source": "boardsim.kit.source:restore_source",
    "game_snapshot": "boardsim.kit.source:restore_snapshot",
    "game_outline": "boardsim.kit.source:Source.of_data",
    "state": "boardsim.model.game:restore_state",
    "vector_env": "boardsim.envs.vector:restore_env",
}


def restore(kind: str, *parts: Any) -> Any:
    return resolve_name(_MAKERS[kind])(*parts)


# The first release pickled these two functions, in modules that are gone.
make_game, _unpickle = partial(restore, "game"), partial(restore, "state")
sys.modules["boardsim.games.game"] = sys.modules["boardsim.games.state"] = sys.modules[__name__]
