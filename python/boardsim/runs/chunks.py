"""A stretch of a job's deals: the unit that is played in one go, sent back and stored."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self

from boardsim import _core
from boardsim.runs.batch import play_batch
from boardsim.runs.jobs import Columns, Job
from boardsim.runs.records import record_lines

if TYPE_CHECKING:
    from boardsim.stats.ratios import Ratios

# Rows are used and dropped a slice at a time, so that memory stays constant.
_SUMMED_SLICE = 4096
_SLICE_BYTES = 32 << 20
_COUNTS = ("games", "actions", "rounds", "cut_short", "digest", "by_winners", "parts")


@dataclass
class Chunk:
    start: int
    totals: _core.Totals
    seconds: float = 0
    threads: int = 1
    sums: dict[str, "Ratios"] = field(default_factory=dict)
    interrupted: bool = False
    columns: Columns | None = None
    files: dict[str, bytes] = field(default_factory=dict)
    """The rows as `parquet` and the records as `jsonl`, if the job keeps them."""

    @property
    def deals(self) -> range:
        return range(self.start, self.start + self.totals.deals)

    def extend(self, later: Self) -> None:
        """Take in the sums of the deals that follow."""
        self.totals.merge(later.totals)
        self.threads = later.threads
        for name, ratios in later.sums.items():
            self.sums[name] = self.sums[name] + ratios if name in self.sums else ratios

    def to_data(self) -> dict[str, Any]:
        tallies = [
            {name: getattr(tally, name) for name in _COUNTS}
            | {"scores": [{"lowest": each.lowest, "counts": each.counts} for each in tally.scores]}
            for tally in self.totals.arms
        ]
        return {
            "start": self.start,
            "seconds": self.seconds,
            "threads": self.threads,
            "tallies": tallies,
            "contrasts": self.totals.sums,
            "sums": {name: ratios.to_data() for name, ratios in self.sums.items()},
        }

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        tallies = [
            _core.Tally(**tally | {"scores": [_core.Histogram(**each) for each in tally["scores"]]})
            for tally in data["tallies"]
        ]
        totals = _core.Totals(tallies, data["contrasts"])
        chunk = cls(int(data["start"]), totals, float(data["seconds"]), int(data["threads"]))
        if data["sums"]:
            from boardsim.stats.ratios import Ratios

            chunk.sums = {name: Ratios.from_data(each) for name, each in data["sums"].items()}
        return chunk

    def __reduce__(self) -> tuple[Any, ...]:
        rest = {"columns": self.columns, "files": self.files, "interrupted": self.interrupted}
        return self.from_data, (self.to_data(),), rest


def play_chunk(
    job: Job, seed: int, deals: range, threads: int, report: Callable[[int], object] | None = None
) -> Chunk:
    """`report` is told how many deals are finished. After Ctrl-C, the first ones are kept."""
    began = time.perf_counter()
    if job.summer or job.keeps_columns or job.keeps_parquet or job.keeps_records:
        chunk = _play_with_rows(job, seed, deals, threads, report)
    else:
        chunk = _play(job, seed, deals, threads, report, 0, None)
    chunk.seconds = time.perf_counter() - began
    return chunk


def _play(
    job: Job,
    seed: int,
    deals: range,
    threads: int,
    report: Callable[[int], object] | None,
    before: int,
    rows: Any,
) -> Chunk:
    def progress(games: int, _: int) -> None:
        if report:
            report(before + games // len(job.arms))

    played = play_batch(job.arms, seed, deals, threads, progress, rows, job.contrasts)
    return Chunk(deals.start, played.totals, threads=played.threads, interrupted=played.interrupted)


def _play_with_rows(
    job: Job, seed: int, deals: range, threads: int, report: Callable[[int], object] | None
) -> Chunk:
    from boardsim.runs.rows import Rows
    from boardsim.runs.tables import ParquetRows

    first = job.arms[0]
    widths = [arm.game._native.probe_width(arm.probe) for arm in job.arms]
    size = _SUMMED_SLICE if job.summer else _SLICE_BYTES // (8 * max(1, widths[0]))
    size = len(deals) if job.keeps_columns else size
    parquet = ParquetRows(first.game) if job.keeps_parquet else None
    slices: list[Chunk] = []
    lines: list[str] = []
    for offset in range(0, len(deals), size):
        part = deals[offset : offset + size]
        rows = [
            Rows(arm.game, len(part), width, job.keeps_records)
            for arm, width in zip(job.arms, widths, strict=True)
        ]
        played = _play(job, seed, part, threads, report, offset, rows)
        if played.interrupted and job.summer:
            raise KeyboardInterrupt
        games = len(played.deals)
        columns = [room.columns(part.start, games) for room in rows]
        measured = [
            c | {"measurements": r.measurements[:games]} for c, r in zip(columns, rows, strict=True)
        ]
        if job.summer:
            played.sums = job.summer(measured)
        if job.keeps_columns:
            played.columns = columns[0]
        if parquet:
            parquet.add(measured[0])
        if rows[0].logs:
            lines += record_lines(first, seed, columns[0], rows[0].logs)
        if slices:
            slices[0].extend(played)
        else:
            slices.append(played)
        if played.interrupted:
            slices[0].interrupted = True
            break
    (chunk,) = slices
    if parquet:
        chunk.files["parquet"] = parquet.finish()
    if job.keeps_records:
        chunk.files["jsonl"] = "".join(lines).encode()
    return chunk
