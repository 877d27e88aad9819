"""`boardsim match`."""

from typing import Annotated

import typer

from boardsim.cli import options, output
from boardsim.report.match import show_match
from boardsim.runs import match as matches


def match(
    game: options.GameName,
    agents: Annotated[
        list[str], typer.Argument(metavar="A B [C...]", help="Specs, or my_bot.py@choose.")
    ],
    games: options.Games = str(matches.DEFAULT_GAMES),
    players: options.Players = 2,
    rules: options.RuleFile = None,
    settings: options.Settings = None,
    seed: options.Seed = 0,
    engine: options.Engine = "auto",
    threads: options.Threads = None,
    store: options.Store = None,
    cluster: options.Cluster = None,
    as_json: options.AsJson = False,
) -> None:
    """Play one A among Bs, in every seat on the same deals. More agents play a round robin."""
    output.run_and_show(
        lambda progress: matches.match(
            options.game_from(game, players, rules, settings),
            agents=agents,
            games=games,
            seed=seed,
            engine=engine,
            threads=threads,
            store=store,
            executor=cluster,
            progress=progress,
        ),
        show_match,
        as_json,
    )
