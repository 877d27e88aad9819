"""Notes which files a user's module reads while it is loaded, so that no output replaces one."""

import importlib.util
import os
import sys
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import Any

_LIBRARIES = tuple(os.path.join(each, "lib") for each in (sys.prefix, sys.base_prefix))  # noqa: PTH118
_read: dict[str, set[Path]] = defaultdict(set)


def take_files_read_by(module: str, is_finished: bool = False) -> set[Path]:
    """With those of the modules that it was the first to import."""
    return _read.pop(module, set()) if is_finished else set(_read[module])


def note_read_by(module: str, file: Path) -> None:
    """For a file that boardsim reads on its behalf."""
    _read[module].add(file)


def _note(event: str, arguments: tuple[Any, ...]) -> None:
    is_read = event == "open" and not arguments[2] & (os.O_WRONLY | os.O_CREAT)
    if not (is_read or event == "sqlite3.connect") or isinstance(arguments[0], int):
        return
    file = os.fsdecode(arguments[0])
    with suppress(ValueError):
        file = importlib.util.source_from_cache(file) if file.endswith(".pyc") else file
    frame: FrameType | None = None if file.startswith(_LIBRARIES) else sys._getframe().f_back
    while frame and not (name := str(frame.f_globals.get("__name__"))).startswith("boardsim."):
        if frame.f_code.co_name == "<module>":
            _read[name].add(Path(file).absolute())
        frame = frame.f_back


sys.addaudithook(_note)
