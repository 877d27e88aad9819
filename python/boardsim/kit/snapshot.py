"""One copy of a game's class and of all that its methods reach, from which everything plays.

It is a pickle in which a function is its text. So it opens without the game's files, in any Python.
Stored pickles hold it, so the kinds that `_Loader` makes, and their arguments, must stay.
"""

import ast
import builtins
import collections
import copyreg
import functools
import importlib
import io
import pickle
from contextlib import suppress
from dataclasses import astuple, dataclass, field
from enum import Enum
from types import (
    CellType,
    CodeType,
    FunctionType,
    GetSetDescriptorType,
    MemberDescriptorType,
    ModuleType,
)
from typing import Any

import cloudpickle
import numpy as np

from boardsim import _stored
from boardsim.kit import declarations, guards, numbers
from boardsim.kit.tables.declaration import Column, Table
from boardsim.kit.texts import TEXT, Written, written_for
from boardsim.support.errors import InputError
from boardsim.usercode.loading import is_library, operands

EXAMPLES = "boardsim.kit.examples"
_OF_CHANCE = ("random", "secrets", "numpy.random")
_BUILTINS = vars(builtins) | {"sum": numbers.add_up}
_NOT_MEMBERS = (
    "__sources__",
    "__order__",
    "__files__",
    "__slots__",
    "__annotations__",
    "_abc_impl",
    "__abstractmethods__",
    "__init_subclass__",
    "__classcell__",
)


@dataclass(frozen=True)
class Snapshot:
    data: bytes
    local: list[object] = field(default_factory=list)
    """What no pickle can hold, such as an open file. In another process it is `None`."""

    @classmethod
    def of_class(cls, game: type[declarations.Game], package: str) -> "Snapshot":
        """The game's own `package` is copied even if it is installed."""
        copier = _Copier(file := io.BytesIO(), package, game.__sources__)
        copier.dump(game)
        return cls(file.getvalue(), copier.local)

    def open(self) -> "Opened":
        loader = _Loader(self)
        game = loader.load()
        uses_numpys = any("random" in operands(f.__code__, "LOAD_ATTR") for f in loader.functions)
        names = loader.libraries | (
            {"numpy.random"} if uses_numpys and "numpy" in loader.libraries else set()
        )
        return Opened(game, loader.functions, any(map(_names_chance, names)))


@dataclass(frozen=True)
class Opened:
    game: type[declarations.Game]
    """Its functions have the guards."""
    functions: list[FunctionType]
    has_own_chance: bool


def is_of_chance(value: object) -> bool:
    """Whether it is a random generator other than ours, a method of one, or the module of one."""
    owner = type(getattr(value, "__self__", value)).__module__
    return _names_chance(value.__name__ if isinstance(value, ModuleType) else owner)


def _names_chance(module: str) -> bool:
    return module.lstrip("_") in _OF_CHANCE or module.startswith("numpy.random.")


def _made(kind: str, *parts: Any, state: Any = None) -> tuple[Any, ...]:
    """What `__reduce__` returns. A state comes later, so that it may refer to its own object."""
    setter = functools.partial(_stored.restore, f"{kind}_state") if state else None
    return _stored.restore, (kind, *parts), state or None, None, None, setter


@dataclass(eq=False)
class _Globals:
    name: str

    def __reduce__(self) -> tuple[Any, ...]:
        return _made("globals", self.name)


class _Copier(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO, package: str, texts: dict[str, str]) -> None:
        super().__init__(file, protocol=5)
        self.local: list[object] = []
        self._package, self._texts = package, dict(texts)
        self._globals: dict[int, _Globals] = {}
        self._is_library = functools.cache(is_library)

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, FunctionType) and self._is_own(value.__globals__.get("__name__")):
            return self._function(value)
        if isinstance(value, ModuleType):
            return self._module(value)
        if isinstance(value, Table | Column):
            raise InputError(
                "a method uses a kit.Table from outside the class, which no rule could change; "
                'write cards = kit.Table("cards.csv") in the class, and read self.cards'
            )
        if isinstance(value, type):
            is_made_by_exec = value.__module__ == "builtins" and "__module__" in vars(value)
            is_own = is_made_by_exec or self._is_own(value.__module__)
            return _class(value) if is_own else super().reducer_override(value)
        if type(value) is np.ndarray and np.can_cast(value.dtype, np.int64):
            return _made("array", value.ravel().tolist(), value.shape, value.dtype.kind == "b")
        if isinstance(value, np.generic):
            return _made("same", value.item())
        if hasattr(type(value), "cache_info") or hasattr(type(value), "inspect_llvm"):
            return _made("same", value.__wrapped__)  # It is under functools.cache, or Numba's jit.
        if not _can_pickle(value, self.dispatch_table):
            self.local.append(value)
            return _made("local", len(self.local) - 1)
        return super().reducer_override(value)

    def _is_own(self, module: object) -> bool:
        top = str(module).partition(".")[0]
        return str(module).startswith(EXAMPLES) or top == self._package or not self._is_library(top)

    def _globals_of(self, names: dict[str, Any]) -> _Globals:
        return self._globals.setdefault(id(names), _Globals(str(names.get("__name__"))))

    def _function(self, function: FunctionType) -> tuple[Any, ...]:
        code, names, cells = function.__code__, function.__globals__, {}
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            with suppress(ValueError):  # It is still empty.
                cells[name] = cell.cell_contents
        written, read = (
            written_for(code, self._texts),
            [*operands(code, "LOAD_GLOBAL", "LOAD_NAME")],
        )
        if written:  # Python leaves out code that cannot run, but the compiler reads all the text.
            found = (node.id for node in ast.walk(written.tree) if isinstance(node, ast.Name))
            read += [name for name in found if name not in code.co_varnames + code.co_cellvars]
        used = {name: names[name] for name in read if name in names}
        state = used, cells, function.__defaults__, function.__kwdefaults__
        if not written:
            return _made("function", self._globals_of(names), code.co_freevars, code, state=state)
        file, text, *place = astuple(written)
        # A pickle holds a text once, if it is the same object each time.
        body = file, self._texts.setdefault(file, text), *place
        return _made("function", self._globals_of(names), code.co_freevars, body, state=state)

    def _module(self, module: ModuleType) -> tuple[Any, ...]:
        is_compiled = not str(vars(module).get("__file__") or ".py").endswith(".py")
        if is_compiled or not self._is_own(module.__name__):
            return _made("library", module.__name__)
        members = {name: own for name, own in vars(module).items() if not name.startswith("__")}
        return _made("same", self._globals_of(vars(module)), state=members)


def _can_pickle(value: Any, reducers: Any) -> bool:
    if isinstance(value, FunctionType) or (
        type(value) in reducers and not isinstance(value, io.IOBase)
    ):
        return True
    try:
        value.__reduce_ex__(5)
    except Exception:  # Each class raises its own.
        return type(value) in copyreg.dispatch_table
    return True


def _class(kind: type) -> tuple[Any, ...]:
    given: set[str] = {*_NOT_MEMBERS}
    parts: tuple[Any, ...] = "class", kind.__name__, kind.__bases__
    if issubclass(kind, Enum):
        values = {name: member.value for name, member in kind.__members__.items()}
        parts = "enum", kind.__name__, kind.__bases__, values
        given |= {name for name in vars(kind) if name.startswith("_")} | values.keys()
    elif issubclass(kind, tuple) and (fields := vars(kind).get("_fields")):
        parts = "named_tuple", kind.__name__, fields, kind.__new__.__defaults__
        given |= vars(collections.namedtuple("Any", fields, rename=True)).keys() | {
            "__orig_bases__"
        }
    skipped = (declarations.Declaration, GetSetDescriptorType, MemberDescriptorType)
    members = {n: m for n, m in vars(kind).items() if n not in given and not isinstance(m, skipped)}
    return _made("same", _Deferred(parts), state=members)


@dataclass
class _Deferred:
    parts: tuple[Any, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return _made(*self.parts)


class _Loader(pickle.Unpickler):
    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(io.BytesIO(snapshot.data))
        self._local = snapshot.local
        self.functions: list[FunctionType] = []
        self.libraries: set[str] = set()

    def find_class(self, module: str, name: str) -> Any:
        self.libraries.add(module)
        found = super().find_class(module, name)
        return self._make if found is _stored.restore else found

    def _make(self, kind: str, *parts: Any) -> Any:
        maker = getattr(self, f"_make_{kind}", None)
        return maker(*parts) if maker else _stored.restore(kind, *parts)

    def _make_same(self, value: object) -> object:
        return value

    def _make_same_state(self, holder: object, members: dict[str, Any]) -> None:
        for name, member in members.items():
            setattr(holder, name, member)

    def _make_local(self, number: int) -> object:
        return self._local[number] if self._local else None

    def _make_library(self, name: str) -> ModuleType:
        self.libraries.add(name)
        return importlib.import_module(name)

    def _make_array(self, items: list[int], shape: tuple[int, ...], is_mask: bool) -> object:
        return numbers.plain(np.array(items, bool if is_mask else np.int64).reshape(shape))

    def _make_globals(self, name: str) -> ModuleType:
        vars(module := ModuleType(name)).update(
            {guards.NUMBERS: numbers, "__builtins__": _BUILTINS}
        )
        return module

    def _make_class(self, name: str, bases: tuple[type, ...]) -> type:
        return type(name, bases, {})

    def _make_enum(self, name: str, bases: tuple[Any, ...], values: dict[str, Any]) -> object:
        return bases[-1](name, values, type=bases[0] if bases[1:] else None, module="<game>")

    def _make_named_tuple(self, name: str, fields: tuple[str, ...], defaults: Any) -> type:
        return collections.namedtuple(name, fields, rename=True, defaults=defaults, module="<game>")

    def _make_function(self, module: ModuleType, free: tuple[str, ...], body: Any) -> FunctionType:
        written = None if isinstance(body, CodeType) else Written(*body)
        code = guards.guarded_code(written, free) if written else body
        cells = tuple(CellType() for _ in code.co_freevars)
        function = FunctionType(code, vars(module), closure=cells)
        setattr(function, TEXT, written)
        self.functions.append(function)
        return function

    def _make_function_state(self, function: FunctionType, state: tuple[Any, ...]) -> None:
        used, cells, function.__defaults__, function.__kwdefaults__ = state
        function.__globals__.update(used)
        for name, cell in zip(
            function.__code__.co_freevars, function.__closure__ or (), strict=True
        ):
            if name in cells:
                cell.cell_contents = cells[name]
