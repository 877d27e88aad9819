"""Results and findings for a notebook. The tables are those of the terminal."""

import math
from html import escape
from typing import Any

from rich.bar import Bar
from rich.console import Group
from rich.table import Table

from boardsim.analysis.findings import Finding
from boardsim.analysis.results import StudyResult
from boardsim.report.html import report_page
from boardsim.report.text import new_table
from boardsim.report.verdicts import verdict_label
from boardsim.stats.estimate import Estimate

_COLOR = "#0072b2"
_CHART_WIDTH = 240


def to_html(shown: Any) -> str:
    """Takes what the terminal would print."""
    if isinstance(shown, Group):
        parts = (
            to_html(part) if isinstance(part, Table) else f"<p>{to_html(part)}</p>"
            for part in shown.renderables
            if part
        )
        return f"<div>{''.join(parts)}</div>"
    if isinstance(shown, Table):
        return _table(shown)
    if isinstance(shown, Bar):
        return _bar(0, shown.end / shown.size, 12)
    return escape(str(shown))


def study_html(result: StudyResult) -> str:
    """The whole report, in a frame that keeps its styles and scripts to itself."""
    return (
        f'<div><iframe title="{escape(result._title)}" sandbox="allow-scripts" '
        f'style="width:100%;height:44rem;border:1px solid #d5dae1" '
        f'srcdoc="{escape(report_page(result))}"></iframe></div>'
    )


def finding_html(finding: Finding) -> str:
    table = new_table(["Estimate"], ["Value", "Low", "High"])
    table.add_column("")
    for name, estimate in finding.estimates.items():
        # Only figures of one kind, such as win_share[0] and win_share[1], share a scale.
        kind = name.partition("[")[0]
        alike = [each for key, each in finding.estimates.items() if key.partition("[")[0] == kind]
        table.add_row(
            _Html(escape(name)),
            *(f"{n:.4g}" for n in estimate.values()),
            _interval(estimate, alike),
        )
    verdict = f"<b>{escape(finding.question)}: {verdict_label(finding.verdict)}.</b>"
    figures = _table(table) if finding.estimates else ""
    return f"<div><p>{verdict} {escape(finding.text)}</p>{figures}</div>"


class _Html(str):
    """A cell that is already escaped."""


def _table(table: Table) -> str:
    def row(tag: str, cells: Any) -> str:
        written = (
            f'<{tag} style="text-align:{column.justify};padding:.15em .6em">'
            f"{cell if isinstance(cell, _Html) else to_html(cell)}</{tag}>"
            for column, cell in zip(table.columns, cells, strict=True)
        )
        return f"<tr>{''.join(written)}</tr>"

    head = row("th", (column.header for column in table.columns))
    body = (row("td", cells) for cells in zip(*(c.cells for c in table.columns), strict=True))
    return (
        f"<table style='margin:.6em 0'><thead>{head}</thead><tbody>{''.join(body)}</tbody></table>"
    )


def _interval(estimate: Estimate, alike: list[Estimate]) -> _Html:
    """A bar from zero to the value, with the interval as a line under it."""
    ends = [0.0, *(end for each in alike for end in each.values())]
    low, high = min(ends), max(ends)
    if len(alike) < 2 or not 0 < high - low < math.inf:
        return _Html("")
    zero, value, left, right = ((end - low) / (high - low) for end in (0, *estimate.values()))
    return _Html(_bar(min(zero, value), max(zero, value), 9) + _bar(left, right, 2, "currentColor"))


def _bar(start: float, end: float, height: int, color: str = _COLOR) -> str:
    left, width = start * _CHART_WIDTH, max(1, (end - start) * _CHART_WIDTH)
    return (
        f'<div style="margin:1px 0 1px {left:.0f}px;width:{width:.0f}px;height:{height}px;'
        f'background:{color}"></div>'
    )
