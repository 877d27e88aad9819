"""Users' own agents: Python callables, and functions compiled against the C interface."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from boardsim import _core
from boardsim.agents.failure import blame, checked_action
from boardsim.agents.loading import checksum_of, load_module
from boardsim.model.game import Game
from boardsim.model.state import ScalarState, State
from boardsim.support.errors import InputError, naming, require, unknown_name

Chooser = Callable[[State, Any], int | str]
"""Takes a state and the seat's stream, which has `below(n)` and `random()`."""


@dataclass(frozen=True)
class OwnAgent:
    choose: Any
    """A `Chooser`, or the capsule of a compiled agent."""
    label: str
    name: str = ""
    version: str = ""
    source: str = ""
    """Such as `/bots/my_bot.py@choose`, if it was loaded by name."""
    checksum: str = ""
    """Of that source, if it is Python."""

    @property
    def is_compiled(self) -> bool:
        return is_capsule(self.choose)

    def ask(self, view: State, stream: Any, deal: int) -> int:
        """The one way in which a Python agent is called. `view` hides what it may not see."""
        try:
            return checked_action(view, self.choose(view.copy(), stream))
        except (Exception, SystemExit) as error:
            blame(error, self.label, deal, view)
            raise

    def spec(self, game: Game) -> _core.AgentSpec:
        if self.is_compiled:
            return _core.AgentSpec.compiled(self.choose)
        return _core.AgentSpec.python(
            lambda view, stream, deal: self.ask(ScalarState(game, view), stream, deal)
        )

    def identity(self) -> dict[str, str]:
        """Nothing else can tell that the agent of a stored run has not changed."""
        if not self.name or self.name.endswith("<lambda>") or not self.version:
            raise InputError(
                f"to be stored, the agent {self.label} needs a name and a version: give the "
                "function the attributes name and version, or its module a __version__"
            )
        return {"name": self.name, "version": self.version}

    def __reduce_ex__(self, protocol: Any) -> Any:
        if not self.source:
            return super().__reduce_ex__(protocol)
        return _load_again, (self.source, self.label, self.version, self.checksum)


def is_capsule(value: object) -> bool:
    return type(value).__name__ == "PyCapsule"


def own_agent(choose: Any) -> OwnAgent:
    if is_capsule(choose):
        try:
            _core.AgentSpec.compiled(choose)
        except ValueError:
            raise InputError("the capsule is not an agent for this release's C interface") from None
        return OwnAgent(choose, "compiled")
    label = str(getattr(choose, "name", "") or getattr(choose, "__name__", type(choose).__name__))
    name = str(getattr(choose, "name", "") or f"{getattr(choose, '__module__', '')}.{label}")
    return OwnAgent(choose, label, name, str(getattr(choose, "version", "")))


def load_agent(text: str) -> OwnAgent:
    """Import `my_bot.py@choose` or `package.module@choose`. This runs the user's code."""
    source, _, name = text.rpartition("@")
    with naming(f"agent {text}"):
        module = load_module(source)
        if not hasattr(module, name):
            known = [key for key, value in vars(module).items() if callable(value)]
            raise InputError(unknown_name("function", name, known))
        choose = getattr(module, name)
        require(is_capsule(choose) or callable(choose), f"{name} is not a function")
        version = own_agent(choose).version or str(getattr(module, "__version__", ""))
    full_name = str(getattr(choose, "name", f"{Path(source).name.removesuffix('.py')}.{name}"))
    source = f"{Path(source).resolve()}@{name}" if source.endswith(".py") else text
    return OwnAgent(choose, text, full_name, version, source, checksum_of(module))


@functools.cache
def _load_again(source: str, label: str, version: str, checksum: str) -> OwnAgent:
    """On a worker, which must find the same agent in the same place."""
    with naming("on a worker"):
        agent = load_agent(source)
        require(agent.version == version, f"{label} has version {agent.version!r}, not {version!r}")
        advice = "copy it there, and restart the worker"
        require(agent.checksum == checksum, f"{label} has other code; {advice}")
    return replace(agent, label=label)


def get_include() -> str:
    """The folder of `boardsim_agent.h` and `boardsim_agent.pxd`, for compiling an agent."""
    return str(Path(__file__).parents[1] / "include")
