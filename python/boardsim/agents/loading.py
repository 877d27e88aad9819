"""Imports the module of a user's agent."""

import functools
import hashlib
import importlib
import importlib.util
import sys
from pathlib import Path
from types import ModuleType

from boardsim.support.errors import InputError


def load_module(source: str) -> ModuleType:
    """Takes `my_bot.py` or `package.module`. This runs the user's code."""
    try:
        return _run_file(Path(source)) if source.endswith(".py") else _import(source)
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(f"loading it raised {type(error).__name__}: {error}") from error


@functools.cache
def checksum_of(module: ModuleType) -> str:
    """Kept from the first look, as a module stays in memory when its file changes."""
    path = Path(getattr(module, "__file__", None) or "")
    is_python = path.suffix == ".py" and path.is_file()
    return hashlib.sha256(path.read_bytes()).hexdigest() if is_python else ""


def _import(name: str) -> ModuleType:
    _make_importable(Path.cwd())
    return importlib.import_module(name)


def _run_file(path: Path) -> ModuleType:
    # The path is its name, so that a bot called random.py replaces nothing.
    name = f"<agent {path.resolve()}>".replace(".", "_")
    spec = importlib.util.spec_from_file_location(name, path)
    if not path.is_file() or spec is None or spec.loader is None:
        raise InputError("there is no such file")
    _make_importable(path.resolve().parent)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _make_importable(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
