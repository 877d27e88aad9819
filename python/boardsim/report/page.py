"""Findings and charts as one HTML page that needs no network."""

from dataclasses import dataclass
from typing import Any

from boardsim.report.figures import figure_of
from boardsim.report.findings import Section
from boardsim.report.verdicts import tone_of, verdict_label


@dataclass(frozen=True)
class Page:
    title: str
    subtitle: str
    notes: list[str]
    sections: list[Section]
    origin: str
    """Says where the findings come from, before the command that gives them again."""
    command: str
    rule_files: dict[str, str]
    reading: str = ""
    """Ends the paragraph on how to read the page."""

    def to_html(self) -> str:
        from plotly.offline import get_plotlyjs

        return render("report.html", **vars(self), plotly=get_plotlyjs())


def render(template: str, **values: Any) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    loader = PackageLoader("boardsim.report")
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    templates.filters |= {"figure": figure_of, "tone": tone_of, "label": verdict_label}
    return templates.get_template(template).render(**values)
