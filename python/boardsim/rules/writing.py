"""Writes rules as a commented TOML file."""

import textwrap
from typing import Any

import tomlkit

from boardsim.rules.files import FILE_FORMAT
from boardsim.rules.schema import Rules


def rule_file(rules: Rules, game: str) -> str:
    """Every rule under its description. The file holds at any number of players."""
    lines = [
        f"# Rules for {game}. Edit any value, and pass the file with --rules.",
        "# A rule that is left out has its standard value.",
        *(f"# For a shipped variant, use --rules {name}" for name in rules.named_sets()),
        f"format = {FILE_FORMAT}",
        f"game = {toml_value(game)}",
    ]
    values = rules.to_data()
    # A game's own rules come before those that all games share.
    for name in sorted(values, key=lambda name: name in Rules.model_fields):
        description = " ".join((type(rules).model_fields[name].description or "").split())
        comment = textwrap.wrap(description, 90, initial_indent="# ", subsequent_indent="# ")
        lines += ["", *comment, *_assignments(name, values[name])]
    return "\n".join(lines) + "\n"


def toml_value(value: Any) -> str:
    """Write a value on one line."""
    if isinstance(value, dict):
        return f"{{{', '.join(f'{key} = {toml_value(item)}' for key, item in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml_value, value))}]"
    return str(tomlkit.item(value).as_string())


def _assignments(key: str, value: Any) -> list[str]:
    # Dotted keys, unlike [tables], leave the reader free to add a line anywhere.
    if len(line := f"{key} = {toml_value(value)}") <= 90:
        return [line]
    if isinstance(value, dict):
        return [
            each for name, item in value.items() for each in _assignments(f"{key}.{name}", item)
        ]
    if isinstance(value, list):
        return [f"{key} = [", *(f"    {toml_value(item)}," for item in value), "]"]
    return [line]


def rules_in_words(rules: dict[str, Any]) -> str:
    """List changed rules on one line. Long ones, such as an edition, are only named."""

    def change(name: str, value: Any) -> str:
        if isinstance(value, dict) and "name" in value:
            return f"{name} {toml_value(value['name'])}"
        return f"{name} = {text}" if len(text := toml_value(value)) <= 60 else f"changed {name}"

    return ", ".join(change(*each) for each in rules.items()) or "standard rules"
