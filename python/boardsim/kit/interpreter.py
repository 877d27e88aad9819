"""Runs a designer's methods as plain Python, on the slots of one state."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from boardsim import _core
from boardsim.kit.code import Code
from boardsim.kit.draws import Chance, Draw
from boardsim.kit.entry import Method
from boardsim.kit.layout import Layout, Span
from boardsim.kit.numbers import FRACTION, MOST_STEPS_IN_ALL, Numbers, steps, whole

OF_ONE_CALL = ("_boardsim_laps", "_boardsim_passed_to")
"""What `end_turn` notes for the count of rounds. Each call from the core starts them at 0."""
_CHANGED_RULE = "the rule {} was changed, which no method may do; copy it to a field"
Answer = tuple[int, list[int], list[int]]
"""What the entry returned, the slots after it, and what it wrote."""


class UndeclaredError(AttributeError):
    """A method has kept something outside the declared fields."""


def undeclared(name: str) -> str:
    if name == "players":
        return "players cannot be changed"
    return f"{name} is not a declared field; add {name} = kit.Field() to the class"


def no_column(table: str, name: str) -> str:
    return f"{table} has no column {name} that makes sense; read it as self.{table}.{name}[row]"


class Rows:
    """What a method gets of a table. Its columns are its other attributes."""

    noun = "a table"

    def __init__(self, name: str, length: int) -> None:
        vars(self).update(_boardsim_name=name, _boardsim_length=length)

    def __len__(self) -> int:
        return int(vars(self)["_boardsim_length"])

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(no_column(vars(self).get("_boardsim_name", ""), name))

    def __setattr__(self, name: str, value: Any) -> None:
        raise UndeclaredError(_CHANGED_RULE.format(name))


def _rules_of(layout: Layout) -> dict[str, Any]:
    """The rules and tables as methods read them."""
    values: dict[str, Any] = {}
    for name, span in layout.rule_spans.items():
        array = np.array(layout.numbers[name], np.int64).reshape(span.shape).view(Numbers)
        array.flags.writeable = False
        values[name] = array if span.shape else layout.numbers[name][0]
    values |= {name: bool(values[name]) for name in layout.switches}
    for name, table in layout.blueprint.tables.items():
        values[name] = Rows(name, len(table.names))
        vars(values[name]).update({each: values.pop(f"{name}.{each}") for each in table.columns})
    return values


def constants_of(code: Code, players: int) -> dict[str, int]:
    return {"players": players, "_boardsim_counts_rounds": int(code.counts_rounds)}


def _attribute(span: Span) -> property:
    first, shape, stop = span.first, span.shape, span.first + math.prod(span.shape)

    def read(game: Any) -> Any:
        if shape:
            return game._boardsim_slots[first:stop].reshape(shape).view(Numbers)
        return game._boardsim_slots.item(first)

    def write(game: Any, value: Any) -> None:
        game._boardsim_slots[first:stop].reshape(shape)[...] = whole(value)

    return property(read, write)


class Interpreter:
    def __init__(self, code: Code, layout: Layout) -> None:
        spans = layout.spans.items()
        fields = {name: _attribute(span) for name, span in spans}
        rules = _rules_of(layout)

        def set_field(game: Any, name: str, value: Any) -> None:
            if name not in fields and name not in OF_ONE_CALL:
                raise UndeclaredError(
                    _CHANGED_RULE.format(name) if name in rules else undeclared(name)
                )
            object.__setattr__(game, name, value)

        members = (
            fields | rules | constants_of(code, layout.players) | dict.fromkeys(OF_ONE_CALL, 0)
        )
        self._class = type(code.game.__name__, (code.game,), members | {"__setattr__": set_field})
        self._entry = code.entry
        self._failure: tuple[Any, BaseException] | None = None

    def call(self, method: int, slots: Sequence[int], argument: int, draw: Draw) -> Answer:
        game: Any = object.__new__(self._class)
        numbers = vars(game)["_boardsim_slots"] = np.array(slots, np.int64)
        written: dict[int, Any] = {}
        steps.left = MOST_STEPS_IN_ALL
        try:
            answer = self._entry(method, game, argument, written, Chance(draw))
        finally:
            del steps.left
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
    if isinstance(value, float):
        raise TypeError(FRACTION)
    if not isinstance(value, int | np.integer | np.bool_):
        complaint = f"{Method(method).label} should give whole numbers, and gave {value!r}"
        advice = "; to compare two things in turn, return 1000 * first + second"
        raise TypeError(complaint + advice if method == Method.TIE_BREAK else complaint)
    return max(-(2**62), min(int(value), 2**62))
