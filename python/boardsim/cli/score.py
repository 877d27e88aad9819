"""`boardsim score`."""

from pathlib import Path
from typing import Annotated

import typer

from boardsim.cli import options, output
from boardsim.report.parts import Line, Table


def score(
    game: options.GameOptions,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="One player's garden, as TOML.")],
    as_json: options.AsJson = False,
) -> None:
    """Score a garden from a real table, line by line."""
    lines, notes = game.make()._score_file(file)
    total = sum(lines.values())
    if as_json:
        output.print_json({**lines, "total": total, **({"notes": notes} if notes else {})})
        return
    table = Table(["Line"], ["Points"], [[name, str(points)] for name, points in lines.items()])
    table.add(Line("total", "bold"), Line(str(total), "bold"))
    output.show([table, *notes])
