"""Plays Azul and Pergola millions of times, and tells a designer whether they are balanced.

The names in `__all__` are public. All else may change.
"""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from boardsim.errors import IllegalActionError, InputError, Interrupted, RecordError, RulesError

if TYPE_CHECKING:
    from boardsim import envs
    from boardsim.agents.advice import Advice, advise
    from boardsim.agents.compiled import get_include
    from boardsim.analysis.balance import Balance, balance
    from boardsim.analysis.compare import Comparison, compare
    from boardsim.analysis.findings import Finding
    from boardsim.analysis.loading import load
    from boardsim.analysis.sweep import Sweep, sweep
    from boardsim.analysis.tune import Tuning, tune
    from boardsim.games.game import Game
    from boardsim.games.registry import game
    from boardsim.games.state import State
    from boardsim.runs.match import MatchResult, match
    from boardsim.runs.records import replay
    from boardsim.runs.result import Result
    from boardsim.runs.simulate import simulate
    from boardsim.stats.estimate import Estimate

__version__ = "0.1.0"

__all__ = [
    "Advice",
    "Balance",
    "Comparison",
    "Estimate",
    "Finding",
    "Game",
    "IllegalActionError",
    "InputError",
    "Interrupted",
    "MatchResult",
    "RecordError",
    "Result",
    "RulesError",
    "State",
    "Sweep",
    "Tuning",
    "advise",
    "balance",
    "compare",
    "envs",
    "game",
    "get_include",
    "load",
    "match",
    "replay",
    "simulate",
    "sweep",
    "tune",
]

# Names are imported on first use, so that a script pays only for what it calls.
_MODULES = {
    "Advice": "agents.advice",
    "Balance": "analysis.balance",
    "Comparison": "analysis.compare",
    "Estimate": "stats.estimate",
    "Finding": "analysis.findings",
    "Game": "games.game",
    "MatchResult": "runs.match",
    "Result": "runs.result",
    "State": "games.state",
    "Sweep": "analysis.sweep",
    "Tuning": "analysis.tune",
    "advise": "agents.advice",
    "balance": "analysis.balance",
    "compare": "analysis.compare",
    "game": "games.registry",
    "get_include": "agents.compiled",
    "load": "analysis.loading",
    "match": "runs.match",
    "replay": "runs.records",
    "simulate": "runs.simulate",
    "sweep": "analysis.sweep",
    "tune": "analysis.tune",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "envs":
            return resolve_name("boardsim.envs")
        if name not in _MODULES:
            raise AttributeError(f"module 'boardsim' has no attribute {name!r}")
        globals()[name] = resolve_name(f"boardsim.{_MODULES[name]}:{name}")
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
