"""Users' own agents: Python callables, and functions compiled against the C interface."""

import functools
import sys
import uuid
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from boardsim import _core
from boardsim.agents.batches import Batched, action_array
from boardsim.agents.failure import blamed, checked_action, in_position
from boardsim.model.game import Game
from boardsim.model.state import ScalarState, State
from boardsim.report.wording import plural
from boardsim.support.errors import InputError, brief, naming, require, unknown_name
from boardsim.usercode.fingerprint import Fingerprint, holder_of
from boardsim.usercode.loading import Home

Chooser = Callable[[State, Any], int | str]
"""Takes a state and the seat's stream, which has `below(n)` and `random()`."""
AnswerT = TypeVar("AnswerT")

# Fingerprints of agents whose state has changed without changing their play, and the first of each.
_FIRST_FINGERPRINTS: dict[str, str] = {}


@dataclass(eq=False)
class OwnAgent:
    choose: Any
    """A `Chooser`, a `Batched` function, or the capsule of a compiled agent."""
    label: str
    name: str = ""
    version: str = ""
    package: str = ""
    """The one that it comes from, whose code counts even if it is installed."""
    source: str = ""
    """Such as `/bots/my_bot.py@choose`, if it can be loaded by name."""
    home: Home | None = None
    code: str = ""
    """Its fingerprint at the start of a run that is stored or sent to workers."""
    latest: str = ""
    """Its fingerprint since then, if its state has changed and its play has not."""
    run: str = ""
    """Tells that run from others."""
    is_copy: bool = False
    """Whether it has been unpickled, and not yet checked."""

    @property
    def is_compiled(self) -> bool:
        return is_capsule(self.choose)

    @property
    def is_batched(self) -> bool:
        return isinstance(self.choose, Batched)

    def ask(self, view: State, stream: Any, deal: int) -> int:
        """For one game. `view` hides what the agent may not see."""

        def answer() -> int:
            if not self.is_batched:
                return checked_action(view, self.choose(view.copy(), stream))
            actions = self.choose(view.observation()[None], view.action_mask()[None])
            return checked_action(view, action_array(actions, 1)[0])

        return self._call(answer, lambda: in_position(deal, view))

    def _ask_batch(self, observations: Any, masks: Any) -> Any:
        games = len(masks)
        return self._call(
            lambda: action_array(self.choose(observations, masks), games).astype("int64"),
            lambda: (f"on a batch of {plural(games, 'position')}", "."),
        )

    def _call(self, answer: Callable[[], AnswerT], where: Callable[[], tuple[str, str]]) -> AnswerT:
        """The one way in which a Python agent is called."""
        try:
            with self._at_home():
                return answer()
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise blamed(error, self.label, *where()) from error.__cause__

    def spec(self, game: Game) -> _core.AgentSpec:
        self._arrive()
        if self.is_compiled:
            return _core.AgentSpec.compiled(self.choose)
        if self.is_batched:
            return _core.AgentSpec.batched(self._ask_batch)
        return _core.AgentSpec.python(
            lambda view, stream, deal: self.ask(ScalarState(game, view), stream, deal)
        )

    def identity(self) -> dict[str, str]:
        """A store knows this and `code`. The version stands for what that cannot see."""
        if not self.name or self.name.endswith("<lambda>") or not self.version:
            raise InputError(
                f"to be stored, the agent {self.label} needs a name and a version: give the "
                "function the attributes name and version, or its module a __version__"
            )
        return {"name": self.name, "version": self.version}

    def identify(self, must_be_known: bool) -> None:
        """Work out `code`, before the first game."""
        self.latest, unseen = self._fingerprint()
        self.code, self.run = _FIRST_FINGERPRINTS.get(self.latest, self.latest), uuid.uuid4().hex
        if must_be_known and unseen:
            raise InputError(
                f"the agent {self.label} cannot be stored, as it holds a {unseen[0]} that boardsim "
                'cannot look into. To vouch for the agent, set its attribute fingerprint = "1", '
                "and change that whenever the agent changes"
            )

    def has_changed(self) -> bool:
        return self._fingerprint()[0] not in (self.code, self.latest)

    def accept_change(self) -> None:
        """Its state has changed, as a cache does, and its games have not."""
        self.latest = self._fingerprint()[0]
        _FIRST_FINGERPRINTS[self.latest] = self.code

    def __getstate__(self) -> dict[str, Any]:
        by_name = {"choose": None, "home": None} if self.source else {}
        # A process pool sends a partial without its attributes.
        is_partial = isinstance(self.choose, functools.partial) and not self.source
        return vars(self) | by_name | {"attributes": vars(self.choose) if is_partial else {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.pop("attributes").items():
            setattr(state["choose"], name, value)
        vars(self).update(state, is_copy=True)

    def _arrive(self) -> None:
        """A worker imports modules by their names, and may have other code under them."""
        if not self.is_copy:
            return
        version = self.version
        if self.source:
            loaded = _load_again(self.source, self.run or uuid.uuid4().hex)
            self.choose, self.home, version = loaded.choose, loaded.home, loaded.version
        if self.code and (version != self.version or self._differs()):
            raise InputError(
                f"{self.label} has other code or values on a worker. Name it as in "
                "my_bot.py@choose, with the same files there, or restart the workers"
            )
        self.is_copy = False

    def _differs(self) -> bool:
        found = self._fingerprint()[0]
        is_same = {found, _FIRST_FINGERPRINTS.get(found)} & {self.code, self.latest}
        self.latest = found
        return not is_same

    def _at_home(self) -> AbstractContextManager[None]:
        return self.home.entered() if self.home else nullcontext()

    def _fingerprint(self) -> tuple[str, list[str]]:
        """Also returns the types of the parts that it could not cover."""
        if isinstance(vouched := _attribute(self.choose, "fingerprint"), str) and vouched:
            return vouched, []
        with self._at_home():
            found = Fingerprint(_unmarked(self.choose), self.package)
        return found.text, found.unseen


def is_capsule(value: object) -> bool:
    return type(value).__name__ == "PyCapsule"


def own_agent(choose: Any) -> OwnAgent:
    if is_capsule(choose):
        return _compiled_agent(choose)
    if isinstance(choose, Batched):
        plain = own_agent(_unmarked(choose))
        name, version = getattr(choose, "name", ""), getattr(choose, "version", "")
        plain = replace(plain, label=str(name), name=str(name)) if name else plain
        return replace(plain, choose=choose, version=str(version) or plain.version)
    label = str(getattr(choose, "name", "") or getattr(choose, "__name__", type(choose).__name__))
    name = str(getattr(choose, "name", "") or f"{getattr(choose, '__module__', '')}.{label}")
    inner = choose.func if isinstance(choose, functools.partial) else choose
    if inner is not choose and not hasattr(choose, "name"):
        named = [("", v) for v in choose.args] + [(f"{k}=", v) for k, v in choose.keywords.items()]
        given = [key + brief(v) for key, v in named if isinstance(v, int | float | str)]
        label = f"{own_agent(inner).label}({', '.join(given)})"
    module = str(getattr(inner, "__module__", ""))
    version = str(_attribute(choose, "version")) or getattr(
        sys.modules.get(module), "__version__", ""
    )
    return OwnAgent(choose, label, name, str(version), module.partition(".")[0])


def _unmarked(choose: Any) -> Any:
    """What `batched` was given. A store knows an agent by that, and by no class of ours."""
    if not isinstance(choose, Batched):
        return choose
    is_partial = choose.args or choose.keywords
    return (
        functools.partial(choose.func, *choose.args, **choose.keywords)
        if is_partial
        else choose.func
    )


def _compiled_agent(capsule: object) -> OwnAgent:
    try:
        _core.AgentSpec.compiled(capsule)
    except ValueError:
        raise InputError("the capsule is not an agent for this release's C interface") from None
    if not (found := holder_of(capsule)):
        return OwnAgent(capsule, "compiled")
    module, version = found[0].__name__, str(getattr(found[0], "__version__", ""))
    name, source = f"{module}.{found[1]}", f"{module}@{found[1]}"
    return OwnAgent(capsule, "compiled", name, version, module.partition(".")[0], source)


def load_agent(text: str) -> OwnAgent:
    """Import `my_bot.py@choose` or `package.module@choose`. This runs the user's code."""
    source, _, name = text.rpartition("@")
    file = Path(source).resolve() if source.endswith(".py") else None
    with naming(f"agent {text}"):
        module = (home := Home(file.parent if file else Path.cwd())).load(source)
        if not hasattr(module, name):
            known = [key for key, value in vars(module).items() if callable(value)]
            raise InputError(unknown_name("function", name, known))
        choose = getattr(module, name)
        require(is_capsule(choose) or callable(choose), f"{name} is not a function")
        own_agent(choose)  # It refuses a capsule of another kind.
        version = str(getattr(choose, "version", "")) or str(getattr(module, "__version__", ""))
    full_name = str(getattr(choose, "name", f"{Path(source).name.removesuffix('.py')}.{name}"))
    package, where = ("", f"{file}@{name}") if file else (source.partition(".")[0], text)
    return OwnAgent(choose, text, full_name, version, package, where, home)


def _attribute(choose: Any, name: str) -> Any:
    """Of an agent, or of the object or function that it is made from."""
    owners = choose, getattr(choose, "__self__", None), getattr(choose, "func", None)
    return next((found for each in owners if (found := getattr(each, name, "")) != ""), "")


@functools.lru_cache(maxsize=32)
def _load_again(source: str, run: str) -> OwnAgent:
    """A worker loads an agent once for each run."""
    with naming("on a worker"):
        return load_agent(source)


def get_include() -> str:
    """The folder of `boardsim_agent.h` and `boardsim_agent.pxd`, for compiling an agent."""
    return str(Path(__file__).parents[1] / "include")
