"""Checks that a file may be written where the user has asked for it."""

import os
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from boardsim.store.folder import LOCK, MANIFEST, RESULT, SUBFOLDERS, WEIGHTS
from boardsim.support.arguments import check_path
from boardsim.support.errors import require
from boardsim.support.files import IN_USE, followed, is_stream, open_output, writing
from boardsim.support.inputs import note_output, require_apart


def plan_output(path: Path, store: Path | None = None) -> None:
    """Find out before any game is played. `store` is the run's own, which may not be there yet."""
    note_output(path)
    final, folder = followed(path), store and followed(store)
    require(not (folder and folder.is_relative_to(final)), f"{path} is needed for the store")
    with writing(path):
        _require_replaceable(path, folder)
        if sys.platform == "win32" and path.is_file():
            try:
                path.open("r+b").close()  # A spreadsheet program locks what it shows.
            except PermissionError:
                raise PermissionError(0, IN_USE) from None
        if not is_stream(path) and (final.parent != folder or final.parent.exists()):
            tempfile.TemporaryFile(dir=final.parent).close()


def save_text(
    destination: str | os.PathLike[str], text: str | bytes, inputs: Iterable[Path] = ()
) -> None:
    require_apart(path := check_path("path", destination), inputs)
    with writing(path):
        _require_replaceable(path, None)
        with open_output(path) as file:
            file.write(text.encode(errors="replace") if isinstance(text, str) else text)


def _require_replaceable(path: Path, store: Path | None) -> None:
    if path.is_dir():
        raise IsADirectoryError(0, "it is a folder")
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(0, "it is read-only")
    final = followed(path)
    # A store has these names at its top, and all that is in its subfolders.
    subfolders = (*SUBFOLDERS.values(), WEIGHTS)
    owners = [final.parent] if final.name in (MANIFEST, RESULT, LOCK, *subfolders) else []
    owners += [final.parent.parent] if final.parent.name in subfolders else []
    for folder in owners:
        is_store = folder == store or _holds_a_run(folder)
        require(not is_store, f"{path} would be a file of the store {folder}; choose another name")


def _holds_a_run(folder: Path) -> bool:
    """Other programs have a manifest.json too."""
    if not (folder / MANIFEST).is_file():
        return False
    with (folder / MANIFEST).open("rb") as file:
        return b'"boardsim":' in file.read(100) or (folder / SUBFOLDERS["json"]).is_dir()
