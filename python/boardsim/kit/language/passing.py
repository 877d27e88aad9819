"""Things that exist only while compiling. They can be used where they stand, but not be kept."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from boardsim.kit.language.flow import Flow, Scope
from boardsim.kit.language.kinds import NONE, Kind, Known, Maybe, Value, parts_of
from boardsim.kit.language.refusals import RefusedError
from boardsim.kit.texts import Definition

Visit = Callable[[Value], object]


class Passing:
    noun: ClassVar[str]
    advice: ClassVar[str]


class Iterator(Passing):
    noun = "an iterator"
    advice = "put it in list(...), or use it where it is written"


@dataclass(eq=False)
class Cursor(Iterator):
    """Items by their places, from 0 for as long as it `has` one."""

    has: Callable[[str], str]
    item: Callable[[str], Value]


@dataclass(eq=False)
class Generator(Iterator):
    run: Callable[[Visit], None]


@dataclass(eq=False)
class Flat(Iterator):
    array: Value


@dataclass(eq=False)
class Bound(Passing):
    noun = "a method"
    advice = "call it, with () after its name"
    function: object
    receiver: Value


@dataclass(eq=False)
class Closure(Passing):
    noun = "a function"
    advice = "call it where it is defined, or move it to the top of the file"
    tree: Definition
    scope: Scope


@dataclass(eq=False)
class Slice(Passing):
    noun = "a slice"
    advice = "write it between square brackets"
    parts: list[Value]

    def within(self, flow: Flow, length: str) -> tuple[str, str, str]:
        """The first place, the step and the count."""
        if any(isinstance(part.kind, Maybe) for part in self.parts):
            raise RefusedError("an end of this slice may be None; give it a number")
        start, stop, step = (None if p.kind == NONE else flow.number(p) for p in self.parts)
        rises = flow.test("sgt", step := step or "1", "0")
        low = flow.pick(rises, "0", "-1")
        high = flow.wrapping("add", length, low)

        def end(given: str | None, usual: str) -> str:
            return flow.clamped(flow.from_the_end(given, length), low, high) if given else usual

        first, last = (
            end(start, flow.pick(rises, low, high)),
            end(stop, flow.pick(rises, high, low)),
        )
        return first, step, flow.length_of_range(first, last, step)


def passing_in(kind: Kind) -> list[Passing]:
    things = (part.thing for part in parts_of(kind) if isinstance(part, Known))
    return [thing for thing in things if isinstance(thing, Passing)]


def kept(value: Value, may_be_closure: bool = False) -> Value:
    """A value that is to outlast its expression."""
    for thing in passing_in(value.kind):
        if not (may_be_closure and isinstance(thing, Closure)):
            raise RefusedError(f"{thing.noun} cannot be kept; {thing.advice}")
    return value
