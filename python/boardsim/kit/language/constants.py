"""Lays out the constants that a game's methods read, so that compiling grows only as they do."""

from collections import OrderedDict
from enum import EnumType
from types import ModuleType
from typing import Any

import numpy as np

from boardsim.kit.language import kinds
from boardsim.kit.language.kinds import (
    BOOL,
    IN_TABLE,
    INT,
    NONE,
    WORD,
    Array,
    Container,
    Dict,
    Items,
    Kind,
    Known,
    Maybe,
    Tuple,
    Unusable,
    Value,
)
from boardsim.kit.numbers import FRACTION, MOST_STEPS, TOO_LARGE, fits

_CONTAINERS: dict[type, Container] = {
    list: "list",
    tuple: "tuple",
    set: "set",
    frozenset: "set",
    range: "sequence",
}
_DEEPEST = 20


class Constants:
    def __init__(self) -> None:
        self._cells: list[tuple[str, str]] = []
        self._words = {"": 0}
        """So that only the empty word is false."""
        self._values: dict[int, tuple[object, Value]] = {}

    def value_of(self, constant: object) -> Value:
        if id(constant) not in self._values:
            kind = _kind_of(constant, 0)
            self._values[id(constant)] = constant, Value(kind, (*self._encode(constant, kind),))
        return self._values[id(constant)][1]

    def to_text(self) -> str:
        layout = ", ".join(word for word, _ in self._cells)
        cells = ", ".join(map(" ".join, self._cells))
        return f"@tables = internal constant {{{layout}}} {{{cells}}}, align 8"

    def _encode(self, constant: Any, kind: Kind) -> list[str]:
        match kind:
            case Maybe() if constant is None:
                return [*blank(kind)]
            case Maybe():
                return ["1", *self._encode(constant, kind.inner)]
            case Tuple():
                pairs = zip(constant, kind.items, strict=True)
                return [word for item, own in pairs for word in self._encode(item, own)]
            case Items():
                first, length = self._place(constant, kind.item), str(len(constant))
                return [self._add([("i64", length), ("i64", length), ("ptr", first)])]
            case Dict():
                keys, values = list(constant), list(constant.values())
                return self._encode(keys, kind.keys) + self._encode(values, kind.values)
            case Array():
                first, shape = self._place(constant.ravel().tolist(), INT), constant.shape
                steps = (np.prod(shape[axis + 1 :], dtype=int) for axis in range(len(shape)))
                return [first, *map(str, shape), *map(str, steps)]
        if kind == WORD:
            return [str(self._words.setdefault(constant, len(self._words)))]
        return [str(int(constant))] if kind in kinds.NUMBERS else []

    def _place(self, items: Any, kind: Kind) -> str:
        layout, encoded = kind.layout, [self._encode(item, kind) for item in items]
        return self._add([cell for words in encoded for cell in zip(layout, words, strict=True)])

    def _add(self, cells: list[tuple[str, str]]) -> str:
        address = f"getelementptr (i64, ptr @tables, i64 {len(self._cells)})"
        self._cells += cells
        return address


def blank(kind: Kind) -> tuple[str, ...]:
    """Words for a value that is not there."""
    return tuple("null" if word == kinds.ADDRESS else "0" for word in kind.layout)


def _kind_of(constant: Any, depth: int) -> Kind:
    if depth > _DEEPEST:
        return Unusable(f"this table is nested more than {_DEEPEST} deep")
    if constant is None or isinstance(constant, bool | str):
        return NONE if constant is None else BOOL if isinstance(constant, bool) else WORD
    if type(constant) is int or (isinstance(constant, int) and _is_plain_enum(type(constant))):
        return INT if fits(constant) else Unusable(TOO_LARGE)
    if isinstance(constant, float):
        return Unusable(FRACTION)
    if isinstance(constant, np.ndarray):
        if constant.dtype not in (np.int64, np.bool_) or not constant.ndim:
            return Unusable(f"this array holds {constant.dtype}; give it dtype=int")
        return Array(BOOL if constant.dtype == np.bool_ else INT, constant.ndim, IN_TABLE)
    if type(constant) in (dict, OrderedDict):
        return Dict(*(_table(list(each), depth) for each in (constant, constant.values())))
    if isinstance(constant, range) and constant[MOST_STEPS:]:
        return Unusable(f"this range has more than {MOST_STEPS:,} numbers; compare with its ends")
    fields = getattr(constant, "_fields", ()) if isinstance(constant, tuple) else ()
    if type(constant) in _CONTAINERS or fields:
        table = _table(constant, depth)
        if fields or (isinstance(constant, tuple) and isinstance(table.item, Unusable)):
            return Tuple(tuple(_kind_of(item, depth + 1) for item in constant), fields)
        return table
    if isinstance(constant, ModuleType) or callable(constant):
        return Known(constant)
    return Unusable(
        f"a method cannot use an object of the class {type(constant).__name__}; keep its numbers "
        "in tuples, lists or dicts"
    )


def _table(items: Any, depth: int) -> Items:
    item = kinds.join(*(_kind_of(each, depth + 1) for each in items))
    return Items(item, _CONTAINERS.get(type(items), "tuple"), is_table=True, length=len(items))


def _is_plain_enum(kind: type) -> bool:
    """The operators of a flag are not those of a number."""
    return isinstance(kind, EnumType) and not hasattr(kind, "_boundary_")
