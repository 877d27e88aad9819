"""Imports a user's agent or game, so that it has the modules of its own folder, as they now are."""

import dis
import hashlib
import importlib
import importlib.util
import os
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
    """The folder of an agent or a game, with the helpers and the paths that it has brought in.

    Python has one module for each name, so they are in place only while that code runs.
    """

    _turns: ClassVar = threading.RLock()
    _all: ClassVar = weakref.WeakSet["Home"]()

    def __init__(self, folder: Path) -> None:
        self._folder, self._paths = str(folder), [str(folder)]
        self._modules: dict[str, ModuleType | None] = {}
        self._callers_paths: list[str] = []
        self._callers: dict[str, ModuleType] = {}
        self._guests, self._door = 0, threading.Lock()
        self._all.add(self)

    @contextmanager
    def entered(self) -> Iterator[None]:
        # Agents of different homes take turns. One alone may play on several threads at once.
        with self._turns if len(self._all) > 1 else nullcontext():
            with self._door:
                if (guests := self._guests + 1) == 1:
                    self._move_in()
                self._guests = guests
            try:
                yield
            finally:
                with self._door:
                    self._guests -= 1
                    if not self._guests:
                        self._move_out()

    def import_anew(self) -> None:
        """Have the helpers read from their files, even those that the caller has imported."""
        importlib.invalidate_caches()
        for name, module in list(sys.modules.items()):
            file, top = str(getattr(module, "__dict__", {}).get("__file__")), name.partition(".")[0]
            own = os.path.join(self._folder, top)  # noqa: PTH118  (There are thousands.)
            is_here = file == f"{own}.py" or (
                file.startswith(own + os.sep) and file.endswith(".py")
            )
            if is_here and not is_library(name):
                self._modules[name] = None

    def load(self, source: str) -> ModuleType:
        """Takes `my_bot.py` or `package.module`. This runs the user's code."""
        importlib.invalidate_caches()
        with self.entered():
            try:
                is_file = source.endswith(".py")
                module = _run_file(Path(source)) if is_file else importlib.import_module(source)
            except InputError:
                raise
            except (Exception, SystemExit) as error:
                raise InputError(f"loading it raised {type(error).__name__}: {error}") from error
            if file := getattr(module, "__file__", None):
                note_input(Path(file))
                self.note_helpers(code_in(Path(file)))
        return module

    def note_helpers(self, code: CodeType) -> None:
        """Note as inputs the files that this code imports from here, and those that they do."""
        codes, files = [code], set[Path]()
        for each in codes:
            for name in filter(None, imported_by(each)):
                for file in sorted({*self._helper_files(name)} - files):
                    note_input(file)
                    files.add(file)
                    codes.append(code_in(file))

    def find_spec(self, name: str, path: Any, target: object = None) -> ModuleSpec | None:
        """Python's import system asks this first."""
        top, _, within = name.partition(".")
        if within and top not in self._modules:
            return None
        if spec := PathFinder.find_spec(name, path) if within else self._helper(name):
            self._modules[name] = None
            if type(spec.loader) is SourceFileLoader:
                spec.loader = _SourceOnlyLoader(name, spec.loader.path)
        return spec

    def _helper(self, name: str) -> ModuleSpec | None:
        paths = [*self._added_paths(), self._folder]
        spec = None if is_library(name) else PathFinder.find_spec(name, paths)
        # A folder without __init__.py is a package only if nothing else has its name.
        is_hidden = spec and not spec.loader and getattr(PathFinder.find_spec(name), "loader", None)
        return None if is_hidden else spec

    def _helper_files(self, name: str) -> list[Path]:
        """It refuses a helper for which a module of the caller's, from elsewhere, would pass."""
        spec, found = self._helper(name), getattr(sys.modules.get(name), "__file__", None)
        if spec and spec.origin and found:
            advice = f"{name} is already imported from {found}; rename one of the two"
            require(Path(found).samefile(spec.origin), f"it imports {spec.origin}, but {advice}")
        return files_of(spec)

    def _added_paths(self) -> list[str]:
        return [path for path in sys.path if path not in self._callers_paths]

    def _move_in(self) -> None:
        self._callers_paths = sys.path.copy()
        sys.path += self._paths
        sys.meta_path.insert(0, self)
        # What the caller has since imported under the same names waits here in the meantime.
        self._callers = {
            name: sys.modules.pop(name) for name in self._modules if name in sys.modules
        }
        sys.modules.update({name: module for name, module in self._modules.items() if module})

    def _move_out(self) -> None:
        self._paths, sys.path[:] = self._added_paths(), self._callers_paths
        sys.meta_path.remove(self)
        self._modules = {name: sys.modules.pop(name, None) for name in self._modules}
        sys.modules.update(self._callers)


def files_of(spec: ModuleSpec | None) -> list[Path]:
    """The file of a module, or all those of a package."""
    if spec and (folders := spec.submodule_search_locations):
        return sorted(file for folder in folders for file in Path(folder).rglob("*.py"))
    return [Path(spec.origin)] if spec and spec.origin else []


def code_in(file: Path) -> CodeType:
    """A file that is not Python gives code that holds its checksum."""
    content = file.read_bytes()
    try:
        return compile(content, file, "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        return compile(repr(hashlib.sha256(content).digest()), file, "eval")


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
