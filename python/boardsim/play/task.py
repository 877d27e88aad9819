"""What runs on a worker: one chunk, on one thread, as an executor gives each of its own a task."""

import pickle
from typing import Any

from boardsim import _core
from boardsim.agents.weights import shipped_checksum
from boardsim.games.registry import GAMES, find_definition
from boardsim.play.jobs import Job
from boardsim.play.repeats import play_apart
from boardsim.support import version
from boardsim.support.errors import InputError


def release(game: str) -> str:
    """Two processes with the same answer play the same games. A designer's travels with its job."""
    if game not in GAMES:
        return f"boardsim {version.__version__} (kit {_core.KIT_VERSION})"
    definition = find_definition(game)
    revisions = ".".join(map(str, definition.revisions.values()))
    weights = shipped_checksum(definition.training)
    return f"boardsim {version.__version__} (revisions {revisions}, weights {weights})"


def require_release(expected: str, found: object, worker: str) -> None:
    if found != expected:
        raise InputError(f"{worker} has {found}, and this run needs {expected}")


def play_task(expected: str, game: str, job: Job | bytes, seed: int, start: int, stop: int) -> Any:
    """Returns the sums, rows and files, or else what was raised.

    So an exception that comes from the executor itself is always a failure to carry the task.
    """
    try:
        require_release(expected, release(game), "a worker")
        opened = pickle.loads(job) if isinstance(job, bytes) else job
        sums = play_apart(opened, seed, range(start, stop), 1, None)
    except (Exception, KeyboardInterrupt) as error:
        return _portable(error)
    return sums.to_data(), sums.rows, sums.files


def _portable(error: BaseException) -> BaseException:
    """A user's exception may not survive the way back, as when its class takes other arguments."""
    try:
        pickle.loads(pickle.dumps(error))
    except Exception:
        plain = RuntimeError(f"{type(error).__name__}: {error}")
        plain.__notes__ = getattr(error, "__notes__", [])
        return plain
    return error
