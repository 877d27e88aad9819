"""`boardsim compare`."""

from functools import partial
from pathlib import Path
from typing import Annotated

from boardsim.cli import options, output
from boardsim.cli.options import GameOptions, RunOptions, option

_RULES = "Changed rules. It can be repeated."
_BASELINE = "In place of the standard rules."


def compare(
    name: options.GameName,
    *,
    settings: options.Settings = None,
    rules: Annotated[list[Path] | None, option("--rules", "FILE", _RULES)] = None,
    baseline: Annotated[Path | None, option("--baseline", "FILE", _BASELINE)] = None,
    games: options.Games = "100000",
    agents: options.StudyAgents = None,
    refit: options.Refit = None,
    start: options.Start = None,
    out: options.Report = None,
    players: options.Players = None,
    run: RunOptions,
) -> None:
    """Play changed rules and the baseline on the same deals, and show what differs."""
    from boardsim.studies.compare import compare as study

    # Without a file of their own, the changes are to the baseline.
    files: list[Path | None] = [*rules] if rules else [baseline]
    base = GameOptions(name, players, baseline).make()
    changed = [GameOptions(name, players, file, settings).make(base._kind) for file in files]
    work = partial(study, changed, baseline=base, games=games, agents=agents, refit=refit)
    work = partial(work, start=options.start_from(base, start))
    output.run_and_show(work, run, save_html=out)
