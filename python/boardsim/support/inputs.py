"""Keeps track of the files that a command reads and will write, so that none replaces another."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from boardsim.support.errors import require
from boardsim.support.files import followed, is_stream

# Each file, and whether it is an output.
_FILES: ContextVar[list[tuple[Path, bool]] | None] = ContextVar("files", default=None)


@contextmanager
def tracking() -> Iterator[list[Path]]:
    """Once the block has ended, the list has the files that were read in it. Blocks may nest."""
    files = outer if (outer := _FILES.get()) is not None else []
    token, before, read = _FILES.set(files), len(files), list[Path]()
    try:
        yield read
    finally:
        _FILES.reset(token)
        read += [path for path, is_output in files[before:] if not is_output]


def note_input(path: Path) -> None:
    if (files := _FILES.get()) is not None:
        for output in (other for other, is_output in files if is_output):
            require_apart(output, [path])
        files.append((path, False))


def note_output(path: Path) -> None:
    if (files := _FILES.get()) is not None:
        require_apart(path, (other for other, is_output in files if not is_output))
        require_apart(path, (other for other, is_output in files if is_output), "another output")
        files.append((path, True))


def require_apart(output: Path, others: Iterable[Path], role: str = "an input") -> None:
    for other in () if is_stream(output) else others:
        both_exist = os.path.exists(output) and os.path.exists(other)  # noqa: PTH110  (never raises)
        is_same = output.samefile(other) if both_exist else followed(output) == followed(other)
        require(not is_same, f"{output} would overwrite {role}; choose another name")
