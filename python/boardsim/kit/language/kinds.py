"""The kinds of value in the language, and the machine words that hold each."""

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

NUMBER, ADDRESS = "i64", "ptr"


@dataclass(frozen=True)
class Kind:
    @property
    def layout(self) -> tuple[str, ...]:
        return ()

    @property
    def noun(self) -> str:
        return "this"


@dataclass(frozen=True)
class Scalar(Kind):
    name: str

    @property
    def layout(self) -> tuple[str, ...]:
        return (NUMBER,)

    @property
    def noun(self) -> str:
        return "a word" if self == WORD else "a number"


# NumPy treats True otherwise than 1, so a value that may be either has a kind of its own.
INT, BOOL, INT_OR_BOOL, WORD = map(Scalar, ("int", "bool", "int or bool", "word"))
NUMBERS = (INT, BOOL, INT_OR_BOOL)


@dataclass(frozen=True)
class Gap(Kind):
    name: str

    @property
    def noun(self) -> str:
        return self.name


NONE, UNSET = Gap("None"), Gap("an unset variable")
NOTHING = Gap("nothing")
"""Of the items of a list that is always empty, and of a call that always raises."""


@dataclass(frozen=True)
class Maybe(Kind):
    """A word that tells whether the value is there, and then the value."""

    inner: Kind
    gap: Gap

    @property
    def layout(self) -> tuple[str, ...]:
        return (NUMBER, *self.inner.layout)

    @property
    def noun(self) -> str:
        return f"{self.inner.noun} that may be None"


@dataclass(frozen=True)
class Tuple(Kind):
    """Its items, which may differ in kind, side by side."""

    items: tuple[Kind, ...]
    fields: tuple[str, ...] = ()

    @property
    def layout(self) -> tuple[str, ...]:
        return tuple(word for item in self.items for word in item.layout)

    @property
    def noun(self) -> str:
        return "a tuple"


Container = Literal["list", "tuple", "set", "sequence"]


@dataclass(frozen=True)
class Items(Kind):
    """The address of three words: a length, the room for items, and the address of those."""

    item: Kind
    container: Container
    sites: frozenset[object] = frozenset()
    """The places in the code that may have made it. All of them must make room for any item."""
    is_table: bool = False
    """Whether it may be one of the constants beside the class."""
    length: int | None = None

    @property
    def layout(self) -> tuple[str, ...]:
        return (ADDRESS,)

    @property
    def noun(self) -> str:
        return f"a {self.container}"


@dataclass(frozen=True)
class Dict(Kind):
    keys: Items
    values: Items

    @property
    def layout(self) -> tuple[str, ...]:
        return (ADDRESS, ADDRESS)

    @property
    def noun(self) -> str:
        return "a dict"


@dataclass(frozen=True)
class Range(Kind):
    """A start, a step and a length."""

    @property
    def layout(self) -> tuple[str, ...]:
        return (NUMBER,) * 3

    @property
    def noun(self) -> str:
        return "a range"


# Where an array's numbers are, unless they are in the field of some name.
IN_SCRATCH, IN_TABLE, ANYWHERE = "<scratch>", "<table>", "<anywhere>"


@dataclass(frozen=True)
class Array(Kind):
    """The address of its first number, its length along each axis, and its step along each."""

    item: Kind
    axes: int
    home: str

    @property
    def layout(self) -> tuple[str, ...]:
        return (ADDRESS, *[NUMBER] * (2 * self.axes))

    @property
    def noun(self) -> str:
        return "an array"


@dataclass(frozen=True, eq=False)
class Known(Kind):
    """Something that takes no words, as it is known while compiling: `self`, or a function."""

    thing: Any

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Known) and other.thing is self.thing

    def __hash__(self) -> int:
        return id(self.thing)

    @property
    def noun(self) -> str:
        name = getattr(self.thing, "__name__", "this")
        return str(getattr(self.thing, "noun", name))


@dataclass(frozen=True)
class Unusable(Kind):
    """It may be held, but any use of it is refused."""

    advice: str


class Value(NamedTuple):
    kind: Kind
    words: tuple[str, ...] = ()

    @property
    def word(self) -> str:
        return self.words[0]

    @property
    def literal(self) -> int | None:
        """The number, if it is written out."""
        is_written = self.kind in NUMBERS and self.word.lstrip("-").isdecimal()
        return int(self.word) if is_written else None


def known(thing: object) -> Value:
    return Value(Known(thing))


def thing_of(value: Value) -> Any:
    return value.kind.thing if isinstance(value.kind, Known) else None


def whole(word: int | str) -> Value:
    return Value(INT, (str(word),))


def tuple_of(values: list[Value]) -> Value:
    words = tuple(word for value in values for word in value.words)
    return Value(Tuple(tuple(value.kind for value in values)), words)


def split(kinds: tuple[Kind, ...], words: tuple[str, ...]) -> list[Value]:
    left = iter(words)
    return [Value(kind, tuple(next(left) for _ in kind.layout)) for kind in kinds]


def join(*kinds: Kind) -> Kind:
    """The kind that holds the values of all these."""
    joined: Kind = NOTHING
    for kind in kinds:
        joined = _join(joined, kind)
    return joined


def without(kind: Kind, gap: Gap) -> Kind:
    if kind == gap:
        return NOTHING
    return kind.inner if isinstance(kind, Maybe) and kind.gap == gap else kind


def _join(one: Kind, other: Kind) -> Kind:
    if one in (other, NOTHING):
        return other
    if other == NOTHING:
        return one
    for kind in (one, other):
        if isinstance(kind, Unusable):
            return kind
    for gap in (UNSET, NONE):
        if (inner := (without(one, gap), without(other, gap))) != (one, other):
            joined = _join(*inner)
            return joined if isinstance(joined, Unusable) else Maybe(joined, gap)
    if one in NUMBERS and other in NUMBERS:
        return INT_OR_BOOL
    return _join_containers(one, other) or Unusable(
        f"this may be {one.noun} or {other.noun}; keep a variable, a list and what a function "
        "returns to one kind of value"
    )


def _join_containers(one: Kind, other: Kind) -> Kind | None:
    match one, other:
        case Tuple(), Tuple() if len(one.items) == len(other.items):
            fields = one.fields if one.fields == other.fields else ()
            return Tuple(tuple(map(_join, one.items, other.items)), fields)
        case Tuple() | Items(), Tuple() | Items():
            return _join_items(as_items(one), as_items(other))
        case Dict(), Dict():
            keys, values = _join_items(one.keys, other.keys), _join_items(one.values, other.values)
            return Dict(keys, values) if keys and values else None
        case Array(), Array() if (one.item, one.axes) == (other.item, other.axes):
            is_table = IN_TABLE in (one.home, other.home)
            return replace(one, home=IN_TABLE if is_table else ANYWHERE)
    return None


def _join_items(one: Items, other: Items) -> Items | None:
    is_same, item = one.container == other.container, _join(one.item, other.item)
    if not is_same and "set" in (one.container, other.container):
        return None
    if clash_in(item) and not (clash_in(one) or clash_in(other)):
        return None
    return Items(
        item,
        one.container if is_same else "sequence",
        one.sites | other.sites,
        one.is_table or other.is_table,
        one.length if one.length == other.length else None,
    )


def as_items(kind: Tuple | Items) -> Items:
    if isinstance(kind, Items):
        return kind
    return Items(join(*kind.items), "tuple", length=len(kind.items))


def parts_of(kind: Kind) -> list[Kind]:
    """The kind itself, and all those within it."""
    inner: tuple[Kind, ...] = ()
    match kind:
        case Maybe():
            inner = (kind.inner,)
        case Tuple():
            inner = kind.items
        case Items():
            inner = (kind.item,)
        case Dict():
            inner = (kind.keys, kind.values)
    return [kind, *(part for each in inner for part in parts_of(each))]


def clash_in(kind: Kind) -> Unusable | None:
    return next((part for part in parts_of(kind) if isinstance(part, Unusable)), None)
