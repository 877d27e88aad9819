"""`boardsim compare`."""

from pathlib import Path
from typing import Annotated

import typer

from boardsim.cli import options, output


def compare(
    game: options.GameName,
    settings: options.Settings = None,
    rules: Annotated[
        list[Path] | None,
        typer.Option("--rules", metavar="FILE", help="Changed rules. It can be repeated."),
    ] = None,
    baseline: Annotated[
        Path | None,
        typer.Option("--baseline", metavar="FILE", help="In place of the standard rules."),
    ] = None,
    games: options.Games = "100000",
    agents: options.Agents = "greedy",
    out: options.Report = None,
    players: options.Players = 2,
    seed: options.Seed = 0,
    threads: options.Threads = None,
    store: options.Store = None,
    cluster: options.Cluster = None,
    as_json: options.AsJson = False,
) -> None:
    """Play changed rules and the baseline on the same deals, and show what differs."""
    from boardsim.analysis.compare import compare as study

    # Without a file of their own, the changes are to the baseline.
    files: list[Path | None] = [*rules] if rules else [baseline]
    changed = [options.game_from(game, players, file, settings) for file in files]
    base = options.game_from(game, players, baseline, None)
    output.run_study(
        lambda progress: study(
            changed,
            baseline=base,
            games=games,
            agents=agents,
            seed=seed,
            threads=threads,
            store=store,
            executor=cluster,
            progress=progress,
        ),
        as_json,
        save_html=out,
    )
