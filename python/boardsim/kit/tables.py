"""Turns the tables beside a designer's methods into forms that Numba can read."""

import operator
from typing import Any

import numpy as np
from numba import types
from numba.core.imputils import lower_constant
from numba.extending import models, overload, overload_method, register_model, typeof_impl

# Numba reads a long tuple by a jump for each item, and compiles it slowly.
_LONGEST_TUPLE = 16


def frozen(value: Any) -> Any:
    if isinstance(value, dict) and value and all(isinstance(key, int) for key in value):
        return Lookup(value)
    if isinstance(value, set | frozenset) and all(isinstance(item, int) for item in value):
        value = list(value)
    if type(value) not in (list, tuple, range) or not value:
        return value
    if all(isinstance(item, int) for item in value):
        is_long = len(value) > _LONGEST_TUPLE or type(value) is list
        return np.array(value, np.int64) if is_long else tuple(map(int, value))
    if not all(type(row) in (list, tuple, range) for row in value):
        return tuple(map(frozen, value))
    if len({*map(len, value)}) > 1 and all(isinstance(n, int) for row in value for n in row):
        return tuple(np.array(row, np.int64) for row in value)  # Its rows need one type.
    return tuple(map(frozen, value))


class Lookup:
    """A dict with whole numbers for keys. Its contents are part of its Numba type."""

    def __init__(self, table: dict[int, Any]) -> None:
        self.keys, self.values = np.array([*table], np.int64), frozen([*table.values()])


class _LookupType(types.Dummy):  # type: ignore[misc]
    def __init__(self, table: Lookup) -> None:
        self.table = table
        super().__init__(f"dict {id(table)}")


register_model(_LookupType)(models.OpaqueModel)
typeof_impl.register(Lookup)(lambda table, _: _LookupType(table))
lower_constant(_LookupType)(lambda context, *_: context.get_dummy_value())


@overload_method(_LookupType, "get")
def _get(table, key, default=None):  # type: ignore[no-untyped-def]
    keys, values = table.table.keys, table.table.values

    def get(table, key, default=None):  # type: ignore[no-untyped-def]
        for place in range(len(keys)):
            if keys[place] == key:
                return values[place]
        return default

    return get


@overload(operator.getitem)
def _item(table, key):  # type: ignore[no-untyped-def]
    if not isinstance(table, _LookupType):
        return None
    keys, values = table.table.keys, table.table.values

    def item(table, key):  # type: ignore[no-untyped-def]
        for place in range(len(keys)):
            if keys[place] == key:
                return values[place]
        raise KeyError

    return item


@overload(operator.contains)
def _contains(table, key):  # type: ignore[no-untyped-def]
    if not isinstance(table, _LookupType):
        return None
    keys = table.table.keys
    return lambda table, key: key in keys
