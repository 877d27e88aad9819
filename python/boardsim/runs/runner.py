"""Plays the jobs of a run under one progress bar, here or on workers, with a store or without."""

import os
import queue
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from boardsim.arguments import check_path, check_threads
from boardsim.errors import Interrupted
from boardsim.runs.batch import Progress, check_progress
from boardsim.runs.chunks import play_chunk
from boardsim.runs.codec import encode
from boardsim.runs.jobs import Done, Job
from boardsim.runs.manifest import Run
from boardsim.runs.work import Work

if TYPE_CHECKING:
    from boardsim.runs.store import Store
    from boardsim.runs.workers import Workers

StorePath = str | os.PathLike[str] | None
ExecutorLike = Executor | str | Any
"""An executor, a Dask client, or the address of a Dask scheduler."""
ResultT = TypeVar("ResultT")

_PROGRESS_STEPS = 10_000
_POLL_SECONDS = 0.2
# A crash loses one chunk, and each costs a write or a round trip. So they grow with the run.
_SHORTEST_CHUNK = 0.25
_LONGEST_CHUNK = 10
_SHARE_OF_RUN = 1 / 8
_TASKS_PER_SLOT = 2


@dataclass
class Venue:
    """Where a run is played and kept."""

    threads: int
    store: "Store | None" = None
    workers: "Workers | None" = None
    began: float = field(default_factory=time.perf_counter)
    stored_seconds: float = 0

    def seconds(self) -> float:
        """The time so far, with that of the stored games that were used."""
        return time.perf_counter() - self.began + self.stored_seconds

    def cores(self) -> int:
        return self.workers.slots() if self.workers else self.threads

    def keep(self, result: ResultT) -> ResultT:
        if self.store:
            self.store.keep_result(encode(result))
        return result

    def chunk_seconds(self) -> float:
        so_far = time.perf_counter() - self.began
        return min(max(_SHORTEST_CHUNK, so_far * _SHARE_OF_RUN), _LONGEST_CHUNK)


@contextmanager
def open_venue(
    run: Run, threads: int | None, store: StorePath, executor: ExecutorLike
) -> Iterator[Venue]:
    cores = check_threads(threads)
    with ExitStack() as stack:
        workers, opened = None, None
        path = None if store is None else check_path("store", store)
        if executor is not None:
            from boardsim.runs.workers import open_workers

            workers = stack.enter_context(open_workers(executor, run.game.name, cores))
        if path:
            from boardsim.runs.store import open_store

            opened = stack.enter_context(open_store(path, run))
        yield Venue(cores, opened, workers)


class Runner:
    def __init__(
        self, seed: int, venue: Venue, progress: Progress | None, counts_games: bool = False
    ) -> None:
        """Progress is in games if `counts_games`, and otherwise by the jobs' forecast cost."""
        check_progress(progress)
        self.seed, self.venue, self.progress = seed, venue, progress
        self.results: dict[str, Done] = {}
        self.unfinished: dict[str, Done] = {}
        """After Ctrl-C, the first deals of the jobs that had begun."""
        self._counts_games = counts_games
        self._shown = 0.0

    def run(
        self,
        jobs: dict[str, Job],
        reserve: float = 0,
        write_records: Callable[[bytes], None] | None = None,
    ) -> None:
        """The jobs fill what is left of the bar, but for `reserve` seconds of later work.

        Ctrl-C raises `Interrupted`.
        """
        works: dict[str, Work] = {}
        advance = self._meter(jobs, reserve)
        try:
            for key, job in jobs.items():
                works[key] = work = Work(job, self.seed, self.venue.store, write_records)
                self.venue.stored_seconds += work.stored_seconds
                if work.finished:
                    advance(job, work.finished)
            if self.venue.workers:
                self._play_on(self.venue.workers, list(works.values()), advance)
            else:
                for work in works.values():
                    self._play_here(work, advance)
        except KeyboardInterrupt:
            raise Interrupted(None) from None
        finally:
            for key, work in works.items():
                if done := work.done():
                    (self.results if work.is_finished else self.unfinished)[key] = done

    def _meter(self, jobs: dict[str, Job], reserve: float) -> Callable[[Job, int], None]:
        """Returns a function that moves the bar by some deals of a job."""
        whole = sum(job.games for job in jobs.values()) if self._counts_games else _PROGRESS_STEPS
        cost = reserve + sum(job.core_seconds() for job in jobs.values())
        room = whole - self._shown

        def advance(job: Job, deals: int) -> None:
            if self.progress and self._counts_games:
                self._shown += deals * len(job.arms)
            elif self.progress:
                self._shown += room * job.resized(deals).core_seconds() / cost
            if self.progress:
                self.progress(min(whole, round(self._shown)), whole)

        return advance

    def _play_here(self, work: Work, advance: Callable[[Job, int], None]) -> None:
        venue, reported = self.venue, 0

        def report(deals: int) -> None:
            nonlocal reported
            step, reported = deals - reported, deals
            advance(work.job, step)

        while work.has_deals_left:
            size = venue.chunk_seconds() * venue.threads if venue.store else None
            deals, reported = work.claim(size, venue.threads), 0
            chunk = play_chunk(work.job, self.seed, deals, venue.threads, report)
            was_interrupted = chunk.interrupted
            work.finish(chunk)
            if was_interrupted:
                raise KeyboardInterrupt
            report(len(deals))

    def _play_on(
        self, workers: "Workers", works: list[Work], advance: Callable[[Job, int], None]
    ) -> None:
        flying: dict[int, tuple[Any, Work]] = {}
        landed: queue.SimpleQueue[int] = queue.SimpleQueue()
        open_works = [work for work in reversed(works) if work.has_deals_left]
        slots, counted_at, number = workers.slots(), time.perf_counter(), 0
        try:
            while open_works or flying:
                while (
                    open_works
                    and len(flying) + open_works[-1].held_records < _TASKS_PER_SLOT * slots
                ):
                    work = open_works[-1]
                    # Toward the end the chunks shrink, so that the workers finish together.
                    fair = sum(each.core_seconds_left() for each in open_works) / (2 * slots)
                    size = min(self.venue.chunk_seconds(), max(fair, _SHORTEST_CHUNK / 2))
                    future = workers.submit(work.job, self.seed, work.claim(size, 1))
                    flying[number := number + 1] = future, work
                    future.add_done_callback(lambda _, own=number: landed.put(own))
                    if not work.has_deals_left:
                        open_works.pop()
                if time.perf_counter() - counted_at > 1:
                    slots, counted_at = workers.slots(), time.perf_counter()
                try:
                    future, work = flying.pop(landed.get(timeout=_POLL_SECONDS))
                except queue.Empty:
                    continue
                chunk = workers.result(future)
                deals = len(chunk.deals)
                work.finish(chunk, slots)
                advance(work.job, deals)
        finally:
            for future, _ in flying.values():
                workers.cancel(future)
