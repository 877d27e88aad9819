"""The user's folder of things that took long to work out. Losing any of it costs only time."""

import hashlib
import os
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from boardsim.support.checksums import checksum
from boardsim.support.version import __version__

MOST_BYTES = 500_000_000
# The folder may be one that holds other files too, which must never be removed.
_SUFFIX = ".boardsim-cache"


def folder() -> Path:
    return Path(os.environ.get("BOARDSIM_CACHE") or user_cache_path("boardsim", appauthor=False))


def read(*key: object) -> bytes | None:
    """The key is plain data, and must hold all that the content depends on."""
    path = _path_of(key)
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    with suppress(OSError):
        path.touch()
    seal, content = stored[:32], stored[32:]
    return content if seal == _seal(path, content) else None


def write(content: bytes, *key: object) -> None:
    """It then drops the entries that have gone unused for longest, down to `MOST_BYTES`."""
    path = _path_of(key)
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor, draft = tempfile.mkstemp(_SUFFIX, dir=path.parent)
        with os.fdopen(descriptor, "wb") as file:
            file.write(_seal(path, content) + content)
        Path(draft).replace(path)
        room = MOST_BYTES
        for entry, size in entries().items():
            if (room := room - size) < 0:
                entry.unlink(missing_ok=True)


def entries() -> dict[Path, int]:
    """With their sizes, the latest used first."""
    found = {}
    for path in folder().glob(f"*{_SUFFIX}"):
        with suppress(OSError):  # Another command may just have removed it.
            found[path] = path.stat()
    latest_first = sorted(found, key=lambda path: -found[path].st_mtime_ns)
    return {path: found[path].st_size for path in latest_first}


def _path_of(key: object) -> Path:
    return folder() / f"{checksum([__version__, key])[:40]}{_SUFFIX}"


def _seal(path: Path, content: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + content).digest()
