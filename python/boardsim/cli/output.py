"""Standard output for results, and standard error for progress."""

import json
import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any, Protocol, TypeVar

from rich.console import Console, RenderableType
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from boardsim.analysis.wording import duration
from boardsim.errors import Interrupted
from boardsim.report.text import printable
from boardsim.rules.files import check_destination
from boardsim.runs import batch

_WIDTH_IN_A_FILE = 120


class _Result(Protocol):
    def to_dict(self) -> dict[str, Any]: ...


ResultT = TypeVar("ResultT", bound=_Result)


def console() -> Console:
    # Markup is off, so that brackets in users' names stay text.
    width = None if sys.stdout.isatty() else _WIDTH_IN_A_FILE
    return Console(markup=False, highlight=False, emoji=False, width=width)


def print_json(value: Any) -> None:
    print(json.dumps(_finite(value), allow_nan=False))


def run_and_show(
    work: Callable[[batch.Progress | None], ResultT],
    show: Callable[[ResultT], RenderableType],
    as_json: bool,
    counts_games: bool = True,
    then: Callable[[ResultT], object] | None = None,
) -> ResultT:
    """Print a run's result, or after Ctrl-C what had finished."""

    def present(result: ResultT) -> None:
        if as_json:
            print_json(result.to_dict())
        else:
            console().print(show(result))
        if then:
            then(result)

    try:
        with running(counts_games) as progress:
            result = work(progress)
    except Interrupted as stop:
        if stop.partial is None:
            print("Stopped before there was a result to show.", file=sys.stderr)
        else:
            present(stop.partial)
        raise
    present(result)
    return result


def run_study(
    work: Callable[[batch.Progress | None], Any], as_json: bool, **files: Path | None
) -> None:
    """Each keyword names a method of the result, and the file for it to write, if any."""
    # Studies bring NumPy, which the other commands do not wait for.
    from boardsim.report.studies import show_study

    wanted = {method: path for method, path in files.items() if path}
    for path in wanted.values():
        check_destination(path)

    def save(result: Any) -> None:
        for method, path in wanted.items():
            getattr(result, method)(path)
            print(printable(f"Wrote {path}"), file=sys.stderr if as_json else sys.stdout)

    run_and_show(work, show_study, as_json, counts_games=False, then=save)


def forecast(games: int, seconds: float) -> None:
    print(f"This will play {games:,} games, in about {duration(seconds)}.", file=sys.stderr)


@contextmanager
def running(counts_games: bool = True) -> Iterator[batch.Progress | None]:
    """Show a progress bar on a terminal, and keep what agents print out of the results."""
    with redirect_stdout(sys.stderr):
        if not sys.stderr.isatty():
            yield None
            return
        columns = (
            BarColumn(bar_width=24),
            TextColumn(
                "{task.percentage:3.0f}%"
                + "  {task.completed:,} games  {task.fields[rate]}" * counts_games
            ),
            TimeRemainingColumn(),
            TextColumn("left"),
        )
        with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task("", total=None, rate="")

            def update(finished: int, total: int) -> None:
                rate = f"{bar.tasks[0].speed or 0:,.0f} a second"
                bar.update(task, completed=finished, total=total, rate=rate)

            yield update


def _finite(value: Any) -> Any:
    """JSON has no infinity, so a missing bound becomes null."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
