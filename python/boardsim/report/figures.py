"""Charts as Plotly figures, in plain data."""

import html
import math
import textwrap
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from boardsim.report.charts import Chart, Curves, Dots, HeatMap
from boardsim.report.wording import elo_text, with_interval
from boardsim.stats.estimate import Estimate

# Okabe and Ito's colors, which color-blind readers can tell apart. Shapes differ too.
COLORS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
_SHAPES = ("circle", "diamond", "square", "triangle-up", "x", "star")
_GRID, _INK = "#e6e9ed", "#39424e"
# In pixels: with its caption, it fits on an A4 page.
_TALLEST = 800

Figure = dict[str, Any]


def figure_of(chart: Chart) -> Figure:
    if isinstance(chart, Dots):
        return _dots(chart)
    if isinstance(chart, Curves):
        return _curves(chart)
    assert isinstance(chart, HeatMap)
    return _heat_map(chart)


def plotly_figure(chart: Chart) -> Any:
    """Away from the page, it needs its own title."""
    from plotly.graph_objects import Figure as PlotlyFigure

    figure = PlotlyFigure(figure_of(chart))
    title = {"text": _plain(chart.title, 200), "x": 0, "y": 1, "yanchor": "top", "pad": {"t": 8}}
    layout = {"height": figure.layout.height + 40, "margin_t": 60, "legend_y": None}
    return figure.update_layout(
        title=title,
        template="plotly_white",
        **layout,
        legend={"orientation": "v", "x": None, "yref": "paper"},
    )


def printable_figures(chart: Chart) -> list[Figure]:
    """A chart of more rows than a page holds is cut into several, on one scale."""
    whole = figure_of(chart)
    pages = math.ceil(whole["layout"]["height"] / _TALLEST)
    if pages == 1 or not isinstance(chart, Dots):
        return [whole]
    labels = _labels(chart)
    size = math.ceil(len(labels) / pages)
    ends = [
        e for rows in chart.series.values() for row in rows.values() for e in _shown(row).values()
    ]
    figures = []
    for start in range(0, len(labels), size):
        own = labels[start : start + size]
        series = {
            name: {k: rows[k] for k in own if k in rows} for name, rows in chart.series.items()
        }
        figures.append(_dots(replace(chart, series=series)))
        figures[-1]["layout"]["xaxis"]["autorangeoptions"] = {"include": [min(ends), max(ends)]}
    return figures


def _labels(chart: Dots) -> list[str]:
    return list(dict.fromkeys(label for rows in chart.series.values() for label in rows))


def _plain(text: object, width: int = 60) -> str:
    """Plotly reads tags in its labels, so users' names must be escaped."""
    return "<br>".join(html.escape(line, quote=False) for line in textwrap.wrap(str(text), width))


def _hover(chart: Chart, label: object, estimate: Estimate) -> str:
    if math.isinf(estimate.low) != math.isinf(estimate.high):  # Only Elo has one-sided bounds.
        return f"{_plain(label)}: {elo_text(estimate)}"
    return f"{_plain(label)}: {with_interval(estimate, percent=chart.percent)}"


def _axis(title: str, percent: bool = False, **more: Any) -> dict[str, Any]:
    text = {"text": _plain(title, 24), "standoff": 8}
    look = {"gridcolor": _GRID, "zeroline": False, "automargin": True, "fixedrange": True}
    return {"title": text, "tickformat": "~%" if percent else "", **look, **more}


def _layout(height: int, series: int, **more: Any) -> dict[str, Any]:
    return {
        "height": height + 30 * (series > 1),
        "margin": {"l": 8, "r": 12, "t": 20, "b": 8},
        "font": {"family": "system-ui, sans-serif", "size": 13, "color": _INK},
        "showlegend": series > 1,
        "legend": {"x": 0, "y": 1, "yref": "container", "yanchor": "top", "orientation": "h"},
        **more,
    }


def _marker(number: int, estimates: Iterable[Estimate]) -> dict[str, Any]:
    """Hollow where an end is missing, so that a short line is not taken for certainty."""
    shape = _SHAPES[number % len(_SHAPES)]
    shapes = [shape + ("-open" if math.isinf(each.high - each.low) else "") for each in estimates]
    return {"color": COLORS[number % len(COLORS)], "symbol": shapes, "size": 8}


def _guide(axis: str, center: float | None, label: str, tolerance: float = 0) -> dict[str, Any]:
    """A line at the center, in a band as wide as the tolerance."""
    if center is None:
        return {}
    other = "y" if axis == "x" else "x"
    span = {f"{other}ref": "paper", f"{other}0": 0, f"{other}1": 1, "layer": "below"}
    band = {"type": "rect", "fillcolor": "rgba(110,125,145,0.16)", "line": {"width": 0}}
    # On a lower layer, the grid line at the same place would hide it.
    line = {"type": "line", "layer": "above", "line": {"color": "#6b7685", "width": 1}}
    shapes = [
        span | look | {f"{axis}0": center - width, f"{axis}1": center + width}
        for look, width in ((band, tolerance), (line, 0))
    ]
    note = {"text": _plain(label), "showarrow": False, "font": {"size": 11}, "yanchor": "bottom"}
    place = {axis: center, f"{other}ref": "paper", other: 1}
    return {"shapes": shapes, "annotations": ([note | place] if label else [])}


def _shown(estimate: Estimate) -> Estimate:
    """A one-sided bound is drawn as a dot at the bound."""
    ends = [end for end in (estimate.low, estimate.high) if math.isfinite(end)]
    value = estimate.value if math.isfinite(estimate.value) else ends[0] if ends else 0
    return Estimate(value, min([value, *ends]), max([value, *ends]))


def _dots(chart: Dots) -> Figure:
    labels = _labels(chart)
    # Series that share no row need no room beside each other.
    are_apart = len(labels) == sum(map(len, chart.series.values()))
    count, traces = 1 if are_apart else len(chart.series), []
    for number, (name, rows) in enumerate(chart.series.items()):
        drawn, marker = [_shown(each) for each in rows.values()], _marker(number, rows.values())
        offset = (number % count - (count - 1) / 2) * 0.6 / count
        traces.append({
            "name": _plain(name),
            "mode": "markers",
            "x": [each.value for each in drawn],
            "y": [labels.index(label) + offset for label in rows],
            "error_x": {
                "array": [each.high - each.value for each in drawn],
                "arrayminus": [each.value - each.low for each in drawn],
                "color": marker["color"],
                "width": 0,
            },
            "marker": marker,
            "hovertext": [_hover(chart, label, each) for label, each in rows.items()],
            "hoverinfo": "text+name",
        })  # fmt: skip
    ticks = [_plain(label, 24) for label in labels]
    lines = max((tick.count("<br>") + 1 for tick in ticks), default=1)
    rows_axis = _axis(
        "", tickvals=list(range(len(labels))), ticktext=ticks, range=[len(labels) - 0.5, -0.5]
    )
    rows_axis["tickfont"] = {"size": 12}
    layout = _layout(
        84 + len(labels) * max(10 + 10 * count, 3 + 15 * lines, 90 // max(1, len(labels))),
        len(chart.series),
        xaxis=_axis(chart.axis, chart.percent),
        yaxis=rows_axis,
        **_guide("x", chart.center, chart.center_label, chart.tolerance),
    )
    return {"data": traces, "layout": layout}


def _curves(chart: Curves) -> Figure:
    traces = []
    for number, (name, points) in enumerate(chart.series.items()):
        across, marker = [_plain(x) for x in points], _marker(number, points.values())
        drawn = [_shown(each) for each in points.values()]
        edge = [each.high for each in drawn] + [each.low for each in reversed(drawn)]
        band = {"fill": "toself", "fillcolor": marker["color"], "opacity": 0.18, "mode": "none"}
        traces.append(
            band | {"x": across + across[::-1], "y": edge, "showlegend": False, "hoverinfo": "skip"}
        )
        traces.append({
            "name": _plain(name),
            "mode": "lines+markers",
            "x": across,
            "y": [each.value for each in drawn],
            "marker": marker,
            "line": {"color": marker["color"], "dash": "dash" if number % 2 else "solid"},
            "hovertext": [_hover(chart, x, each) for x, each in points.items()],
            "hoverinfo": "text+name",
        })  # fmt: skip
    axes = {
        "xaxis": _axis(chart.across, type="category"),
        "yaxis": _axis(chart.axis, chart.percent),
    }
    guide = _guide("y", chart.center, chart.center_label)
    return {"data": traces, "layout": _layout(300, len(chart.series), **guide, **axes)}


def _heat_map(chart: HeatMap) -> Figure:
    width = len(chart.columns)
    grid = [chart.cells[start : start + width] for start in range(0, len(chart.cells), width)]
    style = ".0%" if chart.percent else ".3g"

    def cell_text(cell: Estimate | None) -> str:
        if cell is None:
            return ""
        margin = (cell.high - cell.low) / 2
        if math.isinf(margin):
            return f"{cell.value:{style}}<br>±?"
        if chart.percent and not margin < cell.value < 1 - margin:  # ± would pass 0 or 100%
            return (
                f"{cell.value:{style}}<br>{math.floor(100 * cell.low)}-{math.ceil(100 * cell.high)}"
            )
        return (
            f"{cell.value:{style}}<br>±{100 * margin:.1f}"
            if chart.percent
            else f"{cell.value:{style}}<br>±{margin:.2g}"
        )

    trace = {
        "type": "heatmap",
        "x": [_plain(column, 7) for column in chart.columns],
        "y": [_plain(row) for row in chart.rows],
        "z": [[cell and cell.value for cell in row] for row in grid],
        "text": [list(map(cell_text, row)) for row in grid],
        "texttemplate": "%{text}",
        "textfont": {"size": 12, "color": "#10161d"},
        "hovertext": [
            [_hover(chart, chart.axis, cell) if cell else "" for cell in row] for row in grid
        ],
        "hoverinfo": "text",
        "colorscale": [[0, "#f2f7fc"], [1, "#5ba7dc"]],
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
    }
    axes = {
        "xaxis": _axis("", type="category", side="top", showgrid=False, tickangle=0),
        "yaxis": _axis("", type="category", autorange="reversed", showgrid=False),
    }
    return {"data": [trace], "layout": _layout(60 + 42 * len(grid), 1, **axes)}
