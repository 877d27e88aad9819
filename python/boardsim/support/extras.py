"""Imports what only an extra installs."""

import importlib
from typing import Any

from boardsim.support.errors import InputError


class MissingExtraError(InputError, ImportError):
    """The message has the command that installs it."""


def import_extra(module: str, extra: str, purpose: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError:
        raise MissingExtraError(
            f"{purpose} needs {module.partition('.')[0]}; in boardsim's folder, run: "
            f'pip install ".[{extra}]"'
        ) from None
