"""`boardsim sweep`."""

from functools import partial
from pathlib import Path
from typing import Annotated

from boardsim.cli import options, output
from boardsim.cli.options import option

_METRIC = "A figure to show and draw. It can be repeated."


def sweep(
    *,
    game: options.GameOptions,
    ranges: options.Ranges,
    games: options.Games = "20000",
    agents: options.StudyAgents = None,
    refit: options.Refit = None,
    start: options.Start = None,
    metric: Annotated[list[str] | None, option("--metric", "NAME", _METRIC)] = None,
    out: options.Report = None,
    csv: Annotated[Path | None, option("--csv", "FILE", "Write every figure here.")] = None,
    run: options.RunOptions,
) -> None:
    """Walk one rule over a range, or two over a grid."""
    from boardsim.experiment.grids import parse_ranges
    from boardsim.studies.sweep import sweep as study

    if out and not csv and out.suffix.lower() == ".csv":
        out, csv = None, out
    work = partial(
        study, chosen := game.make(), over=parse_ranges(ranges), games=games, agents=agents
    )
    work = partial(work, metric=",".join(metric) if metric else None, forecast=output.forecast)
    work = partial(work, refit=refit, start=options.start_from(chosen, start))
    output.run_and_show(work, run, save_html=out, save_csv=csv)
