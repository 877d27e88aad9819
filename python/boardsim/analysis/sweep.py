"""Walks one rule over a range, or two over a grid."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from boardsim.agents.seating import AgentLike, list_agents, notes_on, seat_agents
from boardsim.analysis.findings import Curves, Finding, HeatMap, Section
from boardsim.analysis.grids import (
    game_at,
    grid_of,
    point_text,
    range_texts,
    read_values,
    value_text,
)
from boardsim.analysis.metrics import Metric, find_metric, metrics_of
from boardsim.analysis.results import StudyResult, about
from boardsim.analysis.wording import basis
from boardsim.arguments import check_seed, count
from boardsim.errors import Interrupted, require
from boardsim.games.game import Game, as_game
from boardsim.runs.arm import make_arm
from boardsim.runs.batch import Progress, check_progress
from boardsim.runs.jobs import Done, Job
from boardsim.runs.manifest import Run, rules_fingerprint
from boardsim.runs.runner import ExecutorLike, Runner, StorePath, Venue, open_venue

DEFAULT_GAMES = 20_000
_SHOWN = ("win_share[0]", "mean_score[0]", "mean_rounds")


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Sweep(StudyResult):
    """Every metric at every point. `games` is their total."""

    agents: list[str]
    over: dict[str, list[Any]]
    points: list[dict[str, Any]]
    """Each has the rules' `values`, its `games`, and its `metrics` by name."""
    _shown: list[Metric]

    def save_csv(self, path: str | os.PathLike[str]) -> None:
        """Write a row for each point, for a spreadsheet."""
        from boardsim.report.spreadsheet import save_sweep

        save_sweep(self, path)


def sweep(
    game: Game | str,
    *,
    over: Mapping[str, Iterable[Any]],
    games: int | float | str = DEFAULT_GAMES,
    agents: AgentLike | Sequence[AgentLike] = "greedy",
    metric: str | Sequence[str] | None = None,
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
    games and seconds to come, once every value has been checked.

    >>> len(sweep("azul", over={"column_bonus": range(3)}, games=100).points)
    3
    """
    game, values, seed = as_game(game), read_values(over), check_seed(seed)
    require(len(values) <= 2, "sweep takes one rule or two")
    deals, grid = range(count("games", games, 2)), grid_of(values)
    check_progress(progress)
    listed, tables = list_agents(game, agents), [game_at(game, point) for point in grid]
    jobs = {
        str(n): Job(
            [make_arm(t, seat_agents(t, listed), "auto")], deals, [m.terms for m in metrics_of(t)]
        )
        for n, t in enumerate(tables)
    }
    widest = max(tables, key=lambda table: table.players)
    shown = [m for m in metrics_of(widest) if m.name in _SHOWN]
    if metric is not None:
        names = metric.split(",") if isinstance(metric, str) else metric
        shown = [find_metric(widest, name) for name in names]
    require(bool(shown), "metric should name at least one")
    run = Run(
        "sweep",
        game,
        listed,
        seed,
        len(deals),
        {"over": range_texts(values), "set of rules fingerprint": rules_fingerprint(tables)},
    )
    with open_venue(run, threads, store, executor) as venue:
        if forecast:
            seconds = sum(job.core_seconds() for job in jobs.values()) / venue.cores()
            forecast(len(grid) * len(deals), seconds)
        runner = Runner(seed, venue, progress)
        with suppress(Interrupted):
            runner.run(jobs)
        # Charts take the points in order, so any that finished past a gap are left out.
        finished = [runner.results[key] for key in takewhile(runner.results.__contains__, jobs)]
        if not finished:
            raise Interrupted(None)
        result = _summarize(run, values, tables, finished, shown, venue)
        if result.partial:
            raise Interrupted(result)
        return venue.keep(result)


def _summarize(
    run: Run,
    values: dict[str, list[Any]],
    tables: list[Game],
    finished: list[Done],
    shown: list[Metric],
    venue: Venue,
) -> Sweep:
    game, listed, seed, deals, grid = (
        run.game,
        run.agents,
        run.seed,
        finished[0].job.deals,
        grid_of(values),
    )
    points: list[dict[str, Any]] = []
    for point, table, done in zip(grid, tables, finished, strict=False):
        measured = zip(metrics_of(table), done.played.contrasts, strict=True)
        points.append(
            {
                "values": point,
                "games": len(deals),
                "metrics": {m.name: m.estimate(sums) for m, sums in measured},
            }
        )
    label = ",".join(agent.label for agent in listed)
    options = {
        "games": len(deals),
        "agents": label,
        "seed": seed,
        "metric": ",".join(m.name for m in shown),
    }
    return Sweep(
        **about("sweep", game, options, range_texts(values)),
        seed=seed,
        games=len(points) * len(deals),
        partial=len(points) < len(grid),
        seconds=venue.seconds(),
        notes=list(dict.fromkeys(note for table in tables for note in table.notes))
        + notes_on(listed),
        agents=[agent.label for agent in listed],
        over=values,
        points=points,
        _title=f"{game._definition.title} over {' and '.join(values)}",
        _sections=[
            _section(m, values, points, label)
            for m in shown
            if any(m.name in p["metrics"] for p in points)
        ],
        _shown=[replace(each, terms=[]) for each in shown],
    )


def _section(
    metric: Metric, values: dict[str, list[Any]], points: list[dict[str, Any]], agent: str
) -> Section:
    found = {
        point_text(p["values"]): p["metrics"][metric.name]
        for p in points
        if metric.name in p["metrics"]
    }
    ranked = sorted(found, key=lambda label: found[label].value)
    text = (
        f"The lowest is {metric.text(found[ranked[0]])}, at {ranked[0]}, and the highest "
        f"{metric.text(found[ranked[-1]])}, at {ranked[-1]} "
        f"{basis(agent, points[0]['games'])[:-1]} at each point)."
    )
    finding = Finding("sweep", agent, "descriptive", text, points[0]["games"], found, metric.name)
    cells = [point["metrics"].get(metric.name) for point in points]
    (first, rows), *rest = ((key, list(map(value_text, listed))) for key, listed in values.items())
    title = metric.label.capitalize()
    common: dict[str, Any] = {
        "title": f"By {' and '.join(values)}",
        "axis": title,
        "percent": metric.is_share,
    }
    if rest:
        ((second, columns),) = rest
        cells += [None] * (len(rows) * len(columns) - len(cells))
        reading = (
            f"Rows are {first} and columns are {second}. The darker a cell, the higher the figure."
        )
        return Section(
            "sweep",
            title,
            "descriptive",
            text,
            [finding],
            [HeatMap(**common, reading=reading, rows=rows, columns=columns, cells=cells)],
        )
    reading = "The band is each point's own interval. All points meet the same deals."
    curve = {row: cell for row, cell in zip(rows, cells, strict=False) if cell}
    return Section(
        "sweep",
        title,
        "descriptive",
        text,
        [finding],
        [Curves(**common, reading=reading, across=first, series={agent: curve})],
    )
