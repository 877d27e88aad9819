"""The standard streams of the `boardsim` process, which agents' code shares with ours."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import TextIO

# Empty unless the process is the command's own. Then its one entry is where results go.
_results: list[TextIO] = []


def take_over() -> None:
    """From here on, a letter that the terminal lacks is written as an escape."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    _results.append(sys.stdout)


def results() -> TextIO:
    return _results[0] if _results else sys.stdout


@contextmanager
def agents_aside(as_json: bool) -> Iterator[None]:
    """Send what agents print to standard error.

    For JSON the descriptor itself is turned there, and for good: an agent may print from C, from
    another process, or when Python exits.
    """
    if as_json and _results and _results[0].fileno() == 1:
        _results[0] = os.fdopen(os.dup(1), "w")
        os.dup2(2 if sys.stderr else os.open(os.devnull, os.O_WRONLY), 1)
    with redirect_stdout(sys.stdout if as_json and _results else sys.stderr):
        yield


def is_stdout(path: Path) -> bool:
    with suppress(OSError):
        is_same = os.path.samestat(path.stat(), os.fstat(results().fileno()))
        return is_same and not path.samefile(os.devnull)
    return False


def print_file(text: str) -> None:
    """TOML is UTF-8, whatever the encoding of the terminal that it may not go to."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    print(text, end="")
