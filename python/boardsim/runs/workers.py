"""Sends chunks to a Dask cluster or any other executor, which does all the scheduling."""

import logging
import pickle
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor
from contextlib import contextmanager, suppress
from typing import Any

import boardsim
from boardsim.errors import InputError, brief
from boardsim.extras import import_extra
from boardsim.games.registry import find_definition
from boardsim.runs.chunks import Chunk, play_chunk
from boardsim.runs.folder import log
from boardsim.runs.jobs import Job

CONNECT_SECONDS = 4
WORKER_SECONDS = 30
SILENCE_SECONDS = 30


def release(game: str) -> str:
    """Two processes with the same answer play the same games."""
    revisions = ".".join(map(str, find_definition(game).revisions.values()))
    return f"boardsim {boardsim.__version__} (revisions {revisions})"


def play_task(
    expected: str, game: str, job: Job | bytes, seed: int, start: int, stop: int
) -> Chunk:
    """Runs on a worker. It takes one thread, as the executor runs a task for each of its own."""
    _require_release(expected, release(game), "a worker")
    return play_chunk(
        pickle.loads(job) if isinstance(job, bytes) else job, seed, range(start, stop), 1
    )


def _require_release(expected: str, found: object, worker: str) -> None:
    if found != expected:
        raise InputError(f"{worker} has {found}, and this run needs {expected}")


class Workers:
    def __init__(self, executor: Any, game: str, slots: int) -> None:
        self._executor, self._game, self._slots = executor, game, slots
        self._release = release(game)

    def slots(self) -> int:
        """How many tasks run at once. It raises if the workers can no longer be reached."""
        return self._slots

    def submit(self, job: Job, seed: int, deals: range) -> Any:
        with self._explaining():
            return self._submit(self._release, self._game, job, seed, deals.start, deals.stop)

    def result(self, future: Any) -> Chunk:
        with self._explaining():
            chunk: Chunk = self._fetch(future)
        return chunk

    def cancel(self, future: Any) -> None:
        future.cancel()

    def _submit(self, *arguments: Any) -> Any:
        try:
            return self._executor.submit(play_task, *arguments)
        except RuntimeError as error:
            raise _lost(f"the executor takes no tasks ({error})") from None

    def _fetch(self, future: Any) -> Any:
        return future.result()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (BrokenExecutor, CancelledError) as error:
            raise _lost(f"the executor stopped ({error or 'a task was canceled'})") from None
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            if "pickle" not in str(error) or hasattr(error, "__notes__"):
                raise
            raise InputError(
                f"an agent cannot be sent to the workers ({error}); define it at the top of a "
                "module, or name it as in my_bot.py@choose"
            ) from None


class DaskWorkers(Workers):
    def __init__(self, client: Any, game: str) -> None:
        super().__init__(client, game, 1)
        self._distributed = import_extra("distributed", "cluster", "a cluster")
        with self._explaining():
            found = client.run(_release_of(game), on_error="return")
        for address, answer in found.items():
            has = "no boardsim that loads" if isinstance(answer, Exception) else answer
            _require_release(self._release, has, f"the worker at {address}")

    def slots(self) -> int:
        with self._explaining():
            if self._executor.status != "running":
                raise OSError
            threads: int = sum(self._executor.nthreads(callback_timeout=SILENCE_SECONDS).values())
        if self._slots and not threads:
            log.warning("The cluster has no workers. The run waits for some.")
        self._slots = threads
        return max(1, threads)

    def _fetch(self, future: Any) -> Any:
        # If its worker has just died, the task is played again first.
        while True:
            try:
                return future.result(timeout=SILENCE_SECONDS)
            except TimeoutError:
                if future.status == "error":
                    raise
                self.slots()

    def cancel(self, future: Any) -> None:
        future.release()

    def _submit(self, *arguments: Any) -> Any:
        import cloudpickle

        # As bytes, the job is not opened before the worker's release has been checked.
        sealed = [cloudpickle.dumps(a) if isinstance(a, Job) else a for a in arguments]
        return self._executor.submit(play_task, *sealed, pure=False)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            with super()._explaining():
                yield
        except self._distributed.KilledWorker:
            raise _lost("a task has killed one worker after another") from None
        except Exception as error:
            is_lost = isinstance(error, OSError) or self._executor.status != "running"
            if not is_lost or hasattr(error, "__notes__"):
                raise
            raise _lost("the connection to the scheduler was lost") from None


def _release_of(game: str) -> Any:
    # A local function travels by value, so a worker without boardsim can still answer.
    def ask() -> str:
        from boardsim.runs.workers import release

        return release(game)

    return ask


def _lost(cause: str) -> InputError:
    return InputError(f"{cause}. If the run is stored, the same command goes on from here")


@contextmanager
def open_workers(executor: object, game: str, threads: int) -> Iterator[Workers]:
    """An executor or a client that the caller passed is left open."""
    if isinstance(executor, Executor):
        yield Workers(executor, game, getattr(executor, "_max_workers", threads))
    elif isinstance(executor, str):
        with _connected(executor) as client:
            yield DaskWorkers(client, game)
    elif hasattr(executor, "scheduler_info"):
        yield DaskWorkers(executor, game)
    else:
        raise InputError(
            "executor should be a Dask client, a scheduler's address or a "
            f"concurrent.futures.Executor, not {brief(executor)}"
        )


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    distributed = import_extra("distributed", "cluster", "a cluster")
    # Dask would log a traceback for each failure that is reported here in a line.
    noise = [logging.getLogger(name) for name in ("distributed", "distributed.client")]
    levels = [logger.level for logger in noise]
    for logger in noise:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        try:
            client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            cause = error if isinstance(error, ValueError) else f"no answer in {CONNECT_SECONDS} s"
            raise InputError(f"cannot reach a Dask scheduler at {address}: {cause}") from None
        try:
            try:
                client.wait_for_workers(1, timeout=WORKER_SECONDS)
            except OSError:
                raise InputError(
                    f"the scheduler at {address} had no worker within {WORKER_SECONDS} s"
                ) from None
            yield client
        finally:
            with suppress(OSError):
                client.close()
    finally:
        for logger, level in zip(noise, levels, strict=True):
            logger.setLevel(level)
