"""`boardsim score`."""

from pathlib import Path
from typing import Annotated

import typer

from boardsim.cli import options, output
from boardsim.report.text import new_table
from boardsim.rules.files import naming, read_toml


def score(
    game: options.GameName,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="One player's garden, as TOML.")],
    players: options.Players = 2,
    rules: options.RuleFile = None,
    settings: options.Settings = None,
    as_json: options.AsJson = False,
) -> None:
    """Score a garden from a real table, line by line."""
    chosen = options.game_from(game, players, rules, settings)
    data = read_toml(file, chosen.name)
    with naming(file):
        side = chosen._definition.read_side(data)
    # The sheet has no line for the last part, the seat's handicap.
    lines = dict(zip(chosen.score_parts[:-1], chosen._native.score_sheet(side.fields), strict=True))
    total = sum(lines.values())
    if as_json:
        output.print_json(
            {**lines, "total": total, **({"notes": side.notes} if side.notes else {})}
        )
        return
    table = new_table(["Line"], ["Points"])
    for name, points in lines.items():
        table.add_row(name, str(points))
    table.add_row("total", str(total), style="bold")
    output.console().print(table, *side.notes, sep="\n")
