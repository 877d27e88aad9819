"""Walks one rule over a range, or two over a grid."""

import math
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, ClassVar

from boardsim.agents.seating import Agents, list_agents, seat_agents
from boardsim.games.registry import GameLike, as_game
from boardsim.model.game import Game
from boardsim.play.jobs import Job
from boardsim.play.runner import ExecutorLike, Progress, StorePath, open_runner
from boardsim.play.setups import Start, make_setup, position_of
from boardsim.play.sums import Sums
from boardsim.report.charts import Chart, Curves, Dots, HeatMap
from boardsim.report.findings import Finding, Section
from boardsim.report.parts import Part, Table
from boardsim.report.spreadsheet import to_csv
from boardsim.report.tidy import Row
from boardsim.report.wording import basis, extreme
from boardsim.stats.estimate import Estimate, known
from boardsim.stats.intervals import CONFIDENCE
from boardsim.stats.verdicts import for_ranking
from boardsim.store.manifest import Run, rules_fingerprint
from boardsim.studies import grids
from boardsim.studies.about import about_command, about_run, start_flag
from boardsim.studies.defaults import PLAYER, agents_or, note_on_weak
from boardsim.studies.grids import Point, point_text, value_text
from boardsim.studies.metrics import Metric, find_metric, metrics_of
from boardsim.studies.refit import Fitter, check_refit, refit_flags
from boardsim.studies.results import WhatIfResult
from boardsim.support.arguments import check_seed, count
from boardsim.support.errors import Interrupted, require

DEFAULT_GAMES = 20_000
_SAME_DEALS = "All points meet the same deals."
_SHOWN = ("win_share[0]", "mean_score[0]", "mean_rounds")


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Sweep(WhatIfResult):
    """Every metric at every point. `games` is their total."""

    stored_as: ClassVar = "Sweep"
    agents: list[str]
    over: dict[str, list[Any]]
    points: list[dict[str, Any]]
    """Each has the rules' `values`, its `games`, and its `metrics` by name."""
    _shown: list[Metric]

    def save_csv(self, path: str | os.PathLike[str]) -> None:
        """Write a row for each point, for a spreadsheet."""
        names = dict.fromkeys(name for point in self.points for name in point["metrics"])
        ends = {"": "value", "_low": "low", "_high": "high"}
        ours = ["games", *(name + end for name in names for end in ends)]
        rows: list[list[Any]] = [[*grids.column_names(self.over, ours), *ours]]
        for point in self.points:
            values = [v if type(v) is int else value_text(v) for v in point["values"].values()]
            found = [point["metrics"].get(name, {}) for name in names]
            figures = (each.get(key, math.nan) for each in found for key in ends.values())
            rows.append([*values, point["games"], *figures])
        self._save(path, to_csv(rows))

    def _tidy(self) -> list[Row]:
        labels = grids.as_columns([point["values"] for point in self.points], "games")
        return [
            ({"games": point["games"]} | own, metric, estimate)
            for own, point in zip(labels, self.points, strict=True)
            for metric, estimate in point["metrics"].items()
        ]

    def _deals(self) -> int:
        return self.games // len(self.points)

    def _show(self, section: Section) -> list[Part]:
        if section is not self._sections[0]:
            return super()._show(section)
        table = Table(list(self.over), [metric.label.capitalize() for metric in self._shown])
        for point in self.points:
            found = point["metrics"]
            figures = (m.text(found[m.name]) if m.name in found else "" for m in self._shown)
            table.add(*map(value_text, point["values"].values()), *figures)
        return [table, "", *super()._show(section)]


def sweep(
    game: GameLike,
    *,
    over: Mapping[str, Iterable[Any]],
    games: int | float | str = DEFAULT_GAMES,
    agents: Agents | None = None,
    metric: str | Sequence[str] | None = None,
    refit: bool | None = None,
    start: Start = None,
    seed: int = 0,
    threads: int | None = None,
    store: StorePath = None,
    executor: ExecutorLike = None,
    progress: Progress | None = None,
    forecast: Callable[[int, float], object] | None = None,
) -> Sweep:
    """Play `games` games, on the same deals, at each value of one rule or each pair of two.

    A key of `over` is a rule, one entry of a rule such as `seat_bonus[1]`, or `players`. All
    metrics are measured, and `metric` names those to show and draw. `forecast` is called with the
    games and seconds to come, once every value has been checked. By default `skilled` plays.
    `refit` is as in `compare`, and `start` as in `simulate`.

    >>> import boardsim
    >>> len(boardsim.sweep("azul", over={"column_bonus": range(3)}, games=100).points)
    3
    """
    game, seed = as_game(game), check_seed(seed)
    values = grids.read_values(game, over)
    require(len(values) <= 2, "sweep takes one rule or two")
    deals, grid = range(count("games", games, 2)), grids.grid_of(values)
    listed = list_agents(game, agents_or(PLAYER, agents, store))
    variants = [grids.game_at(game, point) for point in grid]
    seatings = [seat_agents(each, listed) for each in variants]
    shown = _shown(max(variants, key=lambda t: (t.players, len(t.score_parts))), metric)
    ranges, label = grids.range_texts(values), ",".join(agent.label for agent in listed)
    options: dict[str, Any] = {
        "over": ranges,
        "set of rules fingerprint": rules_fingerprint(variants),
        "start": position_of(variants, start),
    }
    options["refit"] = check_refit(refit, variants, listed)
    run = Run("sweep", game, listed, seed, len(deals), options)
    with open_runner(run, threads, store, executor, progress) as runner:
        fitter = Fitter(runner, "quick", variants)
        setups = (
            make_setup(t, fitter.fitted(t, s), start=start)
            for t, s in zip(variants, seatings, strict=True)
        )
        jobs = {
            str(n): Job([setup], deals, [metric.terms for metric in metrics_of(setup.game)])
            for n, setup in enumerate(setups)
        }
        if forecast:
            seconds = sum(job.core_seconds() for job in jobs.values()) / runner.cores()
            forecast(len(grid) * len(deals), seconds)
        with suppress(KeyboardInterrupt):
            runner.play(jobs)
        # Charts take the points in order, so any that finished past a gap are left out.
        done = [(grid[int(n)], runner.sums[n]) for n in takewhile(runner.has_finished, jobs)]
        points = [_point(*each) for each in done]
        # Among many points, some would stand out from plain intervals by chance.
        wide = [_point(*each, for_ranking(len(done)))["metrics"] for each in done]
        if not points:
            raise Interrupted(None)
        flags = {"games": len(deals), "agents": label, "seed": seed} | refit_flags(refit)
        flags |= start_flag(options["start"])
        flags["metric"] = ",".join(each.name for each in shown)
        seen = [m for m in shown if any(m.name in point["metrics"] for point in points)]
        even = None if "players" in values else 1 / game.players
        result = Sweep(
            **about_run(runner, *variants),
            **about_command("sweep", game, flags, ranges),
            games=len(points) * len(deals),
            partial=len(points) < len(grid),
            agents=[agent.label for agent in listed],
            over=values,
            start=options["start"],
            points=points,
            _title=f"{game.title} over {' and '.join(values)}",
            _sections=[_section(each, values, points, label, wide, even) for each in seen],
            _shown=[replace(each, terms=[]) for each in shown],
        )
        result.notes.extend(fitter.notes(variants, listed) + note_on_weak(listed))
        return runner.finish(result)


def _shown(game: Game, wanted: str | Sequence[str] | None) -> list[Metric]:
    if wanted is None:
        return [metric for metric in metrics_of(game) if metric.name in _SHOWN]
    shown = [
        find_metric(game, n) for n in (wanted.split(",") if isinstance(wanted, str) else wanted)
    ]
    require(bool(shown), "metric should name at least one")
    return shown


def _point(values: Point, sums: Sums, confidence: float = CONFIDENCE) -> dict[str, Any]:
    measured = zip(metrics_of(sums.job.setups[0].game), sums.contrasts, strict=True)
    metrics = {metric.name: metric.estimate(moments, confidence) for metric, moments in measured}
    return {"values": values, "games": sums.games, "metrics": metrics}


def _section(
    metric: Metric,
    values: dict[str, list[Any]],
    points: list[dict[str, Any]],
    agent: str,
    wide: list[dict[str, Estimate]],
    even: float | None,
) -> Section:
    cells, games = [point["metrics"].get(metric.name) for point in points], points[0]["games"]
    labels = [point_text(point["values"]) for point in points]
    found, sure = known(labels, cells), known(labels, [each.get(metric.name) for each in wide])
    ranked = sorted(found, key=lambda label: found[label].value)
    lowest, highest = (metric.text(found[ranked[end]]) for end in (0, -1))
    text = f"The lowest is {lowest}, at {extreme(ranked[0], sure)}, and the highest "
    text += f"{highest}, at {extreme(ranked[-1], sure)}"
    if found[ranked[0]] == found[ranked[-1]]:
        text = f"It is {lowest} at {'every point' if len(found) > 1 else ranked[0]}"
    elif max(each.low for each in sure.values()) <= min(each.high for each in sure.values()):
        text = f"No point clearly differs from another: they run from {lowest} to {highest}"
    text += f" {basis(agent, games, where=' at each point')}."
    (first, rows), *rest = ((key, list(map(value_text, listed))) for key, listed in values.items())
    title = metric.label.capitalize()
    common: dict[str, Any] = {"title": f"By {' and '.join(values)}", "axis": title}
    common["percent"] = metric.is_share
    if rest:
        ((second, columns),) = rest
        cells += [None] * (len(rows) * len(columns) - len(cells))
        reading = f"Rows are {first} and columns are {second}. "
        reading += "The darker a cell, the higher the figure."
        chart: Chart = HeatMap(**common, reading=reading, rows=rows, columns=columns, cells=cells)
    else:
        reading = f"The band is each point's own interval. {_SAME_DEALS}"
        curve = known(rows[: len(cells)], cells)
        if even and metric.name.startswith("win_share"):
            common |= {"center": even, "center_label": "even"}
        chart = Curves(**common, reading=reading, across=first, series={agent: curve})
        if any(type(value) is not int for value in values[first]):  # Nothing lies between words.
            chart = Dots(
                **common, reading=f"Each line is an interval. {_SAME_DEALS}", series={"": curve}
            )
    finding = Finding("sweep", agent, "descriptive", text, games, found, metric.name)
    return Section("sweep", title, "descriptive", text, [finding], [chart])
