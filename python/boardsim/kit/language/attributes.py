"""What stands after a dot: the fields and methods of the game, and those of other values."""

from dataclasses import dataclass
from enum import EnumType
from types import FunctionType, ModuleType

from boardsim.kit import declarations
from boardsim.kit.draws import Chance
from boardsim.kit.interpreter import OF_ONE_CALL, Rows, constants_of, no_column, undeclared
from boardsim.kit.language import arrays, calls, kinds, library, primitives
from boardsim.kit.language.arrays import View
from boardsim.kit.language.emitter import OWN_WORDS
from boardsim.kit.language.flow import Flow
from boardsim.kit.language.kinds import (
    BOOL,
    IN_SCRATCH,
    IN_TABLE,
    INT,
    Array,
    Tuple,
    Value,
    known,
    thing_of,
    whole,
)
from boardsim.kit.language.passing import Bound, Flat, Passing
from boardsim.kit.language.refusals import OUTSIDE, RefusedError
from boardsim.kit.snapshot import is_of_chance


@dataclass(frozen=True)
class _Argument:
    noun: str


GAME, CHANCE = known(_Argument("the game")), known(_Argument("chance"))
_OF_CHANCE = {name: getattr(Chance, name) for name in ("roll", "draw", "deal")}
_OF_CHANCE |= {"_face": primitives.face, "_kind": primitives.kind_drawn}


@dataclass(eq=False)
class Super(Passing):
    noun = "super()"
    advice = "call one of its methods"
    owner: type


def get_attribute(flow: Flow, value: Value, name: str) -> Value:
    value = flow.present(value)
    thing, kind, game = thing_of(value), value.kind, flow.program.code.game
    if value == GAME:
        return _of_game(flow, name)
    if value == CHANCE:
        if name not in _OF_CHANCE:
            raise RefusedError(f"chance has roll, draw and deal, and no {name}")
        return known(Bound(_OF_CHANCE[name], value))
    if isinstance(thing, Rows):
        return _column(flow, thing._boardsim_name, name)
    if isinstance(thing, Super):
        return _member(flow, game.__mro__[game.__mro__.index(thing.owner) + 1 :], name)
    if isinstance(thing, ModuleType | EnumType) or thing in game.__mro__:
        if is_of_chance(thing):
            raise RefusedError(calls.OWN_CHANCE)
        if not hasattr(thing, name):
            raise RefusedError(f"{kind.noun} has no {name}; check its spelling")
        return flow.program.constants.value_of(getattr(thing, name))
    if isinstance(kind, Tuple) and name in kind.fields:
        return kinds.split(kind.items, value.words)[kind.fields.index(name)]
    if isinstance(kind, Array) and (found := _of_array(flow, value, name)):
        return found
    methods = {} if thing else library.METHODS.get(kind.noun, {})
    if name not in methods:
        usable = f" Of its methods, you may use {', '.join(methods)}" if len(methods) > 1 else ""
        raise RefusedError(f"{calls.advice_on(name)}{'.' if usable else ''}{usable}")
    return known(Bound(methods[name], value))


def set_attribute(flow: Flow, owner: Value, name: str, value: Value) -> None:
    if flow.present(owner) != GAME:
        raise RefusedError(f"a method cannot set this; {OUTSIDE}")
    if not (field := _field(flow, name)):
        raise RefusedError(undeclared(name))
    arrays.update(flow, field, value, None)


def _field(flow: Flow, name: str) -> View | None:
    if name in OF_ONE_CALL:
        first = flow.address("%call", OWN_WORDS + OF_ONE_CALL.index(name))
        return View(Array(INT, 0, IN_SCRATCH), first, [], [])
    layout = flow.program.layout
    if span := layout.spans.get(name):
        kind, first = Array(INT, len(span.shape), name), flow.address("%slots", span.first)
    elif span := layout.rule_spans.get(name):
        kind = Array(BOOL if name in layout.switches else INT, len(span.shape), IN_TABLE)
        first = flow.address("%rules", span.first)
    else:
        return None
    return arrays.laid_out(flow, kind, first, [*map(str, span.shape)])


def _column(flow: Flow, table: str, name: str) -> Value:
    if not (column := _field(flow, f"{table}.{name}")):
        raise RefusedError(no_column(table, name))
    return column.value


def _of_game(flow: Flow, name: str) -> Value:
    code = flow.program.code
    if field := _field(flow, name):
        return field.loaded(flow)
    if name in flow.program.tables:
        return known(flow.program.tables[name])
    if name in (constants := constants_of(code, flow.program.layout.players)):
        return whole(constants[name])
    return _member(flow, code.game.__mro__, name)


def _member(flow: Flow, classes: tuple[type, ...], name: str) -> Value:
    owner = next((each for each in classes[:-1] if name in vars(each)), None)
    if not owner:
        raise RefusedError(undeclared(name))
    member = vars(owner)[name]
    if isinstance(member, property):
        return calls.call(flow, known(member.fget), [GAME], {})
    if isinstance(member, FunctionType):
        return known(Bound(member, GAME))
    if isinstance(member, classmethod | declarations.Declaration):
        raise RefusedError(f"make {name} a plain method")
    is_static = isinstance(member, staticmethod)
    return flow.program.constants.value_of(member.__func__ if is_static else member)


def _of_array(flow: Flow, array: Value, name: str) -> Value | None:
    view = View.of(array)
    match name:
        case "flat":
            return known(Flat(array))
        case "size":
            return whole(view.size(flow))
        case "shape":
            return kinds.tuple_of([*map(whole, view.shape)])
        case "T":
            return primitives.transposed(array)
    return None
