"""`boardsim simulate`."""

from functools import partial
from pathlib import Path
from typing import Annotated

from boardsim.cli import options, output
from boardsim.cli.options import option
from boardsim.studies.simulate import command as study
from boardsim.support.errors import require

_PER_GAME = "Write a row for each game to Parquet, in --store."


def simulate(
    *,
    games: options.Games = str(study.DEFAULT_GAMES),
    agents: options.Agents = "random",
    game: options.GameOptions,
    engine: options.Engine = "auto",
    start: options.Start = None,
    per_game: Annotated[bool, option("--per-game", None, _PER_GAME)] = False,
    records: Annotated[
        Path | None, option("--records", "FILE", "Write every game's record.")
    ] = None,
    run: options.RunOptions,
) -> None:
    """Play many games, and show who wins and by what scores."""
    require(bool(run.store) or not per_game, "--per-game needs --store DIR, to write its files in")
    if records:
        output.require_off_stdout(records, run.as_json)
    position = options.start_from(chosen := game.make(), start)
    work = partial(
        study.simulate, chosen, games=games, agents=agents, engine=engine, start=position
    )
    output.run_and_show(partial(work, per_game=per_game, records=records), run, counts_games=True)
