"""Truth, comparisons and arithmetic."""

import ast
import functools
from collections.abc import Callable

from boardsim.kit.language import arrays, containers, kinds
from boardsim.kit.language.arrays import View
from boardsim.kit.language.emitter import FALSE, TRUE
from boardsim.kit.language.flow import Flow
from boardsim.kit.language.kinds import (
    BOOL,
    INT,
    INT_OR_BOOL,
    NONE,
    NUMBERS,
    WORD,
    Array,
    Items,
    Kind,
    Maybe,
    Scalar,
    Tuple,
    Value,
    thing_of,
    whole,
)
from boardsim.kit.language.passing import Bound, Closure
from boardsim.kit.language.refusals import NUMBER_THE_WORDS, RefusedError, SlipError
from boardsim.kit.numbers import FRACTION, fits

Operator = type[ast.AST]
_RELATIONS: dict[Operator, str] = {
    ast.Eq: "eq",
    ast.NotEq: "ne",
    ast.Lt: "slt",
    ast.LtE: "sle",
    ast.Gt: "sgt",
    ast.GtE: "sge",
}
_SUMS: dict[Operator, str] = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul"}
_BITS: dict[Operator, str] = {ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor"}
_MASKS = "NumPy does not count with True and False alone; multiply one side by 1, or use & and |"


def refuse_uncalled(*values: Value) -> None:
    for thing in map(thing_of, values):
        if isinstance(thing, Bound | Closure) or callable(thing):
            raise SlipError("this names a function, and does not call it; add () after its name")


def truth(flow: Flow, value: Value) -> str:
    is_there, value = flow.open(value)
    if is_there != TRUE:
        return _conjunction(flow, is_there, lambda: truth(flow, value))
    refuse_uncalled(flow.usable(value))
    if isinstance(value.kind, Scalar):
        return flow.is_set(value.word)
    if isinstance(value.kind, Array):
        view = View.of(value)
        flow.require(flow.test("eq", view.size(flow), "1"))
        return flow.is_set(view.read(flow, []))
    if thing_of(value):
        raise RefusedError(f"{value.kind.noun} is always true; test what is in it")
    return flow.is_set(containers.length_of(flow, value))


def _conjunction(flow: Flow, first: str, second: Callable[[], str]) -> str:
    both = flow.choose(first, lambda: flow.as_bool(second()), lambda: flow.as_bool(FALSE))
    return flow.is_set(both.word)


def equal(flow: Flow, one: Value, other: Value) -> str:
    if any(value.kind == NONE or isinstance(value.kind, Maybe) for value in (one, other)):
        (has_one, one), (has_other, other) = flow.open(one), flow.open(other)
        are_missing = flow.opposite(flow.either(has_one, has_other))
        if FALSE in (has_one, has_other):
            return are_missing
        are_equal = _conjunction(
            flow, flow.both(has_one, has_other), lambda: equal(flow, one, other)
        )
        return flow.either(are_missing, are_equal)
    refuse_uncalled(flow.usable(one), flow.usable(other))
    pair = one.kind, other.kind
    if all(kind in NUMBERS for kind in pair) or pair == (WORD, WORD):
        return flow.test("eq", one.word, other.word)
    if isinstance(one.kind, Tuple) and isinstance(other.kind, Tuple):
        if len(one.kind.items) != len(other.kind.items):
            return FALSE
        items = (kinds.split(one.kind.items, one.words), kinds.split(other.kind.items, other.words))
        return functools.reduce(flow.both, map(functools.partial(equal, flow), *items), TRUE)
    nouns = {kind.noun for kind in pair}
    if nouns in ({"a list"}, {"a tuple"}):
        return flow.is_set(flow.call("are_equal", one, other).word)
    if nouns == {"a number", "a word"}:
        raise SlipError(
            "this compares a number with a word, which is never equal to it. An action, a "
            f"parameter and a field hold a word's place in their list, so {NUMBER_THE_WORDS}"
        )
    if nouns <= {"a number", "a word", "a list", "a tuple"}:
        raise SlipError(f"this compares {pair[0].noun} with {pair[1].noun}, which are never equal")
    raise RefusedError(
        f"{pair[0].noun} cannot be compared with {pair[1].noun}; compare their items"
    )


def compare(flow: Flow, operator: Operator, one: Value, other: Value) -> Value:
    if operator in (ast.In, ast.NotIn, ast.Is, ast.IsNot):
        holds = (_is_in if operator in (ast.In, ast.NotIn) else _is_same)(flow, one, other)
        return flow.as_bool(flow.opposite(holds) if operator in (ast.NotIn, ast.IsNot) else holds)
    relation = _RELATIONS[operator]
    if isinstance(one.kind, Array) or isinstance(other.kind, Array):
        if WORD in (one.kind, other.kind):
            equal(flow, whole(0), Value(WORD))
        operands = [arrays.as_operand(flow, each) for each in (one, other)]
        test = functools.partial(flow.test, relation)
        return arrays.combine(flow, BOOL, lambda *pair: flow.as_number(test(*pair)), *operands)
    if operator in (ast.Eq, ast.NotEq):
        holds = equal(flow, one, other)
        return flow.as_bool(holds if operator is ast.Eq else flow.opposite(holds))
    one, other = flow.present(one), flow.present(other)
    if {one.kind.noun, other.kind.noun} in ({"a list"}, {"a tuple"}):
        return flow.as_bool(flow.test(relation, flow.call("order_of", one, other).word, "0"))
    return flow.as_bool(flow.test(relation, flow.number(one), flow.number(other)))


def _is_same(flow: Flow, one: Value, other: Value) -> str:
    if other.kind == NONE and not isinstance(one.kind, kinds.Unusable):
        return flow.opposite(flow.open(one)[0])
    if (flow.usable(one).kind, flow.usable(other).kind) == (BOOL, BOOL):
        return equal(flow, one, other)
    raise RefusedError("`is` takes only None; compare with ==")


def _is_in(flow: Flow, item: Value, container: Value) -> str:
    container = flow.present(container)
    if isinstance(container.kind, Tuple):
        items = kinds.split(container.kind.items, container.words)
        return functools.reduce(flow.either, (equal(flow, item, each) for each in items), FALSE)
    if isinstance(container.kind, Array):
        return truth(flow, flow.call("array_any", compare(flow, ast.Eq, container, item)))
    if container.kind.noun in ("a set", "a dict"):
        require_hashable(item)
    if container.kind.noun == "a set":
        container = containers.recast(container, "sequence")
    return flow.is_set(flow.call("contains", container, item).word)


def require_hashable(key: Value) -> None:
    for part in kinds.parts_of(key.kind):
        if isinstance(part, Array | kinds.Dict) or getattr(part, "container", "tuple") != "tuple":
            raise RefusedError(f"{part.noun} cannot be in a set, or be a key; use a tuple")


def unary(flow: Flow, operator: Operator, value: Value) -> Value:
    value = flow.present(value)
    item = arrays.item_of(value)
    is_array = isinstance(value.kind, Array)
    if operator is ast.Invert and item != INT and not is_array and item in NUMBERS:
        raise SlipError("~True is -2 and ~False is -1, which are both true; write `not`")
    if operator is ast.Invert:
        return binary(flow, ast.BitXor, value, flow.as_bool(TRUE) if item == BOOL else whole(-1))
    if is_array and item == BOOL:
        raise RefusedError(_MASKS)
    return binary(flow, ast.Sub if operator is ast.USub else ast.Add, whole(0), value)


def binary(flow: Flow, operator: Operator, one: Value, other: Value) -> Value:
    if operator is ast.Div:
        raise RefusedError(FRACTION)
    one, other = flow.present(one), flow.present(other)
    if isinstance(one.kind, Array) or isinstance(other.kind, Array):
        operands = [arrays.as_operand(flow, each) for each in (one, other)]
        item = _item_after(operator, *operands)
        return arrays.combine(flow, item, _at_each_place(flow, operator), *operands)
    if isinstance(one.kind, Items | Tuple) or isinstance(other.kind, Items | Tuple):
        return _of_sequences(flow, operator, one, other)
    a, b = flow.number(one), flow.number(other)
    if operator in _BITS:
        pair = {one.kind, other.kind}
        kind = INT if INT in pair else BOOL if pair == {BOOL} else INT_OR_BOOL
        return Value(kind, (flow.wrapping(_BITS[operator], a, b),))
    if operator in (ast.Add, ast.Sub) and one.literal is not None and other.literal is not None:
        # So that an index such as -1 counts as written out.
        total = one.literal + (other.literal if operator is ast.Add else -other.literal)
        if fits(total):
            return whole(total)
    if operator in _SUMS:
        return whole(flow.exact(_SUMS[operator], a, b))
    if operator is ast.Pow:
        return flow.call("power", whole(a), whole(b))
    shifts = {ast.LShift: flow.shifted_left, ast.RShift: flow.shifted_right}
    return whole((shifts.get(operator) or _at_each_place(flow, operator))(a, b))  # type: ignore[arg-type]


def in_place(flow: Flow, operator: Operator, old: Value, other: Value) -> Value:
    """For `+=` and its like, which change a list or an array where it is."""
    old = flow.present(old)
    if isinstance(old.kind, Array) and operator is not ast.Div:
        other = arrays.as_operand(flow, flow.present(other))
        if _item_after(operator, old, other) != old.kind.item:
            raise RefusedError("this array holds only True and False; give it dtype=int")
        arrays.update(flow, View.of(old), other, _at_each_place(flow, operator))
        return old
    if old.kind.noun not in ("a list", "a sequence", "a set"):
        return binary(flow, operator, old, other)
    if operator is not ast.Add or any(isinstance(k, Array) for k in kinds.parts_of(other.kind)[:2]):
        raise RefusedError("a list takes only +=, with another list; assign a new one with =")
    flow.call("extend", old, other)
    return old


def common_item(*operands: Value) -> Kind:
    """What NumPy makes of these together."""
    items = {*map(arrays.item_of, operands)}
    if INT not in items and items != {BOOL}:
        raise RefusedError("this may be a number, or True or False; write int(...) or bool(...)")
    return INT if INT in items else BOOL


def _item_after(operator: Operator, *operands: Value) -> Kind:
    if (item := common_item(*operands)) == BOOL and operator not in _BITS:
        raise RefusedError(_MASKS)
    return item


def _at_each_place(flow: Flow, operator: Operator) -> Callable[[str, str], str]:
    """In an array, as in NumPy's, a number beyond 64 bits wraps around."""
    if name := _SUMS.get(operator) or _BITS.get(operator):
        return functools.partial(flow.wrapping, name)
    if operator not in (ast.FloorDiv, ast.Mod):
        raise RefusedError("an array takes + - * // % & | ^ and comparisons; write a for loop")
    return flow.quotient if operator is ast.FloorDiv else flow.remainder


def _of_sequences(flow: Flow, operator: Operator, one: Value, other: Value) -> Value:
    if operator is ast.Add and isinstance(one.kind, Tuple) and isinstance(other.kind, Tuple):
        return Value(Tuple(one.kind.items + other.kind.items), one.words + other.words)
    if operator is ast.Mult and one.kind in NUMBERS:
        one, other = other, one
    if one.kind.noun in ("a list", "a tuple"):
        container: kinds.Container = "list" if one.kind.noun == "a list" else "tuple"
        if operator is ast.Mult:
            return containers.recast(
                flow.call("repeated", one, whole(flow.number(other))), container
            )
        if operator is ast.Add and other.kind.noun == one.kind.noun:
            return containers.recast(flow.call("joined", one, other), container)
    raise RefusedError(
        f"this operator does not take {one.kind.noun} and {other.kind.noun}; write a for loop"
    )
