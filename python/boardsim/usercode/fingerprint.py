"""Works out what a user's agent or game is: a hash of its code, and of the values within reach."""

import copyreg
import functools
import hashlib
import importlib.util
import logging
import marshal
import os
import sys
import threading
import weakref
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import (
    CodeType,
    FunctionType,
    GetSetDescriptorType,
    MappingProxyType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
)
from typing import Any

from boardsim import _core
from boardsim.model.stream import Stream
from boardsim.usercode.loading import code_in, files_of, imported_by, is_library, operands

_PLAIN = (type(None), bool, int, float, complex, str, type(...))
# These are no part of an agent, or differ from one process to the next and decide no move.
_INERT = (
    *(type(threading.Lock()), type(threading.RLock()), threading.Condition, logging.Logger),
    *(type(os.environ), _core.Stream, Stream),
)
_MAX_DEPTH = 120
_MANY_ITEMS = 100
_CODE = ("co_code", "co_consts", "co_names", "co_varnames", "co_argcount", "co_exceptiontable")
_is_library = functools.cache(is_library)


class Fingerprint:
    """Libraries count by their names alone, but for the `package` that the agent itself is from."""

    def __init__(self, agent: object, package: str) -> None:
        self.unseen: list[str] = []
        """The types of the parts that cannot be looked into, such as a connection."""
        self._package = package
        self._known: dict[object, tuple[object, bytes]] = {}
        self._depth = 0
        self.text = self._hash(agent).hex()[:20]

    def _hash(self, value: Any) -> bytes:
        if type(value) in _PLAIN:
            return ascii(hex(value) if type(value) is int else [value]).encode()
        if type(value) in (list, tuple, dict, set) and len(value) >= _MANY_ITEMS:
            with suppress(ValueError):  # A large table of plain values is hashed in one go.
                value = marshal.dumps(value, 2)
        if type(value) is bytes:
            return hashlib.sha256(value).digest()
        if id(value) not in self._known:
            self._known[id(value)] = value, b"itself"
            self._depth += 1
            parts = self._parts(value) if self._depth < _MAX_DEPTH else self._unseen(value, "deep ")
            digest = hashlib.sha256(b"\0".join(map(self._hash, parts))).digest()
            self._known[id(value)], self._depth = (value, digest), self._depth - 1
        return self._known[id(value)][1]

    def _parts(self, value: Any) -> list[Any]:
        """What makes up a value, apart from names and lines, which change no move."""
        kind = type(value)
        if kind in (list, tuple, dict):
            return [kind.__name__, *value, *(list(value.values()) if kind is dict else ())]
        if isinstance(value, set | frozenset):
            return ["set", *sorted(map(self._hash, list(value)))]
        if kind is CodeType:
            return [*(getattr(value, name) for name in _CODE), *self._late_imports(value)]
        if isinstance(value, ModuleType):
            return self._module(value)
        if name := self._library_name(value):
            return [name]
        if isinstance(value, type):
            return [type(value), value.__bases__, _members(value)]
        if kind is FunctionType:
            return self._function(value)
        if kind is MethodType:
            return [value.__func__, value.__self__]
        if kind in (property, functools.cached_property, staticmethod, classmethod):
            return [getattr(value, name, None) for name in ("fget", "func", "__func__")]
        return self._instance(value)

    def _is_users(self, module: object) -> bool:
        top = str(module).partition(".")[0]
        return top == self._package or not _is_library(top)

    def _library_name(self, value: Any) -> str | None:
        """Such as `random.choice`, which is a method of a generator that is no part of an agent."""
        if not callable(value):
            return None
        module = getattr(value, "__module__", None)
        module = module or type(getattr(value, "__self__", value)).__module__
        name = getattr(value, "__name__", None)
        if self._is_users(module) or not isinstance(name, str):
            return None
        is_offered = getattr(sys.modules.get(module), name, None) is value
        # A class that `exec` has made claims to be from builtins.
        is_theirs = isinstance(value, type) and not (
            module == "builtins" and "__module__" in vars(value)
        )
        return f"{module}.{name}" if is_offered or is_theirs else None

    def _module(self, module: ModuleType) -> list[Any]:
        if not self._is_users(module.__name__):
            return [module.__name__]
        return [_machine_code(module), _members(module)]

    def _function(self, function: FunctionType) -> list[Any]:
        cells = [_content(cell) for cell in function.__closure__ or ()]
        given = [cells, function.__defaults__, function.__kwdefaults__, _members(function)]
        names = function.__globals__
        if not self._is_users(names.get("__name__")):
            return [function.__code__.co_qualname, *given]
        used = operands(function.__code__, "LOAD_GLOBAL", "LOAD_NAME")
        if "globals" in used:
            used = sorted(name for name in names if not name.startswith("__"))
        return [function.__code__, *given, {name: names[name] for name in used if name in names}]

    def _late_imports(self, code: CodeType) -> Iterator[Any]:
        """What a function imports when called is known by its files, and as it is loaded."""
        for name in dict.fromkeys(imported_by(code)):
            name = name or self._package
            if name and self._is_users(name) and name not in self._known:
                self._known[name] = name, b""
                spec = None if name == "__main__" else importlib.util.find_spec(name)
                yield [sys.modules.get(name), *map(code_in, files_of(spec))]

    def _instance(self, value: Any) -> list[Any]:
        kind, numpys = type(value), getattr(sys.modules.get("numpy.random.mtrand"), "_rand", None)
        if isinstance(value, _INERT) or id(value) in map(id, (sys.stdout, sys.stderr, numpys)):
            return []
        if kind.__name__ == "PyCapsule":
            return list(holder_of(value) or self._unseen(value))
        if "__wrapped__" in getattr(value, "__dict__", ()) and not self._is_users(kind.__module__):
            return [kind, value.__wrapped__]  # such as a function under functools.cache
        if kind in (MappingProxyType, weakref.ref):
            return [value() if callable(value) else dict(value)]
        if hasattr(kind, "detach") and hasattr(kind, "tolist"):
            return [str(value.dtype), value.tolist()]  # A tensor's pickle holds addresses.
        try:
            # What pickle would save is all that a worker gets.
            reducer = copyreg.dispatch_table.get(kind)
            saved: Any = reducer(value) if reducer else value.__reduce_ex__(4)
            if isinstance(saved, str):
                return [saved, sys.modules.get(getattr(value, "__module__", ""))]
            state = saved[2] if len(saved) > 2 else None
            if hasattr(kind, "__slots__") and type(state) is tuple and len(state) == 2:
                with suppress(TypeError):  # On a cluster, the slots may have become a dict.
                    state = (state[0] or {}) | state[1]
            return [kind, *saved[:2], state, *(list(items or ()) for items in saved[3:5])]
        except Exception:
            return self._unseen(value)

    def _unseen(self, value: object, how: str = "") -> list[Any]:
        self.unseen.append(how + type(value).__name__)
        return [type(value).__name__]


def holder_of(capsule: object) -> tuple[ModuleType, str] | None:
    """The compiled module that offers a capsule, and its name there."""
    for module in list(sys.modules.values()):
        if isinstance(module, ModuleType) and _is_compiled(module):
            for name in (name for name, value in vars(module).items() if value is capsule):
                return module, name
    return None


def _members(holder: object) -> dict[str, Any]:
    """Without Python's own bookkeeping, which differs from one process to the next."""

    def counts(name: str, value: object) -> bool:
        if name in ("name", "version"):  # A store compares these by themselves.
            return not isinstance(holder, FunctionType)
        if name == "__loader__" or isinstance(value, MemberDescriptorType | GetSetDescriptorType):
            return False
        is_code = callable(value) or hasattr(type(value), "__get__")
        is_pythons = name.endswith("__") or name.startswith("_abc_")
        return is_code or not is_pythons or name == "__pydantic_fields__"

    return {name: value for name, value in sorted(vars(holder).items()) if counts(name, value)}


def _content(cell: Any) -> Any:
    try:
        return cell.cell_contents
    except ValueError:
        return None


def _is_compiled(module: ModuleType) -> bool:
    return str(vars(module).get("__file__")).endswith((".so", ".pyd"))


@functools.cache
def _machine_code(module: ModuleType) -> bytes | None:
    """Kept from the first look, as a compiled module stays in memory when its file changes."""
    file = Path(str(vars(module).get("__file__")))
    return hashlib.sha256(file.read_bytes()).digest() if _is_compiled(module) else None
