"""A study as one HTML page that needs no network."""

from typing import Any

from boardsim.analysis.results import StudyResult
from boardsim.analysis.wording import changed_rules
from boardsim.report.charts import figure_of
from boardsim.report.verdicts import tone_of, verdict_label
from boardsim.rules.writing import rule_file


def render(template: str, **values: Any) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    templates = Environment(
        loader=PackageLoader("boardsim.report"), autoescape=True, undefined=StrictUndefined
    )
    templates.filters |= {"figure": figure_of, "tone": tone_of, "label": verdict_label}
    return templates.get_template(template).render(**values)


def report_page(result: StudyResult) -> str:
    from plotly.offline import get_plotlyjs

    return render(
        "report.html",
        result=result,
        sections=result._sections,
        title=result._title,
        rules=changed_rules(result.rules),
        rule_files={
            name: rule_file(game._definition.rules, game.name)
            for name, game in (result._rule_files or {"All the rules": result._game}).items()
        },
        version=result._version,
        plotly=get_plotlyjs(),
    )
