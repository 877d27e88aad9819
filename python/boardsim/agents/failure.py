"""What happens when a user's agent fails."""

import traceback
from typing import NoReturn

from boardsim import _core
from boardsim.model.game import Game
from boardsim.model.state import ScalarState, State
from boardsim.support.errors import IllegalActionError, InputError


class Blame(str):
    """The note on an exception that marks it as an agent's. It comes back from a worker too."""

    cause: str
    """The exception on one line, with the place in the user's code."""


def checked_action(state: State, answer: object) -> int:
    action: int = state.game._notation.number(answer)
    if action not in state.legal_actions():
        raise IllegalActionError(f"{state.game.action_name(action)!r} is not legal here")
    return action


def blame(error: BaseException, agent: str, deal: int, state: State) -> None:
    """Add the game and the position to what an agent raised, which keeps its type."""
    if isinstance(error, IllegalActionError):
        error.args = (f"agent {agent} in game {deal}: {error}",)
    note = Blame(f"Agent {agent} failed in game {deal}, in this position:\n{state}")
    frames = traceback.extract_tb(error.__traceback__)[-1:]
    place = "".join(f"{frame.filename}, line {frame.lineno}: " for frame in frames)
    is_ours = isinstance(error, InputError)
    note.cause = str(error) if is_ours else f"{place}{type(error).__name__}: {error}"
    error.add_note(note)


def blame_on(error: BaseException) -> Blame | None:
    return next((n for n in getattr(error, "__notes__", ()) if isinstance(n, Blame)), None)


def raise_failure(failure: _core.AgentFailure, game: Game, agent: str) -> NoReturn:
    """Raise what a compiled agent raised, or else a complaint about its answer."""
    _, deal, _, answer, position = failure.args
    state, error = ScalarState(game, position), failure.__cause__
    try:
        checked_action(state, answer)
    except IllegalActionError as complaint:
        error = error or complaint
    assert error
    blame(error, agent, deal, state)
    raise error from None
