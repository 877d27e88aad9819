"""Plays one game from Python, for the reference engine, Python agents and records."""

from collections.abc import Callable
from typing import Any

from boardsim.agents.python import PythonAgent
from boardsim.agents.seating import Agent
from boardsim.errors import IllegalActionError
from boardsim.games.game import state_type
from boardsim.games.state import State
from boardsim.reference.agents import random_agent
from boardsim.runs.arm import Arm

AGENT_FAILURE = "Agent "

# Takes the true state, the seat's stream and the number of actions so far. Returns a legal action.
_Seat = Callable[[State, Any, int], int]


class Stepper:
    def __init__(self, arm: Arm, seed: int) -> None:
        self._arm = arm
        self._seed = seed
        self._engine = "reference" if arm.engine == "reference" else "scalar"
        self._seats = [self._seat(agent) for agent in arm.agents]

    def play(self, deal: int, events: list[str] | None = None) -> tuple[State, int]:
        """Return the final state and the number of actions. `events` gets the record's events."""
        arm, game = self._arm, self._arm.game
        if arm.start:
            state = arm.start._resampled(self._seed, deal)
        else:
            state = state_type(self._engine)._new(game, self._seed, deal)
        streams = [
            state._streams.for_seat(self._seed, deal, arm.replicate, seat)
            for seat in range(game.players)
        ]
        inner = state._inner
        # The seats have checked their actions, and the reference is not to pay for that twice.
        apply = inner.apply if self._engine == "reference" else inner.try_apply
        actions = 0
        while not inner.is_over:
            if inner.awaits_chance:
                outcomes = inner.draw()
                if events is not None:
                    events.append(game._definition.write_chance(outcomes))
                continue
            seat = inner.player
            try:
                action = self._seats[seat](state, streams[seat], actions)
            except Exception as error:
                blame(error, arm.agents[seat].label, deal, state)
                raise
            apply(action)
            actions += 1
            if events is not None:
                events.append(game.action_name(action))
        return state, actions

    def _seat(self, agent: Agent) -> _Seat:
        if isinstance(agent, PythonAgent):
            return lambda state, stream, actions: _ask(agent, state, stream, actions)
        if self._engine == "reference":
            return lambda state, stream, _: random_agent(state._inner, stream)
        native = self._arm.game._native.make_agent(agent.spec())
        return lambda state, stream, _: native.choose(state._inner, stream)


def blame(error: Exception, agent: str, deal: int, state: State) -> None:
    """Add the game and the position to what an agent raised, which keeps its type."""
    if isinstance(error, IllegalActionError):
        error.args = (f"agent {agent} in game {deal}: {error}",)
    error.add_note(f"{AGENT_FAILURE}{agent} failed in game {deal}, in this position:\n{state}")


def _ask(agent: PythonAgent, state: State, stream: Any, actions: int) -> int:
    answer = agent.choose(state._resampled(stream.resample_key(actions), 0), stream)
    action = state.game._action_number(answer)
    if action not in state.legal_actions():
        raise IllegalActionError(f"{state.game.action_name(action)!r} is not legal here")
    return action
