"""`boardsim rules`."""

from typing import Annotated

import typer

from boardsim.cli import options, output
from boardsim.errors import require
from boardsim.rules.writing import rule_file


def rules(
    game: options.GameName,
    players: options.Players = 2,
    rules: options.RuleFile = None,
    settings: options.Settings = None,
    edition: Annotated[
        bool, typer.Option("--edition", help="Print the shipped edition's file instead.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Print every rule, as a commented TOML file to edit."""
    chosen = options.game_from(game, players, rules, settings)
    if edition:
        require(not (rules or settings or as_json), "--edition takes no --rules, --set or --json")
        print(chosen._definition.edition_file().read_text(encoding="utf-8"), end="")
    elif as_json:
        output.print_json(chosen.rules)
    else:
        print(rule_file(chosen._definition.rules, chosen.name), end="")
