"""The one Python loop over a game. The reference engine and the terminal play by it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from boardsim.agents.own import OwnAgent
from boardsim.agents.reference import greedy_agent, random_agent
from boardsim.agents.seating import Agent
from boardsim.model.game import Game
from boardsim.model.state import ReferenceState, State
from boardsim.model.stream import Stream


def play_on(state: State, choose: Callable[[], int]) -> Iterator[int | list[int]]:
    """Play to the end. After each event, yield its action or its outcomes of chance."""
    inner = state._inner
    # `choose` gives legal actions, and the reference is not to pay for checking them again.
    apply = inner.apply if isinstance(state, ReferenceState) else inner.try_apply
    while not inner.is_over:
        if inner.awaits_chance:
            yield inner.draw()
        else:
            apply(action := choose())
            yield action


def play_reference_game(
    game: Game, agents: Sequence[Agent], start: State | None, seed: int, deal: int
) -> dict[str, Any]:
    """One game on the reference engine, as the native runner asks for it."""
    state = start._resampled(seed, deal) if start else game._start(seed, deal, "reference")
    streams = [Stream.for_seat(seed, deal, seat) for seat in range(game.players)]
    inner, rate, moves = state._inner, game._definition.reference_heuristic(), 0

    def choose() -> int:
        agent, stream = agents[inner.player], streams[inner.player]
        if isinstance(agent, OwnAgent):
            return agent.ask(state._resampled(stream.resample_key(moves), 0), stream, deal)
        if agent.name == "random":
            return random_agent(inner, stream)
        return greedy_agent(rate(inner), stream, agent.noise)

    for event in play_on(state, choose):
        moves += isinstance(event, int)
    ending = {"winners": state.winners, "rounds": state.round, "cut_short": state.cut_short}
    return {"score_parts": inner.score_parts(), "moves": moves, **ending}
