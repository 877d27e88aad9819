"""What happens when a user's agent fails."""

from boardsim.errors import IllegalActionError
from boardsim.games.state import State

AGENT_FAILURE = "Agent "


def checked_action(state: State, answer: object) -> int:
    action = state.game._action_number(answer)
    if action not in state.legal_actions():
        raise IllegalActionError(f"{state.game.action_name(action)!r} is not legal here")
    return action


def blame(error: BaseException, agent: str, deal: int, state: State) -> None:
    """Add the game and the position to what an agent raised, which keeps its type."""
    if isinstance(error, IllegalActionError):
        error.args = (f"agent {agent} in game {deal}: {error}",)
    error.add_note(f"{AGENT_FAILURE}{agent} failed in game {deal}, in this position:\n{state}")
