"""`boardsim balance`."""

from pathlib import Path
from typing import Annotated

import typer

from boardsim.cli import options, output


def balance(
    game: options.GameName,
    out: Annotated[
        Path | None,
        typer.Option(
            "--out",
            metavar="FILE",
            help="The HTML report. Without --json, GAME-balance.html by default.",
        ),
    ] = None,
    effort: Annotated[
        str, typer.Option("--effort", metavar="NAME", help="quick, standard or deep.")
    ] = "standard",
    only: Annotated[
        list[str] | None,
        typer.Option(
            "--only",
            metavar="QUESTION",
            help="seats, skill, luck, runaway, strategies, components or shape.",
        ),
    ] = None,
    agents: Annotated[
        str | None,
        typer.Option("--agents", metavar="A,B", help="Your own agents, weakest first."),
    ] = None,
    tolerance: Annotated[
        str,
        typer.Option(
            "--tolerance", metavar="SHARE", help="How far from even still counts as even."
        ),
    ] = "2%",
    precision: Annotated[
        str | None,
        typer.Option(
            "--precision", metavar="SHARE", help="Play until win shares are known to, say, 0.2%."
        ),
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
    """Answer the main questions about a game's balance, and write a report."""
    from boardsim.analysis.balance import balance as study

    chosen = options.game_from(game, players, rules, settings)
    output.run_study(
        lambda progress: study(
            chosen,
            effort=effort,
            only=only,
            agents=agents,
            tolerance=tolerance,
            precision=precision,
            seed=seed,
            threads=threads,
            store=store,
            executor=cluster,
            progress=progress,
            forecast=output.forecast,
        ),
        as_json,
        save_html=out or (None if as_json else Path(f"{chosen.name}-balance.html")),
    )
