"""Python's and NumPy's functions, written in the language. They are translated, and never run.

A variable that is read before it is set fails, and so does an `assert`, where Python would raise.
"""

from typing import Any

import numpy as np

from boardsim.kit.language import primitives as basic
from boardsim.kit.numbers import add_up


def power(base: int, exponent: int) -> int:
    assert exponent >= 0
    result = 1
    while exponent:
        if exponent & 1:
            result *= base
        exponent >>= 1
        if exponent:
            base *= base
    return result


def quotient_and_rest(number: Any, divisor: Any, /) -> Any:
    return int(number) // int(divisor), int(number) % int(divisor)


def bit_count(number: int, /) -> int:
    count, rest = 0, abs(number)
    while rest:
        count, rest = count + 1, rest & (rest - 1)
    return count


def total_of(items: Any, /, start: Any = 0) -> Any:
    for item in basic.unordered(items):
        start = start + item
    return start


def best_of(items: Any, key: Any, wants_most: bool, best: Any) -> Any:
    """`best` begins as the default, and may be unset."""
    is_first = True
    for item in items:
        rank = item if key is None else key(item)
        if is_first or (rank > top if wants_most else rank < top):  # type: ignore[has-type]  # noqa: F821
            best, top, is_first = item, rank, False  # noqa: F841
    return best


def has_any(items: Any, /) -> bool:
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def has_all(items: Any, /) -> bool:
    for item in items:  # noqa: SIM110
        if not item:
            return False
    return True


def first_of(items: Any, default: Any) -> Any:
    for item in items:
        return item
    return default


def contains(items: Any, wanted: Any) -> bool:
    return any(basic.same(item, wanted) for item in items)


def are_equal(one: Any, other: Any) -> bool:
    return len(one) == len(other) and all(basic.same(a, b) for a, b in zip(one, other, strict=True))


def order_of(one: Any, other: Any) -> int:
    for a, b in zip(one, other, strict=False):
        if not basic.same(a, b):
            return -1 if a < b else 1
    return len(one) - len(other)


def to_list(items: Any = (), /) -> Any:
    return [item for item in items]  # noqa: C416


def to_tuple(items: Any = (), /) -> Any:
    return basic.as_tuple(to_list(items))


def items_at(items: Any, places: range) -> Any:
    return [items[place] for place in places]


def joined(one: Any, other: Any) -> Any:
    items = to_list(one)
    extend(items, other)
    return items


def repeated(items: Any, times: int) -> Any:
    return [item for _ in basic.any_range(times if items else 0) for item in items]


def extend(items: Any, more: Any, /) -> None:
    for item in to_list(more):
        items.append(item)


def insert(items: Any, index: int, item: Any, /) -> None:
    place = min(max(index + len(items) if index < 0 else index, 0), len(items))
    items.append(item)
    for later in basic.any_range(len(items) - 1, place, -1):
        items[later] = items[later - 1]
    items[place] = item


def pop(items: Any, index: int = -1, /) -> Any:
    item = items[index]
    for later in basic.any_range(index % len(items) + 1, len(items)):
        items[later - 1] = items[later]
    basic.shorten(items, len(items) - 1)
    return item


def index_of(items: Any, wanted: Any, /) -> Any:
    return next(place for place, item in enumerate(items) if basic.same(item, wanted))


def count_of(items: Any, wanted: Any, /) -> int:
    return sum(basic.same(item, wanted) for item in items)


def remove(items: Any, item: Any, /) -> None:
    pop(items, index_of(items, item))


def clear(items: Any, /) -> None:
    basic.shorten(items, 0)


def reverse(items: Any, /) -> None:
    for place in basic.any_range(len(items) // 2):
        items[place], items[-1 - place] = items[-1 - place], items[place]


def sort(items: Any, /, *, key: Any = None, reverse: int = False) -> None:
    ranks = [item if key is None else key(item) for item in items]
    for last in basic.any_range(1, len(items)):
        item, rank, place = items[last], ranks[last], last
        while place and (ranks[place - 1] < rank if int(reverse) else rank < ranks[place - 1]):
            items[place], ranks[place] = items[place - 1], ranks[place - 1]
            place -= 1
        items[place], ranks[place] = item, rank


def in_order(items: Any, /, *, key: Any = None, reverse: int = False) -> Any:
    ordered = to_list(basic.unordered(items) if key is None else items)
    sort(ordered, key=key, reverse=reverse)
    return ordered


def to_set(items: Any = (), /) -> Any:
    members = basic.as_set([])
    for item in basic.unordered(items):
        add(members, item)
    return members


def add(members: Any, item: Any, /) -> None:
    if item not in members:
        basic.as_list(members).append(item)


def remove_member(members: Any, item: Any, /) -> None:
    remove(basic.as_list(members), basic.hashable(item))


def discard(members: Any, item: Any, /) -> None:
    if item in members:
        remove_member(members, item)


def look_up(table: Any, key: Any) -> Any:
    keys, values = basic.halves(table)
    return values[index_of(keys, basic.hashable(key))]


def get(table: Any, key: Any, default: Any = None, /) -> Any:
    keys, values = basic.halves(table)
    for place, own in enumerate(keys):
        if basic.same(own, basic.hashable(key)):
            return values[place]
    return default


def _along(reduce: Any, array: Any, axis: int) -> Any:
    return np.array([reduce(row) for row in basic.rows_along(basic.as_array(array), axis)])


def array_sum(array: Any, /, axis: Any = None) -> Any:
    if axis is not None:
        return _along(array_sum, array, axis)
    total = 0
    for number in basic.as_array(array).flat:
        total = basic.wrapping_sum(total, number)
    return total


def _extreme(choose: Any, array: Any) -> Any:
    found = array.flat[0]
    for number in array.flat:
        found = choose(found, number)
    return found


def array_max(array: Any, /, axis: Any = None) -> Any:
    return _extreme(max, basic.as_array(array)) if axis is None else _along(array_max, array, axis)


def array_min(array: Any, /, axis: Any = None) -> Any:
    return _extreme(min, basic.as_array(array)) if axis is None else _along(array_min, array, axis)


def array_any(array: Any, /, axis: Any = None) -> Any:
    return any(basic.as_array(array).flat) if axis is None else _along(array_any, array, axis)


def array_all(array: Any, /, axis: Any = None) -> Any:
    return all(basic.as_array(array).flat) if axis is None else _along(array_all, array, axis)


def argmax(array: Any, /, axis: Any = None) -> Any:
    if axis is not None:
        return _along(argmax, array, axis)
    return index_of(basic.as_array(array).flat, array_max(array))


def argmin(array: Any, /, axis: Any = None) -> Any:
    if axis is not None:
        return _along(argmin, array, axis)
    return index_of(basic.as_array(array).flat, array_min(array))


def count_nonzero(array: Any, /) -> int:
    return sum(number != 0 for number in basic.as_array(array).flat)


def flatnonzero(array: Any, /) -> Any:
    return np.array([place for place, number in enumerate(basic.as_array(array).flat) if number])


def nonzero(row: Any, /) -> Any:
    return (flatnonzero(basic.as_row(row)),)


def array_equal(one: Any, other: Any, /) -> Any:
    first, second = basic.as_array(one), basic.as_array(other)
    return first.shape == second.shape and (first == second).all()


def flatten(array: Any, /) -> Any:
    return array[np.ones(array.shape, bool)]


def tolist(row: Any, /) -> Any:
    return to_list(basic.as_row(row))


def fill(array: Any, number: int, /) -> None:
    array[:] = int(number)


def argsort(row: Any, /) -> Any:
    numbers = basic.as_row(row)
    return np.array(sorted(range(len(numbers)), key=lambda place: numbers[place]))


def array_sort(row: Any, /) -> None:
    row[:] = sorted(basic.as_row(row))


def sorted_array(row: Any, /) -> Any:
    ordered = np.array(row)
    array_sort(ordered)
    return ordered


def cumsum(row: Any, /) -> Any:
    sums = np.array(basic.as_row(row), int)
    for place in range(1, len(sums)):
        sums[place] = basic.wrapping_sum(sums[place - 1], sums[place])
    return sums


def roll(row: Any, /, shift: int) -> Any:
    before, after, steps = basic.as_row(row), np.array(row), int(shift)
    for place in range(len(after)):
        after[(place + steps % len(after)) % len(after)] = before[place]
    return after


def zeros(shape: Any, dtype: Any = None) -> Any:
    return np.full(shape, 0, basic.given_item(dtype))


def ones(shape: Any, dtype: Any = None) -> Any:
    return np.full(shape, 1, basic.given_item(dtype))


def zeros_like(array: Any, /) -> Any:
    like = np.array(array)
    like[:] = 0
    return like


def arange(stop: int, /) -> Any:
    return np.array(basic.any_range(int(stop)))


ARRAY_METHODS = {
    "sum": array_sum,
    "max": array_max,
    "min": array_min,
    "any": array_any,
    "all": array_all,
    "argmax": argmax,
    "argmin": argmin,
    "cumsum": cumsum,
    "nonzero": nonzero,
}
FUNCTIONS: dict[object, object] = {
    len: basic.length,
    int: basic.as_int,
    bool: basic.as_bool,
    abs: basic.absolute,
    min: basic.smallest,
    max: basic.largest,
    range: basic.short_range,
    enumerate: basic.numbered,
    zip: basic.zipped,
    reversed: basic.backward,
    next: basic.following,
    divmod: quotient_and_rest,
    sum: total_of,
    add_up: total_of,
    any: has_any,
    all: has_all,
    list: to_list,
    tuple: to_tuple,
    set: to_set,
    sorted: in_order,
    **{getattr(np, name): function for name, function in ARRAY_METHODS.items()},
    np.array: basic.new_array,
    np.full: basic.filled,
    np.where: basic.where,
    np.minimum: basic.minimum,
    np.maximum: basic.maximum,
    np.zeros: zeros,
    np.ones: ones,
    np.zeros_like: zeros_like,
    np.arange: arange,
    np.count_nonzero: count_nonzero,
    np.flatnonzero: flatnonzero,
    np.array_equal: array_equal,
    np.sort: sorted_array,
    np.argsort: argsort,
    np.roll: roll,
}
_SEARCHES = {"index": index_of, "count": count_of}
METHODS: dict[str, dict[str, object]] = {
    "a number": {"bit_count": bit_count},
    "a tuple": {**_SEARCHES},
    "a sequence": {**_SEARCHES},
    "a list": {
        **_SEARCHES,
        "append": basic.append,
        "extend": extend,
        "insert": insert,
        "pop": pop,
        "remove": remove,
        "clear": clear,
        "copy": to_list,
        "reverse": reverse,
        "sort": sort,
    },
    "a set": {"add": add, "remove": remove_member, "discard": discard},
    "a dict": {
        "get": get,
        "keys": basic.keys_of,
        "values": basic.values_of,
        "items": basic.pairs_of,
    },
    "an array": {
        **ARRAY_METHODS,
        "copy": basic.copied,
        "flatten": flatten,
        "tolist": tolist,
        "fill": fill,
        "sort": array_sort,
        "argsort": argsort,
    },
}
