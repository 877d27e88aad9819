"""Plays one chunk of a job's deals on this machine. Every game of every run comes through here."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from boardsim import _core
from boardsim.agents.failure import raise_failure
from boardsim.play.jobs import Job, Rows
from boardsim.play.setups import Setup, make_setup
from boardsim.play.sums import Sums
from boardsim.play.tables import ParquetFile
from boardsim.records.writer import Record, RecordWriter, as_lines

Report = Callable[[int], object]
"""Is told now and then which deal the play has reached."""

# Rows are used and dropped a few at a time, so that memory stays constant.
_SUMMED_AT_ONCE = 4096
_ROUNDS_AT_ONCE = 100 * _SUMMED_AT_ONCE
_FEATURES_AT_ONCE = 4 << 20


def play_chunk(job: Job, seed: int, chunk: range, threads: int, report: Report | None) -> Sums:
    """After Ctrl-C, the sums are those of the chunk's first deals."""
    began, game = time.perf_counter(), job.setups[0].game
    room = _ROUNDS_AT_ONCE // max(setup.traced_rounds for setup in job.setups)
    step = min(_SUMMED_AT_ONCE, room) if job.summer else len(chunk)
    if cards := job.setups[0].cards.get("denial_odds"):
        step = min(step, _FEATURES_AT_ONCE // (8 * game.players * len(cards)))
    if job.keeps and "rows" not in job.keeps:
        step = _FEATURES_AT_ONCE // max(1, game.players * len(game._outline.features))
    step = step if step >= len(chunk) else max(1, step // job.grain) * job.grain
    parquet, lines = ParquetFile(job.setups[0], seed), b""
    whole: Sums | None = None
    for offset in range(0, len(chunk), step):
        sums, rows = _run(job, seed, deals := chunk[offset : offset + step], threads, report)
        if job.summer:
            if sums.deals != deals:
                raise KeyboardInterrupt  # A summer takes only whole groups of deals.
            sums.summed = job.summer.sum(game, rows)
        if "rows" in job.keeps:
            sums.rows = [{k: v for k, v in rows[0].items() if k not in ("features", "logs")}]
        if "parquet" in job.keeps:
            parquet.add(rows[0])
        if "jsonl" in job.keeps:
            lines += as_lines(_records(job.setups[0], seed, rows[0]))
        whole = whole.extend(sums) if whole else sums
        if len(sums.deals) < len(deals):
            break
    assert whole
    if "parquet" in job.keeps:
        whole.files["parquet"] = parquet.finish()
    if "jsonl" in job.keeps:
        whole.files["jsonl"] = lines
    whole.seconds = time.perf_counter() - began
    return whole


def play_whole(job: Job, seed: int, threads: int) -> Sums:
    """For a few games that are no part of a run."""
    sums = play_chunk(job, seed, job.deals, threads, None)
    if sums.is_partial:
        raise KeyboardInterrupt
    return sums


def rows_of(job: Job, seed: int, threads: int) -> tuple[Sums, Rows]:
    """For a few games, with all that was measured of each."""
    sums, (rows,) = _run(replace(job, keeps=["rows"]), seed, job.deals, threads, None)
    if sums.is_partial:
        raise KeyboardInterrupt
    return sums, rows


def record_of(setup: Setup, seed: int, deal: int) -> Record:
    """Play one game for its record."""
    engine = setup.engine if setup.game._definition.reference_uses_core else "scalar"
    logged = make_setup(setup.game, setup.agents, engine, setup.start, "log")
    rows = rows_of(Job([logged], range(deal, deal + 1)), seed, 1)[1]
    return next(_records(setup, seed, rows))


def _records(setup: Setup, seed: int, rows: Rows) -> Iterator[Record]:
    writer = RecordWriter(setup.game, setup.position, setup.labels, seed=seed)
    outcomes = (rows[name].tolist() for name in ("index", "scores", "winners"))
    for log, index, scores, won in zip(rows["logs"], *outcomes, strict=True):
        winners = [seat for seat, has_won in enumerate(won) if has_won]
        yield writer.record(writer.events(log), scores, winners, index=index)


def _run(
    job: Job, seed: int, deals: range, threads: int, report: Report | None
) -> tuple[Sums, list[Rows]]:
    run = partial(_core.run, [setup.native() for setup in job.setups], job.contrasts, seed=seed)
    run = partial(run, keep_rows=bool(job.summer or job.keeps))
    progress = report and (lambda finished: report(deals.start + finished))
    try:
        sums, rows, threads = run(
            first_deal=deals.start, deals=len(deals), threads=threads, progress=progress
        )
    except _core.AgentFailure as failure:
        number, deal, seat, answer, _ = failure.args
        if answer < 0 and not failure.__cause__ and min(threads, len(deals)) > 1:
            # A worker thread loses what a compiled agent raises, so this thread plays it again.
            _run(job, seed, range(deal, deal + 1), 1, None)
        raise_failure(failure, job.setups[number].game, job.setups[number].labels[seat])
    return Sums(job, seed, deals.start, sums, threads), rows
