"""Writes the records of a run to one file, in the order of their games."""

import glob
import gzip
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from boardsim.rules.files import DRAFT_SUFFIX, draft_of, followed, is_stream, writing


@contextmanager
def streaming_records(path: Path | None) -> Iterator[Callable[[bytes], None] | None]:
    """An older file stays until the run ends or Ctrl-C stops it. A name in `.gz` is compressed."""
    if path is None:
        yield None
        return
    final = followed(path)
    with writing(path):
        is_plain = not is_stream(path)
        if is_plain:
            _remove_dead_drafts(final)
    draft = draft_of(final, final.parent) if is_plain else path
    is_whole = False

    def write(lines: bytes) -> None:
        nonlocal is_whole
        is_whole = False
        with writing(path):
            file.write(gzip.compress(lines, 3) if path.suffix == ".gz" else lines)
            file.flush()
        is_whole = True

    with writing(path):
        file = draft.open("wb" if is_plain else "ab")
    try:
        yield write
    except Exception:
        is_whole = False
        raise
    finally:
        with suppress(OSError):  # Any failure has shown in `write`.
            file.close()
        if is_plain:
            with writing(path):
                draft.replace(final) if is_whole else draft.unlink()


def _remove_dead_drafts(final: Path) -> None:
    """A run that was killed has left its own, which may be large."""
    for draft in final.parent.glob(f".{glob.escape(final.name)}.*{DRAFT_SUFFIX}"):
        try:
            os.kill(int(draft.suffixes[-2][1:]), 0)
        except ProcessLookupError:
            draft.unlink(missing_ok=True)
        except (ValueError, OverflowError, PermissionError):
            continue
