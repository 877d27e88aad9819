"""Writes the records of a run to one file, in the order of their games."""

import gzip
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from boardsim.errors import InputError
from boardsim.rules.files import draft_of


@contextmanager
def streaming_records(path: Path | None) -> Iterator[Callable[[bytes], None] | None]:
    """An older file stays until the run ends or Ctrl-C stops it. A name in `.gz` is compressed."""
    if path is None:
        yield None
        return
    # A pipe or a device cannot be replaced, and a link is followed.
    is_plain = path.is_file() or not path.exists()
    final = path.resolve()
    draft = draft_of(final, final.parent) if is_plain else path
    is_whole = False

    def write(lines: bytes) -> None:
        nonlocal is_whole
        is_whole = False
        with _writing(path):
            file.write(gzip.compress(lines, 3) if path.suffix == ".gz" else lines)
            file.flush()
        is_whole = True

    with _writing(path):
        file = draft.open("wb")
    try:
        yield write
    except Exception:
        is_whole = False
        raise
    finally:
        with suppress(OSError):  # Any failure has shown in `write`.
            file.close()
        if is_plain:
            with _writing(path):
                draft.replace(final) if is_whole else draft.unlink()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
