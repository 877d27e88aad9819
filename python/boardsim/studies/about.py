"""The fields of a result that tell what was played, and the command that plays it again."""

import shlex
from collections.abc import Sequence
from typing import Any

from boardsim.agents.seating import notes_on
from boardsim.model.game import Game
from boardsim.play.runner import Runner
from boardsim.rules.writing import toml_value
from boardsim.studies.endings import notes_on_endings

START_FILE = "start.json"
_LONGEST_SETTINGS = 300


def start_flag(start: dict[str, Any] | None) -> dict[str, str]:
    return {"start": START_FILE} if start else {}


def about_game(game: Game) -> dict[str, Any]:
    names = {"game": game.name, "_game_title": game.title}
    return names | {"players": game.players, "rules": game.changed_rules}


def about_run(runner: Runner, *games: Game) -> dict[str, Any]:
    """The fields of any result that tell what was played. `games` are those with notes to give."""
    run = runner.run
    notes = dict.fromkeys(note for game in games or [run.game] for note in game.notes)
    notes |= dict.fromkeys(notes_on_endings([t for s in runner.sums.values() for t in s.tallies]))
    notes |= dict.fromkeys(notes_on(run.agents, games or [run.game]))
    more = {"seed": run.seed, "seconds": runner.seconds(), "notes": [*notes]}
    return about_game(run.game) | more


def about_command(
    verb: str,
    game: Game,
    options: dict[str, Any],
    arguments: Sequence[str] = (),
    files: Sequence[tuple[str, str, Game]] = (),
) -> dict[str, Any]:
    """The fields of a study that tell how to repeat it. Each of `files` has a flag and a name."""
    settings = [f"{name}={toml_value(value)}" for name, value in game.changed_rules.items()]
    if not files and sum(map(len, settings)) > _LONGEST_SETTINGS:
        files = [("rules", "rules.toml", game)]
    flags = [(flag, name) for flag, name, _ in files] or [("set", each) for each in settings]
    (players, *rest) = ({"players": game.players} | options).items()
    # A switch is a flag alone, and is left out when it is off.
    words = [
        word
        for flag, value in (players, *flags, *rest)
        for word in (
            [f"--{flag}"] * value if isinstance(value, bool) else (f"--{flag}", str(value))
        )
    ]
    command = shlex.join(["boardsim", verb, game._label, *arguments, *words])
    return {"command": command, "_game": game, "_rule_files": {n: each for _, n, each in files}}
