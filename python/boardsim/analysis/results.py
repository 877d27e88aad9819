"""What the results of all studies have in common."""

import os
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from boardsim.analysis.findings import Finding, Section
from boardsim.games.game import Game
from boardsim.rules.writing import toml_value

_LONGEST_SETTINGS = 300


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class StudyResult:
    game: str
    players: int
    rules: dict[str, Any]
    """The rules that differ from the standard ones."""
    seed: int
    games: int
    partial: bool = False
    """Whether Ctrl-C stopped the study. It then holds only what was finished."""
    seconds: float
    notes: list[str]
    command: str
    """A command that gives the same findings."""
    _title: str
    _sections: list[Section]
    _game: Game

    @property
    def findings(self) -> list[Finding]:
        return [finding for section in self._sections for finding in section.findings]

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        data = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        return data | {"findings": [finding.to_dict() for finding in self.findings]}

    def save_html(self, path: str | os.PathLike[str]) -> None:
        """Write the report, as one page that needs no network."""
        from boardsim.report.html import save_report

        save_report(self, path)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.game}: {self._sections[0].summary}>"


def about(game: Game) -> dict[str, Any]:
    """The fields of a result that tell of its game."""
    changed = game._definition.rules.changed()
    return {"game": game.name, "players": game.players, "rules": changed, "_game": game}


def command_for(
    verb: str, game: Game, options: dict[str, Any], arguments: Sequence[str] = ()
) -> str:
    """Rules too long for a line are left to a file, which the report prints."""
    words = ["boardsim", verb, game.name, *arguments, "--players", str(game.players)]
    settings = [f"{name}={toml_value(v)}" for name, v in game._definition.rules.changed().items()]
    if sum(map(len, settings)) > _LONGEST_SETTINGS:
        words += ["--rules", "rules.toml"]
    else:
        words += [word for setting in settings for word in ("--set", setting)]
    given = {name: value for name, value in options.items() if value is not None}
    return shlex.join(words + [word for name, v in given.items() for word in (f"--{name}", str(v))])
