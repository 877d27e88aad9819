"""Has a designer's game compiled once, or says why it cannot be, and how to do without."""

import threading
from typing import Any

from boardsim.kit.complaints import complaint_about
from boardsim.kit.layout import Layout
from boardsim.kit.source import Code
from boardsim.support.errors import Blame, GameError
from boardsim.support.extras import MissingExtraError, import_extra

INTERPRETED = (
    'To run it interpreted, which is far slower, give --engine reference or engine="reference", '
    "or set BOARDSIM_INTERPRET=1 for every command."
)

# Numba never frees what it has compiled, so dropping an entry would gain nothing.
_compiled: dict[tuple[str, int], Any] = {}
_compiling = threading.Lock()


def compiled_entry(fingerprint: str, code: Code, layout: Layout) -> int:
    with _compiling:
        if (key := (fingerprint, layout.players)) not in _compiled:
            _compiled[key] = _compile(code, layout)
        return int(_compiled[key].address)


def _compile(code: Code, layout: Layout) -> Any:
    title = layout.blueprint.title
    try:
        import_extra("numba", "jit", f"compiling {title}")
    except MissingExtraError as missing:
        raise MissingExtraError(f"{missing}. {INTERPRETED}") from None
    from boardsim.kit.compiler import compile_game

    try:
        return compile_game(code, layout)
    except Exception as failure:  # Numba raises many kinds.
        cause, line = complaint_about(failure, code)
    error = GameError(f"{title} cannot be compiled: {cause}")
    error._kind, error._cause = "uncompiled", cause
    error.add_note(Blame(f"    {line}\n" * bool(line) + INTERPRETED))
    raise error
