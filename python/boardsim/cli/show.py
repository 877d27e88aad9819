"""`boardsim show`."""

from pathlib import Path
from typing import Annotated

import typer

from boardsim.cli import options, output
from boardsim.cli.options import option
from boardsim.support.errors import require

_RECORD = "Print this game of a simulation instead."
_AGENTS = "For --record, if the run had your own."


def show(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="What a run had as --store.")],
    out: options.Report = None,
    csv: Annotated[Path | None, option("--csv", "FILE", "Write a sweep's figures.")] = None,
    record: Annotated[str | None, option("--record", "INDEX", _RECORD)] = None,
    agents: Annotated[str | None, option("--agents", "A,B", _AGENTS)] = None,
    game: options.GameAgain = None,
    as_json: options.AsJson = False,
) -> None:
    """Show a stored run, and rebuild its report, without playing."""
    from boardsim.studies.load import load

    with output.running(as_json or record is not None):
        result = load(folder, agents=agents, game=game)
        require(not out or hasattr(result, "save_html"), "only a study has a report for --out")
        require(not csv or hasattr(result, "save_csv"), "only a sweep has figures for --csv")
        require(record is None or hasattr(result, "record"), "only a simulation has records")
        played = None if record is None else result.record(record)
    if played:
        output.print_json(played)
    else:
        run = options.RunOptions(store=folder, as_json=as_json)
        output.run_and_show(lambda **_: result, run, save_html=out, save_csv=csv)
