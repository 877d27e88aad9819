"""What all results have in common, and what those of studies have."""

import itertools
import json
import os
from dataclasses import dataclass, field, fields, replace
from typing import Any

from boardsim.model.game import Game
from boardsim.report.charts import Chart
from boardsim.report.figures import plotly_figure
from boardsim.report.findings import Finding, Section
from boardsim.report.notebook import to_html
from boardsim.report.page import Page
from boardsim.report.parts import Line, Part, Table, note_lines
from boardsim.report.tidy import Row, labeled, tidy_table, to_frame
from boardsim.report.wording import players_text, plural
from boardsim.rules.writing import rule_file, rules_in_words
from boardsim.stats.intervals import ROUGH
from boardsim.store.outputs import save_text
from boardsim.studies.about import START_FILE
from boardsim.support.version import __version__

_FEW_GAMES = "With so few games, an interval may miss more often than 5 times in 100."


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
        agents = getattr(self, "agents", None) or [*dict.fromkeys(table["agent"].to_pylist())]
        return labeled(table, played | {"agents": agents, "start": getattr(self, "start", None)})

    def _view(self) -> list[Part]:
        """All that the terminal shows."""
        raise NotImplementedError

    def _deals(self) -> int:
        """How many observations are behind each figure."""
        return self.games

    def _shown_notes(self) -> list[str]:
        return self.notes + [_FEW_GAMES] * (self._deals() < ROUGH)

    def _framed(self, *parts: Part, setting: str = "") -> list[Part]:
        """Put what was played before the parts, and the notes after them."""
        title = self._game_title or self.game.replace("_", " ").title()
        table = f"{title}, {players_text(self.players)}"
        played = f"{rules_in_words(self.rules)}{setting}: {plural(self.games, 'game')}"
        stop = Line("Partial result: the run was stopped before its end.", "bold yellow")
        heading = Line(f"{table}, {played}, seed {self.seed}", "bold")
        return [*[stop] * self.partial, heading, "", *parts, *note_lines(self._shown_notes())]

    def _repr_html_(self) -> str:
        return to_html(self._view())


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class StudyResult(AnyResult):
    """Those of `balance`, `compare`, `sweep` and `tune` also have these."""

    command: str
    """A command that gives the same findings."""
    _title: str
    _sections: list[Section]
    _game: Game
    _rule_files: dict[str, Game]
    """By the names that the command has for them. The report prints them."""
    _tables: list[Table] = field(default_factory=list)
    """Those that sum up the whole study."""
    _version: str = __version__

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
        self._save(path, self._page().to_html())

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
            count = f", {plural(section.players, 'player')}" * (not isinstance(self.players, int))
            for chart in section.charts:
                title = first = f"{section.title.rstrip('?')}{count}: {chart.title}"
                for number in itertools.count(2):
                    if charts.setdefault(title, chart) is chart:
                        break
                    title = f"{first} ({number})"
        return charts

    def _save(self, path: str | os.PathLike[str], text: str) -> None:
        games = (self._game, *self._rule_files.values())
        save_text(path, text, [file for game in games for file in game._files])

    def _view(self) -> list[Part]:
        closing = f"Ranges are 95% intervals. It took {self.seconds:.1f} s."
        return self._framed(*self._body(), closing)

    def _body(self) -> list[Part]:
        parts = [part for section in self._sections for part in (*self._show(section), "")]
        return parts + [part for table in self._tables for part in (table, "")]

    def _show(self, section: Section) -> list[Part]:
        return [Line(section.title, "bold", section.verdict), section.text]

    def _page(self) -> Page:
        played = f"{players_text(self.players)}, {rules_in_words(self.rules)}"
        stop = ["This is a partial result: Ctrl-C stopped the study."] * self.partial
        origin = f"They come from boardsim {self._version} with seed {self.seed}.\n"
        origin += "First save the rules below under their names." * bool(self._rule_files)
        games = self._rule_files or {"All the rules": self._game}
        files = {name: rule_file(game._rules, game.name) for name, game in games.items()}
        subtitle, notes = f"{played}. {self.games:,} games.", stop + self._shown_notes()
        return Page(
            self._title, subtitle, notes, self._sections, self._tables, origin, self.command, files
        )

    def _repr_html_(self) -> str:
        return to_html(self._view(), self._charts())

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.game}: {self._sections[0].summary}>"


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class WhatIfResult(StudyResult):
    start: dict[str, Any] | None = None
    """The position that the games started from, if not the beginning."""

    def _shown_notes(self) -> list[str]:
        where = f"Every game starts from a position in round {(self.start or {}).get('round')}"
        return [f"{where}, so the figures hold for that position alone."] * bool(
            self.start
        ) + super()._shown_notes()

    def _page(self) -> Page:
        page = super()._page()
        if not self.start:
            return page
        origin = f"{page.origin} Save the position below as {START_FILE}."
        return replace(
            page, origin=origin, rule_files=page.rule_files | {START_FILE: json.dumps(self.start)}
        )
