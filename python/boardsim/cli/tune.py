"""`boardsim tune`."""

from functools import partial
from pathlib import Path
from typing import Annotated

from boardsim.cli import options, output
from boardsim.cli.options import option

_TARGET = "fair, a figure such as mean_rounds=6, or equal=jars."
_CONFIRM = "The agent that picks among the best values, and confirms one. By default, an expert."
_CONFIRM_GAMES = "The most games that it plays. By default, those of about a minute."
_OUT = "Write a rule file with the best value, or with .csv or .xlsx an edited copy of the sheet."


def tune(
    *,
    game: options.CountsOptions,
    ranges: options.Ranges,
    target: Annotated[str, option("--target", "AIM", _TARGET)] = "fair",
    tolerance: Annotated[str | None, option("--tolerance", "N", "How near counts as met.")] = None,
    games: options.Games = "100000",
    agents: options.StudyAgents = None,
    confirm: Annotated[str | None, option("--confirm", "SPEC", _CONFIRM)] = None,
    confirm_games: Annotated[str | None, option("--confirm-games", "N", _CONFIRM_GAMES)] = None,
    refit: options.Refit = None,
    start: options.Start = None,
    out: Annotated[Path | None, option("--out", "FILE", _OUT)] = None,
    report: Annotated[Path | None, option("--report", "FILE", "Write an HTML report.")] = None,
    run: options.RunOptions,
) -> None:
    """Find the value that meets a target, and confirm it on a fresh seed."""
    from boardsim.experiment.grids import game_at, parse_ranges, read_values
    from boardsim.studies.tune.command import tune as study
    from boardsim.studies.tune.result import SHEETS

    chosen, over = game.make(), parse_ranges(ranges)
    if out and out.suffix.lower() in SHEETS:
        # What a sheet cannot hold is to be refused before any game is played.
        for key, values in read_values(chosen, over).items():
            for value in (values[0], values[-1]):
                game_at(chosen, {key: value})._definition.sheet_as_changed(out.suffix.lower())
    work = partial(study, chosen, over=over, games=games, agents=agents)
    work = partial(work, target=target, tolerance=tolerance, players=game.players, refit=refit)
    work = partial(work, confirm=confirm, confirm_games=confirm_games)
    work = partial(work, start=options.start_from(chosen, start))
    output.run_and_show(work, run, save_rules=out, save_html=report)
