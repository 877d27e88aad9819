"""Translates a designer's whole game into the one function that the core calls."""

import functools
import re
from dataclasses import dataclass

from boardsim import _core
from boardsim.kit.blueprint import MOST_ACTIONS
from boardsim.kit.code import Code
from boardsim.kit.entry import ENTRY_FILE, QUERIES
from boardsim.kit.interpreter import OF_ONE_CALL
from boardsim.kit.language import attributes, calls
from boardsim.kit.language.emitter import CONTEXT, DECLARATIONS, OWN_WORDS, STEPS_WORD
from boardsim.kit.language.kinds import IN_SCRATCH, INT, Array, Value, whole
from boardsim.kit.language.program import Program
from boardsim.kit.language.refusals import Complaint
from boardsim.kit.language.statements import Translator
from boardsim.kit.layout import Layout, Sizes
from boardsim.kit.numbers import MOST_STEPS_IN_ALL
from boardsim.kit.texts import TEXT

ENTRY = "entry"
_MOST_PASSES = 30
_RESULTS = dict.fromkeys(QUERIES, "True or False") | {
    "score": "one number for each of score_parts",
    "tie_break": "one number, such as 1000 * first + second",
}
_CALL_WORDS = OWN_WORDS + len(OF_ONE_CALL)
_START = f"""
define i64 @{ENTRY}(i64 %method, ptr noalias %slots, ptr noalias readonly %rules,
    i64 %argument, ptr noalias %io) nounwind {{
  %call = alloca [{_CALL_WORDS} x i64]
  store [{_CALL_WORDS} x i64] zeroinitializer, ptr %call
  %scratch = call ptr @boardsim_scratch()
  store ptr %scratch, ptr %call
  %end = getelementptr i64, ptr %scratch, i64 {_core.KIT_SCRATCH_WORDS}
  %second = getelementptr i64, ptr %call, i64 1
  store ptr %end, ptr %second
  %pair = call {{i1, i64}} @NAME({CONTEXT}, i64 %method, i64 %argument, ptr %io,
    i64 {MOST_ACTIONS}, i64 1)
  %has_passed = extractvalue {{i1, i64}} %pair, 0
  %given = extractvalue {{i1, i64}} %pair, 1
  %of_steps = getelementptr i64, ptr %call, i64 {STEPS_WORD}
  %steps = load i64, ptr %of_steps
  %is_short = icmp sle i64 %steps, {MOST_STEPS_IN_ALL}
  %is_good = and i1 %has_passed, %is_short
  %answer = select i1 %is_good, i64 %given, i64 -1
  ret i64 %answer
}}
!0 = !{{!"branch_weights", i32 100000, i32 1}}
"""


@dataclass(frozen=True)
class Translation:
    text: str
    """In LLVM's assembly language. It is of no use if there is a refusal or a slip."""
    refusal: Complaint | None
    slip: Complaint | None
    queries_write: bool
    """Whether a method that may only look has code that could change a field."""


@functools.lru_cache(maxsize=32)
def translate(code: Code, players: int, sizes: Sizes = ()) -> Translation:
    program = Program(code, Layout(code.blueprint, players, dict(sizes)))
    io = Value(Array(INT, 1, IN_SCRATCH), ("", "", ""))
    arguments = {"method": whole(0), "game": attributes.GAME, "argument": whole(0)}
    arguments |= {"io": io, "chance": attributes.CHANCE}
    written = getattr(code.entry, TEXT)
    for _ in range(_MOST_PASSES):
        program.begin_pass()
        entry = calls.translate_function(Translator(program, ()), code.entry, written, arguments)
        if program.is_settled:
            break
    else:
        advice = "a list or a tuple is put inside itself; keep each variable to one kind of value"
        program.refusals.append(Complaint("", 0, advice))
    functions = [each.text for each in program.functions.values()]
    start = _START.replace("NAME", entry.name)
    text = "\n".join([DECLARATIONS, program.constants.to_text(), *functions, start])
    queries = [getattr(code.game, name, None) for name in QUERIES]
    writes = any(own.writes_fields for (f, _), own in program.functions.items() if f in queries)
    slip, refusal = (_first(code, found) for found in (program.slips, program.refusals))
    return Translation(text, refusal, slip, writes)


def _first(code: Code, complaints: list[Complaint]) -> Complaint | None:
    """One that is about the entry is about what a method has given it."""
    if not complaints or complaints[0].file != ENTRY_FILE:
        return next(iter(complaints), None)
    _, line, advice = complaints[0]
    name = re.findall(r"game\.(\w+)\(", getattr(code.entry, TEXT).text.split("\n")[line - 1])[0]
    method = getattr(code.game, name)
    if getattr(method, TEXT, None) and name in _RESULTS:
        advice = f"{name} should return {_RESULTS[name]}, but {advice}"
    return Complaint(method.__code__.co_filename, method.__code__.co_firstlineno, advice)
