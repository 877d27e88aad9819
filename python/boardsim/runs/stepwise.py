"""Plays one game from Python, for the reference engine, Python agents and records."""

from collections.abc import Callable
from typing import Any

from boardsim import _core
from boardsim.agents.compiled import CompiledAgent
from boardsim.agents.failure import blame, checked_action
from boardsim.agents.native import NativeAgent
from boardsim.agents.seating import Agent
from boardsim.games.game import Game, state_type
from boardsim.games.state import State
from boardsim.reference.agents import greedy_agent, random_agent
from boardsim.runs.arm import Arm

# Takes the true state, the seat's stream and the number of actions so far. Returns a legal action.
_Seat = Callable[[State, Any, int], int]


class Stepper:
    def __init__(self, arm: Arm, seed: int) -> None:
        self._arm = arm
        self._seed = seed
        self._engine = "reference" if arm.engine == "reference" else "scalar"
        self._seats = [seat_for(arm.game, agent, self._engine) for agent in arm.agents]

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
            except (Exception, SystemExit) as error:
                blame(error, arm.agents[seat].label, deal, state)
                raise
            apply(action)
            actions += 1
            if events is not None:
                events.append(game.action_name(action))
        return state, actions


def seat_for(game: Game, agent: Agent, engine: str) -> _Seat:
    if not isinstance(agent, NativeAgent):
        return lambda state, stream, actions: _ask(agent, state, stream, actions)
    if engine == "scalar":
        native = game._native.make_agent(agent.spec(game))
        return lambda state, stream, _: native.choose(state._inner, stream)
    if agent.name == "random":
        return lambda state, stream, _: random_agent(state._inner, stream)
    rate = game._definition.reference_heuristic()
    return lambda state, stream, _: greedy_agent(rate(state._inner), stream, agent.noise)


def _ask(agent: Any, state: State, stream: Any, actions: int) -> int:
    view = state._resampled(stream.resample_key(actions), 0)
    if isinstance(agent, CompiledAgent):
        answer = _core.ask_compiled(agent.capsule, view._inner, stream)
    else:
        answer = agent.choose(view, stream)
    return checked_action(state, answer)
