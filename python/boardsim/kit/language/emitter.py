"""Writes one function in LLVM's assembly language. Any check that fails makes it return at once."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count

from boardsim import _core

# Every function is given the state's numbers, those of the rules, `io`, and the call's words.
CONTEXT = "ptr %slots, ptr %rules, ptr %io, ptr %call"
# Those begin with the start and the end of the free scratch memory, and the steps of all loops.
SCRATCH_WORDS = STEPS_WORD = 2
OWN_WORDS = 3
TRUE, FALSE = "true", "false"
DECLARATIONS = """
declare i64 @boardsim_draw(i64, i64, i64, ptr, i64) nounwind
declare noalias ptr @boardsim_scratch() nounwind willreturn memory(none)
declare {i64, i1} @llvm.sadd.with.overflow.i64(i64, i64)
declare {i64, i1} @llvm.ssub.with.overflow.i64(i64, i64)
declare {i64, i1} @llvm.smul.with.overflow.i64(i64, i64)
"""
_LOWEST = str(-(2**63))


@dataclass
class Block:
    name: str
    lines: list[str] = field(default_factory=list)


class Emitter:
    """Numbers, addresses and conditions are given as the text of an operand."""

    def __init__(self) -> None:
        self._numbers = count()
        self.blocks: list[Block] = []
        self.block = self.new_block()

    def new_name(self) -> str:
        return f"%v{next(self._numbers)}"

    def new_block(self) -> Block:
        self.blocks.append(Block(f"b{len(self.blocks)}"))
        return self.blocks[-1]

    def do(self, instruction: str) -> None:
        self.block.lines.append(instruction)

    def get(self, instruction: str) -> str:
        self.do(f"{(name := self.new_name())} = {instruction}")
        return name

    def fork(self, condition: str) -> tuple[Block, Block]:
        yes, no = self.new_block(), self.new_block()
        self.do(f"br i1 {condition}, label %{yes.name}, label %{no.name}")
        return yes, no

    def require(self, condition: str) -> None:
        if condition == TRUE:
            return
        passed = self.new_block()
        self.do(f"br i1 {condition}, label %{passed.name}, label %fail, !prof !0")
        self.block = passed

    @contextmanager
    def counting(self, length: str) -> Iterator[str]:
        """A loop over memory, in which no variable changes."""
        head, before, place = self.new_block(), self.block, self.new_name()
        self.do(f"br label %{head.name}")
        self.block = head
        self.block, after = self.fork(self.test("slt", place, length))
        yield place
        later = self.wrapping("add", place, "1")
        self.do(f"br label %{head.name}")
        head.lines.insert(0, phi(place, "i64", [("0", before), (later, self.block)]))
        self.block = after

    @contextmanager
    def only_if(self, condition: str) -> Iterator[None]:
        """A branch in which no variable changes."""
        self.block, after = self.fork(condition)
        yield
        self.do(f"br label %{after.name}")
        self.block = after

    def test(self, relation: str, one: str, other: str) -> str:
        return self.get(f"icmp {relation} i64 {one}, {other}")

    def both(self, one: str, other: str) -> str:
        return self.get(f"and i1 {one}, {other}")

    def either(self, one: str, other: str) -> str:
        return self.get(f"or i1 {one}, {other}")

    def opposite(self, condition: str) -> str:
        return {TRUE: FALSE, FALSE: TRUE}.get(condition) or self.get(f"xor i1 {condition}, true")

    def pick(self, condition: str, yes: str, no: str) -> str:
        return self.get(f"select i1 {condition}, i64 {yes}, i64 {no}")

    def as_number(self, condition: str) -> str:
        return {TRUE: "1", FALSE: "0"}.get(condition) or self.get(f"zext i1 {condition} to i64")

    def is_set(self, number: str) -> str:
        return {"1": TRUE, "0": FALSE}.get(number) or self.test("ne", number, "0")

    def wrapping(self, operation: str, one: str, other: str) -> str:
        return self.get(f"{operation} i64 {one}, {other}")

    def exact(self, operation: str, one: str, other: str) -> str:
        """An `add`, `sub` or `mul` that fails where it does not fit."""
        called = f"@llvm.s{operation}.with.overflow.i64(i64 {one}, i64 {other})"
        pair = self.get(f"call {{i64, i1}} {called}")
        self.require(self.opposite(self.get(f"extractvalue {{i64, i1}} {pair}, 1")))
        return self.get(f"extractvalue {{i64, i1}} {pair}, 0")

    def remainder(self, one: str, other: str) -> str:
        """With the sign of the divisor, as in Python."""
        self.require(self.is_set(other))
        rest = self.wrapping("srem", one, self.pick(self.test("eq", other, "-1"), "1", other))
        return self.wrapping("add", rest, self.pick(self._rounds_up(rest, other), other, "0"))

    def quotient(self, one: str, other: str) -> str:
        """Rounded down, as in Python."""
        fits = self.either(self.test("ne", one, _LOWEST), self.test("ne", other, "-1"))
        self.require(self.both(self.is_set(other), fits))
        is_high = self._rounds_up(self.wrapping("srem", one, other), other)
        return self.wrapping("sub", self.wrapping("sdiv", one, other), self.as_number(is_high))

    def _rounds_up(self, rest: str, divisor: str) -> str:
        signs_differ = self.test("slt", self.wrapping("xor", rest, divisor), "0")
        return self.both(self.is_set(rest), signs_differ)

    def shifted_right(self, number: str, bits: str) -> str:
        self.require(self.test("sge", bits, "0"))
        return self.wrapping("ashr", number, self.clamped(bits, "0", "63"))

    def shifted_left(self, number: str, bits: str) -> str:
        self.require(self.either(self.test("slt", bits, "64"), self.test("eq", number, "0")))
        shifted = self.wrapping("shl", number, self.clamped(bits, "0", "63"))
        self.require(self.test("eq", self.shifted_right(shifted, bits), number))
        return shifted

    def clamped(self, number: str, low: str, high: str) -> str:
        raised = self.pick(self.test("slt", number, low), low, number)
        return self.pick(self.test("sgt", raised, high), high, raised)

    def from_the_end(self, index: str, length: str) -> str:
        return self.pick(self.test("slt", index, "0"), self.wrapping("add", index, length), index)

    def place_among(self, index: str, length: str) -> str:
        self.require(self.test("ult", place := self.from_the_end(index, length), length))
        return place

    def length_of_range(self, start: str, stop: str, step: str) -> str:
        """Without a sign, since it may need all 64 bits."""
        self.require(self.is_set(step))
        rises = self.test("sgt", step, "0")
        low, high = self.pick(rises, start, stop), self.pick(rises, stop, start)
        stride = self.pick(rises, step, self.wrapping("sub", "0", step))
        last = self.wrapping("sub", self.wrapping("sub", high, low), "1")
        length = self.wrapping("add", self.wrapping("udiv", last, stride), "1")
        return self.pick(self.test("slt", low, high), length, "0")

    def address(self, first: str, place: str | int, step: str | int = 1) -> str:
        offset = place if step == 1 else self.wrapping("mul", str(place), str(step))
        return self.get(f"getelementptr i64, ptr {first}, i64 {offset}")

    def load(self, first: str, layout: Sequence[str]) -> tuple[str, ...]:
        places = enumerate(layout)
        return tuple(self.get(f"load {word}, ptr {self.address(first, n)}") for n, word in places)

    def store(self, first: str, layout: Sequence[str], words: Sequence[str]) -> None:
        for place, (kind, word) in enumerate(zip(layout, words, strict=True)):
            self.do(f"store {kind} {word}, ptr {self.address(first, place)}")

    def allocate(self, words: str) -> str:
        """Scratch memory, which lasts until the core's call returns."""
        self.require(self.test("ule", words, str(_core.KIT_SCRATCH_WORDS)))
        first, end = self.load("%call", ["ptr"] * SCRATCH_WORDS)
        self.require(self.get(f"icmp ule ptr {(later := self.address(first, words))}, {end}"))
        self.store("%call", ["ptr"], [later])
        return first

    def to_text(self, heading: str, failure: str) -> str:
        body = (f"{block.name}:\n  " + "\n  ".join(block.lines) for block in self.blocks)
        return "\n".join([f"define {heading} {{", *body, f"fail:\n  ret {failure}", "}"])


def phi(name: str, word: str, edges: Sequence[tuple[str, Block]]) -> str:
    """The instruction that takes its value from the block that came before."""
    return f"{name} = phi {word} " + ", ".join(f"[{own}, %{block.name}]" for own, block in edges)
