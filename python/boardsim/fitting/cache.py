"""The one way to get a game's fitted weights. It keeps the latest for a script's next call."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from boardsim.agents.seating import AgentT, lacks_weights, with_weights
from boardsim.agents.weights import Weights
from boardsim.checking.gate import require_fit_to_play
from boardsim.fitting.own_plan import own_plan, own_training
from boardsim.games.registry import make_game
from boardsim.model.definition import Plan
from boardsim.model.game import Game
from boardsim.support.arguments import check_threads

# The share of the usual games that each effort plays. `full` has a plan of its own.
EFFORTS = {"quick": 0.1, "standard": 1.0, "full": 1.0}


def as_fitted(game: Game) -> Game:
    """Without the changes of rules that a fit does not see."""
    return make_game(game._kind, game.players, None, game._definition.rules_to_fit())


def plan_for(game: Game, effort: str) -> Plan:
    if not game._training:
        return own_plan(game, effort)
    if effort == "full":
        return game._training.full
    # More players make a game longer, and each of its positions is learned from every seat.
    return game._training.refit.scaled(EFFORTS[effort] * (2 / max(2, game.players)) ** 2)


@dataclass
class _Entry:
    weights: Weights | None = None


@functools.lru_cache(maxsize=64)
def _entry_for(game: Game, effort: str, games: int, seed: int) -> _Entry:
    """The threads and the progress bar are no part of a fit's identity."""
    return _Entry()


def fitted_weights(
    game: Game, effort: str, seed: int, threads: int, on_played: Callable[[int], None] | None
) -> Weights:
    # Imported here, since NumPy and SciPy would slow the start of every command.
    from boardsim.fitting.training import train

    require_fit_to_play(game)
    plan, tell = plan_for(game, effort), on_played or (lambda _: None)
    entry = _entry_for(game, effort, plan.games, seed)
    if entry.weights:
        tell(plan.games)
    else:
        entry.weights = train(game, game._training or own_training(game), plan, seed, threads, tell)
    return entry.weights


def ready(game: Game, agents: Sequence[AgentT]) -> list[AgentT]:
    """For play outside a run: the game is checked, and the agents have their weights."""
    require_fit_to_play(game)
    return with_fitted_weights(game, agents)


def with_fitted_weights(game: Game, agents: Sequence[AgentT]) -> list[AgentT]:
    """The agents with the weights that a simulation would fit for them, where they need any."""
    if game._training or not any(map(lacks_weights, agents)):
        return list(agents)
    weights = fitted_weights(as_fitted(game), "standard", 0, check_threads(None), None)
    return [with_weights(each, weights) for each in agents]
