"""A sweep as CSV."""

import csv
import io
import math
import os
import re
from typing import Any

from boardsim.analysis.grids import value_text
from boardsim.analysis.sweep import Sweep
from boardsim.rules.files import write_text


def save_sweep(result: Sweep, path: str | os.PathLike[str]) -> None:
    names = list(dict.fromkeys(name for point in result.points for name in point["metrics"]))
    ends = {"": "value", "_low": "low", "_high": "high"}
    page = io.StringIO()
    rows = csv.writer(page)
    rows.writerow(
        [*map(_cell, result.over), "games", *(name + end for name in names for end in ends)]
    )
    for point in result.points:
        found = point["metrics"]
        figures = [
            found[name][key] if name in found else math.nan
            for name in names
            for key in ends.values()
        ]
        numbers = (f"{figure:.9g}" if math.isfinite(figure) else "" for figure in figures)
        rows.writerow([*map(_cell, point["values"].values()), point["games"], *numbers])
    # Excel needs the byte-order mark to read UTF-8.
    write_text(path, "\ufeff" + page.getvalue())


def _cell(value: Any) -> str:
    """A spreadsheet would run text that starts like a formula, unless a quote comes first."""
    text = value_text(value)
    return f"'{text}" if isinstance(value, str) and re.match(r"\s*[-=+@]|[\t\r]", text) else text
