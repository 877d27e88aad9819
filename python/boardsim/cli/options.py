"""The options that commands share."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Annotated, Any

import typer

from boardsim.experiment.counts import read_counts
from boardsim.games.registry import GAMES, load_definition, make_game
from boardsim.model.definition import Definition
from boardsim.model.game import Game
from boardsim.records.files import read_json
from boardsim.rules.changes import parse_settings
from boardsim.support.errors import naming


def option(flag: str, metavar: str | None, text: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=text)


GameName = Annotated[
    str, typer.Argument(metavar="GAME", help=f"{', '.join(GAMES)}, or your FILE.py.")
]
GameAgain = Annotated[str | None, option("--game", "FILE", "For your own game, its file.")]
RecordsFile = Annotated[Path, typer.Argument(metavar="FILE", help="Records, one on each line.")]
Players = Annotated[int | None, option("--players", "N", "The number of players. By default, 2.")]
RuleFile = Annotated[
    Path | None,
    option("--rules", "FILE", "A rule file, as `boardsim rules` prints, or a set's name."),
]
Settings = Annotated[
    list[str] | None, option("--set", "KEY=VALUE", "Change one rule. It can be repeated.")
]
Games = Annotated[str, option("--games", "N", "How many, such as 5000, 1e6 or 10M.")]
_AGENTS = "One agent for all seats, or one for each: a spec, or my_bot.py@choose."
Agents = Annotated[str, option("--agents", "A,B", _AGENTS)]
Seed = Annotated[int, option("--seed", "N", "Decides all chance and choices.")]
Threads = Annotated[int | None, option("--threads", "N", "By default, one per usable core.")]
Engine = Annotated[str, option("--engine", "NAME", "auto, simd, scalar or reference.")]
Start = Annotated[Path | None, option("--start", "FILE", "Play from this position, given as JSON.")]
_RANGES = "Values to try: 0..9, 0..9:3 for every third, or a,b,c."
Ranges = Annotated[list[str], typer.Argument(metavar="KEY=0..9", help=_RANGES)]
Report = Annotated[Path | None, option("--out", "FILE", "Write an HTML report.")]
AsJson = Annotated[bool, option("--json", None, "Print JSON and nothing else.")]
_STUDY_AGENTS = "As for simulate. By default, skilled."
StudyAgents = Annotated[str | None, option("--agents", "A,B", _STUDY_AGENTS)]
_REFIT = "Fit the agents to each set of rules first, or do not. By default, if they need it."
Refit = Annotated[bool | None, option("--refit/--no-refit", None, _REFIT)]
_COUNTS = "The number of players, or several: 2,3,4 or 2..4. By default, 2."
_STORE = "Keep the run here. The same command resumes it."


@dataclass(frozen=True)
class GameOptions:
    name: GameName
    players: Players = None
    rules: RuleFile = None
    settings: Settings = None

    def make(self, kind: type[Definition[Any]] | None = None) -> Game:
        """`kind` is what the name stands for, if it has been loaded already."""
        changes = parse_settings(self.settings or [])
        return make_game(
            kind or load_definition(self.name), self.players, self.rules, changes, Path()
        )


@dataclass(frozen=True)
class CountsOptions:
    """For a study that takes several numbers of players."""

    name: GameName
    players: Annotated[str | None, option("--players", "N", _COUNTS)] = None
    rules: RuleFile = None
    settings: Settings = None

    def make(self) -> Game:
        """With the fewest of them."""
        fewest = None if self.players is None else read_counts(self.players)[0]
        return GameOptions(self.name, fewest, self.rules, self.settings).make()


@dataclass(frozen=True)
class RunOptions:
    seed: Seed = 0
    threads: Threads = None
    store: Annotated[Path | None, option("--store", "DIR", _STORE)] = None
    executor: Annotated[
        str | None, option("--cluster", "ADDRESS", "Play on this Dask scheduler.")
    ] = None
    as_json: AsJson = False


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Typer has no groups of options, so an argument of such a class is spread into its fields."""
    own = inspect.signature(command).parameters
    groups = {
        name: p.annotation
        for name, p in own.items()
        if p.annotation in (GameOptions, CountsOptions, RunOptions)
    }
    spread = [
        each.replace(kind=each.KEYWORD_ONLY)
        for name, p in own.items()
        for each in (inspect.signature(groups[name]).parameters.values() if name in groups else [p])
    ]

    @functools.wraps(command)
    def gathered(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(*(given.pop(each.name) for each in fields(group)))
        command(**given)

    gathered.__signature__ = inspect.Signature(spread)  # type: ignore[attr-defined]
    gathered.__annotations__ = {each.name: each.annotation for each in spread}
    return gathered


def start_from(game: Game, path: Path | None) -> Any:
    if path is None:
        return None
    position = read_json(path)
    with naming(path):
        game.state_from_dict(position, engine=game._quickest_engine)
    return position
