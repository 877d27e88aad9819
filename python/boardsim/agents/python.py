"""Agents that are Python callables."""

import functools
import hashlib
import importlib
import importlib.util
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import Any

from boardsim import _core
from boardsim.agents.compiled import CompiledAgent, from_capsule, is_capsule
from boardsim.agents.failure import blame, checked_action
from boardsim.agents.own import OwnAgent
from boardsim.errors import InputError, require, unknown_name
from boardsim.games.game import Game
from boardsim.games.state import ScalarState, State
from boardsim.rules.files import naming

Chooser = Callable[[State, Any], int | str]
"""Takes a state and the seat's stream, which has `below(n)` and `random()`."""


@dataclass(frozen=True)
class PythonAgent(OwnAgent):
    choose: Chooser

    def spec(self, game: Game) -> _core.AgentSpec:
        """For the native runner, which calls back from its thread. Only probes need that."""

        def ask(view: _core.State, stream: _core.Stream, deal: int) -> int:
            state = ScalarState(game, view)
            try:
                return checked_action(state, self.choose(state.copy(), stream))
            except (Exception, SystemExit) as error:
                blame(error, self.label, deal, state)
                raise

        return _core.AgentSpec.python(ask)


def from_callable(choose: Chooser) -> PythonAgent:
    label = str(getattr(choose, "name", "") or getattr(choose, "__name__", type(choose).__name__))
    name = str(getattr(choose, "name", "") or f"{getattr(choose, '__module__', '')}.{label}")
    return PythonAgent(choose, label=label, name=name, version=str(getattr(choose, "version", "")))


def load_agent(text: str) -> PythonAgent | CompiledAgent:
    """Import `my_bot.py@choose` or `package.module@choose`. This runs the user's code."""
    source, _, name = text.rpartition("@")
    with naming(f"agent {text}"):
        try:
            module = _run_file(Path(source)) if source.endswith(".py") else _import(source)
        except InputError:
            raise
        except (Exception, SystemExit) as error:
            raise InputError(f"loading it raised {type(error).__name__}: {error}") from error
        if not hasattr(module, name):
            known = [key for key, value in vars(module).items() if callable(value)]
            raise InputError(unknown_name("function", name, known))
        choose = getattr(module, name)
        require(is_capsule(choose) or callable(choose), f"{name} is not a function")
        agent = from_capsule(choose) if is_capsule(choose) else from_callable(choose)
    return replace(
        agent,
        label=text,
        name=str(getattr(choose, "name", f"{Path(source).name.removesuffix('.py')}.{name}")),
        checksum=_checksum_of(module),
        version=agent.version or str(getattr(module, "__version__", "")),
        source=f"{Path(source).resolve()}@{name}" if source.endswith(".py") else text,
    )


@functools.cache
def load_again(source: str, label: str, version: str, checksum: str) -> PythonAgent | CompiledAgent:
    """On a worker, which must find the same agent in the same place."""
    with naming("on a worker"):
        agent = load_agent(source)
        require(agent.version == version, f"{label} has version {agent.version!r}, not {version!r}")
        require(
            agent.checksum == checksum,
            f"{label} has other code; copy it there, and restart the worker",
        )
    return replace(agent, label=label)


@functools.cache
def _checksum_of(module: ModuleType) -> str:
    """Kept from the first look, as a module stays in memory when its file changes."""
    path = Path(getattr(module, "__file__", None) or "")
    return (
        hashlib.sha256(path.read_bytes()).hexdigest()
        if path.suffix == ".py" and path.is_file()
        else ""
    )


def _import(name: str) -> ModuleType:
    _make_importable(Path.cwd())
    return importlib.import_module(name)


def _run_file(path: Path) -> ModuleType:
    # The path is its name, so that a bot called random.py replaces nothing.
    name = f"<agent {path.resolve()}>".replace(".", "_")
    spec = importlib.util.spec_from_file_location(name, path)
    if not path.is_file() or spec is None or spec.loader is None:
        raise InputError("there is no such file")
    _make_importable(path.resolve().parent)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _make_importable(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
