"""The ways in which a Gymnasium or PettingZoo environment shows its position."""

from gymnasium import logger

from boardsim.model.state import State
from boardsim.support.arguments import one_of

RENDER_MODES = ["ansi", "human"]


def check_render_mode(mode: str | None) -> str | None:
    return mode and one_of("render mode", mode, RENDER_MODES)


def rendered(state: State, mode: str | None) -> str | None:
    if mode is None:
        logger.warn('render() shows nothing unless render_mode is "ansi" or "human".')
    elif mode == "human":
        state.show()
    return str(state) if mode == "ansi" else None
