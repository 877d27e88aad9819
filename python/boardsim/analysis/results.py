"""What the results of all studies have in common."""

import os
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from boardsim import __version__
from boardsim.analysis.findings import Finding, Section
from boardsim.games.game import Game
from boardsim.rules.files import write_text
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
    _rule_files: dict[str, Game]
    """By the names that the command has for them. The report prints them."""
    _version: str = __version__

    @property
    def findings(self) -> list[Finding]:
        return [finding for section in self._sections for finding in section.findings]

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        data = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        return data | {"findings": [finding.to_dict() for finding in self.findings]}

    def save_html(self, path: str | os.PathLike[str]) -> None:
        """Write the report, as one page that needs no network."""
        from boardsim.report.html import report_page

        write_text(path, report_page(self))

    def _repr_html_(self) -> str:
        from boardsim.report.notebook import study_html

        return study_html(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.game}: {self._sections[0].summary}>"


def about(
    verb: str,
    game: Game,
    options: dict[str, Any],
    arguments: Sequence[str] = (),
    files: Sequence[tuple[str, str, Game]] = (),
) -> dict[str, Any]:
    """The fields of a result that tell what was played. Each of `files` has a flag and a name."""
    changed = game._definition.rules.changed()
    settings = [f"{name}={toml_value(value)}" for name, value in changed.items()]
    if not files and sum(map(len, settings)) > _LONGEST_SETTINGS:
        files = [("rules", "rules.toml", game)]
    flags = [(flag, name) for flag, name, _ in files] or [("set", each) for each in settings]
    flags = [("players", str(game.players)), *flags, *options.items()]
    words = [word for flag, value in flags for word in (f"--{flag}", str(value))]
    return {
        "game": game.name,
        "players": game.players,
        "rules": changed,
        "command": shlex.join(["boardsim", verb, game.name, *arguments, *words]),
        "_game": game,
        "_rule_files": {name: each for _, name, each in files},
    }
