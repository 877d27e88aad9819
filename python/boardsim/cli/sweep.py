"""`boardsim sweep`."""

from pathlib import Path
from typing import Annotated

import typer

from boardsim.cli import options, output


def sweep(
    game: options.GameName,
    ranges: options.Ranges,
    games: options.Games = "20000",
    agents: options.Agents = "greedy",
    metric: Annotated[
        list[str] | None,
        typer.Option(
            "--metric", metavar="NAME", help="A figure to show and draw. It can be repeated."
        ),
    ] = None,
    out: options.Report = None,
    csv: Annotated[
        Path | None, typer.Option("--csv", metavar="FILE", help="Write every figure here.")
    ] = None,
    players: options.Players = 2,
    rules: options.RuleFile = None,
    settings: options.Settings = None,
    seed: options.Seed = 0,
    threads: options.Threads = None,
    store: options.Store = None,
    cluster: options.Cluster = None,
    as_json: options.AsJson = False,
) -> None:
    """Walk one rule over a range, or two over a grid."""
    from boardsim.analysis.grids import parse_ranges
    from boardsim.analysis.sweep import sweep as study

    if out and not csv and out.suffix.lower() == ".csv":
        out, csv = None, out
    output.run_study(
        lambda progress: study(
            options.game_from(game, players, rules, settings),
            over=parse_ranges(ranges),
            games=games,
            agents=agents,
            metric=",".join(metric) if metric else None,
            seed=seed,
            threads=threads,
            store=store,
            executor=cluster,
            progress=progress,
            forecast=output.forecast,
        ),
        as_json,
        save_html=out,
        save_csv=csv,
    )
