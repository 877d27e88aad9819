"""Lays out results and findings for a notebook."""

import math
from collections.abc import Iterable, Mapping
from itertools import islice

from boardsim.report.charts import Chart, Curves, Dots, HeatMap
from boardsim.report.html import render
from boardsim.report.parts import Bar, Line, Part, Table
from boardsim.report.wording import elo_text, with_interval
from boardsim.stats.estimate import Estimate


def to_html(parts: Iterable[Part], charts: Mapping[str, Chart] | None = None) -> str:
    """A cell has no script, so a chart is a table with bars, which opens with a click."""
    tables = {title: _chart_table(chart) for title, chart in (charts or {}).items()}
    return render("notebook.html", parts=parts, charts=tables)


def _chart_table(chart: Chart) -> Table:
    def text(estimate: Estimate | None) -> str:
        if estimate and math.isinf(estimate.low) != math.isinf(estimate.high):
            return elo_text(estimate)
        return with_interval(estimate, percent=chart.percent) if estimate else ""

    if isinstance(chart, HeatMap):
        table, cells = Table([chart.axis], chart.columns), map(text, chart.cells)
        for row in chart.rows:
            table.add(row, *islice(cells, len(chart.columns)))
        return table
    assert isinstance(chart, Dots | Curves)
    table = Table(["", ""], [chart.axis, ""])
    alike = [each for rows in chart.series.values() for each in rows.values()]
    for name, rows in chart.series.items():
        for label, each in rows.items():
            table.add(name, str(label), text(each), _interval(each, alike, chart.center or 0))
    return table


def finding_html(question: str, verdict: str, text: str, estimates: dict[str, Estimate]) -> str:
    table = Table(["Estimate"], ["Value", "Low", "High", ""])
    for name, estimate in estimates.items():
        # Only figures of one kind, such as win_share[0] and win_share[1], share a scale.
        kind = name.partition("[")[0]
        alike = [each for key, each in estimates.items() if key.partition("[")[0] == kind]
        table.add(name, *(f"{n:.4g}" for n in estimate.values()), _interval(estimate, alike))
    return to_html([Line(question, "bold", verdict), text, table if estimates else ""])


def _interval(estimate: Estimate, alike: list[Estimate], base: float = 0) -> Bar | str:
    """A bar from `base` to the value, with the interval as a line under it."""
    ends = [base, *(end for each in alike for end in each.values())]
    low, high = min(ends), max(ends)
    if len(alike) < 2 or not 0 < high - low < math.inf:
        return ""
    zero, value, left, right = ((end - low) / (high - low) for end in (base, *estimate.values()))
    return Bar(max(zero, value), min(zero, value), (left, right))
