"""Tables as CSV."""

import csv
import io
import math
import re
from collections.abc import Iterable


def to_csv(rows: Iterable[Iterable[str | float]], delimiter: str = ",") -> str:
    page = io.StringIO()
    csv.writer(page, delimiter=delimiter).writerows(map(_cell, row) for row in rows)
    return "\ufeff" + page.getvalue()  # Excel needs the byte-order mark to read UTF-8.


def _cell(value: str | float) -> str:
    if isinstance(value, str):
        # A spreadsheet would run text that starts like a formula, unless a quote comes first.
        # A lone dash is none, and is how designers write a zero.
        return f"'{value}" if re.match(r"\s*[-=+@]|[\t\r]", value) and value != "-" else value
    return (
        str(value) if isinstance(value, int) else (f"{value:.9g}" if math.isfinite(value) else "")
    )
