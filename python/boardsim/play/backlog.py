"""What is left of one job: it hands out chunks, and merges their sums in the order of the deals."""

from collections import deque
from collections.abc import Callable

from boardsim.play.jobs import Job
from boardsim.play.repeats import require_same_play
from boardsim.play.sums import Sums
from boardsim.store.writing import Store

# A chunk's files are made in memory, so it has at most so many deals.
_MOST_DEALS = {"parquet": 500_000, "jsonl": 4096}
_LEAST_DEALS_PER_THREAD = 2


class Backlog:
    def __init__(
        self, job: Job, seed: int, store: Store | None, write: Callable[[bytes], None] | None
    ) -> None:
        """`write` gets the records, in order."""
        self.job, self.seed = job, seed
        self.sums: Sums | None = None
        """Of the first deals, up to any that is missing, so that a stop favors no kind of game."""
        self.stored_deals, self.stored_seconds = 0, 0.0
        self._store, self._write = store, write
        self._key = store.key_of(job.identity(seed, store.identity_of)) if store else ""
        self._core_seconds_a_deal = job.resized(1).core_seconds()
        self._waiting: dict[int, Sums] = {}
        gaps, position = [], job.deals.start
        for data in store.finished(self._key, job.deals) if store else ():
            sums = Sums.from_data(job, seed, data)
            if store and not self.stored_deals and (job.own_agents or store.may_play_otherwise):
                require_same_play(sums)
            gaps.append(range(position, sums.start))
            position = sums.deals.stop
            self.stored_deals += len(sums.deals)
            self.stored_seconds += sums.seconds
            self._merge(sums)
        self.gaps = deque(filter(None, [*gaps, range(position, job.deals.stop)]))
        """The deals that have not been handed out."""

    @property
    def held_records(self) -> int:
        """How many chunks' records wait in memory for an earlier chunk."""
        return sum(bool(sums.files) for sums in self._waiting.values())

    def core_seconds_left(self) -> float:
        return sum(map(len, self.gaps)) * self._core_seconds_a_deal

    def claim(self, core_seconds: float | None, threads: int) -> range:
        """The next chunk, of about so much work. `None` asks for as many deals as can be."""
        gap = self.gaps.popleft()
        size = len(gap)
        if core_seconds is not None:
            wanted = int(core_seconds / self._core_seconds_a_deal)
            size = max(wanted, _LEAST_DEALS_PER_THREAD * threads)
        if self.job.own_agents and gap.start == self.job.deals.start:
            size = _LEAST_DEALS_PER_THREAD  # Its speed is unknown, and a store checks it on these.
        size = min([size, *(most for kind, most in _MOST_DEALS.items() if kind in self.job.keeps)])
        size += -size % self.job.grain
        if size < len(gap):
            self.gaps.appendleft(gap[size:])
        return gap[:size]

    def finish(self, sums: Sums, slots: int = 1) -> None:
        """`slots` is how many chunks are played at once."""
        if not sums.deals:
            return
        self._core_seconds_a_deal = sums.seconds * sums.threads / len(sums.deals)
        sums.seconds /= slots
        sums.threads *= slots
        if self._store:
            self._store.keep(self._key, sums.deals, sums.to_data(), sums.files)
            sums.files = {}
        self._merge(sums)

    def _merge(self, sums: Sums) -> None:
        self._waiting[sums.start] = sums
        position = self.sums.deals.stop if self.sums else self.job.deals.start
        while following := self._waiting.pop(position, None):
            position = following.deals.stop
            if self._write and self._store:
                self._write(self._store.file(self._key, following.deals, "jsonl").read_bytes())
            elif self._write:
                self._write(following.files.pop("jsonl"))
            self.sums = self.sums.extend(following) if self.sums else following
