"""The positions of a designer's game: made from its slots, and read back into them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from boardsim.kit.blueprint import FieldSpec
from boardsim.kit.layout import Layout, Span
from boardsim.model.definition import Fields, Position
from boardsim.rules.spelling import composed
from boardsim.support.arguments import whole_number
from boardsim.support.errors import InputError, brief, naming, require, unknown_name

HIDDEN = True
"""Stands for a secret that has been chosen, where the viewer cannot see which."""


def position_of(
    layout: Layout, slots: Sequence[int], viewer: int | None, is_over: bool
) -> Position:
    """What the viewer sees, or with `None` everything. A hidden pile is given by its size."""
    position: Position = {"round": slots[1], "player": slots[0], "is_over": is_over}
    unseen: dict[str, Counter[str]] = {}
    for span, field in layout.fields:
        values = []
        for owner in layout.owners(field):
            value = _value(field, slots[span.part(owner)])
            if field.of:
                is_own = viewer in (None, owner)
                value = _shown(layout, field, slots, span.part(owner)) if is_own else None
            elif field.private and viewer is not None and not (field.per_seat and owner == viewer):
                if field.kind == "pile":
                    unseen.setdefault(layout.pool_of(field).name, Counter()).update(value)
                value = sum(value.values()) if field.kind == "pile" else value and HIDDEN
            values.append(value)
        position[span.name] = values if field.per_seat else values[0]
    # In the order of the kinds, as any other would tell which pile holds what.
    pools = {
        pool: {kind: held[kind] for kind in layout.blueprint.fields[pool].names if held[kind]}
        for pool, held in unseen.items()
    }
    return position | ({"unseen": pools} if pools else {})


def _shown(layout: Layout, field: FieldSpec, slots: Sequence[int], part: slice) -> Any:
    """In the form of the hidden field, with only what one seat has been shown."""
    span, numbers = layout.spans[field.of], slots[part]
    hidden = layout.blueprint.fields[field.of]
    if hidden.kind == "secret":
        pairs = zip(slots[span.first : span.slots.stop], numbers, strict=True)
        return [_value(hidden, [secret if is_shown else -1]) for secret, is_shown in pairs]
    kinds = len(hidden.names)
    piles = [_value(hidden, numbers[n : n + kinds]) for n in range(0, len(numbers), kinds)]
    return piles if hidden.per_seat else piles[0]


def _value(field: FieldSpec, numbers: Sequence[int]) -> Any:
    if field.kind == "pile":
        return {kind: count for kind, count in zip(field.names, numbers, strict=True) if count}
    named = dict(enumerate(field.names)) | {-1: None} if field.names else {}
    items = [named.get(number, number) for number in numbers]
    if len(field.shape) == 2:
        return [items[n : n + field.shape[1]] for n in range(0, len(items), field.shape[1])]
    return items if field.shape else items[0]


class PositionReader:
    """What a position leaves out keeps its first value. What it veils is filled in somehow."""

    def __init__(self, layout: Layout, limits: Fields) -> None:
        self._layout, self._limits = layout, limits
        self._slots = list(limits["start"])
        self._hidden_piles: list[tuple[str, slice, int]] = []
        self._known: dict[int, int] = {}
        """By slot, how many cards the seat to act has been shown there."""
        self.veiled: list[str] = []
        """What is given only by its size, or as chosen."""
        self._spelled_out: list[str] = []
        """What is given in full, although the seat to act cannot see it."""

    def read(self, data: Mapping[str, Any]) -> list[int]:
        known = ["player", "round", "is_over", "unseen", *self._layout.blueprint.fields]
        data = _keyed("key", data, known)
        for slot, key in enumerate(known[:2]):
            self._put(key, slot, data.get(key, self._slots[slot]))
        for span, field in self._layout.fields:
            if span.name in data and field.per_seat:
                for seat, own in enumerate(_row(span.name, data[span.name], self._layout.players)):
                    self._read_field(f"{span.name}[{seat}]", span, seat, own)
            elif span.name in data:
                self._read_field(span.name, span, 0, data[span.name])
        if self.veiled and self._spelled_out:
            raise InputError(
                f"{self._spelled_out[0]} is given in full, but {self.veiled[0]} is not. What is "
                "hidden from the seat to act is dealt together, so give all of it in full or none"
            )
        with naming("unseen"):
            self._deal(data.get("unseen", {}))
        return self._slots

    def _put(self, where: str, slot: int, value: object) -> None:
        low, high = self._limits["lows"][slot], self._limits["highs"][slot]
        self._slots[slot] = whole_number(where, value, low, high)

    def _read_field(self, where: str, span: Span, seat: int, value: Any) -> None:
        field, part = span.field, span.part(seat)
        assert field
        if field.of:
            self._read_shown(where, span, seat, value)
            return
        if field.private and (value or (value == 0 and field.kind == "secret")):
            if value is HIDDEN or (field.kind == "pile" and type(value) is int):
                self.veiled.append(where)
            elif not field.per_seat or seat != self._slots[0]:
                self._spelled_out.append(where)
        if field.kind == "pile" and field.private and type(value) is int:
            size = whole_number(where, value, 0, field.high)
            self._hidden_piles.append((self._layout.pool_of(field).name, part, size))
        elif field.kind == "pile":
            self._slots[part] = _counts(where, field, value)
        elif field.kind == "secret" and (value is None or value is HIDDEN):
            self._slots[part] = [-1 if value is None else 0]
        else:
            items = [value]
            for length in field.shape:
                items = [item for row in items for item in _row(where, row, length)]
            for slot, item in enumerate(items, start=part.start):
                self._put(where, slot, _number(where, field, item) if field.names else item)

    def _read_shown(self, where: str, shown: Span, seat: int, value: Any) -> None:
        field, part = shown.field, shown.part(seat)
        if not field or value is None:
            return
        span, hidden = self._layout.spans[field.of], self._layout.blueprint.fields[field.of]
        rows = _row(where, value, self._layout.players) if hidden.per_seat else [value]
        if hidden.kind == "pile":
            self._slots[part] = [count for row in rows for count in _counts(where, hidden, row)]
            if seat == self._slots[0]:
                self._known |= dict(zip(span.slots, self._slots[part], strict=True))
            return
        self._slots[part] = [int(name is not None) for name in rows]
        for slot, name in zip(span.slots, rows, strict=True):
            if name is not None:
                self._put(where, slot, _number(where, hidden, name))

    def _deal(self, unseen: Any) -> None:
        pools = list(dict.fromkeys(pool for pool, _, _ in self._hidden_piles))
        require(isinstance(unseen, Mapping), f"it should be a table, not {brief(unseen)}")
        unseen = _keyed("pool of hidden piles", unseen, pools)
        for pool in pools:
            left = _counts(pool, self._layout.blueprint.fields[pool], unseen.get(pool, {}))
            piles = [(part, size) for own, part, size in self._hidden_piles if own == pool]
            held, wanted = sum(left), sum(size for _, size in piles)
            require(held == wanted, f"{pool} lists {held}, but its hidden piles hold {wanted}")
            for part, _ in piles:
                self._slots[part] = [self._known.get(n, 0) for n in range(part.start, part.stop)]
                left = [a - b for a, b in zip(left, self._slots[part], strict=True)]
            fits = min(left) >= 0 and all(sum(self._slots[part]) <= size for part, size in piles)
            require(fits, f"more has been shown of {pool} than is hidden")
            for part, size in piles:
                room = size - sum(self._slots[part])
                for kind, slot in enumerate(range(part.start, part.stop)):
                    self._slots[slot] += (taken := min(room, left[kind]))
                    room, left[kind] = room - taken, left[kind] - taken


def _number(where: str, field: FieldSpec, item: Any) -> Any:
    """Where the names are numbers, a number is a name, and not a place among them."""
    if item is None:
        return -1
    if not isinstance(item, str) and not all(name.lstrip("-").isdecimal() for name in field.names):
        return item
    with naming(where):
        return field.names.index(_as_declared("name", item, field.names))


def _as_declared(kind: str, written: object, known: Sequence[str]) -> str:
    text = str(written)
    if text in known:
        return text
    for name in known:
        if composed(name) == composed(text):
            return name
    raise InputError(unknown_name(kind, text, known))


def _keyed(kind: str, table: Mapping[Any, Any], known: Sequence[str]) -> dict[str, Any]:
    keyed = {_as_declared(kind, key, known): value for key, value in table.items()}
    require(len(keyed) == len(table), f"a {kind} comes twice")
    return keyed


def _row(where: str, value: Any, length: int) -> Sequence[Any]:
    if not isinstance(value, list | tuple) or len(value) != length:
        raise InputError(f"{where} should be a list of {length}, not {brief(value)}")
    return value


def _counts(where: str, field: FieldSpec, value: Any) -> list[int]:
    require(isinstance(value, Mapping), f"{where} should count each kind, not be {brief(value)}")
    with naming(where):
        value = _keyed("kind", value, field.names)
    return [whole_number(f"{where}.{k}", value.get(k, 0), 0, field.high) for k in field.names]
