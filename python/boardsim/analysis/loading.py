"""Opens a stored run of any kind, without playing."""

import os
from collections.abc import Sequence
from typing import Any

from boardsim.agents.seating import AgentLike
from boardsim.analysis.balance import Balance
from boardsim.analysis.compare import Comparison
from boardsim.analysis.findings import Curves, Dots, Finding, HeatMap, Section
from boardsim.analysis.metrics import Metric
from boardsim.analysis.sweep import Sweep
from boardsim.analysis.tune import Tuning
from boardsim.arguments import check_path
from boardsim.errors import InputError, require
from boardsim.rules.files import naming
from boardsim.runs.codec import decode
from boardsim.runs.folder import RESULT, Folder, log
from boardsim.runs.match import Duel, MatchResult
from boardsim.runs.sealed import DamagedError, unseal
from boardsim.runs.stored_simulation import load_simulation

# The names of these and of their fields are part of the stored format.
_STORED_TYPES = (
    *(MatchResult, Duel, Balance, Comparison, Sweep, Tuning),
    *(Section, Finding, Dots, Curves, HeatMap, Metric),
)


def load(
    folder: str | os.PathLike[str], *, agents: AgentLike | Sequence[AgentLike] | None = None
) -> Any:
    """Return the result of a run that was given `store=folder`, as its own call would.

    An unfinished simulation gives its first games, marked as partial. A folder never causes code
    to be loaded, so for `Result.record` with your own agent, pass the run's `agents` again.
    """
    opened = Folder(check_path("folder", folder))
    with naming(opened.path):
        try:
            manifest = opened.manifest()
            if manifest["command"] == "simulate":
                return load_simulation(opened, manifest, agents)
            require(agents is None, "only a stored simulation takes agents")
            return _load_result(opened, manifest)
        except OSError as error:
            raise InputError(f"cannot read it: {error.strerror}") from None
        except (LookupError, TypeError, AttributeError, RecursionError) as error:
            raise InputError(f"its files are not as boardsim writes them ({error!r})") from None


def _load_result(folder: Folder, manifest: dict[str, Any]) -> Any:
    again = f"run the same `boardsim {manifest['command']}` again"
    require((folder.path / RESULT).exists(), f"the run is not finished; {again} to go on")
    try:
        stored = unseal(folder.path / RESULT)
    except DamagedError as damage:
        raise InputError(f"{damage}; {again} to rebuild it from the stored games") from None
    if stored["games"] != manifest["games"]:
        log.warning(
            "%s: this is the result before an unfinished extension; %s.", folder.path, again
        )
    return decode(stored["result"], _STORED_TYPES)
