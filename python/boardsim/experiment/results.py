"""What all results have in common, and what those of studies have."""

import itertools
import json
import os
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

from boardsim.model.game import Game
from boardsim.report.charts import Chart
from boardsim.report.figures import plotly_figure
from boardsim.report.findings import Finding, Section
from boardsim.report.html import render
from boardsim.report.notebook import to_html
from boardsim.report.parts import Line, Part, Table, note_lines
from boardsim.report.tidy import Row, labeled, tidy_table, to_frame
from boardsim.report.wording import paragraph, players_text, plural
from boardsim.rules.writing import rule_file, rules_in_words
from boardsim.stats.intervals import ROUGH
from boardsim.store.outputs import save_text
from boardsim.support.version import __version__

START_FILE = "start.json"
_PARTIAL = "This is a partial result: Ctrl-C stopped the study."
_FEW_GAMES = "With so few games, an interval may miss more often than 5 times in 100."


def naming_game(game: Game) -> dict[str, Any]:
    """Those fields of a result."""
    names = {"game": game.name, "_game_title": game.title}
    return names | {"players": game.players, "rules": game.changed_rules}


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class AnyResult:
    """Every result has these."""

    game: str
    players: int
    rules: dict[str, Any]
    """The rules that differ from the standard ones."""
    seed: int
    games: int
    partial: bool = False
    """Whether Ctrl-C stopped the run. It then holds only what was finished."""
    seconds: float
    notes: list[str]
    """Caveats, such as a made-up edition, or that many games were cut short."""
    _game_title: str = ""

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        return {f.name: getattr(self, f.name) for f in fields(self) if not f.name.startswith("_")}

    def to_arrow(self) -> Any:
        """A `pyarrow.Table` with a row for each figure: `metric`, `value`, `low` and `high`.

        The columns before those tell the figures apart. Its metadata says what was played.
        """
        return self._labeled(tidy_table(self._tidy()))

    def to_pandas(self) -> Any:
        """The same as a `pandas.DataFrame`, whose `attrs` say what was played."""
        return to_frame(self.to_arrow())

    def figures(self) -> dict[str, Any]:
        """Each chart as a Plotly figure, by its title."""
        return {title: plotly_figure(chart) for title, chart in self._charts().items()}

    def _tidy(self) -> list[Row]:
        raise NotImplementedError

    def _charts(self) -> dict[str, Chart]:
        raise NotImplementedError

    def _labeled(self, table: Any) -> Any:
        played = {name: getattr(self, name) for name in ("game", "players", "rules", "seed")}
        agents = getattr(self, "agents", None) or table["agent"].unique().to_pylist()
        return labeled(table, played | {"agents": agents, "start": getattr(self, "start", None)})

    def _view(self) -> list[Part]:
        """All that the terminal shows."""
        raise NotImplementedError

    def _deals(self) -> int:
        """How many observations are behind each figure."""
        return self.games

    def _shown_notes(self) -> list[str]:
        return [*self.notes, _FEW_GAMES] if self._deals() < ROUGH else self.notes

    def _framed(self, *parts: Part, setting: str = "") -> list[Part]:
        """Put what was played before the parts, and the notes after them."""
        title = self._game_title or self.game.replace("_", " ").title()
        table = f"{title}, {players_text(self.players)}"
        played = f"{rules_in_words(self.rules)}{setting}: {plural(self.games, 'game')}"
        heading = [Line(f"{table}, {played}, seed {self.seed}", "bold")]
        if self.partial:
            heading.insert(
                0, Line("Partial result: the run was stopped before its end.", "bold yellow")
            )
        return [*heading, "", *parts, *note_lines(self._shown_notes())]

    def _repr_html_(self) -> str:
        return to_html(self._view())


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class StudyResult(AnyResult):
    """Those of `balance`, `compare`, `sweep` and `tune` also have these."""

    # A study keeps its measurements in fields of its own, and makes a report of them in `_present`.
    command: str
    """A command that gives the same findings."""
    _game: Game
    _rule_files: dict[str, Game]
    """By the names that the command has for them. The report prints them."""
    _version: str = __version__
    _worded_sections: list[Section] = field(default_factory=list)
    _worded_tables: list[Table] = field(default_factory=list)
    """Versions before 0.3 stored these two in place of measurements."""

    @property
    def findings(self) -> list[Finding]:
        return [
            replace(finding, players=section.players or self._game.players)
            for section in self._sections
            for finding in section.findings
        ]

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        return super().to_dict() | {"findings": [finding.to_dict() for finding in self.findings]}

    def save_html(self, path: str | os.PathLike[str]) -> None:
        """Write the report, as one page that needs no network."""
        from plotly.offline import get_plotlyjs

        (setting, even), notes = self._settings(), self._shown_notes()
        played = f"{players_text(self.players)}, {rules_in_words(self.rules)}"
        games = self._rule_files or {"All the rules": self._game}
        files = {name: rule_file(game._rules, game.name) for name, game in games.items()}
        if start := getattr(self, "start", None):
            files[START_FILE] = json.dumps(start)
        page = render(
            "report.html",
            title=self._title(),
            subtitle=f"{played}. {self.games:,} games{setting}.",
            even=even,
            first_notes=[_PARTIAL, *self._game.notes] if self.partial else self._game.notes,
            notes=[note for note in notes if note not in self._game.notes],
            questions=[
                list(own) for _, own in itertools.groupby(self._sections, lambda s: s.title)
            ],
            has_several_counts=len({section.players for section in self._sections}) > 1,
            tables=self._worded_tables or self._overview(),
            appendix=self._appendix(),
            origin=paragraph(
                f"They come from boardsim {self._version} with seed {self.seed}.",
                "First save the rules below under their names." if self._rule_files else "",
                f"Save the position below as {START_FILE}." if start else "",
            ),
            command=self.command,
            rule_files=files,
            plotly=get_plotlyjs(),
        )
        self._save(path, page)

    def _title(self) -> str:
        raise NotImplementedError

    def _present(self) -> list[Section]:
        raise NotImplementedError

    def _overview(self) -> list[Table]:
        """The tables that sum up the whole study."""
        return []

    def _appendix(self) -> list[Table]:
        """The tables that tell how it was measured."""
        return []

    def _settings(self) -> tuple[str, str]:
        """What follows the count of games on the page, and a sentence on what counts as even."""
        return "", ""

    @cached_property
    def _sections(self) -> list[Section]:
        return self._worded_sections or self._present()

    @property
    def _has_counts(self) -> bool:
        return not isinstance(self.players, int)

    def _tidy(self) -> list[Row]:
        told = ("question", "players", "agent", "subject", "verdict", "games", "comparisons")
        return [
            ({name: getattr(finding, name) for name in told}, metric, estimate)
            for finding in self.findings
            for metric, estimate in finding.estimates.items()
        ]

    def _charts(self) -> dict[str, Chart]:
        charts: dict[str, Chart] = {}
        for section in self._sections:
            count = (
                f", {plural(section.players, 'player')}"
                if section.players and self._has_counts
                else ""
            )
            for chart in section.charts:
                title = first = f"{section.title.rstrip('?')}{count}: {chart.title}"
                for number in itertools.count(2):
                    if charts.setdefault(title, chart) is chart:
                        break
                    title = f"{first} ({number})"
        return charts

    def _save(self, path: str | os.PathLike[str], text: str | bytes) -> None:
        games = (self._game, *self._rule_files.values())
        save_text(path, text, [file for game in games for file in game._files])

    def _view(self) -> list[Part]:
        """The terminal has room for the tables of one question, but not of several."""
        parts: list[Part] = []
        for table in (self._worded_tables or self._overview()) + self._appendix():
            parts += [table, ""]
        is_alone = len({each.question for each in self._sections if each.findings}) == 1
        for title, sections in itertools.groupby(self._sections, lambda each: each.title):
            for number, section in enumerate(sections):
                heading = title
                if section.players and self._has_counts:
                    parts += [] if number else [Line(title, "bold")]
                    heading = plural(section.players, "player")
                parts += [Line(heading, "bold", section.verdict), section.summary]
                parts += [Line(section.basis, "dim"), ""] if section.basis else [""]
                for table in section.tables if is_alone and section.findings else []:
                    parts += [table, ""]
        return self._framed(*parts, f"Ranges are 95% intervals. It took {self.seconds:.1f} s.")

    def _repr_html_(self) -> str:
        return to_html(self._view(), self._charts())

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.game}: {self._sections[0].summary}>"


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class WhatIfResult(StudyResult):
    agents: list[str]
    start: dict[str, Any] | None = None
    """The position that the games started from, if not the beginning."""

    def _shown_notes(self) -> list[str]:
        if not self.start:
            return super()._shown_notes()
        where = f"Every game starts from a position in round {self.start['round']}"
        return [f"{where}, so the figures hold for that position alone.", *super()._shown_notes()]
