"""Plays a range of deals in every arm, natively if it can."""

import os
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from boardsim import _core
from boardsim.arguments import whole_number
from boardsim.runs.arm import Arm
from boardsim.runs.stepwise import Stepper

if TYPE_CHECKING:
    from boardsim.runs.rows import Rows

MAX_THREADS = 1024

Progress = Callable[[int, int], object]
"""Is told, several times a second, how many games are finished and how many there will be."""


@dataclass(frozen=True)
class Played:
    tallies: list[_core.Tally]
    threads: int
    seconds: float
    interrupted: bool
    """If so, the tallies cover the first deals only."""


def check_threads(threads: int | None) -> int:
    if threads is not None:
        return whole_number("threads", threads, 1, MAX_THREADS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def play_batch(
    arms: Sequence[Arm],
    seed: int,
    deals: range,
    threads: int,
    progress: Progress | None = None,
    rows: "Sequence[Rows] | None" = None,
) -> Played:
    """Play the deals. With `rows`, one for each arm, every game is also kept there."""

    def report(finished_deals: int) -> None:
        if progress:
            progress(finished_deals * len(arms), len(deals) * len(arms))

    began = time.perf_counter()
    if all(arm.is_native for arm in arms):
        buffers = [each.buffers() for each in rows] if rows else [None] * len(arms)
        native = [
            _core.Arm(arm.game._native, arm.lineup(), arm.engine == "simd", room)
            for arm, room in zip(arms, buffers, strict=True)
        ]
        tallies, interrupted = _core.run(native, seed, deals.start, len(deals), threads, report)
    else:
        tallies, interrupted = _step_through(arms, seed, deals, report, rows)
        threads = 1
    return Played(tallies, threads, time.perf_counter() - began, interrupted)


def _step_through(
    arms: Sequence[Arm],
    seed: int,
    deals: range,
    report: Callable[[int], None],
    kept: "Sequence[Rows] | None",
) -> tuple[list[_core.Tally], bool]:
    from boardsim.runs.rows import Rows

    steppers = [Stepper(arm, seed) for arm in arms]
    tallies = [_core.Tally(arm.game.players, len(arm.game.score_parts)) for arm in arms]
    rows = kept or [Rows(arm.game, 1) for arm in arms]
    try:
        for offset, deal in enumerate(deals):
            row = offset if kept else 0
            for stepper, room in zip(steppers, rows, strict=True):
                room.write(row, *stepper.play(deal))
            for tally, room in zip(tallies, rows, strict=True):
                tally.add(deal, 1, room.buffers(row, row + 1))
            report(offset + 1)
    except KeyboardInterrupt:
        return tallies, True
    return tallies, False
