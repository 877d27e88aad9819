"""Tells a designer what went wrong in a game, with its index, its position and the line."""

import traceback
from functools import partial
from typing import NoReturn

from boardsim import _core
from boardsim.kit.code import Code, place_of
from boardsim.kit.drawing import describe
from boardsim.kit.entry import ENTRY_FILE, Method
from boardsim.kit.interpreter import Interpreter, UndeclaredError
from boardsim.kit.layout import Layout
from boardsim.kit.positions import position_of
from boardsim.support.errors import Blame, GameError

IMPOSSIBLE = (
    "is_possible rejects the position as it really is; it should accept whatever play can lead to"
)
_GUESSED = (
    "What was hidden had been dealt by a guess, as agents make them. If that cannot arise in play, "
    "have is_possible return False for it."
)


class Explainer:
    def __init__(self, code: Code, layout: Layout, interpreter: Interpreter) -> None:
        self._code, self._layout, self._interpreter = code, layout, interpreter

    def __call__(
        self,
        complaint: str,
        number: int,
        slots: list[int],
        argument: int,
        chance: int,
        deal: int | None,
        is_guessed: bool,
    ) -> NoReturn:
        """cpp/kit/methods.hpp has the arguments, as a `Fault`."""
        method, blueprint, raised = Method(number), self._layout.blueprint, None
        kind, *details = complaint.split() or ["raised"]
        if kind == "raised":
            raised = self._interpreter.error_of(method, slots, argument, chance)
            kind, cause = self._of_exception(method, raised)
        elif kind == "range":
            cause = self._of_range(*map(int, details))
        elif kind == "changed":
            draw = partial(_core.kit_draw, chance)
            after = self._interpreter.call(method, slots, argument, draw)[1]
            names = (self._layout.span_at(n).name for n, v in enumerate(after) if v != slots[n])
            cause = f"{method.label} changes {next(names, 'a field')}; only setup and apply may"
        else:
            kind, cause = self._of_complaint(complaint, method, slots[0])
        where = blueprint.title if deal is None else f"Game {deal:,} of {blueprint.title}"
        step = f"at {method.label}"
        if method == Method.APPLY and kind != "endless":
            step = f"at the action {blueprint.choices[argument].name!r}"
        position = describe(self._layout, position_of(self._layout, slots, None, is_over=False))
        error = GameError(f"{where} failed: {cause}")
        error._kind, error._cause = kind, cause + (f". {_GUESSED[:-1]}" if is_guessed else "")
        note = f"It failed {step}, in this position:\n{position}"
        error.add_note(Blame(note + (f"\n{_GUESSED}" if is_guessed else "")))
        raise error from raised

    def _of_exception(self, method: Method, error: BaseException | None) -> tuple[str, str]:
        if error is None:
            return "engines", (
                "the compiled game fails here, and the interpreted one does not; the lists and "
                f"arrays of one action may hold at most {_core.KIT_SCRATCH_WORDS:,} numbers"
            )
        frames = traceback.extract_tb(error.__traceback__)
        own = [place_of(f.filename, f.lineno) for f in frames if f.filename in self._code.files]
        if not own:  # The method has returned a wrong thing.
            code = (getattr(self._code.game, method.label, None) or self._code.entry).__code__
            own = [place_of(code.co_filename, code.co_firstlineno)]
        place = f"{own[-1]}: "
        if isinstance(error, UndeclaredError):
            return "undeclared", f"{place}{error}"
        if method == Method.SCORE and frames[-1].filename == ENTRY_FILE:
            parts = ", ".join(self._layout.blueprint.score_parts)
            return "raised", f"{place}score should return one number for each of: {parts}"
        return "raised", f"{place}{type(error).__name__}: {error}"

    def _of_range(self, slot: int, value: int) -> str:
        span = self._layout.span_at(slot)
        name, field, index = span.name, span.field, slot - span.first
        if name == "player":
            return f"player became {value}, but the seats are 0 to {self._layout.players - 1}"
        if name == "round":
            return f"round became {value:,}, outside 1 to 65,535"
        assert field
        places: list[int] = []
        for length in reversed(span.shape):
            index, place = divmod(index, length)
            places.insert(0, place)
        name, (low, high) = name + "".join(f"[{place}]" for place in places), field.bounds
        if field.kind == "pile":
            return f"{name}, the count of {field.names[places[-1]]!r}, became {value:,}"
        advice = "; if that is right, widen its low= and high="
        if field.names:
            advice = "; it holds the place of one of its names, from 0, or -1 for none"
        return f"{name} became {value:,}, outside {low:,} to {high:,}{advice}"

    def _of_complaint(self, complaint: str, method: Method, seat: int) -> tuple[str, str]:
        if complaint == "endless":
            return "endless", (
                f"it has not ended after {self._layout.blueprint.most_actions:,} actions; mend "
                "is_over, or raise most_actions if a game may be so long"
            )
        if complaint == "no legal action":
            return "stuck", (
                f"seat {seat + 1} has no legal action, and is_over is false; end the game, skip "
                "the seat, or add an action such as pass"
            )
        if complaint == "rivals":
            return "raised", (
                "it has is_won, which says that all seats win or lose together, but they have "
                "different scores; give them the same, or if is_won means something else, rename it"
            )
        if complaint == "impossible":
            return "impossible", IMPOSSIBLE
        return "raised", f"{method.label} gave more than 1,000,000 points"
