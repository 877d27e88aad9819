"""The agents that play on a reference engine."""

from typing import Any

from boardsim.model.reference import ReferenceEngine
from boardsim.model.stream import Stream


def random_agent(engine: ReferenceEngine[Any], stream: Stream) -> int:
    """Choose uniformly among the legal actions."""
    actions = engine.legal_actions()
    return actions[stream.below(len(actions))]


def greedy_agent(values: dict[int, int], stream: Stream, noise: int) -> int:
    """Take an action of the highest value, or `noise` times in 100 one of the next highest."""
    ranked = sorted(set(values.values()), reverse=True)
    slips = noise > 0 and stream.below(100) < noise and len(ranked) > 1
    best = [action for action, value in values.items() if value == ranked[slips]]
    return best[stream.below(len(best))]
