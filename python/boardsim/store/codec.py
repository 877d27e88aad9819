"""Results as JSON and back. Reading makes only the listed types, and runs no code from a file."""

import math
import os
from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from typing import Any

from boardsim.model.definition import Definition
from boardsim.model.game import Game
from boardsim.stats.estimate import Estimate
from boardsim.store.manifest import game_of

_TYPE = "$"


def encode(value: Any) -> Any:
    """A dataclass goes under its `stored_as`. That and the names of its fields never change."""
    if isinstance(value, Game):
        table = {"game": value.name, "players": value.players, "rules": value._rules.to_data()}
        return {_TYPE: "Game", **table, **value._kind.stored()}
    if isinstance(value, Estimate):
        return {_TYPE: "Estimate", **{key: encode(number) for key, number in value.items()}}
    if is_dataclass(value):
        own = {each.name: encode(getattr(value, each.name)) for each in fields(value)}
        return {_TYPE: value.stored_as, **own}  # type: ignore[union-attr]
    if isinstance(value, dict):
        if all(isinstance(key, str) and key != _TYPE for key in value):
            return {key: encode(item) for key, item in value.items()}
        return {_TYPE: "dict", "items": encode(list(value.items()))}
    if isinstance(value, list | tuple | range):
        return [encode(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return {_TYPE: "float", "text": str(value)}
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return value.item() if hasattr(value, "item") else value


def decode(data: Any, types: Iterable[Any], kind: type[Definition[Any]] | None) -> Any:
    """`kind` is the stored game, if the user has named it again."""
    makers: dict[str, Any] = {each.stored_as: each for each in types} | {
        "Estimate": Estimate,
        "Game": lambda **parts: game_of(parts, kind),
        "dict": lambda items: dict(items),
        "float": lambda text: float(text),
    }

    def read(item: Any) -> Any:
        if isinstance(item, list):
            return [read(each) for each in item]
        if not isinstance(item, dict):
            return item
        parts = {key: read(value) for key, value in item.items() if key != _TYPE}
        return makers[item[_TYPE]](**parts) if _TYPE in item else parts

    return read(data)
