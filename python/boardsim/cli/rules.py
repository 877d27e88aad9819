"""`boardsim rules`."""

from boardsim.cli import options, output
from boardsim.rules.writing import rule_file


def rules(
    game: options.GameName,
    players: options.Players = 2,
    rules: options.RuleFile = None,
    settings: options.Settings = None,
    as_json: options.AsJson = False,
) -> None:
    """Print every rule, as a commented TOML file to edit."""
    chosen = options.game_from(game, players, rules, settings)
    if as_json:
        output.print_json(chosen.rules)
    else:
        print(rule_file(chosen._definition.rules, chosen.name), end="")
