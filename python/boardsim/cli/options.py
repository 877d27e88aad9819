"""The options that commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer

from boardsim.games.game import Game, make_game
from boardsim.games.registry import GAMES
from boardsim.rules.changes import parse_settings
from boardsim.rules.files import naming
from boardsim.runs.record_files import read_json

GameName = Annotated[str, typer.Argument(metavar="GAME", help=f"{' or '.join(GAMES)}.")]
Players = Annotated[int, typer.Option("--players", metavar="N", help="The number of players.")]
RuleFile = Annotated[
    Path | None,
    typer.Option("--rules", metavar="FILE", help="A rule file, as `boardsim rules` prints one."),
]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change one rule. It can be repeated."),
]
Games = Annotated[
    str, typer.Option("--games", metavar="N", help="How many, such as 5000, 1e6 or 10M.")
]
Agents = Annotated[
    str,
    typer.Option(
        "--agents",
        metavar="A,B",
        help="One agent for all seats, or one for each: a spec, or my_bot.py@choose.",
    ),
]
Seed = Annotated[int, typer.Option("--seed", metavar="N", help="Decides all chance and choices.")]
Engine = Annotated[
    str, typer.Option("--engine", metavar="NAME", help="auto, simd, scalar or reference.")
]
Threads = Annotated[
    int | None, typer.Option("--threads", metavar="N", help="By default, one per usable core.")
]
Start = Annotated[
    Path | None,
    typer.Option("--start", metavar="FILE", help="Play from this position, given as JSON."),
]
Ranges = Annotated[
    list[str],
    typer.Argument(
        metavar="KEY=0..9", help="Values to try: 0..9, 0..9:3 for every third, or a,b,c."
    ),
]
Report = Annotated[Path | None, typer.Option("--out", metavar="FILE", help="Write an HTML report.")]
Store = Annotated[
    Path | None,
    typer.Option("--store", metavar="DIR", help="Keep the run here. The same command resumes it."),
]
Cluster = Annotated[
    str | None, typer.Option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]


def game_from(name: str, players: int, rules: Path | None, settings: list[str] | None) -> Game:
    return make_game(name, players, rules, parse_settings(settings or []), Path())


def start_from(game: Game, path: Path | None) -> Any:
    if path is None:
        return None
    position = read_json(path)
    with naming(path):
        game.state_from_dict(position)
    return position
