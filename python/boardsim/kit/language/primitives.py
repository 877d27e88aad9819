"""The functions that library.py cannot write in the language itself."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from boardsim.kit.language import arrays, containers, kinds, operators
from boardsim.kit.language.arrays import View
from boardsim.kit.language.emitter import FALSE, TRUE
from boardsim.kit.language.flow import Flow
from boardsim.kit.language.kinds import (
    BOOL,
    INT,
    NONE,
    NUMBER,
    NUMBERS,
    Array,
    Kind,
    Range,
    Value,
    known,
    thing_of,
    tuple_of,
    whole,
)
from boardsim.kit.language.passing import Cursor, Generator
from boardsim.kit.language.refusals import RefusedError
from boardsim.kit.numbers import MOST_STEPS

_NONE, _UNSET, _ZERO, _FALSE = Value(NONE), Value(kinds.UNSET), whole(0), Value(BOOL, ("0",))
_ITEMS = {int: INT, np.int64: INT, bool: BOOL, np.bool_: BOOL}


class Primitive:
    """Its function takes the flow, and then the values of a call's arguments."""

    def __init__(self, translate: Callable[..., Value | None]) -> None:
        self.translate = translate

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        raise TypeError("a primitive is translated, and never run")


@Primitive
def length(flow: Flow, items: Value, /) -> Value:
    return whole(containers.length_of(flow, items))


@Primitive
def as_int(flow: Flow, number: Value, /) -> Value:
    return whole(flow.number(number))


@Primitive
def as_bool(flow: Flow, value: Value, /) -> Value:
    return flow.as_bool(operators.truth(flow, value))


@Primitive
def any_range(
    flow: Flow, first: Value, stop: Value | None = None, step: Value | None = None, /
) -> Value:
    ends = (_ZERO, first) if stop is None else (first, stop)
    start, end, stride = map(flow.number, (*ends, step or whole(1)))
    return Value(Range(), (start, stride, flow.length_of_range(start, end, stride)))


@Primitive
def short_range(flow: Flow, *ends: Value) -> Value:
    """Only the steps of a for loop are counted, so nothing else may take long."""
    if not 1 <= len(ends) <= 3:
        raise RefusedError("range takes one, two or three numbers")
    numbers = any_range.translate(flow, *ends)
    assert numbers
    flow.require(flow.test("ule", numbers.words[2], str(MOST_STEPS)))
    return numbers


@Primitive
def numbered(flow: Flow, iterable: Value, start: Value = _ZERO) -> Value:
    cursor, first = containers.cursor_of(flow, iterable), flow.number(start)

    def item(place: str) -> Value:
        return tuple_of([whole(flow.exact("add", first, place)), cursor.item(place)])

    return known(Cursor(cursor.has, item))


@Primitive
def zipped(flow: Flow, first: Value, /, *others: Value, strict: Value = _FALSE) -> Value:
    cursors = [containers.cursor_of(flow, each) for each in (first, *others)]
    is_strict = operators.truth(flow, strict)

    def has(place: str) -> str:
        each = [cursor.has(place) for cursor in cursors]
        have_all, has_any = (functools.reduce(f, each) for f in (flow.both, flow.either))
        flow.require(flow.either(have_all, flow.opposite(flow.both(is_strict, has_any))))
        return have_all

    return known(Cursor(has, lambda place: tuple_of([cursor.item(place) for cursor in cursors])))


@Primitive
def backward(flow: Flow, items: Value, /) -> Value:
    last = flow.wrapping("sub", containers.length_of(flow, items), "1")
    cursor, turned = (
        containers.cursor_of(flow, items),
        functools.partial(flow.wrapping, "sub", last),
    )
    return known(Cursor(lambda n: cursor.has(turned(n)), lambda n: cursor.item(turned(n))))


@Primitive
def following(flow: Flow, items: Value, default: Value = _UNSET, /) -> Value:
    if not isinstance(thing_of(items), Generator):
        raise RefusedError("next takes a generator, as in next(n for n in row if n > 0)")
    return flow.call("first_of", items, default)


def _extreme(relation: str, name: str) -> Primitive:
    def translate(flow: Flow, first: Value, /, *others: Value, **keywords: Value) -> Value:
        key, default = keywords.pop("key", _NONE), keywords.pop("default", None)
        if keywords or (others and default):
            raise RefusedError(f"{name} takes key=, and with one list also default=")
        if others and key.kind == NONE and all(v.kind in NUMBERS for v in (first, *others)):
            best = first.word
            for other in others:
                best = flow.pick(flow.test(relation, other.word, best), other.word, best)
            return Value(kinds.join(*(each.kind for each in (first, *others))), (best,))
        items = tuple_of([first, *others]) if others else first
        items = in_any_order(items) if key.kind == NONE else items
        wants_most = flow.as_bool(TRUE if name == "max" else FALSE)
        return flow.call("best_of", items, key, wants_most, default or _UNSET)

    return Primitive(translate)


smallest, largest = _extreme("slt", "min"), _extreme("sgt", "max")


def in_any_order(items: Value) -> Value:
    return containers.recast(items, "sequence") if items.kind.noun == "a set" else items


@Primitive
def unordered(flow: Flow, items: Value) -> Value:
    """For a use in which the order of a set cannot show."""
    return in_any_order(items)


@Primitive
def same(flow: Flow, one: Value, other: Value) -> Value:
    """As a list compares its items, which `==` would not do for arrays."""
    return flow.as_bool(operators.equal(flow, one, other))


@Primitive
def hashable(flow: Flow, key: Value) -> Value:
    operators.require_hashable(key)
    return key


@Primitive
def append(flow: Flow, items: Value, item: Value, /) -> None:
    containers.append(flow, items, item)


@Primitive
def shorten(flow: Flow, items: Value, count: Value) -> None:
    containers.changeable(items)
    flow.store(items.word, [NUMBER], [count.word])


def _recasting(container: kinds.Container) -> Primitive:
    return Primitive(lambda flow, items: containers.recast(items, container))


as_list, as_tuple, as_set = map(_recasting, ("list", "tuple", "set"))  # type: ignore[arg-type]


@Primitive
def halves(flow: Flow, table: Value) -> Value:
    return tuple_of(containers.halves_of(table))


@Primitive
def keys_of(flow: Flow, table: Value, /) -> Value:
    return known(containers.cursor_of(flow, table))


@Primitive
def values_of(flow: Flow, table: Value, /) -> Value:
    return known(containers.cursor_of(flow, containers.halves_of(table)[1]))


@Primitive
def pairs_of(flow: Flow, table: Value, /) -> Value | None:
    return zipped.translate(flow, *containers.halves_of(table))


@Primitive
def copied(flow: Flow, array: Value, /) -> Value:
    return arrays.copy_of(flow, array)


@Primitive
def as_array(flow: Flow, numbers: Value) -> Value:
    array = arrays.as_view(flow, numbers).value
    operators.common_item(array)
    return array


@Primitive
def as_row(flow: Flow, numbers: Value) -> Value:
    array = arrays.as_view(flow, numbers).value
    operators.common_item(array)
    if len(View.of(array).shape) != 1:
        raise RefusedError("this takes one row of numbers; loop over the rows")
    return array


@Primitive
def rows_along(flow: Flow, array: Value, axis: Value) -> Value:
    if len(View.of(array).shape) != 2 or axis.literal not in (-2, -1, 0, 1):
        raise RefusedError("axis= should be 0 or 1, on an array with rows and columns")
    return array if axis.literal in (-1, 1) else transposed(array)


def transposed(array: Value) -> Value:
    view = View.of(array)
    return view._replace(shape=view.shape[::-1], steps=view.steps[::-1]).value


@Primitive
def wrapping_sum(flow: Flow, one: Value, other: Value) -> Value:
    return whole(flow.wrapping("add", one.word, other.word))


def _item_named(dtype: Value) -> Kind:
    if not isinstance(thing_of(dtype), type) or thing_of(dtype) not in _ITEMS:
        raise RefusedError("a game holds whole numbers only; give this array dtype=int")
    return _ITEMS[thing_of(dtype)]


@Primitive
def new_array(flow: Flow, numbers: Value, /, dtype: Value = _NONE) -> Value:
    array = arrays.as_view(flow, numbers).value
    item = operators.common_item(array) if dtype.kind == NONE else _item_named(dtype)
    return arrays.copy_of(flow, array, item)


@Primitive
def filled(flow: Flow, shape: Value, fill_value: Value, dtype: Value = _NONE) -> Value:
    count = getattr(flow.as_items(flow.present(shape)).kind, "length", None)
    lengths = containers.unpack(flow, shape, count) if count else [shape]
    if any(each.kind in (BOOL, kinds.INT_OR_BOOL) for each in lengths):
        raise RefusedError("a length may not be True or False; write int(...)")
    number = Value(
        flow.usable(fill_value).kind, (flow.number(arrays.as_operand(flow, fill_value)),)
    )
    item = operators.common_item(number) if dtype.kind == NONE else _item_named(dtype)
    array = arrays.new_array(flow, item, [*map(flow.number, lengths)])
    arrays.update(flow, array, number, None)
    return array.value


@Primitive
def given_item(flow: Flow, dtype: Value) -> Value:
    _item_named(dtype)
    return dtype


@Primitive
def absolute(flow: Flow, value: Value, /) -> Value:
    def size_of(negate: Callable[[str, str, str], str], number: str) -> str:
        return flow.pick(flow.test("slt", number, "0"), negate("sub", "0", number), number)

    if isinstance(value.kind, Array):
        return arrays.combine(flow, value.kind.item, lambda n: size_of(flow.wrapping, n), value)
    return whole(size_of(flow.exact, flow.number(value)))


def _bound(relation: str) -> Primitive:
    def translate(flow: Flow, one: Value, other: Value, /) -> Value:
        def choose(a: str, b: str) -> str:
            return flow.pick(flow.test(relation, a, b), a, b)

        operands = [arrays.as_operand(flow, each) for each in (one, other)]
        return arrays.combine(flow, operators.common_item(*operands), choose, *operands)

    return Primitive(translate)


minimum, maximum = _bound("slt"), _bound("sgt")


@Primitive
def where(flow: Flow, mask: Value, /, *sides: Value) -> Value:
    if not sides:
        return flow.call("nonzero", mask)
    if len(sides) != 2:
        raise RefusedError("np.where takes a mask, and what to put where it is true and false")
    mask, operands = arrays.as_view(flow, mask).value, [arrays.as_operand(flow, n) for n in sides]

    def choose(is_marked: str, yes: str, no: str) -> str:
        return flow.pick(flow.is_set(is_marked), yes, no)

    return arrays.combine(flow, operators.common_item(*operands), choose, mask, *operands)


def _draw(flow: Flow, first: int, count: str, weights: str = "null", step: str = "0") -> Value:
    """The core's Chance has its address in `io`."""
    (chance,) = flow.load("%io", [NUMBER])
    arguments = f"i64 {chance}, i64 {first}, i64 {count}, ptr {weights}, i64 {step}"
    return whole(flow.get(f"call i64 @boardsim_draw({arguments})"))


@Primitive
def face(flow: Flow, chance: Value, sides: Value) -> Value:
    return _draw(flow, 1, flow.number(sides))


@Primitive
def kind_drawn(flow: Flow, chance: Value, pile: Value) -> Value:
    pile = flow.present(pile)
    if not isinstance(pile.kind, Array) or pile.kind.axes != 1:
        raise RefusedError("draw takes one pile, such as self.deck or self.hand[seat]")
    view = View.of(pile)
    return _draw(flow, 0, view.shape[0], view.first, view.steps[0])
