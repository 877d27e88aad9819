"""Fills in the templates, which keep users' text as text."""

import functools
from typing import Any

from boardsim.report.figures import printable_figures
from boardsim.report.verdicts import tone_of, verdict_label


def render(template: str, **values: Any) -> str:
    return str(_templates().get_template(template).render(**values))


@functools.cache
def _templates() -> Any:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    loader = PackageLoader("boardsim.report")
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    templates.filters |= {"figures": printable_figures, "tone": tone_of, "label": verdict_label}
    return templates
