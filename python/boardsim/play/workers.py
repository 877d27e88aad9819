"""Sends chunks to a Dask cluster or any other executor, which does all the scheduling."""

import logging
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor
from contextlib import ExitStack, contextmanager, suppress
from pickle import PicklingError
from pkgutil import resolve_name
from typing import Any

from boardsim.play.jobs import Job
from boardsim.play.sums import Sums
from boardsim.play.task import play_task, release, require_release
from boardsim.store.folder import log
from boardsim.support.errors import InputError, brief, require
from boardsim.support.extras import import_extra

CONNECT_SECONDS = 4
WORKER_SECONDS = 30
SILENCE_SECONDS = 30


class Workers:
    def __init__(self, executor: Any, game: str, slots: int) -> None:
        self._executor, self._slots = executor, slots
        self._heading = release(game), game

    def slots(self) -> int:
        """How many tasks run at once. It raises if the workers can no longer be reached."""
        return self._slots

    def submit(self, job: Job, seed: int, chunk: range) -> Any:
        task = (play_task, *self._heading, job, seed, chunk.start, chunk.stop)
        try:
            return self._executor.submit(*task)
        except RuntimeError as error:
            raise _lost(f"the executor takes no tasks ({error})") from None
        except (PicklingError, TypeError) as error:
            raise _unsendable(error) from None

    def result(self, future: Any, job: Job, seed: int) -> Sums:
        answer = self._fetch(future)
        if isinstance(answer, BaseException):
            raise answer
        sums = Sums.from_data(job, seed, answer[0])
        _, sums.rows, sums.files = answer
        return sums

    def cancel(self, future: Any) -> None:
        future.cancel()

    def _fetch(self, future: Any) -> Any:
        try:
            return future.result()
        except (BrokenExecutor, CancelledError) as error:
            raise _lost(f"the executor stopped ({error or 'a task was canceled'})") from None
        except Exception as error:
            raise _unsendable(error) from None


class DaskWorkers(Workers):
    def __init__(self, client: Any, game: str) -> None:
        super().__init__(client, game, 1)
        self._distributed = import_extra("distributed", "cluster", "a cluster")
        # It travels by value and names its module late, so a worker without boardsim can answer.
        name = f"{release.__module__}:{release.__name__}"
        with self._connection():
            found = client.run(lambda: resolve_name(name)(game), on_error="return")
        for address, answer in found.items():
            has = "no boardsim that loads" if isinstance(answer, Exception) else answer
            require_release(release(game), has, f"the worker at {address}")

    def slots(self) -> int:
        with self._connection():
            if self._executor.status != "running":
                raise OSError
            threads: int = sum(self._executor.nthreads(callback_timeout=SILENCE_SECONDS).values())
        if self._slots and not threads:
            log.warning("The cluster has no workers. The run waits for some.")
        self._slots = threads
        return max(1, threads)

    def submit(self, job: Job, seed: int, chunk: range) -> Any:
        import cloudpickle

        # As bytes, the job is not opened before the worker's release has been checked.
        try:
            task = (play_task, *self._heading, cloudpickle.dumps(job), seed)
        except Exception as error:
            raise _unsendable(error) from None
        with self._connection():
            return self._executor.submit(*task, chunk.start, chunk.stop, pure=False)

    def cancel(self, future: Any) -> None:
        future.release()

    def _fetch(self, future: Any) -> Any:
        # If its worker has just died, the task is played again first.
        while True:
            with self._connection(), suppress(TimeoutError):
                return future.result(timeout=SILENCE_SECONDS)
            self.slots()

    @contextmanager
    def _connection(self) -> Iterator[None]:
        try:
            yield
        except self._distributed.KilledWorker:
            raise _lost("a task has killed one worker after another") from None
        except Exception as error:
            if isinstance(error, OSError | CancelledError) or self._executor.status != "running":
                raise _lost("the connection to the scheduler was lost") from None
            raise


def _lost(cause: str) -> InputError:
    return InputError(f"{cause}. If the run is stored, the same command goes on from here")


def _unsendable(error: Exception) -> InputError:
    advice = "define it at the top of a module, or name it as in my_bot.py@choose"
    return InputError(f"an agent cannot be sent to the workers ({error}); {advice}")


@contextmanager
def open_workers(executor: object, game: str, threads: int) -> Iterator[Workers]:
    """An executor, a client or a cluster that the caller passed is left open."""
    require(not getattr(executor, "asynchronous", False), "executor cannot be asynchronous")
    if isinstance(executor, Executor):
        # Most pools have their size here. For the others, `threads` stands in.
        yield Workers(executor, game, getattr(executor, "_max_workers", None) or threads)
    elif isinstance(executor, str) or hasattr(executor, "scheduler_address"):
        with ExitStack() as stack:
            yield DaskWorkers(_connect(executor, stack), game)
    elif hasattr(executor, "scheduler_info"):
        yield DaskWorkers(executor, game)
    else:
        raise InputError(
            "executor should be a Dask client or cluster, a scheduler's address or a "
            f"concurrent.futures.Executor, not {brief(executor)}"
        )


def _connect(target: Any, stack: ExitStack) -> Any:
    address = getattr(target, "scheduler_address", target)
    distributed = import_extra("distributed", "cluster", "a cluster")
    # Dask would log a traceback for each failure that is reported here in a line.
    for logger in map(logging.getLogger, ("distributed", "distributed.client")):
        stack.callback(logger.setLevel, logger.level)
        logger.setLevel(logging.CRITICAL + 1)
    try:
        client = distributed.Client(target, timeout=CONNECT_SECONDS, set_as_default=False)
    except RuntimeError:
        raise InputError(f"the cluster {brief(target)} is not running") from None
    except (OSError, ValueError, TypeError) as error:
        cause = error if isinstance(error, ValueError) else f"no answer in {CONNECT_SECONDS} s"
        raise InputError(f"cannot reach a Dask scheduler at {address}: {cause}") from None
    stack.callback(_close, client)
    if not isinstance(target, str):
        return client  # An adaptive cluster starts workers only once it has tasks.
    try:
        client.wait_for_workers(1, timeout=WORKER_SECONDS)
    except OSError:
        complaint = f"the scheduler at {address} had no worker within {WORKER_SECONDS} s"
        raise InputError(complaint) from None
    return client


def _close(client: Any) -> None:
    with suppress(OSError):
        client.close()
