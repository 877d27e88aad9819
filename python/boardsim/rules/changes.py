"""Builds a rule set from another, a rule file and single changes."""

import os
import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from boardsim.rules.files import read_toml
from boardsim.rules.schema import Rules
from boardsim.rules.spelling import COMMON, MAX_DEPTH
from boardsim.rules.syntax import parse_toml
from boardsim.rules.validation import heading_hint, key_path, validate
from boardsim.support.errors import RulesError, brief, naming, unknown_name

RulesT = TypeVar("RulesT", bound=Rules)
RuleSource = str | os.PathLike[str] | Mapping[str, Any]
Steps = list[str | int]

_KEY = re.compile(rf"[^.\[\]]++(\[\d{{1,6}}\]|\.[^.\[\]]++){{,{MAX_DEPTH}}}")
_STEP = re.compile(r"\[(\d+)\]|([^.\[\]]+)")
_MAX_PADDING = 16


def load_rules(base: RulesT, source: RuleSource, game: str) -> RulesT:
    """Apply a rule file, or a mapping like one, to `base`."""
    if isinstance(source, Mapping):
        return change_rules(base, source, Path())
    if not isinstance(source, str | os.PathLike):
        raise RulesError(f"rules should be a file's path or a mapping, not {brief(source)}")
    path = _named_set(base, Path(source)) or Path(source)
    changes = read_toml(path, game, base.spelling)
    with naming(path):
        return change_rules(base, changes, path.parent)


def _named_set(rules: Rules, given: Path) -> Path | None:
    """A file of the user's comes first."""
    sets, name = rules.named_sets(), COMMON.name(str(given)).replace("_", "-")
    if not get_close_matches(name, sets, cutoff=0.7) or given.exists():
        return None
    if name not in sets:
        raise RulesError(unknown_name("file or rule set", str(given), sets))
    return sets[name]


def change_rules(base: RulesT, changes: Mapping[str, Any], folder: Path | None) -> RulesT:
    """Apply changes such as `{"seat_bonus[1]": 3}` to `base`.

    Files that they name are looked for in `folder`, and are refused if there is none.
    """
    if not changes:
        return base
    schema = type(base)
    expanded = schema.expand(schema.spelling.keys(dict(changes)), folder)
    data = base.model_dump(mode="json")
    # Whole values go first, so that single entries can then be changed within them.
    stepped = [(steps_of(key), value) for key, value in expanded.items()]
    for steps, value in sorted(stepped, key=lambda change: len(change[0])):
        if steps[0] not in data:
            unknown = unknown_name("rule", steps[0], [*data, *schema.alternatives])
            unknown = heading_hint(steps[0], value, data) or unknown
            raise RulesError(schema.hints.get(str(steps[0]), unknown))
        _put(data, steps, value)
    return validate(schema, schema.amend(data, expanded), most_values=schema.most_values)


def parse_settings(settings: Iterable[str]) -> dict[str, Any]:
    """Read `KEY=VALUE` texts, in which the value is TOML or a bare word."""
    changes: dict[str, Any] = {}
    for setting in settings:
        key, equals, text = setting.partition("=")
        if not equals or not key.strip() or not text.strip():
            raise RulesError(f"{brief(setting)} should be KEY=VALUE")
        if (name := COMMON.name(key)) in changes:
            raise RulesError(f"{name} is set twice")
        changes[name] = parse_value(text)
    return changes


def parse_value(text: str) -> Any:
    """Read a TOML value or a bare word. A list may hold bare words, as shells drop quotes."""
    text = text.strip()
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    try:
        (value,) = parse_toml(f"value = {text}").values()
    except ValueError:
        if re.fullmatch(r"\[[^\[\]]+\]", text):
            return [parse_value(item) for item in text[1:-1].split(",")]
        return text
    return value


def steps_of(key: str) -> Steps:
    """Turn `jars.leaves.per` or `prices[1]` into its keys and places."""
    if not _KEY.fullmatch(key):
        raise RulesError(f"{brief(key)} is not a rule's name, or one entry such as name[0]")
    return [int(index) if index else name for index, name in _STEP.findall(key)]


def _put(data: Any, steps: Steps, value: Any) -> None:
    for depth, step in enumerate(steps):
        _make_room(data, step, key_path(steps[:depth]))
        if depth < len(steps) - 1:
            data = data[step]
    data[steps[-1]] = _merged(data[steps[-1]], value)


def _make_room(data: Any, step: str | int, where: str) -> None:
    if isinstance(step, str):
        if not isinstance(data, dict):
            raise RulesError(f"{where} is not a table, so it has no key {brief(step)}")
        if step not in data:
            raise RulesError(f"{where}: {unknown_name('key', step, data)}")
    elif not isinstance(data, list):
        raise RulesError(f"{where} is not a list, so it has no entry {step}")
    elif where == "seat_bonus" and step < _MAX_PADDING:
        data.extend([0] * (step + 1 - len(data)))
    elif step >= len(data):
        raise RulesError(f"{where} has no entry {step}: it has {len(data)}, counted from 0")


def _merged(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _merged(old.get(key), value) for key, value in new.items()}
    return new
