"""Asks an agent what it thinks of each action."""

import functools
import threading
from dataclasses import dataclass

from boardsim import _core
from boardsim.agents.specs import NativeAgent, parse_spec
from boardsim.fitting.cache import ready
from boardsim.model.game import Game
from boardsim.model.state import State
from boardsim.support.arguments import check_seed
from boardsim.support.errors import brief, require

ADVISER = "expert:nodes=160000"
_ADVISERS = "only greedy, skilled, mcts and expert can advise"


@dataclass(frozen=True)
class Advice:
    """One action, and its value in points to the player who would take it."""

    action: int
    name: str
    value: float


def advise(state: State, agent: str = ADVISER, *, seed: int = 0) -> list[Advice]:
    """Rank the actions of a position, the agent's favorite first.

    For `skilled`, `mcts` and `expert`, a value is the final lead that the agent expects. For
    `greedy` it is the gain that it sees in the action. Actions that `avoid` or `prefer` rule out
    are left out. To value every action takes more work than to find the best, so the default
    budget is larger than in play. In a game of your own that is played to win, the value for
    `skilled` and `expert` is the chance of winning, in percent.

    >>> import boardsim
    >>> state = boardsim.game("azul").new_state(seed=1)
    >>> sorted(advice.action for advice in boardsim.advise(state)) == state.legal_actions()
    True
    """
    require(isinstance(state, State), f"expected a state, not {brief(state)}")
    require(isinstance(agent, str), _ADVISERS)
    require(not state.is_over, "the game is over")
    game = state.game
    (adviser,) = ready(game, [parse_spec(agent, game)])
    require(adviser.name != "random", _ADVISERS)
    values = ranking(state, adviser, check_seed(seed))
    return [Advice(action, game.action_name(action), value) for action, value in values]


def ranking(state: State, adviser: NativeAgent, seed: int) -> list[tuple[int, float]]:
    native = _native_agent(state.game._native, state.game, adviser, threading.get_ident())
    return native.rank(state._as_native(), _core.Stream.for_seat(seed, 0, state.player))


@functools.lru_cache(maxsize=4)
def _native_agent(native: _core.Game, game: Game, adviser: NativeAgent, thread: int) -> _core.Agent:
    """Making one costs more than a small search. It serves one native game, on one thread."""
    return native.make_agent(adviser.spec(game))
