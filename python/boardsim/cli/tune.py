"""`boardsim tune`."""

from pathlib import Path
from typing import Annotated

import typer

from boardsim.cli import options, output


def tune(
    game: options.GameName,
    ranges: options.Ranges,
    target: Annotated[
        str,
        typer.Option(
            "--target", metavar="AIM", help="fair, a figure such as mean_rounds=6, or equal=jars."
        ),
    ] = "fair",
    tolerance: Annotated[
        str | None, typer.Option("--tolerance", metavar="N", help="How near counts as met.")
    ] = None,
    games: options.Games = "100000",
    agents: options.Agents = "greedy",
    out: Annotated[
        Path | None,
        typer.Option("--out", metavar="FILE", help="Write a rule file with the best value."),
    ] = None,
    report: Annotated[
        Path | None, typer.Option("--report", metavar="FILE", help="Write an HTML report.")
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
    """Find the value that meets a target, and confirm it on a fresh seed."""
    from boardsim.analysis.grids import parse_ranges
    from boardsim.analysis.tune import tune as study

    output.run_study(
        lambda progress: study(
            options.game_from(game, players, rules, settings),
            over=parse_ranges(ranges),
            target=target,
            tolerance=tolerance,
            games=games,
            agents=agents,
            seed=seed,
            threads=threads,
            store=store,
            executor=cluster,
            progress=progress,
        ),
        as_json,
        save_rules=out,
        save_html=report,
    )
