"""Who plays a study if the user names nobody, and whose play is too weak for a verdict."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from boardsim.agents.seating import Agent, Agents
from boardsim.agents.specs import NativeAgent, is_one_of
from boardsim.play.runner import StorePath
from boardsim.report.wording import listed
from boardsim.store.folder import Folder
from boardsim.store.manifest import is_of_first_release
from boardsim.support.arguments import check_path
from boardsim.support.errors import InputError

PLAYER = "skilled"
# The full expert plays some ten games a second, and so would take many minutes over one verdict.
CHECKER = "expert:nodes=200"
# In hundredths.
_WEAKENING_NOISE = 25


def earlier_run(store: StorePath) -> dict[str, Any] | None:
    """The manifest in the store, if its run began when studies had other agents by default."""
    if store is not None:
        with suppress(InputError, OSError):  # Opening the store will say what is wrong with it.
            manifest = Folder(check_path("store", store)).manifest()
            return manifest if is_of_first_release(manifest) else None
    return None


def agents_or(default: Any, named: Agents | None, store: StorePath) -> Any:
    """The user's, or else those that such a run had."""
    if named is not None:
        return named
    stored = (earlier_run(store) or {}).get("agents")
    is_known = stored and all("spec" in agent for agent in stored)
    return [agent["label"] for agent in stored] if stored and is_known else default


def is_weak(agent: Agent) -> bool:
    slips_often = isinstance(agent, NativeAgent) and agent.noise >= _WEAKENING_NOISE
    return slips_often or is_one_of(agent, "random", "greedy", "mcts")


def note_on_weak(agents: Sequence[Agent]) -> list[str]:
    weak = [*dict.fromkeys(agent.label for agent in agents if is_weak(agent))]
    return [f"The play of {listed(weak)} is weak, so good players may fare otherwise."] * bool(weak)


def unchecked(agent: Agent, trust: str = "") -> tuple[str, str]:
    """The trust in games that no expert has checked, and a warning if they were weakly played."""
    if is_weak(agent):
        return "weak play only", "That is a weak player, so this only shows how beginners fare."
    return trust, ""
