"""The variables of a function that is being translated, and how branches and loops merge them."""

import ast
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, NoReturn

from boardsim.kit.entry import ENTRY_FILE
from boardsim.kit.language import kinds
from boardsim.kit.language.constants import blank
from boardsim.kit.language.emitter import FALSE, STEPS_WORD, TRUE, Block, Emitter, phi
from boardsim.kit.language.kinds import (
    BOOL,
    NONE,
    NOTHING,
    UNSET,
    Dict,
    Items,
    Kind,
    Maybe,
    Tuple,
    Unusable,
    Value,
)
from boardsim.kit.language.program import Program
from boardsim.kit.language.refusals import NUMBER_THE_WORDS, DeadEndError, RefusedError
from boardsim.kit.numbers import MOST_STEPS_IN_ALL

Variables = dict[object, Value]
Label = list[tuple[Block, Variables]]
"""The open ends of the paths that lead to one place."""
HEADER = (kinds.NUMBER, kinds.NUMBER, kinds.ADDRESS)
STEPS = "<steps>"
"""The variable that counts the steps of a function's loops."""
_RESULT = "result"


@dataclass(eq=False)
class Scope:
    """One call of a function, or one comprehension."""

    site: object
    """Is the same in every pass."""
    names: frozenset[str]
    outer: "Scope | Mapping[str, Any]"
    file: str
    """Is empty for boardsim's own code."""
    returns: Label = field(default_factory=list)
    loops: list[tuple[Label, Label]] = field(default_factory=list)
    """Where `continue` and `break` lead."""
    visits: Counter[int] = field(default_factory=Counter)

    def owner_of(self, name: str) -> "Scope | Mapping[str, Any]":
        if name in self.names:
            return self
        return self.outer.owner_of(name) if isinstance(self.outer, Scope) else self.outer


class Flow(Emitter, ABC):
    def __init__(self, program: Program, signature: object) -> None:
        super().__init__()
        self.program, self._signature = program, signature
        self.variables: Variables = {}
        self.scope = Scope((), frozenset(), {}, "")
        self.node: ast.AST | None = None
        self.writes_fields = False

    @abstractmethod
    def evaluate(self, node: ast.expr) -> Value: ...

    @abstractmethod
    def execute(self, statements: Sequence[ast.stmt]) -> None: ...

    @abstractmethod
    def assign(self, target: ast.expr, value: Value) -> None: ...

    @abstractmethod
    def call(self, name: str, *arguments: Value) -> Value:
        """Call a function of library.py."""

    @abstractmethod
    def for_function(self, signature: object) -> "Flow":
        """Another of its kind, for a function that this one calls."""

    def new_site(self) -> object:
        """Names this point of the translation, so that a later pass finds what is known of it."""
        self.scope.visits[id(self.node)] += 1
        return self.scope.site, id(self.node), self.scope.visits[id(self.node)]

    @contextmanager
    def within(self, scope: Scope) -> Iterator[None]:
        before, self.scope = (self.scope, self.node), scope
        try:
            yield
        finally:
            self.scope, self.node = before

    @contextmanager
    def at(self, node: Any) -> Iterator[None]:
        """A refusal ends here, with the designer's line, and the translation goes on."""
        before, scope, self.node = self.node, self.scope, node
        try:
            yield
        except RefusedError as refusal:
            if not scope.file:
                raise
            self.program.complain(refusal, scope.file, node.lineno)
        finally:
            self.node = before

    def forget(self, scope: Scope) -> None:
        for name in (*scope.names, STEPS):
            self.variables.pop((scope.site, name), None)

    def give_back(self, result: Value) -> NoReturn:
        self.forget(self.scope)
        self.leave(self.scope.returns, result)

    def fail(self) -> NoReturn:
        self.do("br label %fail")
        raise DeadEndError

    def leave(self, label: Label, result: Value | None = None) -> NoReturn:
        label.append((self.block, self.variables | ({_RESULT: result} if result else {})))
        raise DeadEndError

    def arrive(self, label: Label) -> Value:
        """Go on from all the paths that lead here. Returns what they have brought."""
        if not label:
            raise DeadEndError
        merged, differing = dict(label[0][1]), {}
        for name in dict.fromkeys(name for _, own in label for name in own):
            values = [own.get(name, Value(UNSET)) for _, own in label]
            if any(value != values[0] for value in values):
                differing[name] = kinds.join(*(value.kind for value in values))
        ends = []
        for self.block, self.variables in label:
            ends.append((self._converted(differing), self.block))
        self.block = self.new_block()
        for _, block in ends:
            block.lines.append(f"br label %{self.block.name}")
        merged |= self._new_variables(differing)
        self._merge(self.block, {name: merged[name] for name in differing}, ends)
        self.variables = merged
        return merged.pop(_RESULT, Value(NONE))

    def choose(self, condition: str, yes: Callable[[], Any], no: Callable[[], Any]) -> Value:
        """Translate both sides of a branch, each of which may give a value."""
        if condition in (TRUE, FALSE):
            return (yes if condition == TRUE else no)() or Value(NONE)
        after: Label = []
        variables = self.variables
        for side, block in zip((yes, no), self.fork(condition), strict=True):
            self.block, self.variables = block, dict(variables)
            with suppress(DeadEndError):
                self.leave(after, side())
        return self.arrive(after)

    def leave_unless(self, condition: str, label: Label) -> None:
        self.choose(condition, lambda: None, lambda: self.leave(label))

    def repeat(self, body: Callable[[], object]) -> None:
        """An endless loop, which `body` may leave."""
        site = self._signature, self.new_site()
        learned = self.program.kinds_in_loops.setdefault(site, {})
        at_head = {
            name: kinds.join(self._variable(name).kind, learned.get(name, NOTHING))
            for name in self.variables | learned
        }
        ends = [(self._converted(at_head), self.block)]
        self.do(f"br label %{(head := self.new_block()).name}")
        variables = self._new_variables(at_head)
        self.block, self.variables = head, dict(variables)
        with suppress(DeadEndError):
            body()
            for name in self.variables | at_head:
                before = at_head.get(name, UNSET)
                if (wider := kinds.join(before, self._variable(name).kind)) != before:
                    learned[name], self.program.is_settled = wider, False
            if self.program.is_settled:
                ends.append((self._converted(at_head), self.block))
            self.do(f"br label %{head.name}")
        self._merge(head, variables, ends)

    def begin_loop(self) -> None:
        """The steps in all are checked only here, which leaves an inner loop free to run."""
        if self.scope.file not in ("", ENTRY_FILE):
            (steps,) = self.load(self.address("%call", STEPS_WORD), [kinds.NUMBER])
            self.require(self.test("sle", steps, str(MOST_STEPS_IN_ALL)))

    def add_step(self) -> None:
        if self.scope.file not in ("", ENTRY_FILE):
            (steps,) = self.load(place := self.address("%call", STEPS_WORD), [kinds.NUMBER])
            self.store(place, [kinds.NUMBER], [self.wrapping("add", steps, "1")])

    def _variable(self, name: object) -> Value:
        return self.variables.get(name, Value(UNSET))

    def _converted(self, wanted: dict[object, Kind]) -> Variables:
        return {name: self.convert(self._variable(name), kind) for name, kind in wanted.items()}

    def _new_variables(self, wanted: dict[object, Kind]) -> Variables:
        return {name: self.new_value(kind) for name, kind in wanted.items()}

    def new_value(self, kind: Kind) -> Value:
        return Value(kind, tuple(self.new_name() for _ in kind.layout))

    def _merge(self, block: Block, merged: Variables, ends: list[tuple[Variables, Block]]) -> None:
        block.lines[:0] = [
            phi(word, value.kind.layout[n], [(own[name].words[n], end) for own, end in ends])
            for name, value in merged.items()
            for n, word in enumerate(value.words)
        ]

    def convert(self, value: Value, kind: Kind) -> Value:
        """To a kind that holds the value's own."""
        own = value.kind
        if own == kind:
            return value
        if isinstance(kind, Unusable) or own == NOTHING:
            return Value(kind, blank(kind))
        if isinstance(kind, Maybe):
            is_there, inner = self.open(value, kind.gap)
            return Value(kind, (self.as_number(is_there), *self.convert(inner, kind.inner).words))
        if isinstance(own, Tuple) and isinstance(kind, Items):
            return Value(kind, self.new_items(kind.item, kinds.split(own.items, value.words)))
        if isinstance(own, Tuple) and isinstance(kind, Tuple):
            items = map(self.convert, kinds.split(own.items, value.words), kind.items)
            return Value(kind, kinds.tuple_of([*items]).words)
        if isinstance(own, Items | Dict):
            self._share_layout(own, kind)
        return Value(kind, value.words)

    def _share_layout(self, own: Kind, kind: Kind) -> None:
        """What is in memory cannot be converted, so it has to be made in the wider form."""
        if own in (kind, NOTHING) or isinstance(kind, Unusable):
            return
        match own, kind:
            case Items(), Items():
                self.program.widen(own.sites, kind.item)
                if own.is_table or not own.sites:
                    self._share_layout(own.item, kind.item)
            case Dict(), Dict():
                self._share_layout(own.keys, kind.keys)
                self._share_layout(own.values, kind.values)
            case Maybe(), Maybe():
                self._share_layout(own.inner, kind.inner)
            case Tuple(), Tuple() if own.layout == kind.layout:
                for pair in zip(own.items, kind.items, strict=True):
                    self._share_layout(*pair)
            case _ if type(own) is not type(kind) or own.layout != kind.layout:
                raise RefusedError(
                    "the items of these two lists differ in kind; use a variable for each"
                )

    def new_items(self, item: Kind, values: Sequence[Value]) -> tuple[str]:
        width, converted = len(item.layout), [self.convert(value, item) for value in values]
        header = self.allocate(str(len(HEADER) + width * len(values)))
        first, length = self.address(header, len(HEADER)), str(len(values))
        self.store(header, HEADER, (length, length, first))
        for place, value in enumerate(converted):
            self.store(self.address(first, place * width), item.layout, value.words)
        return (header,)

    def as_items(self, value: Value) -> Value:
        """A tuple in memory, where an index that is not known yet can reach its items."""
        is_tuple = isinstance(value.kind, Tuple)
        return self.convert(value, kinds.as_items(value.kind)) if is_tuple else value  # type: ignore[arg-type]

    def length_of(self, items: Value) -> str:
        assert isinstance(items.kind, Items)
        if items.kind.length is not None or items.kind.item == NOTHING:
            return str(items.kind.length or 0)
        return self.load(items.word, HEADER[:1])[0]

    def address_in(self, items: Value, place: str) -> str:
        assert isinstance(items.kind, Items)
        (first,) = self.load(self.address(items.word, 2), HEADER[2:])
        return self.address(first, place, len(items.kind.item.layout))

    def item_in(self, items: Value, place: str) -> Value:
        assert isinstance(items.kind, Items)
        if (kind := items.kind.item) == NOTHING:
            self.fail()
        return Value(kind, self.load(self.address_in(items, place), kind.layout))

    def usable(self, value: Value) -> Value:
        if isinstance(value.kind, Unusable):
            raise RefusedError(value.kind.advice)
        if value.kind == NOTHING:
            self.fail()
        return value

    def present(self, value: Value, gap: kinds.Gap = NONE) -> Value:
        """Where Python raises for `None`, or for a variable that is not set."""
        is_there, inner = self.open(value, gap)
        self.require(is_there)
        return self.usable(inner)

    def open(self, value: Value, gap: kinds.Gap = NONE) -> tuple[str, Value]:
        """Whether the value is there, and what it then is."""
        if isinstance(value.kind, Maybe) and value.kind.gap == gap:
            return self.is_set(value.word), Value(value.kind.inner, value.words[1:])
        return (FALSE, Value(NOTHING)) if value.kind == gap else (TRUE, value)

    def number(self, value: Value) -> str:
        value = self.present(value)
        if value.kind == kinds.WORD:
            raise RefusedError(f"a whole number is needed here; {NUMBER_THE_WORDS}")
        if value.kind not in kinds.NUMBERS:
            raise RefusedError(f"a whole number is needed here, and this is {value.kind.noun}")
        return value.word

    def as_bool(self, condition: str) -> Value:
        return Value(BOOL, (self.as_number(condition),))
