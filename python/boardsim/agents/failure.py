"""What happens when a user's agent fails."""

import re
import traceback
from typing import NoReturn

from boardsim import _core
from boardsim.model.game import Game
from boardsim.model.state import ScalarState, State
from boardsim.support.errors import Blame, IllegalActionError, InputError

_NOT_BATCHED = (
    ". An agent is called with a state and a random generator. For arrays of observations and "
    "masks, wrap it in boardsim.batched"
)


def checked_action(state: State, answer: object) -> int:
    action: int = state.game._notation.number(answer)
    if action not in state.legal_actions():
        raise IllegalActionError(f"{state.game.action_name(action)!r} is not legal here")
    return action


def in_position(deal: int, state: State) -> tuple[str, str]:
    return f"in game {deal}", f", in this position:\n{state}"


def _took_for_array(error: BaseException) -> bool:
    """Whether an agent asked its state or its generator for what only an array has."""
    import numpy as np

    if isinstance(error, AttributeError):
        is_ours = isinstance(error.obj, State | _core.Stream)
        return is_ours and hasattr(np.ndarray, error.name or "")
    return isinstance(error, TypeError) and bool(re.search(r"\b(ScalarState|Stream)\b", str(error)))


def blamed(error: BaseException, agent: str, where: str, details: str = "") -> Exception:
    """Add where it happened to what an agent raised.

    It keeps its type, unless it would end the caller's program or a worker, as `sys.exit` does.
    """
    frames = traceback.extract_tb(error.__traceback__)[-1:]
    cause = "".join(f"{frame.filename}, line {frame.lineno}: " for frame in frames)
    cause += f"{type(error).__name__}: {error}"
    if _took_for_array(error):
        cause += _NOT_BATCHED
        details = f"{details}\n{_NOT_BATCHED.lstrip('. ')}"
    if isinstance(error, IllegalActionError):
        error.args = (f"agent {agent} {where}: {error}",)
    raised = error if isinstance(error, Exception) else InputError(cause)
    note = Blame(f"Agent {agent} failed {where}{details}")
    note.cause = cause
    raised.add_note(note)
    return raised


def raise_failure(failure: _core.AgentFailure, game: Game, agent: str) -> NoReturn:
    """Raise what a compiled agent raised, or else a complaint about the answer."""
    _, deal, _, answer, position = failure.args
    state, error = ScalarState(game, position), failure.__cause__
    try:
        checked_action(state, answer)
    except IllegalActionError as complaint:
        error = error or complaint
    assert error
    raise blamed(error, agent, *in_position(deal, state)) from None
