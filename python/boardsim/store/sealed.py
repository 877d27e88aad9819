"""JSON files that carry a checksum, so that a cut or a change shows."""

import json
from pathlib import Path
from typing import Any

from boardsim.support.checksums import checksum
from boardsim.support.errors import InputError

MAX_BYTES = 1 << 30


class DamagedError(InputError):
    """A file of a stored run is not as it was written."""


def seal(data: dict[str, Any], indent: int | None = None) -> bytes:
    return json.dumps({**data, "sha256": checksum(data)}, indent=indent).encode() + b"\n"


def unseal(path: Path) -> dict[str, Any]:
    try:
        data = json.loads(path.read_bytes()) if path.stat().st_size <= MAX_BYTES else None
    except OSError as error:
        raise DamagedError(f"cannot read {path.name}: {error.strerror}") from None
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or data.pop("sha256", None) != checksum(data):
        raise DamagedError(f"{path.name} is cut off or altered")
    return data
