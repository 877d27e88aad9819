"""Numbers and arrays in the interpreted game, which fail wherever those of the compiled one do."""

import functools
import operator
import threading
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

MOST_STEPS = 100_000
"""Of the loops in one call of a function."""
MOST_STEPS_IN_ALL = 10_000_000
"""In one call from the core. Ctrl-C cannot reach compiled code, so that must soon return."""
FRACTION = "a game holds whole numbers only; divide with // in place of /"
TOO_LARGE = "a number must stay below 2**63; keep more bits than 63 in a list"
NO_NUMBER = (
    "a field holds whole numbers only; write -1 in place of None, and number the words, as in "
    "SWORD, COIN = range(2)"
)
_BITS = 64


class _Steps(threading.local):
    """Counts down those of the call from the core that this thread is in."""

    left = float("inf")

    def take(self) -> bool:
        self.left -= 1
        if self.left < 0:
            raise RuntimeError(f"the loops have not ended after {MOST_STEPS_IN_ALL:,} steps in all")
        return True


steps = _Steps()


def fits(number: int) -> bool:
    return -(2**63) <= number < 2**63


class Numbers(np.ndarray[Any, Any]):
    """An array whose items are Python's own. Among NumPy's, True + True is True."""

    def __getitem__(self, key: Any) -> Any:
        found = super().__getitem__(key if type(key) is int else _as_key(key))
        return found.item() if isinstance(found, np.generic) else found

    def __setitem__(self, key: Any, value: Any) -> None:
        super().__setitem__(_as_key(key), whole(value) if self.dtype.kind in "bi" else value)

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def __bool__(self) -> bool:
        if self.size != 1:
            raise ValueError(
                f"{self.size} numbers are neither true nor false; add .any() or .all()"
            )
        return bool(self.item())

    def __array_wrap__(self, array: Any, *_: Any, **__: Any) -> Any:
        return array.view(Numbers) if array.ndim else array.item()

    def __repr__(self) -> str:
        return repr(self.tolist())

    @property
    def flat(self) -> Any:
        return _Flat(self)

    def fill(self, value: Any) -> None:
        self[...] = value

    def argsort(self, axis: Any = -1, *_: Any, **__: Any) -> Any:
        """NumPy's own order among equals depends on the CPU."""
        return super().argsort(axis, kind="stable")


class _Flat:
    def __init__(self, array: Numbers) -> None:
        self._flat = np.asarray(array).flat

    def __getitem__(self, key: Any) -> Any:
        return plain(self._flat[_as_key(key)])

    def __setitem__(self, key: Any, value: Any) -> None:
        self._flat[_as_key(key)] = whole(value)

    def __len__(self) -> int:
        return len(self._flat)


def _as_key(key: Any) -> Any:
    """NumPy would take True, False and None for a new axis, and so for the whole array."""
    keys = key if isinstance(key, tuple) else (key,)
    kinds = {*map(type, keys)}
    if type(None) in kinds and slice not in kinds:
        raise TypeError("an index should be a whole number, not None")
    if kinds.isdisjoint((bool, Numbers)):
        return key
    found = [int(k) if type(k) is bool else k.copy() if type(k) is Numbers else k for k in keys]
    return tuple(found) if isinstance(key, tuple) else found[0]


def whole(value: Any) -> Any:
    """A copy of what is to be stored. NumPy would cut a fraction off without a word."""
    if isinstance(value, int):
        return plain(value)
    array = np.array(value)
    if array.size and array.dtype.kind not in "biu":
        raise TypeError(FRACTION if array.dtype.kind == "f" else NO_NUMBER)
    return array


def plain(value: Any) -> Any:
    """What a call or an operator has given, in the form that the game computes with."""
    kind = type(value)
    if kind is int and not fits(value):
        raise OverflowError(TOO_LARGE)
    if kind is np.ndarray:
        is_empty_list = not value.size and value.dtype.kind == "f"
        return (value.astype(np.int64) if is_empty_list else value).view(Numbers)
    if kind is range and value[MOST_STEPS:]:
        raise ValueError(f"outside a for loop, a range may have at most {MOST_STEPS:,} numbers")
    if kind is tuple and value and type(value[0]) is np.ndarray:
        return tuple(map(plain, value))
    if kind is np.float64 and value in (0, 1):
        return int(value)  # NumPy's sum or product of no numbers.
    return value.item() if isinstance(value, np.generic) else value


def operate(name: str, one: Any, other: Any) -> Any:
    """`name` is that of a function in the module `operator`."""
    operation = getattr(operator, name)
    if isinstance(one, np.ndarray) or isinstance(other, np.ndarray):
        operands = (plain(np.array(n)) if isinstance(n, list | tuple) else n for n in (one, other))
        with np.errstate(all="raise"):
            return plain(operation(*operands))
    if name.endswith(("pow", "lshift")) and isinstance(one, int) and isinstance(other, int):
        if other < 0 and name.endswith("pow"):
            raise ValueError(f"a negative power is a fraction, and {FRACTION}")
        # Python would work a huge number out before it could be refused.
        other = min(other, _BITS + other % 2)
    return plain(operation(one, other))


def add_up(items: Iterable[Any], /, start: Any = 0) -> Any:
    """Stands in for `sum`."""
    return functools.reduce(functools.partial(operate, "add"), items, start)


def copy_if_array(value: Any) -> Any:
    return value.copy() if isinstance(value, np.ndarray) else value


def store(value: Any, copy: Any, container: Any, key: Any) -> None:
    """For `a[0], a[1] = a[1], a[0]`, in which the first store changes the second value."""
    container[key] = copy if isinstance(container, np.ndarray) else value
