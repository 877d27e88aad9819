"""`boardsim rules`."""

from typing import Annotated

from boardsim.cli import options, output, streams
from boardsim.rules.writing import rule_file
from boardsim.support.errors import InputError, require

_EDITION = options.option("--edition", None, "Print the shipped edition's file instead.")


def rules(
    game: options.GameOptions,
    edition: Annotated[bool, _EDITION] = False,
    as_json: options.AsJson = False,
) -> None:
    """Print every rule, as a commented TOML file to edit."""
    chosen = game.make()
    if edition:
        is_alone = not (game.rules or game.settings or as_json)
        require(is_alone, "--edition takes no --rules, --set or --json")
        if chosen._definition.edition_file is None:
            raise InputError(f"{chosen.title} has no editions")
        streams.print_file(chosen._definition.edition_file.read_text(encoding="utf-8"))
    elif as_json:
        output.print_json(chosen.rules)
    else:
        streams.print_file(rule_file(chosen._rules, chosen.name))
