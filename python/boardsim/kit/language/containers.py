"""Lists, tuples, ranges, sets and dicts: their making, their items, and loops over them."""

from collections.abc import Sequence
from dataclasses import replace

from boardsim.kit.interpreter import Rows
from boardsim.kit.language import arrays, kinds
from boardsim.kit.language.arrays import View
from boardsim.kit.language.constants import blank
from boardsim.kit.language.flow import HEADER, Flow, Label
from boardsim.kit.language.kinds import (
    NOTHING,
    NUMBER,
    Array,
    Container,
    Dict,
    Items,
    Range,
    Tuple,
    Value,
    thing_of,
    whole,
)
from boardsim.kit.language.passing import Cursor, Flat, Generator, Slice, Visit, kept
from boardsim.kit.language.refusals import OUTSIDE, RefusedError

_FIRST_ROOM = "8"


def new_list(flow: Flow, values: Sequence[Value] = ()) -> Value:
    site = flow.new_site()
    flow.program.widen([site], kinds.join(*(kept(value).kind for value in values)))
    item = flow.program.kinds_in_lists.get(site, NOTHING)
    return Value(Items(item, "list", frozenset([site])), flow.new_items(item, values))


def recast(items: Value, container: Container) -> Value:
    assert isinstance(items.kind, Items)
    return Value(replace(items.kind, container=container), items.words)


def changeable(items: Value) -> Items:
    if not isinstance(items.kind, Items) or items.kind.container != "list":
        raise RefusedError(f"{items.kind.noun} cannot be changed here; use a list or a field")
    if items.kind.is_table:
        raise RefusedError(f"a method cannot change a list beside the class; {OUTSIDE}")
    return items.kind


def _as_item(flow: Flow, kind: Items, value: Value) -> Value:
    wider = kinds.join(kind.item, kept(value).kind)
    if (clash := kinds.clash_in(wider)) and not kinds.clash_in(kind.item):
        raise RefusedError(clash.advice)
    flow.program.widen(kind.sites, wider)
    # Until the next pass, the list has no room for it.
    return flow.convert(value, wider) if wider == kind.item else Value(kind.item, blank(kind.item))


def append(flow: Flow, items: Value, value: Value) -> None:
    value = _as_item(flow, changeable(items), value)
    width, (length, room, first) = len(value.words), flow.load(items.word, HEADER)
    with flow.only_if(flow.test("eq", length, room)):
        more = flow.wrapping("add", flow.wrapping("add", room, room), _FIRST_ROOM)
        moved = flow.allocate(flow.wrapping("mul", more, str(max(width, 1))))
        with flow.counting(length) as place:
            words = flow.load(flow.address(first, place, width), value.kind.layout)
            flow.store(flow.address(moved, place, width), value.kind.layout, words)
        flow.store(items.word, HEADER, (length, more, moved))
    flow.store(flow.address_in(items, length), value.kind.layout, value.words)
    flow.store(items.word, [NUMBER], [flow.wrapping("add", length, "1")])


def halves_of(table: Value) -> list[Value]:
    """The keys and the values of a dict."""
    assert isinstance(table.kind, Dict)
    return kinds.split((table.kind.keys, table.kind.values), table.words)


def length_of(flow: Flow, value: Value) -> str:
    value = flow.present(value)
    match value.kind:
        case Tuple():
            return str(len(value.kind.items))
        case Items():
            return flow.length_of(value)
        case Dict():
            return flow.length_of(halves_of(value)[0])
        case Range():
            return value.words[2]
        case Array():
            return View.of(value).shape[0]
        case kinds.Known(Rows() as table):
            return str(len(table))
    raise RefusedError(f"{value.kind.noun} has no length")


def cursor_of(flow: Flow, value: Value) -> Cursor:
    value = flow.as_items(flow.present(value))
    thing, kind = thing_of(value), value.kind
    if isinstance(thing, Cursor):
        return thing
    if isinstance(thing, Flat):
        flat = View.of(thing.array)
        return Cursor(
            lambda place: flow.test("ult", place, flat.size(flow)),
            lambda place: flat.in_order(flow, place).loaded(flow),
        )
    if isinstance(kind, Dict):
        return cursor_of(flow, halves_of(value)[0])
    if isinstance(kind, Items) and kind.container == "set":
        raise RefusedError("a set has no order; put it in sorted(...)")
    if not isinstance(kind, Items | Range | Array):
        advice = "put it in square brackets" if isinstance(thing, Generator) else "use range(...)"
        raise RefusedError(f"{kind.noun} has no items to go through here; {advice}")

    def item(place: str) -> Value:
        if isinstance(kind, Range):
            start, step, _ = value.words
            return whole(flow.wrapping("add", start, flow.wrapping("mul", place, step)))
        if isinstance(kind, Array):
            return View.of(value).at(flow, [place]).loaded(flow)
        return flow.item_in(value, place)

    return Cursor(lambda place: flow.test("ult", place, length_of(flow, value)), item)


def each(flow: Flow, value: Value, visit: Visit) -> None:
    """Translates `visit` once, as the body of a loop."""
    if isinstance(thing := thing_of(value), Generator):
        return thing.run(visit)
    if isinstance(thing, Flat) and len(View.of(thing.array).shape) > 1:
        return each(flow, thing.array, lambda row: each(flow, kinds.known(Flat(row)), visit))
    cursor, counter, after = cursor_of(flow, value), flow.new_site(), Label()

    def step() -> None:
        place = flow.variables[counter].word
        flow.leave_unless(cursor.has(place), after)
        flow.variables[counter] = whole(flow.wrapping("add", place, "1"))
        visit(cursor.item(place))

    flow.variables[counter] = whole(0)
    flow.repeat(step)
    flow.arrive(after)
    del flow.variables[counter]
    return None


def unpack(flow: Flow, value: Value, count: int) -> list[Value]:
    value = flow.present(value)
    if isinstance(value.kind, Tuple):
        if len(value.kind.items) != count:
            flow.fail()
        return kinds.split(value.kind.items, value.words)
    if thing_of(value):
        value = flow.call("to_list", value)
    cursor = cursor_of(flow, value)
    flow.require(flow.test("eq", length_of(flow, value), str(count)))
    return [cursor.item(str(place)) for place in range(count)]


def get_item(flow: Flow, container: Value, key: Value) -> Value:
    container = flow.present(container)
    kind, cut = container.kind, thing_of(key)
    if isinstance(kind, Array) and arrays.is_mask(key):
        return arrays.read_marked(flow, View.of(container), key)
    if isinstance(kind, Array) or isinstance(thing_of(container), Flat):
        return _part_of(flow, container, key).loaded(flow)
    if isinstance(kind, Dict):
        return flow.call("look_up", container, key)
    if not isinstance(kind, Tuple | Items | Range):
        raise RefusedError(f"{kind.noun} takes no index")
    if isinstance(kind, Tuple) and (found := _known_part(flow, container, key)):
        return found
    container = flow.as_items(container)
    cursor, length = cursor_of(flow, container), length_of(flow, container)
    if not isinstance(cut, Slice):
        return cursor.item(flow.place_among(flow.number(key), length))
    places = Value(Range(), cut.within(flow, length))
    picked = flow.call("items_at", container, places)
    return recast(picked, getattr(container.kind, "container", "sequence"))


def _known_part(flow: Flow, value: Value, key: Value) -> Value | None:
    """A tuple's items may differ in kind, as long as its index is written out."""
    assert isinstance(value.kind, Tuple)
    items = kinds.split(value.kind.items, value.words)
    if key.literal is not None:
        return items[key.literal] if -len(items) <= key.literal < len(items) else flow.fail()
    if isinstance(cut := thing_of(key), Slice) and cut.parts[2].literal != 0:
        is_written = all(part.kind == kinds.NONE or part.literal is not None for part in cut.parts)
        return kinds.tuple_of(items[slice(*(p.literal for p in cut.parts))]) if is_written else None
    return None


def _part_of(flow: Flow, container: Value, key: Value) -> View:
    if isinstance(flat := thing_of(container), Flat):
        view = View.of(flat.array)
        return view.in_order(flow, flow.place_among(flow.number(key), view.size(flow)))
    return arrays.part_of(flow, View.of(container), key)


def set_item(flow: Flow, container: Value, key: Value, value: Value) -> None:
    container = flow.present(container)
    if isinstance(container.kind, Array) and arrays.is_mask(key):
        arrays.write_marked(flow, View.of(container), key, value)
    elif isinstance(container.kind, Array) or isinstance(thing_of(container), Flat):
        arrays.update(flow, _part_of(flow, container, key), value, None)
    elif isinstance(thing_of(key), Slice):
        raise RefusedError("a slice of a list cannot be assigned to; set its items in a loop")
    else:
        value = _as_item(flow, changeable(container), value)
        place = flow.place_among(flow.number(key), flow.length_of(container))
        flow.store(flow.address_in(container, place), value.kind.layout, value.words)
