"""Writes rules as a commented TOML file."""

import textwrap
from collections.abc import Iterable, Iterator
from functools import reduce
from operator import getitem
from typing import Any

import tomlkit

from boardsim.rules.changes import Steps, steps_of
from boardsim.rules.files import FILE_FORMAT
from boardsim.rules.schema import Rules
from boardsim.rules.validation import key_path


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
        lines += ["", *comment, *_assignments(_quoted([name]), values[name])]
    return "\n".join(lines) + "\n"


def tuned_rule_file(base: Rules, tuned: Rules, keys: Iterable[str], game: str, heading: str) -> str:
    """It leaves every other value to the game, so that it undoes no later edit there."""
    lines = [*textwrap.wrap(heading, 90, initial_indent="# ", subsequent_indent="# ")]
    lines += [f"format = {FILE_FORMAT}", f"game = {toml_value(game)}", ""]
    paths = [steps_of(tuned.alternatives.get(key, key)) for key in keys]
    for path in paths:
        values: Any = tuned.model_dump(mode="json") if path[1:] else tuned.to_data()
        lines += _assignments(_quoted(path), reduce(getitem, path, values))
    changes = _differences(type(base)().in_full(), base.in_full(), [])
    kept = [each for each in changes if not any(each[0][: len(path)] == path for path in paths)]
    if kept:
        lines += ["", "# It was tuned under these changes to the standard rules."]
        lines += [line for path, value in kept for line in _assignments(_quoted(path), value)]
    return "\n".join(lines) + "\n"


def _differences(old: Any, new: Any, path: Steps) -> Iterator[tuple[Steps, Any]]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in new:
            yield from _differences(old[key], new[key], [*path, key])
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for place, pair in enumerate(zip(old, new, strict=True)):
            yield from _differences(*pair, [*path, place])
    elif old != new:
        yield path, new


def _quoted(path: Steps) -> str:
    return str(tomlkit.key(key_path(path)).as_string())


def toml_value(value: Any) -> str:
    """Write a value on one line."""
    if isinstance(value, dict):
        return (
            f"{{{', '.join(f'{_quoted([k])} = {toml_value(item)}' for k, item in value.items())}}}"
        )
    if isinstance(value, list):
        return f"[{', '.join(map(toml_value, value))}]"
    return str(tomlkit.item(value).as_string())


def _assignments(key: str, value: Any) -> list[str]:
    # Dotted keys, unlike [tables], leave the reader free to add a line anywhere.
    if len(line := f"{key} = {toml_value(value)}") <= 90:
        return [line]
    if isinstance(value, dict):
        return [
            each
            for name, item in value.items()
            for each in _assignments(f"{key}.{_quoted([name])}", item)
        ]
    if isinstance(value, list):
        return [f"{key} = [", *(f"    {toml_value(item)}," for item in value), "]"]
    return [line]


def rules_in_words(rules: dict[str, Any]) -> str:
    """List changed rules on one line. Long ones, such as an edition, are only named."""

    def change(name: str, value: Any) -> str:
        if isinstance(value, dict) and isinstance(value.get("name"), str):
            return f"{name} {toml_value(value['name'])}"
        if isinstance(value, dict) and len(value) == 1:
            ((key, item),) = value.items()
            return change(f"{name}.{key}", item)
        return f"{name} = {text}" if len(text := toml_value(value)) <= 60 else f"changed {name}"

    return ", ".join(change(*each) for each in rules.items()) or "standard rules"
