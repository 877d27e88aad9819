"""`boardsim balance`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from boardsim.analysis.wording import duration
from boardsim.cli import options, output

if TYPE_CHECKING:
    from boardsim.analysis.balance import Balance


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
    as_json: options.AsJson = False,
) -> None:
    """Answer the main questions about a game's balance, and write a report."""
    # These bring NumPy, which the other commands do not wait for.
    from boardsim.analysis.balance import balance as study
    from boardsim.report.balance import show_balance
    from boardsim.report.html import check_destination

    chosen = options.game_from(game, players, rules, settings)
    path = out or (None if as_json else Path(f"{chosen.name}-balance.html"))
    if path:
        check_destination(path)

    def save(result: "Balance") -> None:
        if path:
            result.save_html(path)
            print(f"The report is in {path}", file=sys.stderr if as_json else sys.stdout)

    output.run_and_show(
        lambda progress: study(
            chosen,
            effort=effort,
            only=only,
            agents=agents,
            tolerance=tolerance,
            precision=precision,
            seed=seed,
            threads=threads,
            progress=progress,
            forecast=_forecast,
        ),
        show_balance,
        as_json,
        counts_games=False,
        then=save,
    )


def _forecast(games: int, seconds: float) -> None:
    print(f"This will play {games:,} games, in about {duration(seconds)}.", file=sys.stderr)
