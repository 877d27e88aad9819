"""`boardsim simulate`."""

from pathlib import Path
from typing import Annotated

import typer

from boardsim.cli import options, output
from boardsim.errors import require
from boardsim.report.simulation import show_simulation
from boardsim.runs import simulate as simulation


def simulate(
    game: options.GameName,
    games: options.Games = str(simulation.DEFAULT_GAMES),
    agents: options.Agents = "random",
    players: options.Players = 2,
    rules: options.RuleFile = None,
    settings: options.Settings = None,
    seed: options.Seed = 0,
    engine: options.Engine = "auto",
    threads: options.Threads = None,
    start: options.Start = None,
    per_game: Annotated[
        bool, typer.Option("--per-game", help="Write a row for each game to Parquet, in --store.")
    ] = False,
    records: Annotated[
        Path | None, typer.Option("--records", metavar="FILE", help="Write every game's record.")
    ] = None,
    store: options.Store = None,
    cluster: options.Cluster = None,
    as_json: options.AsJson = False,
) -> None:
    """Play a batch of games, and show who wins and by what scores."""
    require(bool(store) or not per_game, "--per-game needs --store DIR, to write its files in")
    output.run_and_show(
        lambda progress: simulation.simulate(
            (chosen := options.game_from(game, players, rules, settings)),
            games=games,
            agents=agents,
            seed=seed,
            engine=engine,
            threads=threads,
            per_game=per_game,
            records=records,
            store=store,
            executor=cluster,
            start=options.start_from(chosen, start),
            progress=progress,
        ),
        lambda result: show_simulation(result, ascii_only=output.console().options.ascii_only),
        as_json,
    )
