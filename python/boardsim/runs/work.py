"""How far one job has come: what is still to hand out, and the sums of its first deals."""

from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

from boardsim.runs.batch import Played
from boardsim.runs.chunks import Chunk
from boardsim.runs.jobs import GROUP, Columns, Done, Job

if TYPE_CHECKING:
    from boardsim.runs.store import Store

# A chunk's files are made in memory.
_MOST_ROWS = 500_000
_MOST_RECORDS = 4096
_LEAST_DEALS_PER_THREAD = 2


class Work:
    def __init__(
        self, job: Job, seed: int, store: "Store | None", write: Callable[[bytes], None] | None
    ) -> None:
        """`write` gets the records, in order."""
        self.job = job
        self.finished = 0
        """Deals, in any order."""
        self.stored_seconds = 0.0
        self._store, self._write = store, write
        self._key = store.key_of(job, seed) if store else ""
        self._core_seconds_a_deal = job.resized(1).core_seconds()
        self._seconds = 0.0
        self._merged: Chunk | None = None
        self._columns: list[Columns] = []
        self._waiting: dict[int, Chunk] = {}
        self._gaps: deque[range] = deque()
        position = job.deals.start
        for chunk in store.finished(self._key, job.deals) if store else ():
            self._gaps.append(range(position, chunk.start))
            position = chunk.deals.stop
            self.stored_seconds += chunk.seconds
            self._take(chunk)
        self._gaps = deque(filter(None, [*self._gaps, range(position, job.deals.stop)]))

    @property
    def is_finished(self) -> bool:
        return self.finished == len(self.job.deals)

    @property
    def has_deals_left(self) -> bool:
        return bool(self._gaps)

    @property
    def held_records(self) -> int:
        """How many chunks' records wait in memory for an earlier chunk."""
        return sum(bool(chunk.files) for chunk in self._waiting.values())

    def core_seconds_left(self) -> float:
        return sum(map(len, self._gaps)) * self._core_seconds_a_deal

    def claim(self, core_seconds: float | None, threads: int) -> range:
        """The next deals, for about so much work. `None` asks for as many as can be."""
        gap = self._gaps.popleft()
        size = len(gap)
        if core_seconds is not None:
            wanted = int(core_seconds / self._core_seconds_a_deal)
            size = max(wanted, _LEAST_DEALS_PER_THREAD * threads)
        if self.job.summer:
            size += -size % GROUP
        if self.job.keeps_parquet or self.job.keeps_records:
            size = min(size, _MOST_RECORDS if self.job.keeps_records else _MOST_ROWS)
        if size < len(gap):
            self._gaps.appendleft(gap[size:])
        return gap[:size]

    def finish(self, chunk: Chunk, slots: int = 1) -> None:
        """`slots` is how many chunks are played at once."""
        if not chunk.deals:
            return
        self._core_seconds_a_deal = chunk.seconds * chunk.threads / len(chunk.deals)
        chunk.seconds /= slots
        chunk.threads *= slots
        if self._store:
            self._store.keep(self._key, chunk)
            chunk.files = {}
        self._take(chunk)

    def done(self) -> Done | None:
        """The first deals, up to any that is missing, so that a stop favors no kind of game."""
        if self._merged is None:
            return None
        merged = self._merged
        played = Played(merged.totals, merged.threads, self._seconds, not self.is_finished)
        return Done(self.job, played, merged.sums, _joined(self._columns))

    def _take(self, chunk: Chunk) -> None:
        self.finished += len(chunk.deals)
        self._waiting[chunk.start] = chunk
        while following := self._waiting.pop(
            self._merged.deals.stop if self._merged else self.job.deals.start, None
        ):
            if self._write:
                self._write(self._records_of(following))
            if following.columns:
                self._columns.append(following.columns)
            self._seconds += following.seconds
            following.files = {}
            if self._merged:
                self._merged.extend(following)
            else:
                self._merged = following

    def _records_of(self, chunk: Chunk) -> bytes:
        if self._store:
            return self._store.file(self._key, chunk.deals, "jsonl").read_bytes()
        return chunk.files["jsonl"]


def _joined(parts: list[Columns]) -> Columns | None:
    if len(parts) <= 1:
        return parts[0] if parts else None
    import numpy as np

    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
