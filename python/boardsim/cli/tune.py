"""`boardsim tune`."""

from functools import partial
from pathlib import Path
from typing import Annotated

from boardsim.cli import options, output
from boardsim.cli.options import option

_TARGET = "fair, a figure such as mean_rounds=6, or equal=jars."
_CONFIRM = "The agent that must confirm the best value. By default, expert:nodes=200."
_CONFIRM_GAMES = "The most games that it plays. By default, those of about a minute."
_OUT = "Write a rule file with the best value."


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
    from boardsim.experiment.grids import parse_ranges
    from boardsim.studies.tune.command import tune as study

    work = partial(
        study, chosen := game.make(), over=parse_ranges(ranges), games=games, agents=agents
    )
    work = partial(work, target=target, tolerance=tolerance, players=game.players, refit=refit)
    work = partial(work, confirm=confirm, confirm_games=confirm_games)
    work = partial(work, start=options.start_from(chosen, start))
    output.run_and_show(work, run, save_rules=out, save_html=report)
