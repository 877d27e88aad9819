"""Compiles a designer's methods with Numba, into a function that the core calls without Python."""

import functools
import warnings
from collections.abc import Callable, Iterable
from types import FunctionType
from typing import Any, ClassVar

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils, errors
from numba.core.datamodel.models import NestedArrayModel
from numba.extending import (
    intrinsic,
    models,
    overload,
    overload_attribute,
    overload_method,
    register_jitable,
    register_model,
)

from boardsim import _core
from boardsim.kit import guards
from boardsim.kit.copies import Copier
from boardsim.kit.draws import Chance
from boardsim.kit.interpreter import constants_of
from boardsim.kit.layout import Layout
from boardsim.kit.source import Code
from boardsim.kit.tables import frozen

_CHECKED = {"boundscheck": True}
_NUMBERS = types.CPointer(types.int64)
_WORD = ir.IntType(64)


def compile_game(code: Code, layout: Layout) -> Any:
    """The result has the `address` of the function, which lives as long as it does."""
    game_type, copier = _record_type(layout), _Freezer(code.package)
    for name, member in (code.members | constants_of(code, layout.players)).items():
        _register(type(game_type), name, copier.of(member))
    entry = copier.of(code.entry)
    for function in copier.functions:
        register_jitable(**_CHECKED)(function)
    as_game = _reading_as(game_type)

    def guarded(method: int, slots: Any, argument: int, io: Any) -> Any:
        try:
            return entry(method, as_game(slots), argument, io, _as_chance(io))
        except Exception:
            return -1

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", errors.NumbaWarning)
        signature = types.int64(types.int64, _NUMBERS, types.int64, _NUMBERS)
        return numba.cfunc(signature, **_CHECKED)(guarded)


def _any(items: Iterable[Any]) -> bool:
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def _all(items: Iterable[Any]) -> bool:
    for item in items:  # noqa: SIM110
        if not item:
            return False
    return True


class _Freezer(Copier):
    stand_ins: ClassVar = {"any": _any, "all": _all}

    def adapt_value(self, value: Any) -> Any:
        return frozen(value)


def _record_type(layout: Layout) -> Any:
    """It has a class of its own, on which only this game's methods are registered."""
    own = type("Game", (types.Record,), {})
    register_model(own)(models.RecordModel)
    fields = [
        (
            span.name,
            {
                "type": _FieldType(types.int64, span.shape) if span.shape else types.int64,
                "offset": 8 * span.first,
            },
        )
        for span in layout.spans.values()
    ]
    return own(fields, 8 * layout.size, aligned=True)


def _register(owner: type, name: str, member: Any) -> None:
    def giving(function: Any) -> Callable[..., Any]:
        return functools.wraps(function)(lambda *arguments, **keywords: function)

    if isinstance(member, FunctionType):
        overload_method(owner, name, jit_options=_CHECKED, strict=False)(giving(member))
    else:
        read = member.fget if isinstance(member, property) else lambda game: member
        overload_attribute(owner, name, jit_options=_CHECKED, strict=False)(giving(read))


def _reading_as(kind: Any) -> Any:
    """Numba holds a record as a pointer to its bytes, so a cast makes one."""

    def cast(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.bitcast(values[0], context.get_value_type(kind))

    return intrinsic(lambda _, pointer: (kind(pointer), cast))


class _FieldType(types.NestedArray):  # type: ignore[misc]
    """Numba's own `max` and `min` call out for each number, which takes a third of a small game."""


def _max(field: Any) -> Any:
    found = field.flat[0]
    for number in field.flat:
        found = max(found, number)
    return found


def _min(field: Any) -> Any:
    found = field.flat[0]
    for number in field.flat:
        found = min(found, number)
    return found


register_model(_FieldType)(NestedArrayModel)
_register(_FieldType, "max", _max)
_register(_FieldType, "min", _min)


class _ChanceType(types.Opaque):  # type: ignore[misc]
    """The core's `io`, whose first number is the address of its Chance."""


register_model(_ChanceType)(models.OpaqueModel)
_as_chance = _reading_as(_ChanceType("Chance"))


def _call_draw(builder: Any, io: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(_WORD, [_WORD] * 5)
    chance = builder.load(builder.bitcast(io, _WORD.as_pointer()))
    function = builder.inttoptr(_WORD(_core.KIT_DRAW), kind.as_pointer())
    return builder.call(function, [chance, *arguments])


@intrinsic  # type: ignore[untyped-decorator]
def _face(_: Any, chance: Any, sides: Any) -> Any:
    def roll(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return _call_draw(builder, values[0], _WORD(1), values[1], _WORD(0), _WORD(0))

    if not isinstance(sides, types.Integer):
        raise errors.TypingError("boardsim: a die has a whole number of sides")
    return types.int64(chance, types.int64), roll


@intrinsic  # type: ignore[untyped-decorator]
def _kind(_: Any, chance: Any, pile: Any) -> Any:
    def draw(context: Any, builder: Any, _: Any, values: Any) -> Any:
        array = context.make_array(pile)(context, builder, values[1])
        (count,), (stride,) = (
            cgutils.unpack_tuple(builder, n) for n in (array.shape, array.strides)
        )
        weights, step = builder.ptrtoint(array.data, _WORD), builder.sdiv(stride, _WORD(8))
        return _call_draw(builder, values[0], _WORD(0), count, weights, step)

    if not (isinstance(pile, types.Array) and (pile.ndim, pile.dtype) == (1, types.int64)):
        raise errors.TypingError(
            "boardsim: draw takes one pile, such as self.deck or self.hand[seat]"
        )
    return types.int64(chance, pile), draw


_register(_ChanceType, "_face", lambda chance, sides: _face(chance, sides))
_register(_ChanceType, "_kind", lambda chance, pile: _kind(chance, pile))
for _name in ("roll", "draw", "deal"):
    _register(_ChanceType, _name, getattr(Chance, _name))


@overload(guards.whole, strict=False)  # type: ignore[untyped-decorator]
def _whole(value: Any) -> Any:
    if isinstance(getattr(value, "dtype", value), types.Float):
        raise errors.TypingError(f"boardsim: {guards.FRACTION}")
    return lambda value: value
