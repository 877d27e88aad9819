"""The one function through which the core calls a designer's methods, in both engines.

cpp/kit/methods.hpp is the other side.
"""

import inspect
import itertools
from collections.abc import Mapping, Sequence
from enum import IntEnum
from types import FunctionType
from typing import Any

import numpy as np

from boardsim import _core
from boardsim.kit import showing
from boardsim.kit.blueprint import Blueprint, Choice
from boardsim.kit.texts import TEXT, Written
from boardsim.support.errors import InputError, require

VERSION = 3
ENTRY_FILE = "<boardsim entry>"
QUERIES = ("is_legal", "is_over", "score", "tie_break", "is_possible", "is_won")
"""The methods that may only look."""

_MOST_LOOPS = 12


class Method(IntEnum):
    SETUP = 0
    APPLY = 1
    LIST = 2
    IS_LEGAL = 3
    IS_OVER = 4
    SCORE = 5
    TIE_BREAK = 6
    IS_POSSIBLE = 7
    IS_WON = 8

    @property
    def label(self) -> str:
        """The designer's method behind it."""
        return "is_legal" if self is Method.LIST else self.name.lower()


_ARGUMENTS = {
    "setup": ["chance"],
    "is_legal": ["action"],
    "apply": ["action", "chance"],
    "is_over": [],
    "score": ["seat"],
    "tie_break": ["seat"],
    "is_possible": [],
}

# It is text, since the parameters and the parts of the score differ from game to game.
_TEXT = """
def entry(method, game, argument, io, chance):
    if method == {m.APPLY}:
        mover = game.player{before}
        game.apply(PLACES[argument], chance{to_apply}){after}
        if {counts_rounds}:
            laps = game._boardsim_laps if game.player == game._boardsim_passed_to else 0
            game.round += max(laps, int(game.player < mover))
        return 1 if game.is_over() else 0
    if method == {m.LIST}:
        count = 0{listing}
        return count
    if method == {m.IS_LEGAL}:
        return 1 if game.is_legal(PLACES[argument]{to_is_legal}) else 0
    if method == {m.SCORE}:
        {parts} = {score}
        return 0
    if method == {m.TIE_BREAK}:
        io[0] = game.tie_break(argument)
        return 0
    if method == {m.IS_POSSIBLE}:
        return 1 if game.is_possible() else 0
    if method == {m.IS_WON}:
        return 1 if {is_won} else 0
    if method == {m.SETUP}:
        mover = -1{before}
        game.setup(chance){after}
    return 1 if game.is_over() else 0
"""


def make_entry(
    blueprint: Blueprint, members: Mapping[str, Any], counts_rounds: bool
) -> FunctionType:
    """It takes the method, the game, the argument, a place to write to, and the chance."""
    assert VERSION == _core.KIT_VERSION
    choices, numbers = blueprint.choices, range(len(blueprint.score_parts))
    declared = {name for action in blueprint.actions for name in action.parameters}
    has_score = "score" in members or not blueprint.has_is_won
    needed = [name for name in _ARGUMENTS if name != "score" or has_score]
    taken = {name: _parameters_of(name, members.get(name), declared) for name in needed}
    require(has_score or len(numbers) == 1, "with score_parts, it needs the method score")

    def passed(method: str) -> str:
        return "".join(f", OF_{name}[argument]" for name in taken[method])

    before, after = showing.lines_around_action(blueprint)
    text = _TEXT.format(
        m=Method,
        listing=_indented(_listing(choices, taken["is_legal"])),
        before=_indented(before),
        after=_indented(after),
        counts_rounds=counts_rounds,
        score="game.score(argument)"
        if has_score
        else "1 if game.is_over() and game.is_won() else 0",
        is_won="game.is_won()" if blueprint.has_is_won else "False",
        to_apply=passed("apply"),
        to_is_legal=passed("is_legal"),
        parts=", ".join(f"io[{n}]" for n in numbers),
    )
    names: dict[str, Any] = {"__name__": __name__, "np": np}
    names |= {each.__name__: each for each in (showing.forget_cards, showing.forget_secrets)}
    names["PLACES"] = [choice.place for choice in choices]
    names |= {f"OF_{n}": [choice.parameters.get(n, -1) for choice in choices] for n in declared}
    exec(compile(text, ENTRY_FILE, "exec"), names)
    entry: FunctionType = names["entry"]
    setattr(entry, TEXT, Written.of_text(ENTRY_FILE, text))
    return entry


def _listing(choices: Sequence[Choice], parameters: list[str]) -> list[str]:
    """A loop for each declared action, so that the compiler keeps only its part of `is_legal`."""
    runs = [list(run) for _, run in itertools.groupby(choices, _declaration_of)]
    lines, first = [], 0
    for run in runs if len(runs) <= _MOST_LOOPS else [list(choices)]:
        arguments = [_in_loop("PLACES", [choice.place for choice in run], first)]
        for name in parameters:
            arguments.append(
                _in_loop(f"OF_{name}", [c.parameters.get(name, -1) for c in run], first)
            )
        lines += [
            f"for action in range({first}, {first + len(run)}):",
            "    io[count] = action",
            f"    count += 1 if game.is_legal({', '.join(arguments)}) else 0",
        ]
        first += len(run)
    return lines


def _declaration_of(choice: Choice) -> int | None:
    """Neighbors without parameters share a loop."""
    return choice.place if choice.parameters else None


def _in_loop(table: str, values: list[int], first: int) -> str:
    """The plainest expression for these entries of a table, which begin at `first`."""
    if len(set(values)) == 1:
        return str(values[0])
    if values == list(range(values[0], values[0] + len(values))):
        return f"action + {values[0] - first}"
    return f"{table}[action]"


def _indented(lines: list[str]) -> str:
    return "".join(f"\n        {line}" for line in lines)


def _parameters_of(name: str, method: Any, declared: set[str]) -> list[str]:
    """Those of the actions that this method asks for."""
    fixed = ["self", *_ARGUMENTS[name]]
    form = f"def {name}({', '.join(fixed)})"
    if not inspect.isfunction(method):
        raise InputError(f"it needs the method {form}")
    arguments = method.__code__.co_varnames[: method.__code__.co_argcount]
    further = arguments[len(fixed) :]
    is_misplaced = any(a != b and a in {*fixed, *declared} for a, b in zip(arguments, fixed))  # noqa: B905
    takes_more = "action" in fixed and bool(declared)
    advice = f", and then any of {', '.join(sorted(declared))}" if takes_more else ""
    fits = len(arguments) >= len(fixed) and {*further} <= (declared if takes_more else set())
    require(fits and not is_misplaced, f"the arguments of {name} should be {form}{advice}")
    return list(further)
