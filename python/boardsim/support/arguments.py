"""Checks the plain arguments that many functions and commands share."""

import operator
import os
import re
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

from boardsim.support.errors import InputError, brief, unknown_name

MAX_THREADS = 1024
MAX_SEED = 2**64 - 1
# The longest game has under 10^5 actions, so 64-bit sums hold this many.
MAX_GAMES = 10**14

_COUNT = re.compile(
    r"(?P<number>[+-]?(\d{1,3}(,\d{3})+|\d+(_\d+)*)(\.\d+)?(e[+-]?\d{1,3})?)\s*(?P<unit>[kmbg]?)",
    re.IGNORECASE | re.ASCII,
)
_UNITS = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9}


def whole_number(
    name: str, value: Any, low: int, high: int, error_type: type[InputError] = InputError
) -> int:
    """Return `value` as an int from `low` to `high`. NumPy's integers count; booleans do not."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise error_type(f"{name} should be a whole number, not {brief(value)}")
    number = operator.index(value)
    if not low <= number <= high:
        raise error_type(f"{name} should be from {low:,} to {high:,}, not {brief(number)}")
    return number


def check_seed(seed: Any) -> int:
    return whole_number("seed", seed, 0, MAX_SEED)


def check_threads(threads: Any) -> int:
    if threads is not None:
        return whole_number("threads", threads, 1, MAX_THREADS)
    import loky  # It knows of a container's limit, which the standard library does not.

    return int(loky.cpu_count())


def check_room(what: str, size: int) -> None:
    """Refuse at once what could only end with the system killing the process."""
    import psutil

    if size > (memory := psutil.virtual_memory().total):
        raise InputError(
            f"{what} needs {size / 1e9:,.0f} GB, and this machine has {memory / 1e9:,.0f} GB"
        )


def check_path(name: str, value: Any) -> Path:
    if not isinstance(value, str | os.PathLike) or not str(value) or "\0" in str(value):
        raise InputError(f"{name} should be a path, not {brief(value)}")
    return Path(value)


def check_index(index: Any) -> int:
    return count("index", index, 0, MAX_GAMES - 1)


def count(name: str, value: Any, low: int = 1, high: int = MAX_GAMES) -> int:
    """Like `whole_number`, but it also takes 1e6, and the texts 1_000, 1,000 and 10M."""
    if isinstance(value, str):
        written = _COUNT.fullmatch(value.strip()) if len(value) < 100 else None
        if not written:
            raise InputError(f"{name} should be a count such as 1000 or 1e6, not {brief(value)}")
        if re.fullmatch(r"\d+\.\d{3}", value.strip()):
            raise InputError(f"{name} is ambiguous as {value!r}; mark thousands with , or _")
        exact = Decimal(written["number"].replace(",", "")) * _UNITS[written["unit"].lower()]
        value = int(exact) if exact == int(exact) else value
    elif isinstance(value, float) and value.is_integer():
        value = int(value)
    return whole_number(name, value, low, high)


def read_number(value: Any) -> float:
    """Take 0.02, or "2%". Anything else gives NaN."""
    try:
        text = str(value).strip()
        return float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        return float("nan")


def fraction(name: str, value: Any, low: float, high: float) -> float:
    if low <= (number := read_number(value)) <= high:
        return number
    span = f"{low:.2%} to {high:.0%}, written as 2% or 0.02" if high < 1 else f"{low:g} to {high:,}"
    raise InputError(f"{name} should be from {span}, not {brief(value)}")


def one_of(
    kind: str, value: Any, names: Sequence[str], error_type: type[InputError] = InputError
) -> str:
    """Return the name in `names` that `value` is, in any letter case."""
    if isinstance(value, str) and value.strip().lower() in names:
        return value.strip().lower()
    raise error_type(unknown_name(kind, value, names))
