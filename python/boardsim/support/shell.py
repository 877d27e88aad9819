"""Commands as a user would type them."""

import re
import shlex
import sys
from collections.abc import Iterable


def command_line(words: Iterable[str]) -> str:
    if sys.platform != "win32":
        return shlex.join(words)
    # Its command prompt knows only double quotes. Within them, both of its shells take "" for one.
    plain = re.compile(r"[\w+=:./\\-]+")
    return " ".join(w if plain.fullmatch(w) else '"' + w.replace('"', '""') + '"' for w in words)
