"""Runs a designer's methods as plain Python, on the slots of one state."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from boardsim import _core
from boardsim.kit.draws import Chance, Draw
from boardsim.kit.entry import Method
from boardsim.kit.guards import whole
from boardsim.kit.layout import Layout, Span
from boardsim.kit.source import Code

Answer = tuple[int, list[int], list[int]]
"""What the entry returned, the slots after it, and what it wrote."""


class UndeclaredError(AttributeError):
    """A method has kept something outside the declared fields."""


def undeclared(name: str) -> str:
    if name == "players":
        return "players cannot be changed"
    return f"{name} is not a declared field; add {name} = kit.Field() to the class"


def constants_of(code: Code, players: int) -> dict[str, int]:
    # A lone player never passes play back to an earlier seat.
    return {"players": players, "_rounds_per_turn": int(code.counts_rounds and players == 1)}


class Numbers(np.ndarray[Any, Any]):
    """Its items are Python's. With NumPy's own, True + True is True, unlike in compiled code."""

    def __getitem__(self, key: Any) -> Any:
        found = super().__getitem__(key)
        return found.item() if isinstance(found, np.generic) else found

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def __array_wrap__(self, array: Any, *_: Any, **__: Any) -> Any:
        return array.view(Numbers) if array.ndim else array.item()

    def __repr__(self) -> str:
        return repr(self.tolist())


def _attribute(span: Span, is_switch: bool) -> property:
    first, shape, stop = span.first, span.shape, span.first + math.prod(span.shape)

    def read(game: Any) -> Any:
        if shape:
            return game._slots[first:stop].reshape(shape).view(Numbers)
        return bool(game._slots[first]) if is_switch else game._slots.item(first)

    def write(game: Any, value: Any) -> None:
        game._slots[first:stop].reshape(shape)[...] = whole(value)

    return property(read, write)


class Interpreter:
    def __init__(self, code: Code, layout: Layout) -> None:
        switches = [n for n, rule in layout.blueprint.rules.items() if type(rule.default) is bool]
        fields = {name: _attribute(span, name in switches) for name, span in layout.spans.items()}

        def set_field(game: Any, name: str, value: Any) -> None:
            if name not in fields:
                raise UndeclaredError(undeclared(name))
            fields[name].__set__(game, value)

        members = code.members | fields | constants_of(code, layout.players)
        self._class = type(code.base.__name__, (code.base,), members | {"__setattr__": set_field})
        self._entry = code.entry
        self._failure: tuple[Any, BaseException] | None = None

    def call(self, method: int, slots: Sequence[int], argument: int, draw: Draw) -> Answer:
        game: Any = object.__new__(self._class)
        numbers = vars(game)["_slots"] = np.array(slots, np.int64)
        written: dict[int, Any] = {}
        answer = self._entry(method, game, argument, written, Chance(draw))
        return answer, numbers.tolist(), [_as_number(method, each) for each in written.values()]

    def __call__(self, method: int, slots: list[int], argument: int, chance: int) -> Answer:
        """As the core calls it. `chance` is the address of the core's own."""
        try:
            return self.call(method, slots, argument, partial(_core.kit_draw, chance))
        except (Exception, SystemExit) as error:
            self._failure = (method, slots, argument), error
            return -1, slots, []

    def error_of(
        self, method: int, slots: list[int], argument: int, chance: int
    ) -> BaseException | None:
        """What a call has raised. If the compiled game made it, it is made again here."""
        if not self._failure or self._failure[0] != (method, slots, argument):
            self._failure = None
            self(method, slots, argument, chance)
        failure, self._failure = self._failure, None
        return failure[1] if failure else None


def _as_number(method: int, value: Any) -> int:
    if not isinstance(value, int | np.integer | np.bool_):
        complaint = f"{Method(method).label} should give whole numbers, and gave {value!r}"
        advice = "; to compare two things in turn, return 1000 * first + second"
        raise TypeError(complaint + advice * (method == Method.TIE_BREAK))
    return max(-(2**62), min(int(value), 2**62))
