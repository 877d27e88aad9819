"""Copies a designer's methods with all that they reach, so that an engine can adapt them."""

import builtins
import copy
import linecache
from collections.abc import Collection, Mapping
from contextlib import suppress
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any, ClassVar

from boardsim.kit import guards
from boardsim.usercode.loading import is_library, operands

KIT = __name__.rpartition(".")[0]


class Copier:
    """A subclass says what becomes of code, of functions and of other values."""

    stand_ins: ClassVar[dict[str, Any]] = {}
    """For functions of Python's own."""

    def __init__(self, package: str) -> None:
        """The game's own `package` is copied even if it is installed."""
        self.functions: list[FunctionType] = []
        self.values: list[Any] = []
        """All else that the functions reach, as it was found."""
        self._package = package
        self._copies: dict[int, tuple[object, Any]] = {}

    def of(self, value: Any) -> Any:
        value = getattr(value, "py_func", value)  # The designer may have used Numba already.
        if id(value) in self._copies:
            return self._copies[id(value)][1]
        if isinstance(value, property | staticmethod):
            return type(value)(self.of(getattr(value, "fget", None) or value.__wrapped__))  # type: ignore[union-attr]
        if isinstance(value, FunctionType) and self._is_own(value.__globals__.get("__name__")):
            return self._function(value)
        if isinstance(value, ModuleType) and self._is_own(value.__name__):
            return self._module(value)
        self.values.append(value)
        return self._keep(value, self.adapt_value(value))

    def adapt_code(self, code: CodeType) -> CodeType:
        return code

    def adapt_value(self, value: Any) -> Any:
        return value

    def _is_own(self, module: object) -> bool:
        name = str(module)
        is_kit = name.startswith(KIT) and name != guards.__name__
        return is_kit or name.partition(".")[0] == self._package or not is_library(name)

    def _keep(self, original: object, twin: Any) -> Any:
        self._copies[id(original)] = original, twin
        return twin

    def _namespace(self, names: dict[str, Any]) -> ModuleType:
        if id(names) not in self._copies:
            module = self._keep(names, ModuleType(str(names.get("__name__"))))
            vars(module).update({guards.WHOLE: guards.whole, "__builtins__": builtins})
        return self._copies[id(names)][1]  # type: ignore[no-any-return]

    def _module(self, module: ModuleType) -> ModuleType:
        twin: ModuleType = self._keep(module, self._namespace(vars(module)))
        offered = vars(module).get("__all__") if module.__name__ == KIT else None
        for name in offered or [*vars(module)]:
            if not name.startswith("__"):
                setattr(twin, name, self.of(getattr(module, name)))
        return twin

    def _function(self, function: FunctionType) -> FunctionType:
        code, names = self.adapt_code(function.__code__), function.__globals__
        own, cells = vars(self._namespace(names)), function.__closure__ or ()
        twin = FunctionType(
            code, own, None, function.__defaults__, tuple(CellType() for _ in cells)
        )
        twin.__kwdefaults__ = function.__kwdefaults__
        self.functions.append(self._keep(function, twin))
        known = self.stand_ins | names
        for name in operands(code, "LOAD_GLOBAL"):
            if name in known and name not in own:
                own[name] = self.of(known[name])
        for cell, new in zip(cells, twin.__closure__ or (), strict=True):
            with suppress(ValueError):  # It is still empty.
                new.cell_contents = self.of(cell.cell_contents)
        return twin


class GuardedCopier(Copier):
    """Its copies have the guards, and do not change when the designer's tables do."""

    def __init__(self, package: str, texts: Mapping[str, str], arrays: Collection[str]) -> None:
        super().__init__(package)
        self._texts, self._arrays = texts, arrays
        self._guarded: dict[str, dict[guards.Key, CodeType]] = {}

    def adapt_code(self, code: CodeType) -> CodeType:
        if (file := code.co_filename) not in self._guarded:
            linecache.checkcache(file)
            text = self._texts.get(file) or "".join(linecache.getlines(file))
            self._guarded[file] = guards.guarded_code(text, file, self._arrays)
        twin = self._guarded[file].get(guards.key_of(code), code)
        return twin if twin.co_freevars == code.co_freevars else code

    def adapt_value(self, value: Any) -> Any:
        if isinstance(value, list | dict | set) or hasattr(value, "__array__"):
            with suppress(TypeError):  # It holds something like an open file.
                return copy.deepcopy(value)
        return value
