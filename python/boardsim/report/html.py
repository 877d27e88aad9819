"""A study as one HTML page that needs no network."""

import os

from boardsim import __version__
from boardsim.analysis.results import StudyResult
from boardsim.analysis.wording import changed_rules
from boardsim.report.charts import figure_of
from boardsim.report.verdicts import tone_of, verdict_label
from boardsim.rules.files import write_text
from boardsim.rules.writing import rule_file


def save_report(result: StudyResult, path: str | os.PathLike[str]) -> None:
    from jinja2 import Environment, PackageLoader, StrictUndefined
    from plotly.offline import get_plotlyjs

    templates = Environment(
        loader=PackageLoader("boardsim.report"), autoescape=True, undefined=StrictUndefined
    )
    templates.filters |= {"figure": figure_of, "tone": tone_of, "label": verdict_label}
    page = templates.get_template("report.html").render(
        result=result,
        sections=result._sections,
        title=result._title,
        rules=changed_rules(result.rules),
        rule_files={
            name: rule_file(game._definition.rules, game.name)
            for name, game in (result._rule_files or {"All the rules": result._game}).items()
        },
        version=__version__,
        plotly=get_plotlyjs(),
    )
    write_text(path, page)
