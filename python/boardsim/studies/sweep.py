"""Walks one rule over a range, or two over a grid."""

import math
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any, ClassVar

from boardsim.agents.seating import Agents, label_of, list_agents, seat_agents
from boardsim.experiment import grids
from boardsim.experiment.experiment import PLAYER, Experiment, open_experiment
from boardsim.experiment.fitter import check_refit
from boardsim.experiment.grids import point_text, value_text
from boardsim.experiment.metrics import Metric, find_metric, metrics_of
from boardsim.experiment.results import WhatIfResult
from boardsim.experiment.sample import notes_on_weak
from boardsim.games.registry import GameLike, as_game
from boardsim.model.game import Game
from boardsim.play.jobs import Job
from boardsim.play.runner import ExecutorLike, Progress, StorePath
from boardsim.play.setups import Start, make_setup, position_of
from boardsim.play.sums import Sums
from boardsim.report.charts import Chart, Curves, Dots, HeatMap
from boardsim.report.findings import Finding, Section
from boardsim.report.parts import Table
from boardsim.report.spreadsheet import to_csv
from boardsim.report.tidy import Row
from boardsim.report.wording import basis, capitalized, extreme
from boardsim.stats.estimate import Estimate, known
from boardsim.stats.intervals import CONFIDENCE
from boardsim.stats.verdicts import for_ranking
from boardsim.store.manifest import Run, rules_fingerprint
from boardsim.support.arguments import check_seed, count
from boardsim.support.errors import Interrupted, require

DEFAULT_GAMES = 20_000
_SAME_DEALS = "All points meet the same deals."
_SHOWN = ("win_share[0]", "team_share[0]", "success", "mean_score[0]", "mean_rounds")


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Sweep(WhatIfResult):
    """Every metric at every point. `games` is their total."""

    stored_as: ClassVar = "Sweep"
    over: dict[str, list[Any]]
    points: list[dict[str, Any]]
    """Each has the rules' `values`, its `games`, and its `metrics` by name."""
    _shown: list[Metric]
    _for_ranking: list[dict[str, Estimate]] = field(default_factory=list)
    """Wider intervals, since among many points some would stand out from plain ones by chance."""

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

    def _title(self) -> str:
        return f"{self._game.title} over {' and '.join(self.over)}"

    def _overview(self) -> list[Table]:
        table = Table(list(self.over), [capitalized(metric.label) for metric in self._shown])
        for point in self.points:
            found = point["metrics"]
            figures = (m.text(found[m.name]) if m.name in found else "" for m in self._shown)
            table.add(*map(value_text, point["values"].values()), *figures)
        return [table]

    def _present(self) -> list[Section]:
        seen = {name for point in self.points for name in point["metrics"]}
        return [self._section(metric) for metric in self._shown if metric.name in seen]

    def _section(self, metric: Metric) -> Section:
        cells = [point["metrics"].get(metric.name) for point in self.points]
        labels, agent = (
            [point_text(point["values"]) for point in self.points],
            ",".join(self.agents),
        )
        found = known(labels, cells)
        sure = known(labels, [each.get(metric.name) for each in self._for_ranking])
        ranked = sorted(found, key=lambda label: found[label].value)
        lowest, highest = (metric.text(found[ranked[end]]) for end in (0, -1))
        text = f"The lowest is {lowest}, at {extreme(ranked[0], sure)}, and the highest "
        text += f"{highest}, at {extreme(ranked[-1], sure)}"
        if found[ranked[0]] == found[ranked[-1]]:
            text = f"It is {lowest} at {'every point' if len(found) > 1 else ranked[0]}"
        elif max(each.low for each in sure.values()) <= min(each.high for each in sure.values()):
            text = f"No point clearly differs from another: they run from {lowest} to {highest}"
        text += f" {basis(agent, self._deals(), where=' at each point')}."
        finding = Finding("sweep", agent, "descriptive", text, self._deals(), found, metric.name)
        chart = self._chart(metric, cells)
        return Section("sweep", capitalized(metric.label), "descriptive", text, [finding], [chart])

    def _chart(self, metric: Metric, cells: list[Estimate | None]) -> Chart:
        (first, rows), *rest = ((key, list(map(value_text, own))) for key, own in self.over.items())
        common: dict[str, Any] = {"title": f"By {' and '.join(self.over)}"}
        common |= {"axis": capitalized(metric.label), "percent": metric.is_share}
        if rest:
            ((second, columns),) = rest
            cells = cells + [None] * (len(rows) * len(columns) - len(cells))
            reading = f"Rows are {first} and columns are {second}. "
            reading += "The darker a cell, the higher the figure."
            return HeatMap(**common, reading=reading, rows=rows, columns=columns, cells=cells)
        curve = known(rows[: len(cells)], cells)
        if "players" not in self.over and "_share" in metric.name.partition("[")[0]:
            common |= {"center": self._game._sides.even_share, "center_label": "even"}
        if any(type(value) is not int for value in self.over[first]):  # Nothing lies between words.
            reading = f"Each line is an interval. {_SAME_DEALS}"
            return Dots(**common, reading=reading, series={"": curve})
        reading = f"The band is each point's own interval. {_SAME_DEALS}"
        return Curves(
            **common, reading=reading, across=first, series={",".join(self.agents): curve}
        )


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
    listed = list_agents(game, PLAYER if agents is None else agents)
    variants, ranges = [grids.game_at(game, point) for point in grid], grids.range_texts(values)
    seatings = [seat_agents(each, listed) for each in variants]
    shown = _shown(max(variants, key=lambda each: (each.players, len(each.score_parts))), metric)
    options = {
        "over": ranges,
        "set of rules fingerprint": rules_fingerprint(variants),
        "start": position_of(variants, start),
        "refit": check_refit(refit, variants, listed),
    }
    run = Run("sweep", game, listed, seed, len(deals), options)
    with open_experiment(run, variants, "quick", threads, store, executor, progress) as experiment:
        runner, fitter, jobs = experiment.runner, experiment.fitter, dict[str, Job]()
        for variant, seating in zip(variants, seatings, strict=True):
            setup = make_setup(variant, seating, start=start)
            jobs[str(len(jobs))] = Job([setup], deals, [each.terms for each in metrics_of(variant)])
        if forecast:
            seconds = sum(job.core_seconds() for job in jobs.values()) / runner.cores()
            seconds += fitter.seconds_to_fit(variants[0]) if fitter.will_fit(listed) else 0
            forecast(len(grid) * len(deals), seconds)
        with suppress(KeyboardInterrupt):
            if fitter.will_fit(listed):
                _fit_and_play(experiment, jobs, start)
            else:
                runner.play(jobs)
        # Charts take the points in order, so any that finished past a gap are left out.
        if not (done := [runner.sums[key] for key in takewhile(runner.has_finished, jobs)]):
            raise Interrupted(None)
        flags = {"games": len(deals), "agents": label_of(listed)}
        flags["metric"] = ",".join(each.name for each in shown)
        result = Sweep(
            **experiment.provenance(variants, listed),
            **experiment.recipe(game, flags, refit, ranges),
            games=len(done) * len(deals),
            partial=len(done) < len(grid),
            agents=[agent.label for agent in listed],
            over=values,
            start=run.options["start"],
            points=[
                {"values": point, "games": sums.games, "metrics": _metrics(sums, CONFIDENCE)}
                for point, sums in zip(grid, done, strict=False)
            ],
            _shown=[replace(each, terms=[]) for each in shown],
            _for_ranking=[_metrics(sums, for_ranking(len(done))) for sums in done],
        )
        result.notes.extend(notes_on_weak(listed))
        return runner.finish(result)


def _fit_and_play(experiment: Experiment, jobs: dict[str, Job], start: Start) -> None:
    """Each point is played as soon as it is fitted, so that Ctrl-C leaves those before it."""
    later = sum(job.core_seconds() for job in jobs.values())
    for key, job in jobs.items():
        game, later = job.setups[0].game, max(0, later - job.core_seconds())
        setup = make_setup(game, experiment.fitter.fitted(game, job.setups[0].agents), start=start)
        experiment.runner.play({key: replace(job, setups=[setup])}, later)


def _shown(game: Game, wanted: str | Sequence[str] | None) -> list[Metric]:
    if wanted is None:
        return [metric for metric in metrics_of(game) if metric.name in _SHOWN]
    shown = [
        find_metric(game, n) for n in (wanted.split(",") if isinstance(wanted, str) else wanted)
    ]
    require(bool(shown), "metric should name at least one")
    return shown


def _metrics(sums: Sums, confidence: float) -> dict[str, Estimate]:
    measured = zip(metrics_of(sums.job.setups[0].game), sums.contrasts, strict=True)
    return {metric.name: metric.estimate(moments, confidence) for metric, moments in measured}
