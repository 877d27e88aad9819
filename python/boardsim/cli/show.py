"""`boardsim show`."""

from pathlib import Path
from typing import Annotated

import typer

from boardsim.cli import options, output
from boardsim.errors import require
from boardsim.report.match import show_match
from boardsim.report.simulation import show_simulation
from boardsim.runs.match import MatchResult
from boardsim.runs.result import Result


def show(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="What a run had as --store.")],
    out: options.Report = None,
    csv: Annotated[
        Path | None, typer.Option("--csv", metavar="FILE", help="Write a sweep's figures.")
    ] = None,
    record: Annotated[
        str | None,
        typer.Option("--record", metavar="INDEX", help="Print this game of a simulation instead."),
    ] = None,
    agents: Annotated[
        str | None,
        typer.Option("--agents", metavar="A,B", help="For --record, if the run had your own."),
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Show a stored run, and rebuild its report, without playing."""
    from boardsim.analysis.loading import load

    with output.running():
        result = load(folder, agents=agents)
        require(not out or hasattr(result, "save_html"), "only a study has a report for --out")
        require(not csv or hasattr(result, "save_csv"), "only a sweep has figures for --csv")
        require(record is None or isinstance(result, Result), "only a simulation has records")
        played = None if record is None else result.record(record)
    if played:
        output.print_json(played)
    elif isinstance(result, Result):
        ascii_only = output.console().options.ascii_only
        output.run_and_show(
            lambda _: result, lambda r: show_simulation(r, ascii_only=ascii_only), as_json
        )
    elif isinstance(result, MatchResult):
        output.run_and_show(lambda _: result, show_match, as_json)
    else:
        output.run_study(lambda _: result, as_json, save_html=out, save_csv=csv)
