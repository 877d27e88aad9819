"""Findings and charts as one HTML page that needs no network."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from boardsim.report.figures import printable_figures
from boardsim.report.findings import Section
from boardsim.report.parts import Table
from boardsim.report.verdicts import tone_of, verdict_label


@dataclass(frozen=True)
class Page:
    title: str
    subtitle: str
    notes: list[str]
    sections: list[Section]
    tables: list[Table]
    """They follow the verdicts on the first screen."""
    origin: str
    """Says where the findings come from, before the command that gives them again."""
    command: str
    rule_files: dict[str, str]
    even: str = ""
    """Says what counts as even."""

    def to_html(self) -> str:
        from plotly.offline import get_plotlyjs

        questions = [list(own) for _, own in groupby(self.sections, lambda each: each.title)]
        counts = {section.players for section in self.sections}
        more = {"questions": questions, "has_several_counts": len(counts) > 1}
        return render("report.html", **vars(self), **more, plotly=get_plotlyjs())


def render(template: str, **values: Any) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    loader = PackageLoader("boardsim.report")
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    templates.filters |= {"figures": printable_figures, "tone": tone_of, "label": verdict_label}
    return templates.get_template(template).render(**values)
