"""`boardsim cache`."""

from typing import Annotated

import typer

from boardsim.report.terminal import printable
from boardsim.support import cache as kept
from boardsim.support.files import writing


def cache(*, clear: Annotated[bool, typer.Option("--clear", help="Empty it.")] = False) -> None:
    """Show where compiled games, fitted weights and solutions are kept."""
    for entry in kept.entries() if clear else ():
        with writing(entry):
            entry.unlink(missing_ok=True)
    megabytes = sum(kept.entries().values()) / 1e6
    print(
        printable(
            f"{kept.folder()} holds {megabytes:.1f} MB, of {kept.MOST_BYTES // 10**6} at most."
        )
    )
