"""The one function through which the core calls a designer's methods, in both engines.

cpp/kit/methods.hpp is the other side.
"""

import inspect
from collections.abc import Mapping
from enum import IntEnum
from types import FunctionType
from typing import Any

import numpy as np

from boardsim import _core
from boardsim.kit import showing
from boardsim.kit.blueprint import Blueprint
from boardsim.kit.texts import TEXT, Written
from boardsim.support.errors import InputError, require

VERSION = 3
ENTRY_FILE = "<boardsim entry>"
QUERIES = ("is_legal", "is_over", "score", "tie_break", "is_possible", "is_won")
"""The methods that may only look."""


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
    if method == {m.LIST} or method == {m.IS_LEGAL}:
        count = 0
        first, last = (0, {actions}) if method == {m.LIST} else (argument, argument + 1)
        for action in range(first, last):
            if game.is_legal(PLACES[action]{to_is_legal}):
                if method == {m.LIST}:
                    io[count] = action
                count += 1
        return count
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

    def passed(method: str, action: str) -> str:
        return "".join(f", OF_{name}[{action}]" for name in taken[method])

    before, after = showing.lines_around_action(blueprint)
    text = _TEXT.format(
        m=Method,
        actions=len(choices),
        before=_indented(before),
        after=_indented(after),
        counts_rounds=counts_rounds,
        score="game.score(argument)"
        if has_score
        else "1 if game.is_over() and game.is_won() else 0",
        is_won="game.is_won()" if blueprint.has_is_won else "False",
        to_apply=passed("apply", "argument"),
        to_is_legal=passed("is_legal", "action"),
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
