"""The agents that play on a reference engine."""

from typing import Any

from boardsim.reference.engine import ReferenceEngine
from boardsim.reference.stream import Stream


def random_agent(engine: ReferenceEngine[Any], stream: Stream) -> int:
    """Choose uniformly among the legal actions."""
    actions = engine.legal_actions()
    return actions[stream.below(len(actions))]
