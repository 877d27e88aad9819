"""Standard output for results, and standard error for progress."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from boardsim.cli import streams
from boardsim.cli.options import RunOptions
from boardsim.experiment.results import AnyResult
from boardsim.play import runner
from boardsim.report.parts import Part
from boardsim.report.terminal import printable, to_terminal
from boardsim.report.wording import duration
from boardsim.store.outputs import plan_output
from boardsim.support.errors import InputError, Interrupted
from boardsim.support.files import is_stream

_WIDTH_IN_A_FILE = 120


def console() -> Console:
    # Markup is off, so that brackets in users' names stay text.
    width = None if sys.stdout.isatty() else _WIDTH_IN_A_FILE
    return Console(markup=False, highlight=False, emoji=False, width=width)


def print_json(value: Any) -> None:
    """JSON has no infinity, so a missing bound becomes null."""
    finite = json.loads(json.dumps(value), parse_constant=lambda _: None)
    print(json.dumps(finite), file=streams.results(), flush=True)


def show(parts: list[Part]) -> None:
    terminal = console()
    terminal.print(to_terminal(parts, terminal.options.ascii_only))


def plan_file(path: Path, store: Path | None, as_json: bool) -> None:
    require_off_stdout(path, as_json)
    plan_output(path, store)


def require_off_stdout(path: Path, as_json: bool) -> None:
    """Standard output may be named as a stream, but not for JSON to share, nor to be replaced."""
    if streams.is_stdout(path) and (as_json or not is_stream(path)):
        raise InputError(f"{path} is standard output, which has the result; choose another name")


def run_and_show(
    work: Callable[..., AnyResult],
    run: RunOptions,
    counts_games: bool = False,
    **files: Path | None,
) -> None:
    """Print a run's result, or after Ctrl-C what had finished.

    Each further keyword names a method of the result, and the file for it to write, if any.
    """
    wanted = {method: path for method, path in files.items() if path}
    for path in wanted.values():
        plan_file(path, run.store, run.as_json)

    def present(result: AnyResult) -> None:
        print_json(result.to_dict()) if run.as_json else show(result._view())
        for method, path in wanted.items():
            getattr(result, method)(path)
            print(printable(f"Wrote {path}"), file=sys.stderr if run.as_json else sys.stdout)

    shared = {name: value for name, value in vars(run).items() if name != "as_json"}
    try:
        with running(run.as_json, counts_games) as progress:
            result = work(**shared, progress=progress)
    except Interrupted as stop:
        if stop.partial is None:
            print("Stopped before there was a result to show.", file=sys.stderr)
        else:
            present(stop.partial)
        raise
    present(result)


def forecast(games: int, seconds: float) -> None:
    print(f"This will play {games:,} games, in about {duration(seconds)}.", file=sys.stderr)


@contextmanager
def running(as_json: bool, counts_games: bool = True) -> Iterator[runner.Progress | None]:
    """Show a progress bar on a terminal, and keep what agents print out of the results."""
    with streams.agents_aside(as_json):
        if not sys.stderr.isatty():
            yield None
            return
        text = "{task.percentage:3.0f}%"
        text += "  {task.completed:,} games  {task.fields[rate]}" if counts_games else ""
        columns = BarColumn(24), TextColumn(text), TimeRemainingColumn(), TextColumn("left")
        with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task("", total=None, rate="")

            def update(finished: int, total: int) -> None:
                rate = f"{bar.tasks[0].speed or 0:,.0f} a second"
                bar.update(task, completed=finished, total=total, rate=rate)

            yield update
