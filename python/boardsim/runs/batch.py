"""Plays a range of deals in every arm, natively if it can."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from boardsim import _core
from boardsim.agents.failure import blame
from boardsim.agents.python import PythonAgent
from boardsim.errors import IllegalActionError, require
from boardsim.games.state import ScalarState
from boardsim.runs.arm import Arm
from boardsim.runs.contrasts import Contrast
from boardsim.runs.stepwise import Stepper
from boardsim.stats.intervals import Moments

if TYPE_CHECKING:
    from boardsim.runs.rows import Rows

Progress = Callable[[int, int], object]
"""Is told, several times a second, how many games are finished and how many there will be."""


@dataclass(frozen=True)
class Played:
    totals: _core.Totals
    threads: int
    seconds: float
    interrupted: bool
    """If so, the tallies cover the first deals only."""

    @property
    def tallies(self) -> list[_core.Tally]:
        return self.totals.arms

    @property
    def contrasts(self) -> list[Moments]:
        return [Moments(self.tallies[0].games, *sums) for sums in self.totals.sums]


def check_progress(progress: object) -> None:
    require(progress is None or callable(progress), "progress should be a function, or None")


def play_batch(
    arms: Sequence[Arm],
    seed: int,
    deals: range,
    threads: int,
    progress: Progress | None = None,
    rows: "Sequence[Rows] | None" = None,
    contrasts: Sequence[Contrast] = (),
) -> Played:
    """Play the deals. With `rows`, one for each arm, every game is also kept there."""

    def report(finished_deals: int) -> None:
        if progress:
            progress(finished_deals * len(arms), len(deals) * len(arms))

    began = time.perf_counter()
    if all(arm.is_native for arm in arms):
        kept = (
            [(each.buffers(), each.logs) for each in rows] if rows else [(None, None)] * len(arms)
        )
        native = [
            _core.Arm(arm.game._native, arm.lineup(), arm.engine == "simd", *room)
            for arm, room in zip(arms, kept, strict=True)
        ]
        if any(isinstance(agent, PythonAgent) for arm in arms for agent in arm.agents):
            threads = 1
        try:
            totals, interrupted = _core.run(
                native, contrasts, seed, deals.start, len(deals), threads, report
            )
        except _core.AgentFailure as failure:
            raise _explain(arms, seed, *failure.args) from None
    else:
        totals, interrupted = _step_through(arms, contrasts, seed, deals, report, rows)
        threads = 1
    return Played(totals, threads, time.perf_counter() - began, interrupted)


def _explain(
    arms: Sequence[Arm], seed: int, arm: int, deal: int, seat: int, answer: int, at: _core.State
) -> Exception:
    """A worker thread loses what a compiled agent raises, so its game is played again here."""
    try:
        Stepper(arms[arm], seed).play(deal)
    except Exception as raised:
        return raised
    error = IllegalActionError(f"it failed or gave the illegal action {answer}, but only once")
    blame(error, arms[arm].agents[seat].label, deal, ScalarState(arms[arm].game, at))
    return error


def _step_through(
    arms: Sequence[Arm],
    contrasts: Sequence[Contrast],
    seed: int,
    deals: range,
    report: Callable[[int], None],
    kept: "Sequence[Rows] | None",
) -> tuple[_core.Totals, bool]:
    from boardsim.runs.rows import Rows

    steppers = [Stepper(arm, seed) for arm in arms]
    shapes = [(arm.game.players, len(arm.game.score_parts)) for arm in arms]
    rows = kept or [Rows(arm.game, 1) for arm in arms]

    def sum_rows(deal: int, start: int, stop: int) -> _core.Totals:
        buffers = [room.buffers(start, stop) for room in rows]
        return _core.sum_rows(shapes, contrasts, deal, stop - start, buffers)

    totals = sum_rows(0, 0, 0)
    try:
        for offset, deal in enumerate(deals):
            row = offset if kept else 0
            for stepper, room in zip(steppers, rows, strict=True):
                room.write(row, *stepper.play(deal))
            totals.merge(sum_rows(deal, row, row + 1))
            report(offset + 1)
    except KeyboardInterrupt:
        return totals, True
    return totals, False
