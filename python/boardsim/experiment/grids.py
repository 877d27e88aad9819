"""The values that `sweep` and `tune` try, and the games that have them."""

import itertools
import math
import os
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from boardsim.games.registry import vary
from boardsim.model.game import Game
from boardsim.report.tidy import LAST_COLUMNS
from boardsim.rules.changes import parse_value
from boardsim.rules.spelling import COMMON, free_name
from boardsim.rules.writing import toml_value
from boardsim.support.errors import InputError, brief, naming, require

MAX_POINTS = 2500
_RANGE = re.compile(r"(-?\d{1,20})\.\.(-?\d{1,20})(?::([1-9]\d{0,19}))?")

Point = dict[str, Any]


def parse_ranges(texts: Sequence[str]) -> dict[str, Iterable[Any]]:
    """Read `KEY=0..14`, `KEY=0..14:2`, `KEY=a,b,c` or `KEY=[[1, 1], [2, 2]]`."""
    over: dict[str, Iterable[Any]] = {}
    for text in texts:
        key, equals, values = (part.strip() for part in text.partition("="))
        require(bool(key and equals and values), f"{brief(text)} should be KEY=0..9 or KEY=a,b,c")
        require((name := COMMON.name(key)) not in over, f"{name} is given twice")
        if span := _RANGE.fullmatch(values):
            first, last, step = int(span[1]), int(span[2]), int(span[3] or 1)
            require(first <= last, f"{brief(text)} runs backward")
            over[name] = range(first, last + 1, step)
        else:
            listed = parse_value(values if values.startswith("[") else f"[{values}]")
            require(isinstance(listed, list), f"{brief(text)} has no list of values")
            over[name] = listed
    return over


def read_values(game: Game, over: object) -> dict[str, list[Any]]:
    if not isinstance(over, Mapping) or not over:
        raise InputError(f"over should map rules to the values to try, not {brief(over)}")
    lists = {}
    for key, values in over.items():
        is_list = isinstance(values, Iterable) and not isinstance(values, str | Mapping)
        require(is_list, f"{key} needs a range or a list of values")
        lists[key] = list(itertools.islice(values, MAX_POINTS + 1))
        require(0 < len(lists[key]) <= MAX_POINTS, f"{key} should have 1 to {MAX_POINTS:,} values")
    checked: dict[str, list[Any]] = game._rules.spelling.keys(lists)
    for key, values in checked.items():
        require(len(set(map(repr, values))) == len(values), f"{key} has a value twice")
    return checked


def grid_of(values: dict[str, list[Any]]) -> list[Point]:
    size = math.prod(map(len, values.values()))
    require(size <= MAX_POINTS, f"the grid has {size:,} points; the limit is {MAX_POINTS:,}")
    return [dict(zip(values, each, strict=True)) for each in itertools.product(*values.values())]


def game_at(game: Game, point: Point) -> Game:
    with naming(f"at {point_text(point)}"):
        return vary(game, point, Path())


def value_text(value: Any) -> str:
    try:
        return value if isinstance(value, str) else toml_value(value)
    except (TypeError, ValueError):
        return brief(value)


def column_names(keys: Collection[str], ours: Collection[str]) -> list[str]:
    """A rule that has the name of one of our columns gets a _ at its end."""
    taken = {*keys, *ours}
    names = []
    for key in keys:
        names.append(free_name(key, taken) if key in ours else key)
        taken.add(names[-1])
    return names


def as_columns(points: Sequence[Point], *ours: str) -> list[dict[str, Any]]:
    """A column of a table has one type, so a rule with any value but a number is given as text."""
    texts = {key for each in points for key, value in each.items() if type(value) is not int}
    names = dict(zip(points[0], column_names(points[0], (*ours, *LAST_COLUMNS)), strict=True))
    return [
        {names[key]: value_text(value) if key in texts else value for key, value in each.items()}
        for each in points
    ]


def point_text(point: Point) -> str:
    return ", ".join(f"{key} = {value_text(value)}" for key, value in point.items())


def range_texts(values: dict[str, list[Any]]) -> list[str]:
    """As the command takes them."""
    texts = []
    for key, listed in values.items():
        is_run = all(type(v) is int and v == listed[0] + n for n, v in enumerate(listed))
        plain = [os.fspath(value) if isinstance(value, os.PathLike) else value for value in listed]
        texts.append(f"{key}={listed[0]}..{listed[-1]}" if is_run else f"{key}={toml_value(plain)}")
    return texts
