"""A study as one HTML page that needs no network."""

import os
import tempfile
from pathlib import Path

from boardsim import __version__
from boardsim.analysis.balance import Balance
from boardsim.errors import InputError
from boardsim.report.charts import figure_of
from boardsim.report.text import changed_rules
from boardsim.report.verdicts import tone_of, verdict_label
from boardsim.rules.writing import rule_file


def check_destination(path: Path) -> None:
    """Find out before a long run that its report could not be written."""
    try:
        if path.is_dir():
            raise IsADirectoryError(0, "it is a folder")
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def save_report(result: Balance, path: str | os.PathLike[str]) -> None:
    from jinja2 import Environment, PackageLoader, StrictUndefined
    from plotly.offline import get_plotlyjs

    templates = Environment(
        loader=PackageLoader("boardsim.report"), autoescape=True, undefined=StrictUndefined
    )
    templates.filters |= {"figure": figure_of, "tone": tone_of, "label": verdict_label}
    page = templates.get_template("report.html").render(
        result=result,
        sections=result._sections,
        title=result._game._definition.title,
        rules=changed_rules(result.rules),
        rule_file=rule_file(result._game._definition.rules, result.game),
        version=__version__,
        plotly=get_plotlyjs(),
    )
    _replace(Path(path), page)


def _replace(path: Path, text: str) -> None:
    """A failed write leaves any older file as it was."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_text(text, encoding="utf-8", errors="replace")
        draft.replace(path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    finally:
        draft.unlink(missing_ok=True)
