"""Chooses among the builds of the native core."""

import os

from boardsim import _core
from boardsim.errors import InputError, brief


def cpu_level() -> str:
    """The level that `BOARDSIM_CPU` names, or else the fastest that this CPU runs."""
    usable = _core.cpu_levels()
    wanted = os.environ.get("BOARDSIM_CPU") or usable[-1]
    if wanted not in usable:
        raise InputError(f"BOARDSIM_CPU is {brief(wanted)}, but this CPU runs {', '.join(usable)}")
    return wanted
