"""Asks an agent what it thinks of each action."""

from dataclasses import dataclass

from boardsim import _core
from boardsim.agents.specs import parse_spec
from boardsim.model.state import State
from boardsim.support.arguments import check_seed
from boardsim.support.errors import brief, require


@dataclass(frozen=True)
class Advice:
    """One action, and its value in points to the player who would take it."""

    action: int
    name: str
    value: float


def advise(state: State, agent: str = "expert", *, seed: int = 0) -> list[Advice]:
    """Rank the actions of a position, the agent's favorite first.

    For `mcts` and `expert`, a value is the final lead that the agent expects. For `greedy` it is
    the gain that it sees in the action. Actions that `avoid` or `prefer` rule out are left out.

    >>> import boardsim
    >>> state = boardsim.game("azul").new_state(seed=1)
    >>> sorted(advice.action for advice in advise(state)) == state.legal_actions()
    True
    """
    require(isinstance(state, State), f"expected a state, not {brief(state)}")
    require(isinstance(agent, str), "only greedy, mcts and expert can advise")
    require(not state.is_over, "the game is over")
    game = state.game
    adviser = parse_spec(agent, game)
    require(adviser.name != "random", "only greedy, mcts and expert can advise")
    position = game.state_from_dict(state.to_dict(), engine="scalar")
    stream = _core.Stream.for_seat(check_seed(seed), 0, state.player)
    ranking = game._native.make_agent(adviser.spec(game)).rank(position._inner, stream)
    return [Advice(action, game.action_name(action), value) for action, value in ranking]
