"""`boardsim match`."""

from functools import partial
from typing import Annotated

import typer

from boardsim.cli import options, output
from boardsim.studies import match as study

_AGENTS = typer.Argument(metavar="A B [C...]", help="Specs, or my_bot.py@choose.")


def match(
    *,
    game: options.GameOptions,
    agents: Annotated[list[str], _AGENTS],
    games: options.Games = str(study.DEFAULT_GAMES),
    engine: options.Engine = "auto",
    run: options.RunOptions,
) -> None:
    """Play one A among Bs, in every seat on the same deals. More agents play a round robin."""
    work = partial(study.match, game.make(), agents=agents, games=games, engine=engine)
    output.run_and_show(work, run, counts_games=True)
