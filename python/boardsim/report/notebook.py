"""Lays out results and findings for a notebook."""

import math
from collections.abc import Iterable, Mapping
from html import escape
from itertools import islice

from boardsim.report.charts import Chart, Curves, Dots, HeatMap
from boardsim.report.parts import Bar, Line, Part, Table
from boardsim.report.verdicts import verdict_label
from boardsim.report.wording import elo_text, with_interval
from boardsim.stats.estimate import Estimate

_COLOR = "#0072b2"
_CHART_WIDTH = 240


class _Html(str):
    """A cell that is already escaped."""


def to_html(parts: Iterable[Part], charts: Mapping[str, Chart] | None = None) -> str:
    """A cell has no script, so a chart is a table with bars, which opens with a click."""
    written = [_table(p) if isinstance(p, Table) else f"<p>{_cell(p)}</p>" for p in parts if p]
    written += [
        f"<details><summary>{escape(title)}</summary>{_table(_chart_table(chart))}</details>"
        for title, chart in (charts or {}).items()
    ]
    return f"<div>{''.join(written)}</div>"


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
    answer = f"<b>{escape(question)}: {verdict_label(verdict)}.</b> {escape(text)}"
    return to_html([_Html(answer), table if estimates else ""])


def _cell(cell: str | Line | Bar) -> str:
    if isinstance(cell, Bar):
        return _bar(0, cell.share, 12)
    return cell if isinstance(cell, _Html) else escape(cell if isinstance(cell, str) else cell.text)


def _table(table: Table) -> str:
    sides = ["left"] * len(table.names) + ["right" if title else "left" for title in table.figures]

    def row(tag: str, cells: Iterable[str | Line | Bar]) -> str:
        written = (
            f'<{tag} style="text-align:{side};padding:.15em .6em">{_cell(cell)}</{tag}>'
            for side, cell in zip(sides, cells, strict=True)
        )
        return f"<tr>{''.join(written)}</tr>"

    head, body = row("th", table.names + table.figures), "".join(row("td", r) for r in table.rows)
    caption = f"<p><b>{escape(table.title)}</b> {escape(table.reading)}</p>" * bool(table.title)
    return (
        f"{caption}<table style='margin:.6em 0'><thead>{head}</thead><tbody>{body}</tbody></table>"
    )


def _interval(estimate: Estimate, alike: list[Estimate], base: float = 0) -> _Html:
    """A bar from `base` to the value, with the interval as a line under it."""
    ends = [base, *(end for each in alike for end in each.values())]
    low, high = min(ends), max(ends)
    if len(alike) < 2 or not 0 < high - low < math.inf:
        return _Html("")
    zero, value, left, right = ((end - low) / (high - low) for end in (base, *estimate.values()))
    return _Html(_bar(min(zero, value), max(zero, value), 9) + _bar(left, right, 2, "currentColor"))


def _bar(start: float, end: float, height: int, color: str = _COLOR) -> str:
    left, width = start * _CHART_WIDTH, max(1, (end - start) * _CHART_WIDTH)
    return (
        f'<div style="margin:1px 0 1px {left:.0f}px;width:{width:.0f}px;height:{height}px;'
        f'background:{color}"></div>'
    )
