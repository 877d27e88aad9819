"""Reads the TOML files that users write, as editors on any system save them."""

import json
import re
from pathlib import Path
from typing import Any

from boardsim.rules.spelling import Spelling
from boardsim.rules.syntax import PATH_HINT, parse_toml
from boardsim.support.errors import RulesError, brief, naming
from boardsim.support.inputs import note_input

FILE_FORMAT = 1
MAX_FILE_BYTES = 1_000_000
_LONGEST_PATH = 4096


def read_toml(path: Path, game: str, spelling: Spelling) -> dict[str, Any]:
    """Read a file for `game`. Keys come back in our spelling, and without `format` and `game`."""
    note_input(path)
    with naming(path if len(str(path)) < _LONGEST_PATH else brief(str(path))):
        data: dict[str, Any] = spelling.keys(parse_toml(read_text(path)))
        if not data:
            raise RulesError("the file is empty")
        version = data.pop("format", FILE_FORMAT)
        if type(version) is not int or version != FILE_FORMAT:
            raise RulesError(f"format is {brief(version)}, but this release reads {FILE_FORMAT}")
        meant_for = data.pop("game", game)
        if not isinstance(meant_for, str) or spelling.name(meant_for) != game:
            raise RulesError(f"the file is for the game {brief(meant_for)}, not {game!r}")
        return data


def read_text(path: Path, most_bytes: int = MAX_FILE_BYTES, errors: str = "strict") -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(most_bytes + 1)
    except (OSError, ValueError) as error:
        # In double quotes, the backslash of "new\table.toml" has become a tab.
        hint = f"; {PATH_HINT}" if re.search(r"[\\\x08-\r]", str(path)) else ""
        raise RulesError(f"cannot read it: {getattr(error, 'strerror', error)}{hint}") from None
    if len(raw) > most_bytes:
        raise RulesError(f"the file is larger than the limit of {most_bytes:,} bytes")
    try:
        text = raw.decode(json.detect_encoding(raw), errors)
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise RulesError(f"line {line} is not UTF-8 or UTF-16 text; save it as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")
