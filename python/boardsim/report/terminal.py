"""Lays out a result for the terminal."""

from collections.abc import Iterable

import rich.bar
import rich.table
from rich import box
from rich.console import Group, RenderableType
from rich.text import Text

from boardsim.report.parts import Bar, Line, Part, Table
from boardsim.report.verdicts import tone_of, verdict_label

_STYLES = {"good": "bold green", "bad": "bold red", "unsure": "bold yellow", "plain": "dim"}
_BAR_WIDTH = 40


def printable(text: str) -> str:
    """Escape control characters, so that a name from a file cannot drive the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)


def to_terminal(parts: Iterable[Part], ascii_only: bool = False) -> Group:
    def shown(text: str) -> str:
        return printable(text.replace("→", "->").replace("±", "+/-") if ascii_only else text)

    def lay_out(part: Part | Bar) -> RenderableType:
        if isinstance(part, Table):
            return lay_out_table(part)
        if isinstance(part, Bar):
            plain = "#" * round(_BAR_WIDTH * part.share)
            drawn = rich.bar.Bar(1, 0, part.share, width=_BAR_WIDTH, color="cyan")
            return plain if ascii_only else drawn
        line = Line(part) if isinstance(part, str) else part
        label = "" if line.verdict == "descriptive" else verdict_label(line.verdict)
        verdict = (("  " if line.verdict else "") + label, _STYLES[tone_of(line.verdict)])
        return Text.assemble((shown(line.text), line.style), verdict)

    def lay_out_table(table: Table) -> RenderableType:
        laid = rich.table.Table(
            box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True
        )
        for title in table.names:
            laid.add_column(shown(title), overflow="fold")
        for title in table.figures:
            laid.add_column(shown(title), justify="right" if title else "left", overflow="fold")
        for row in table.rows:
            laid.add_row(*map(lay_out, row))
        above = [Line(table.title, "bold"), Line(table.reading, "dim")]
        return Group(*(lay_out(line) for line in above if line.text), laid)

    return Group(*map(lay_out, parts))
