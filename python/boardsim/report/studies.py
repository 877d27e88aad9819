"""Studies, for the terminal."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from boardsim.analysis.compare import Comparison
from boardsim.analysis.findings import Section
from boardsim.analysis.grids import value_text
from boardsim.analysis.metrics import metrics_of
from boardsim.analysis.results import StudyResult
from boardsim.analysis.sweep import Sweep
from boardsim.analysis.wording import with_interval
from boardsim.report.text import heading, new_table, notes, printable
from boardsim.report.verdicts import tone_of, verdict_label

_STYLES = {"good": "bold green", "bad": "bold red", "unsure": "bold yellow", "plain": "dim"}


def show_study(result: StudyResult) -> RenderableType:
    parts: list[RenderableType] = [*heading(result)]
    if isinstance(result, Sweep):
        parts += ["", _sweep_table(result)]
    for section in result._sections:
        label = verdict_label(section.verdict) * (section.verdict != "descriptive")
        verdict = (label, _STYLES[tone_of(section.verdict)])
        parts += ["", Text.assemble((printable(section.title), "bold"), "  ", verdict)]
        parts.append(Text(printable(section.summary)))
        if isinstance(result, Comparison):
            parts += ["", _differences(result, section)]
    closing = f"Ranges are 95% intervals. It took {result.seconds:.1f} s."
    return Group(*parts, "", closing, *notes(result.notes))


def _differences(result: Comparison, section: Section) -> Table:
    metrics = {metric.name: metric for metric in metrics_of(result._game)}
    table = new_table(["Largest changes first"], ["Baseline", "Change", "Clearly"])
    for finding in section.findings:
        metric, found = metrics.get(finding.subject), finding.estimates
        is_share = metric is None or metric.is_share
        table.add_row(
            metric.label if metric else finding.subject,
            with_interval(found["baseline"], percent=is_share).partition(" ")[0],
            with_interval(found["difference"], percent=is_share, signed=True),
            finding.verdict * (finding.verdict in ("higher", "lower")),
        )
    return table


def _sweep_table(result: Sweep) -> Table:
    table = new_table(map(printable, result.over), (m.label.capitalize() for m in result._shown))
    for point in result.points:
        found = point["metrics"]
        table.add_row(
            *(Text(printable(value_text(value))) for value in point["values"].values()),
            *(
                metric.text(found[metric.name]) if metric.name in found else ""
                for metric in result._shown
            ),
        )
    return table
