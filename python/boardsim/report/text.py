"""Numbers and users' text, as the terminal shows them."""

import math
from collections.abc import Iterable
from typing import Any

from rich import box
from rich.table import Table

from boardsim.rules.writing import toml_value
from boardsim.stats.estimate import Estimate


def printable(text: str) -> str:
    """Escape control characters, so that a name from a file cannot drive the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def with_interval(estimate: Estimate, *, percent: bool = False, signed: bool = False) -> str:
    """Write an estimate with as many digits as its interval supports."""
    scale, unit = (100, "%") if percent else (1, "")
    value, low, high = (scale * estimate[key] for key in ("value", "low", "high"))
    width = high - low
    digits = min(4, max(1, 1 - math.floor(math.log10(width)))) if 0 < width < math.inf else 1
    style = f"{'+' if signed else ''}.{digits}f"
    if math.isinf(low) and math.isinf(high):
        return f"{value:{style}}{unit} (no interval)"
    return f"{value:{style}}{unit} ({low:{style}} to {high:{style}})"


def changed_rules(rules: dict[str, Any]) -> str:
    """List changed rules on one line. Long ones, such as an edition, are only named."""
    written = ((name, toml_value(value)) for name, value in rules.items())
    changes = [
        f"{name} = {text}" if len(text) <= 60 else f"another {name}" for name, text in written
    ]
    return printable(", ".join(changes)) or "standard rules"


def new_table(names: Iterable[str], numbers: Iterable[str]) -> Table:
    """A table with columns of text, and then of figures."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in names:
        table.add_column(heading, overflow="fold")
    for heading in numbers:
        table.add_column(heading, justify="right", overflow="fold")
    return table
