"""Fields and other arrays, as NumPy treats them: views, broadcasting and masks."""

import functools
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import NamedTuple

from boardsim import _core
from boardsim.kit.language import kinds
from boardsim.kit.language.emitter import TRUE
from boardsim.kit.language.flow import Flow
from boardsim.kit.language.kinds import (
    ANYWHERE,
    BOOL,
    IN_SCRATCH,
    IN_TABLE,
    INT,
    NOTHING,
    NUMBER,
    NUMBERS,
    Array,
    Items,
    Kind,
    Range,
    Tuple,
    Value,
    thing_of,
)
from boardsim.kit.language.passing import Slice
from boardsim.kit.language.refusals import OUTSIDE, RefusedError

Place = list[str]
Reader = Callable[[Place], str]


class View(NamedTuple):
    """With no axes, it is one number's place."""

    kind: Array
    first: str
    shape: Sequence[str]
    steps: Sequence[str]

    @classmethod
    def of(cls, value: Value) -> "View":
        assert isinstance(value.kind, Array)
        first, *rest = value.words
        return cls(value.kind, first, rest[: value.kind.axes], rest[value.kind.axes :])

    @property
    def value(self) -> Value:
        kind = replace(self.kind, axes=len(self.shape))
        return Value(kind, (self.first, *self.shape, *self.steps))

    def size(self, flow: Flow) -> str:
        return functools.reduce(functools.partial(flow.wrapping, "mul"), self.shape, "1")

    def address(self, flow: Flow, place: Place) -> str:
        address = self.first
        for index, step in zip(place, self.steps, strict=False):
            address = flow.address(address, index, step)
        return address

    def at(self, flow: Flow, place: Place) -> "View":
        rest = len(place)
        return View(self.kind, self.address(flow, place), self.shape[rest:], self.steps[rest:])

    def read(self, flow: Flow, place: Place) -> str:
        return flow.load(self.address(flow, place), [NUMBER])[0]

    def write(self, flow: Flow, place: Place, number: str) -> None:
        if self.kind.home == IN_TABLE:
            raise RefusedError(f"a method cannot change a rule, a table or a constant; {OUTSIDE}")
        flow.writes_fields |= self.kind.home != IN_SCRATCH
        number = flow.as_number(flow.is_set(number)) if self.kind.item == BOOL else number
        flow.store(self.address(flow, place), [NUMBER], [number])

    def loaded(self, flow: Flow) -> Value:
        return self.value if self.shape else Value(self.kind.item, (self.read(flow, []),))

    def in_order(self, flow: Flow, index: str) -> "View":
        """The number with this index, where all are counted row by row."""
        place: Place = []
        for length in reversed(self.shape[1:]):
            place.insert(0, flow.wrapping("urem", index, length))
            index = flow.wrapping("udiv", index, length)
        return self.at(flow, [index, *place])


def laid_out(flow: Flow, kind: Array, first: str, shape: Sequence[str]) -> View:
    steps = ["1"]
    for length in reversed(shape[1:]):
        steps.insert(0, flow.exact("mul", steps[0], length))
    return View(kind, first, shape, steps[: len(shape)])


def new_array(flow: Flow, item: Kind, shape: Sequence[str]) -> View:
    size = "1"
    for length in shape:
        flow.require(flow.test("ule", length, str(_core.KIT_SCRATCH_WORDS)))
        size = flow.exact("mul", size, length)
    return laid_out(flow, Array(item, len(shape), IN_SCRATCH), flow.allocate(size), shape)


@contextmanager
def each_place(flow: Flow, shape: Sequence[str]) -> Iterator[Place]:
    with ExitStack() as loops:
        yield [loops.enter_context(flow.counting(length)) for length in shape]


def as_view(flow: Flow, value: Value) -> View:
    """Also takes what NumPy would make an array of, such as a list of rows."""
    value = flow.as_items(flow.present(value))
    if isinstance(value.kind, Array):
        return View.of(value)
    if isinstance(value.kind, Range):
        value = flow.call("to_list", value)
    kind, axes = value.kind, 0
    while isinstance(kind, Items | Tuple) and (items := kinds.as_items(kind)).container != "set":
        kind, axes = items.item, axes + 1
    if not 1 <= axes <= 2 or kind not in (*NUMBERS, NOTHING):
        flow.usable(Value(kinds.clash_in(kind) or INT))
        raise RefusedError(
            f"an array or a list of numbers is needed, and this is {value.kind.noun}"
        )
    shape = [flow.length_of(value)]
    if axes == 2:
        flow.require(flow.is_set(shape[0]))
        shape += [flow.length_of(flow.as_items(flow.item_in(value, "0")))]
    array = new_array(flow, INT if kind == NOTHING else kind, shape)
    _fill(flow, array, value)
    return array


def _fill(flow: Flow, array: View, value: Value) -> None:
    if not array.shape:
        array.write(flow, [], value.word)
        return
    items = flow.as_items(value)
    flow.require(flow.test("eq", length := flow.length_of(items), array.shape[0]))
    if length != "0":
        with flow.counting(length) as place:
            _fill(flow, array.at(flow, [place]), flow.item_in(items, place))


def as_operand(flow: Flow, value: Value) -> Value:
    """A number or an array."""
    if isinstance(value.kind, kinds.Maybe):
        raise RefusedError("a value here may be None; write -1 in place of None")
    if isinstance(flow.present(value).kind, kinds.Scalar):
        return Value(value.kind, (flow.number(value),))
    return as_view(flow, value).value


def item_of(operand: Value) -> Kind:
    return operand.kind.item if isinstance(operand.kind, Array) else operand.kind


def _reader(flow: Flow, operand: Value, shape: Sequence[str]) -> Reader:
    """Reads the operand as if it had that shape."""
    if not isinstance(operand.kind, Array):
        return lambda _: operand.word
    view, steps = View.of(operand), []
    if (missing := len(shape) - len(view.shape)) < 0:
        raise RefusedError("this has more axes than the place that it is stored in; pick one row")
    for own, step, wanted in zip(view.shape, view.steps, shape[missing:], strict=True):
        repeats = flow.test("eq", own, "1")
        flow.require(flow.either(repeats, flow.test("eq", own, wanted)))
        steps.append(flow.pick(repeats, "0", step))
    return lambda place: view._replace(steps=steps).read(flow, place[missing:])


def combine(flow: Flow, item: Kind, operation: Callable[..., str], *operands: Value) -> Value:
    """A new array, from the numbers at each place of the operands."""
    shapes = [View.of(each).shape for each in operands if isinstance(each.kind, Array)]
    shape = ["1"] * max(map(len, shapes), default=0)
    for own in shapes:
        for axis, length in enumerate(own, start=len(shape) - len(own)):
            shape[axis] = flow.pick(flow.test("eq", shape[axis], "1"), length, shape[axis])
    readers = [_reader(flow, each, shape) for each in operands]
    if not shape:
        return Value(item, (operation(*(read([]) for read in readers)),))
    array = new_array(flow, item, shape)
    with each_place(flow, shape) as place:
        array.write(flow, place, operation(*(read(place) for read in readers)))
    return array.value


def copy_of(flow: Flow, array: Value, item: Kind | None = None) -> Value:
    return combine(flow, item or item_of(array), lambda number: number, array)


def update(flow: Flow, target: View, value: Value, operation: Callable[..., str] | None) -> None:
    """Store the value, or what the operation makes of the old and the new number."""
    if not target.shape:
        target.write(flow, [], flow.number(value))
        return
    value = as_operand(flow, flow.present(value))
    homes = {target.kind.home, getattr(value.kind, "home", "")}
    if isinstance(value.kind, Array) and (len(homes) == 1 or homes & {ANYWHERE, IN_TABLE}):
        value = copy_of(flow, value)  # The two may overlap.
    read = _reader(flow, value, target.shape)
    with each_place(flow, target.shape) as place:
        new = read(place)
        target.write(flow, place, operation(target.read(flow, place), new) if operation else new)


def is_mask(key: Value) -> bool:
    return isinstance(key.kind, Array) and key.kind.item == BOOL


def part_of(flow: Flow, view: View, key: Value) -> View:
    """For a number, a slice, or a tuple of those."""
    keys = _keys_in(flow, flow.present(key))
    if len(keys) > len(view.shape):
        raise RefusedError(f"this array takes at most {len(view.shape)} of these indexes")
    first, shape, steps = view.first, [], []
    for own, length, step in zip(keys, view.shape, view.steps, strict=False):
        if isinstance(cut := thing_of(own), Slice):
            index, stride, count = cut.within(flow, length)
            shape.append(count)
            steps.append(flow.wrapping("mul", stride, step))
        elif isinstance(own.kind, Array | Items):
            raise RefusedError("an index is a number, a slice or a mask; loop over these places")
        else:
            index = flow.place_among(flow.number(own), length)
        first = flow.address(first, index, step)
    rest = len(keys)
    return View(view.kind, first, [*shape, *view.shape[rest:]], [*steps, *view.steps[rest:]])


def _keys_in(flow: Flow, key: Value) -> list[Value]:
    if isinstance(key.kind, Tuple):
        return kinds.split(key.kind.items, key.words)
    if isinstance(key.kind, Items) and key.kind.container == "tuple" and key.kind.length:
        return [flow.item_in(key, str(place)) for place in range(key.kind.length)]
    return [key]


def _each_marked(flow: Flow, view: View, mask: View, visit: Callable[[Place, str], None]) -> str:
    """Visits the places that the mask marks, each with its number. Returns their count."""
    if len(mask.shape) != len(view.shape):
        raise RefusedError("a mask needs the shape of its array; loop over the rows")
    fits = (flow.test("eq", *lengths) for lengths in zip(view.shape, mask.shape, strict=True))
    flow.require(functools.reduce(flow.both, fits, TRUE))
    counter = flow.allocate("1")
    flow.store(counter, [NUMBER], ["0"])
    with each_place(flow, view.shape) as place, flow.only_if(flow.is_set(mask.read(flow, place))):
        visit(place, count := flow.load(counter, [NUMBER])[0])
        flow.store(counter, [NUMBER], [flow.wrapping("add", count, "1")])
    return flow.load(counter, [NUMBER])[0]


def read_marked(flow: Flow, view: View, mask: Value) -> Value:
    found = new_array(flow, view.kind.item, [view.size(flow)])

    def take(place: Place, number: str) -> None:
        found.write(flow, [number], view.read(flow, place))

    return found._replace(shape=[_each_marked(flow, view, View.of(mask), take)]).value


def write_marked(flow: Flow, view: View, mask: Value, value: Value) -> None:
    marks = View.of(copy_of(flow, mask))
    new = new_array(flow, view.kind.item, [_each_marked(flow, view, marks, lambda *_: None)])
    update(flow, new, value, None)
    _each_marked(flow, view, marks, lambda place, n: view.write(flow, place, new.read(flow, [n])))
