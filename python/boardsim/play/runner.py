"""Plays the jobs of a run under one progress bar, here or on workers, with a store or without."""

import os
import queue
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

from boardsim.agents.seating import own_among
from boardsim.checking.gate import require_fit_to_play
from boardsim.play.backlog import Backlog
from boardsim.play.chunks import play_chunk
from boardsim.play.jobs import Job
from boardsim.play.repeats import play_apart
from boardsim.play.sums import Sums
from boardsim.play.workers import Workers, open_workers
from boardsim.store.codec import encode
from boardsim.store.manifest import Run
from boardsim.store.writing import Store, open_store
from boardsim.support.arguments import check_path, check_threads
from boardsim.support.errors import Interrupted, require

Progress = Callable[[int, int], object]
"""Is told, several times a second, how much is finished and how much there will be."""
StorePath = str | os.PathLike[str] | None
ExecutorLike = Any
"""An executor, a Dask client, or the address of a Dask scheduler."""
ResultT = TypeVar("ResultT")

_PROGRESS_STEPS = 10_000
_POLL_SECONDS = 0.2
# A crash loses one chunk, and each costs a write or a round trip. So they grow with the run.
_SHORTEST_CHUNK = 0.25
_LONGEST_CHUNK = 10
_SHARE_OF_RUN = 1 / 8
_TASKS_PER_SLOT = 2


class Runner:
    def __init__(
        self,
        run: Run,
        threads: int,
        store: Store | None,
        workers: Workers | None,
        progress: Progress | None,
    ) -> None:
        self.run, self.store = run, store
        self.sums: dict[str, Sums] = {}
        """By job. After Ctrl-C, those that had begun are partial."""
        self.threads, self._workers, self._progress = threads, workers, progress
        self._began = self._last_played = time.perf_counter()
        self._stored_seconds = 0.0
        self._shown = 0.0

    def seconds(self) -> float:
        """The time up to the latest game, with that of the stored games that were used."""
        return self._last_played - self._began + self._stored_seconds

    @property
    def shows_progress(self) -> bool:
        return self._progress is not None

    def cores(self) -> int:
        return self._workers.slots() if self._workers else self.threads

    @contextmanager
    def off_the_clock(self) -> Iterator[None]:
        """For preparations, which are no part of a rate of games."""
        began = time.perf_counter()
        yield
        self._began += time.perf_counter() - began

    def has_finished(self, key: str) -> bool:
        return key in self.sums and not self.sums[key].is_partial

    def finish(self, result: ResultT) -> ResultT:
        """Store a whole result and return it, or raise `Interrupted` with a partial one."""
        if getattr(result, "partial", False):
            raise Interrupted(result)
        if self.store:
            self.store.keep_result(encode(result))
        return result

    def play(
        self,
        jobs: dict[str, Job],
        later: float | None = 0,
        seed: int | None = None,
        write_records: Callable[[bytes], None] | None = None,
    ) -> dict[str, Sums]:
        """The jobs fill the rest of the bar, but for `later` seconds of work still to come.

        With `None` for that, the bar counts games.
        """
        for setup in (setup for job in jobs.values() for setup in job.setups):
            require_fit_to_play(setup.game, setup.engine)
        backlogs: dict[str, Backlog] = {}
        advance, seed = self._meter(jobs, later), self.run.seed if seed is None else seed
        try:
            for key, job in jobs.items():
                backlogs[key] = backlog = Backlog(job, seed, self.store, write_records)
                self._stored_seconds += backlog.stored_seconds
                if backlog.stored_deals:
                    advance(job, backlog.stored_deals)
            if self.store:
                self.store.vouch()
            if self._workers:
                self._play_on(self._workers, list(backlogs.values()), advance)
            for backlog in backlogs.values():
                self._play_here(backlog, advance)
        finally:
            self._last_played = time.perf_counter()
            self.sums |= {key: each.sums for key, each in backlogs.items() if each.sums}
        return {key: self.sums[key] for key in jobs}

    def meter_aside(self, steps: int) -> Callable[[int], None]:
        """For work that is no job: a function that moves the bar, of which so many steps remain."""
        room = _PROGRESS_STEPS - self._shown

        def advance(done: int) -> None:
            if self._progress:
                self._shown += room * done / steps
                self._progress(min(_PROGRESS_STEPS, round(self._shown)), _PROGRESS_STEPS)

        return advance

    def _meter(self, jobs: dict[str, Job], later: float | None) -> Callable[[Job, int], None]:
        """Returns a function that moves the bar by some deals of a job."""
        whole = sum(job.games for job in jobs.values()) if later is None else _PROGRESS_STEPS
        cost = (later or 0) + sum(job.core_seconds() for job in jobs.values())
        room = whole - self._shown

        def advance(job: Job, deals: int) -> None:
            if self._progress:
                part = job.resized(deals)
                self._shown += part.games if later is None else room * part.core_seconds() / cost
                self._progress(min(whole, round(self._shown)), whole)

        return advance

    def _chunk_seconds(self) -> float:
        so_far = time.perf_counter() - self._began
        return min(max(_SHORTEST_CHUNK, so_far * _SHARE_OF_RUN), _LONGEST_CHUNK)

    def _play_here(self, backlog: Backlog, advance: Callable[[Job, int], None]) -> None:
        reached = 0

        def report(deal: int) -> None:
            nonlocal reached
            step, reached = deal - reached, deal
            advance(backlog.job, step)

        while backlog.gaps:
            # The record of a user's agent's game is checked against its chunk, so those are short.
            is_cut = self.store or backlog.job.own_agents
            size = self._chunk_seconds() * self.threads if is_cut else None
            chunk = backlog.claim(size, self.threads)
            reached = chunk.start
            sums = (play_apart if self.store else play_chunk)(
                backlog.job, backlog.seed, chunk, self.threads, report
            )
            was_stopped = len(sums.deals) < len(chunk)
            backlog.finish(sums)
            if was_stopped:
                raise KeyboardInterrupt
            report(chunk.stop)

    def _play_on(
        self, workers: Workers, backlogs: list[Backlog], advance: Callable[[Job, int], None]
    ) -> None:
        flying: dict[int, tuple[Any, Backlog, range]] = {}
        landed: queue.SimpleQueue[int] = queue.SimpleQueue()
        left = [backlog for backlog in reversed(backlogs) if backlog.gaps]
        slots, counted_at, number = workers.slots(), time.perf_counter(), 0
        try:
            while left or flying:
                while left and len(flying) + left[-1].held_records < _TASKS_PER_SLOT * slots:
                    backlog = left[-1]
                    # Toward the end the chunks shrink, so that the workers finish together.
                    fair = sum(each.core_seconds_left() for each in left) / (2 * slots)
                    size = min(self._chunk_seconds(), max(fair, _SHORTEST_CHUNK / 2))
                    chunk = backlog.claim(size, 1)
                    future = workers.submit(backlog.job, backlog.seed, chunk)
                    flying[number := number + 1] = future, backlog, chunk
                    future.add_done_callback(lambda _, own=number: landed.put(own))
                    if not backlog.gaps:
                        left.pop()
                if time.perf_counter() - counted_at > 1:
                    slots, counted_at = workers.slots(), time.perf_counter()
                try:
                    future, backlog, chunk = flying.pop(landed.get(timeout=_POLL_SECONDS))
                except queue.Empty:
                    continue
                sums = workers.result(future, backlog.job, backlog.seed)
                if sums.deals != chunk:
                    raise KeyboardInterrupt  # Ctrl-C has reached the worker first.
                backlog.finish(sums, slots)
                advance(backlog.job, len(chunk))
        finally:
            for future, *_ in flying.values():
                workers.cancel(future)


def check_progress(progress: Progress | None) -> Progress:
    require(progress is None or callable(progress), "progress should be a function, or None")
    return progress or (lambda finished, total: None)


@contextmanager
def open_runner(
    run: Run,
    threads: int | None,
    store: StorePath,
    executor: ExecutorLike,
    progress: Progress | None,
) -> Iterator[Runner]:
    """Takes the arguments that all runs share. Within it, Ctrl-C ends as `Interrupted`."""
    check_progress(progress)
    cores, path = check_threads(threads), None if store is None else check_path("store", store)
    if path or executor is not None:
        for agent in own_among(run.agents):
            agent.identify(must_be_known=bool(path))
    require_fit_to_play(run.game, run.engine)  # This also compiles it, before the clock starts.
    with ExitStack() as stack:
        workers = None
        if executor is not None:
            workers = stack.enter_context(open_workers(executor, run.game.name, cores))
        opened = stack.enter_context(open_store(path, run)) if path else None
        try:
            yield Runner(run, cores, opened, workers, progress)
        except KeyboardInterrupt as stop:
            raise stop if isinstance(stop, Interrupted) else Interrupted(None) from None
