"""Gets weights by a fit. A designer's game ships none, so its agents need one before they play."""

from collections.abc import Callable, Sequence

from boardsim.agents.seating import AgentT, lacks_weights, with_weights
from boardsim.agents.weights import Weights
from boardsim.checking.gate import require_fit_to_play
from boardsim.fitting.own_plan import own_plan, own_training
from boardsim.games.registry import without_bonus
from boardsim.model.definition import Plan, Training
from boardsim.model.game import Game
from boardsim.support.arguments import check_threads
from boardsim.support.errors import InputError

# The share of the usual games that each effort plays. `full` has a plan of its own.
EFFORTS = {"quick": 0.1, "standard": 1.0, "full": 1.0}
_MOST_KEPT = 64

# The latest fits to designers' games, so that a script's next call need not wait again.
_kept: dict[tuple[Game, str, int], Weights] = {}


def training_of(game: Game) -> Training:
    if training := own_training(game) if game._source else game._training:
        return training
    raise InputError(f"the agents of {game.title} have no weights to fit")


def plan_for(game: Game, effort: str) -> Plan:
    if game._source:
        return own_plan(game, effort)
    training = training_of(game)
    if effort == "full":
        return training.full
    # More players make a game longer, and each of its positions is learned from every seat.
    return training.refit.scaled(EFFORTS[effort] * (2 / max(2, game.players)) ** 2)


def fitted_weights(
    game: Game, effort: str, seed: int, threads: int, on_played: Callable[[int], None] | None
) -> Weights:
    # Imported here, since NumPy and SciPy would slow the start of every command.
    from boardsim.fitting.training import train

    require_fit_to_play(game)
    plan, tell = plan_for(game, effort), on_played or (lambda _: None)
    if weights := _kept.get(key := (game, effort, seed)):
        tell(plan.games)
        return weights
    weights = train(game, training_of(game), plan, seed, threads, tell)
    if game._source:
        _kept[key] = weights
        for oldest in [*_kept][:-_MOST_KEPT]:
            _kept.pop(oldest, None)
    return weights


def ready(game: Game, agents: Sequence[AgentT]) -> list[AgentT]:
    """For play outside a run: the game is checked, and the agents have their weights."""
    require_fit_to_play(game)
    return with_fitted_weights(game, agents)


def with_fitted_weights(game: Game, agents: Sequence[AgentT]) -> list[AgentT]:
    """The agents with the weights that a simulation would fit for them, where they need any."""
    if not (game._source and any(map(lacks_weights, agents))):
        return list(agents)
    weights = fitted_weights(without_bonus(game), "standard", 0, check_threads(None), None)
    return [with_weights(each, weights) for each in agents]
