"""Reads what a designer's class declares into a blueprint."""

import inspect
import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from types import FunctionType
from typing import Any

from boardsim.kit import declarations
from boardsim.kit.blueprint import MOST_ACTIONS, RENAME, Blueprint, is_reference
from boardsim.kit.tables.declaration import Column, Table
from boardsim.kit.tables.spec import TableSpec
from boardsim.kit.tables.usage import columns_read
from boardsim.support.errors import brief, require


def blueprint_of(
    game: type[declarations.Game],
    functions: Sequence[FunctionType],
    knows_sides: bool = True,
) -> Blueprint:
    """A class that version 0.2 pickled may use the names for sides as it likes."""
    members = members_of(game)
    seats, actions = members["seats"], members.get("actions")
    require(actions is not None, 'it needs actions, such as actions = ("roll", "hold")')
    data: dict[str, Any] = {
        "title": re.sub(r"(?<=[a-z0-9])(?=[A-Z])", " ", game.__name__),
        "seats": [seats] if isinstance(seats, int) else seats,
        "actions": [{"name": a} if isinstance(a, str) else a for a in _listed(actions)],
        **{key: _listed(members[key]) for key in ("score_parts", "options")},
        "most_actions": members["most_actions"],
    }
    for group in ("rules", "fields"):
        data[group] = {n: m for n, m in members.items() if getattr(m, "group", "") == group}
    data = _plain(data | (_about_sides(members) if knows_sides else {}), members)
    return Blueprint.of_data(data | {"tables": _tables(members, data["fields"], functions)})


def members_of(game: type[declarations.Game]) -> dict[str, Any]:
    """With those that it inherits, in the order of their writing."""
    return {
        name: vars(base)[name]
        for base in reversed(game.__mro__[:-1])
        for name in (*vars(base).get("__order__", ()), *vars(base))
        if name in vars(base)
        if not name.endswith("__") or name == "__init__"
    }


def _tables(
    members: dict[str, Any], fields: dict[str, Any], functions: Sequence[FunctionType]
) -> dict[str, TableSpec]:
    starts = [each["start"]["rule"] for each in fields.values() if is_reference(each["start"])]
    specs = {}
    for name, table in members.items():
        if isinstance(table, Table):
            surely, maybe = columns_read(name, functions)
            surely += [s.partition(".")[2] for s in starts if s.startswith(f"{name}.")]
            specs[name] = table._spec(surely, maybe)
    return specs


def _about_sides(members: dict[str, Any]) -> dict[str, Any]:
    teams, plays_for = _plain(members.get("teams", []), {}), members.get("plays_for", "win")
    are_teams = isinstance(teams, list) and all(
        isinstance(team, list) and all(type(seat) is int for seat in team) for team in teams
    )
    require(are_teams, f"teams should list the seats of each, as in ((0, 2), (1, 3)); {RENAME}")
    is_known = isinstance(plays_for, str) and plays_for in ("win", "points")
    require(is_known, f'plays_for should be "win" or "points"; {RENAME}')
    if has_is_won := "is_won" in members:
        meaning = "is_won says whether all seats have won together"
        method = members["is_won"]
        is_method = inspect.isfunction(method) and method.__code__.co_argcount == 1
        require(is_method, f"{meaning}, and is written def is_won(self); {RENAME}")
        rivalry = {
            "teams": len(teams) > 1,
            "tie_break": members["tie_break"] is not declarations.Game.tie_break,
            "plays_for": plays_for == "points",
        }
        for name, is_used in rivalry.items():
            require(not is_used, f"{meaning}, so it does not go with {name}; {RENAME}")
    return {"teams": teams, "has_is_won": has_is_won, "plays_for": plays_for}


def _listed(value: Any) -> Any:
    """A tuple of one is easily written without its comma."""
    is_list = isinstance(value, Iterable) and not isinstance(value, str)
    listed = list(itertools.islice(value, MOST_ACTIONS + 1)) if is_list else [value]
    require(
        len(listed) <= MOST_ACTIONS, f"a list of names or values is longer than {MOST_ACTIONS:,}"
    )
    return listed


def _plain(value: Any, members: dict[str, Any]) -> Any:
    """Declarations as dicts, and every kind of sequence as a list."""
    if isinstance(value, declarations.Declaration):
        return {key: _argument(key, given, members) for key, given in value.given.items()}
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return {key: _plain(item, members) for key, item in value.items()}
    require(not isinstance(value, set | frozenset), f"{brief(value)} has no order; write a list")
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [_plain(item, members) for item in _listed(value)]
    return value


def _argument(key: str, value: Any, members: dict[str, Any]) -> Any:
    """What one declaration is given, which may be another."""

    def name_of(declared: object) -> str:
        name = next((name for name, member in members.items() if member is declared), "")
        require(bool(name), f"give {declared!r} a name in the class, and use that name for {key}")
        return name

    if key == "size":
        return [_argument("a size", length, members) for length in value]
    if not isinstance(value, declarations.Declaration):
        return _plain(value, members)
    if isinstance(value, Table) and key in ("names", "a size"):
        return list(value) if key == "names" else len(value)
    if isinstance(value, Column) and key == "start":
        return {"rule": f"{name_of(value.table)}.{value.name}"}
    if isinstance(value, declarations.Rule) and key in ("start", "a size"):
        return {"rule": name_of(value)}
    return name_of(value) if key == "of" else repr(value)
