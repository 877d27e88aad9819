"""Writes files so that a failure harms no older one."""

import glob
import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from boardsim.support.errors import InputError

DRAFT_SUFFIX = ".part"
IN_USE = "another program has it open, or it is protected; close it there"
_PATIENCE_SECONDS = 5


def is_stream(path: Path) -> bool:
    """A pipe, a device or an open file's alias, which is written to and never replaced."""
    is_alias = str(path.absolute()).startswith(("/dev/std", "/dev/fd/", "/proc/"))
    return is_alias or (path.exists() and not path.is_file())


def followed(path: Path) -> Path:
    """Past any links. Unlike `resolve`, it leaves a loop for the next write to report."""
    return Path(os.path.realpath(path))


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failure of the system into a complaint about `path`."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def make_folder(path: Path) -> None:
    """With its parents, and so that it survives a power cut."""
    if not path.is_dir():
        make_folder(path.parent)
        path.mkdir(exist_ok=True)
        _sync_names(path.parent)


@contextmanager
def replacing(path: Path, drafts: Path, spare: Path | None = None) -> Iterator[BinaryIO]:
    """A draft in the folder `drafts`, which takes the place of `path` once it is whole.

    If another program holds on to `path`, it becomes the `spare` instead, and that is an error.
    """
    draft = drafts / f".{path.name}.{os.getpid()}{DRAFT_SUFFIX}"
    try:
        with draft.open("wb") as file:
            with suppress(OSError):  # There may be no older file, and some disks have no modes.
                shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        if not _rename(draft, path):
            is_kept = spare and not spare.exists() and _rename(draft, spare)
            raise PermissionError(0, f"{IN_USE}. The new one is in {spare}" if is_kept else IN_USE)
        _sync_names(path.parent)
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def open_output(path: Path) -> Iterator[BinaryIO]:
    """A file that the user has named. An older one stays until the block ends without an error."""
    if is_stream(path):
        with path.open("ab") as stream:
            yield stream
        return
    final = followed(path)
    _remove_dead_drafts(final)
    spare = final.with_name(f"{final.stem}-{os.getpid()}{final.suffix}")
    with replacing(final, final.parent, spare) as file:
        yield file


def _rename(draft: Path, path: Path) -> bool:
    """Windows refuses while a reader or a virus scanner has either open, which is seldom long."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            draft.replace(path)
            return True
        except PermissionError:
            if sys.platform != "win32":
                raise
        if time.monotonic() >= deadline:
            return False
        time.sleep(0.05)


def _sync_names(folder: Path) -> None:
    """A new name is on the disk only once its folder is. Some file systems cannot do this."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _remove_dead_drafts(final: Path) -> None:
    """A run that was killed has left its own, which may be large."""
    for draft in final.parent.glob(f".{glob.escape(final.name)}.*{DRAFT_SUFFIX}"):
        import psutil

        with suppress(ValueError, OverflowError, PermissionError):
            if not psutil.pid_exists(int(draft.suffixes[-2][1:])):
                draft.unlink(missing_ok=True)
