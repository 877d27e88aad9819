"""`boardsim balance`."""

from functools import partial
from pathlib import Path
from typing import Annotated

from boardsim.cli import output
from boardsim.cli.options import CountsOptions, Refit, RunOptions, option

_OUT = "The HTML report. Without --json, GAME-balance.html by default."
_ONLY = "A question, such as seats or strategies. It can be repeated."
_AGENTS = "Your own, weakest first. By default skilled plays, and expert checks."
_BENCHMARK = "A player of your own that ours should beat, such as bot.py@choose."
_TOLERANCE = "How far from even still counts as even."
_PRECISION = "Play until win shares are known to, say, 0.2%."


def balance(
    *,
    out: Annotated[Path | None, option("--out", "FILE", _OUT)] = None,
    effort: Annotated[str, option("--effort", "NAME", "quick, standard or deep.")] = "standard",
    only: Annotated[list[str] | None, option("--only", "QUESTION", _ONLY)] = None,
    agents: Annotated[str | None, option("--agents", "A,B", _AGENTS)] = None,
    benchmark: Annotated[str | None, option("--benchmark", "SPEC", _BENCHMARK)] = None,
    tolerance: Annotated[str, option("--tolerance", "SHARE", _TOLERANCE)] = "2%",
    precision: Annotated[str | None, option("--precision", "SHARE", _PRECISION)] = None,
    refit: Refit = None,
    game: CountsOptions,
    run: RunOptions,
) -> None:
    """Answer the main questions about a game's balance, and write a report."""
    from boardsim.studies.balance.command import balance as study

    chosen = game.make()
    work = partial(study, chosen, effort=effort, only=only, agents=agents, tolerance=tolerance)
    work = partial(work, players=game.players, refit=refit, benchmark=benchmark)
    out = out or (None if run.as_json else Path(f"{chosen.name}-balance.html"))
    output.run_and_show(
        partial(work, precision=precision, forecast=output.forecast), run, save_html=out
    )
