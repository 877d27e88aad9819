"""Imports a user's agent, so that it plays with the modules of its own folder, as they now are."""

import dis
import importlib
import importlib.util
import site
import sys
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, ClassVar

from boardsim.support.errors import InputError, require
from boardsim.support.inputs import note_input

_INSTALLED = [*site.getsitepackages(), site.getusersitepackages()]


def is_library(module: str) -> bool:
    """Whether a module is Python's, ours or an installed package's, and so no user's helper."""
    top = module.partition(".")[0]
    is_ours = top in sys.stdlib_module_names or top == "boardsim"
    return is_ours or PathFinder.find_spec(top, _INSTALLED) is not None


def imported_by(code: CodeType) -> list[str]:
    """The packages that some code imports. `from . import name` gives an empty name."""
    return [name.partition(".")[0] for name in operands(code, "IMPORT_NAME")]


def operands(code: CodeType, *operations: str) -> list[str]:
    """The names that these instructions take, in some code and in the functions within it."""
    own = [each.argval for each in dis.get_instructions(code) if each.opname in operations]
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return own + [name for each in inner for name in operands(each, *operations)]


class _SourceOnlyLoader(SourceFileLoader):
    """Cached bytecode misses an edit that keeps a file's size and falls in the same second."""

    def path_stats(self, path: str) -> Any:
        raise OSError


class Home:
    """The folder of one agent, and the helpers that it has imported from there.

    Python has one module for each name, so the helpers of one home at a time are in `sys.modules`.
    """

    _lock: ClassVar = threading.RLock()
    _current: ClassVar["Home | None"] = None
    _all: ClassVar = weakref.WeakSet["Home"]()

    def __init__(self, folder: Path) -> None:
        self._folder, self._modules = str(folder), dict[str, ModuleType | None]()
        self._guests = threading.local()
        self._all.add(self)

    def find_spec(self, name: str, path: Any, target: object = None) -> ModuleSpec | None:
        """Python's import system asks this first. It answers only for the agent's own imports."""
        if not getattr(self._guests, "is_inside", False):
            return None
        top, _, within = name.partition(".")
        if top not in self._modules if within else is_library(name):
            return None
        spec = PathFinder.find_spec(name, path if within else [self._folder])
        # A folder without __init__.py is a package only if nothing else has its name.
        if not spec or (not spec.loader and getattr(PathFinder.find_spec(name), "loader", None)):
            return None
        if type(spec.loader) is SourceFileLoader:
            spec.loader = _SourceOnlyLoader(name, spec.loader.path)
        self._modules[name] = None
        return spec

    @contextmanager
    def entered(self) -> Iterator[None]:
        # Agents of different homes take turns. One alone may play on several threads at once.
        with self._lock if len(self._all) > 1 or Home._current is not self else nullcontext():
            if Home._current is not self:
                if Home._current:
                    Home._current._leave()
                Home._current = self
                sys.meta_path.insert(0, self)
                sys.path.append(self._folder)
                sys.modules.update({name: own for name, own in self._modules.items() if own})
            self._guests.is_inside = True
            try:
                yield
            finally:
                self._guests.is_inside = False

    def _leave(self) -> None:
        self._modules = {name: sys.modules.pop(name, None) for name in self._modules}
        sys.meta_path[:] = [finder for finder in sys.meta_path if finder is not self]
        if self._folder in sys.path:
            del sys.path[-1 - sys.path[::-1].index(self._folder)]

    def load(self, source: str) -> ModuleType:
        """Takes `my_bot.py` or `package.module`. This runs the user's code."""
        importlib.invalidate_caches()
        try:
            with self.entered():
                is_file = source.endswith(".py")
                module = _run_file(Path(source)) if is_file else importlib.import_module(source)
                used = [module, *map(sys.modules.get, self._modules)]
        except InputError:
            raise
        except (Exception, SystemExit) as error:
            raise InputError(f"loading it raised {type(error).__name__}: {error}") from error
        for file in filter(None, (getattr(each, "__file__", None) for each in used)):
            note_input(Path(file))
            code = compile(Path(file).read_bytes() if file.endswith(".py") else "", file, "exec")
            for name in filter(None, imported_by(code)):
                self._require_own(name)
        return module

    def _require_own(self, name: str) -> None:
        """A module that the caller has imported from elsewhere would pass for this one's helper."""
        own = None if is_library(name) else PathFinder.find_spec(name, [self._folder])
        found = getattr(sys.modules.get(name), "__file__", None)
        if own and own.origin and found:
            advice = f"{name} is already imported from {found}; rename one of the two"
            require(Path(found).samefile(own.origin), f"it imports {own.origin}, but {advice}")


def _run_file(path: Path) -> ModuleType:
    # The path is its name, so that a bot called random.py replaces nothing.
    name = f"<agent {path.resolve()}>".replace(".", "_")
    spec = importlib.util.spec_from_file_location(
        name, path, loader=_SourceOnlyLoader(name, str(path))
    )
    if not path.is_file() or spec is None or spec.loader is None:
        raise InputError("there is no such file")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
