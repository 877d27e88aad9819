"""Plays Azul and Pergola millions of times, and tells a designer whether they are balanced.

The names in `__all__` are public. All else may change.
"""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from boardsim.errors import IllegalActionError, InputError, Interrupted, RecordError, RulesError

if TYPE_CHECKING:
    from boardsim.games.game import Game, game
    from boardsim.games.state import State
    from boardsim.runs.records import replay
    from boardsim.runs.result import Result
    from boardsim.runs.simulate import simulate
    from boardsim.stats.estimate import Estimate

__version__ = "0.1.0"

__all__ = [
    "Estimate",
    "Game",
    "IllegalActionError",
    "InputError",
    "Interrupted",
    "RecordError",
    "Result",
    "RulesError",
    "State",
    "game",
    "replay",
    "simulate",
]

# Names are imported on first use, so that a script pays only for what it calls.
_MODULES = {
    "Estimate": "stats.estimate",
    "Game": "games.game",
    "Result": "runs.result",
    "State": "games.state",
    "game": "games.game",
    "replay": "runs.records",
    "simulate": "runs.simulate",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'boardsim' has no attribute {name!r}")
        globals()[name] = resolve_name(f"boardsim.{_MODULES[name]}:{name}")
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
