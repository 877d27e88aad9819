"""The one way to get a game's fitted weights. The user's cache folder keeps them."""

import functools
import json
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from boardsim.agents.seating import AgentT, lacks_weights, with_weights
from boardsim.agents.specs import NativeAgent, parse_spec
from boardsim.agents.weights import Weights, shipped_checksum
from boardsim.checking.gate import require_fit_to_play
from boardsim.games.registry import make_game
from boardsim.model.definition import Plan
from boardsim.model.game import Game
from boardsim.play.setups import make_setup
from boardsim.report.wording import duration
from boardsim.rules.writing import rules_in_words
from boardsim.support import cache
from boardsim.support.arguments import check_threads

if TYPE_CHECKING:
    from boardsim.fitting.own_plan import OwnPlan

# The share of the usual games that each effort plays. `full` and `long` have plans of their own.
EFFORTS = {"quick": 0.1, "standard": 1.0, "full": 1.0, "long": 1.0}
# For a designer's game: the seconds of one core that a fit may take, by the game's forecast.
OWN_SECONDS = {"quick": 25.0, "standard": 150.0, "full": 900.0, "long": 3600.0}
# Of that, for a fit that goes on from other weights.
CONTINUED = 0.12
_LONG_WAIT = 10


@dataclass(frozen=True)
class Order:
    """All that decides a fit."""

    game: Game
    effort: str
    seed: int = 0
    start: Weights | None = None
    """Only for a designer's game, as is the rest. Without it, that is fitted from nothing."""
    is_challenger: bool = False
    rival_style: tuple[str, str] | None = None
    """A way and an option, to which the challenger's rival keeps."""

    def plan(self) -> "Plan | OwnPlan":
        game = self.game
        if game._training and self.effort in ("full", "long"):
            return game._training.full if self.effort == "full" else game._training.long
        if game._training:
            # More players make a game longer, and each position is learned from every seat.
            return game._training.refit.scaled(self._size() * (2 / max(2, game.players)) ** 2)
        # Imported here, as are the trainers, since NumPy would slow the start of every command.
        from boardsim.fitting.own_plan import own_plan

        rival = 0.0
        if self.is_challenger:
            rival = make_setup(game, [self.rival()] * game.players).core_seconds() / 2
        # To exploit a style is to unlearn the old play, which takes as long as it took to learn.
        return own_plan(game, self._size(), rival, 1 / CONTINUED if self.rival_style else 1)

    def seconds_on(self, threads: int) -> float:
        """A forecast, only for a designer's game."""
        plan = self.plan()
        return 0 if isinstance(plan, Plan) else plan.seconds_on(threads)

    def task(self) -> str:
        """A study has many fits, and a user should see that they are not the same."""
        if self.is_challenger:
            return f"Training a rival to exploit the agents of {self.game.title}"
        changed = f" with {rules_in_words(self.game.changed_rules)}" if self.start else ""
        again = " a second time, to compare the two fits" if self.seed == 1 else ""
        return f"Fitting the agents to {self.game.title}{changed}{again}, at {self.effort} effort"

    def key(self) -> list[object]:
        game, start = self.game, self.start and self.start.checksum
        table = game.name, game._code, game.players, game._rules.to_data(), game._revisions
        how = self.effort, self._size(), self.seed, start, self.is_challenger
        return ["weights", *table, shipped_checksum(game._training), *how, self.rival_style]

    def rival(self) -> NativeAgent:
        """Whom a challenger learns to beat."""
        skilled = replace(parse_spec("skilled", self.game), weights=self.start)
        return skilled.styled(*self.rival_style) if self.rival_style else skilled

    def _size(self) -> float:
        if self.game._training:
            return EFFORTS[self.effort]
        return OWN_SECONDS[self.effort] * (CONTINUED if self.start else 1)


def as_fitted(game: Game) -> Game:
    """Without the changes of rules that a fit does not see."""
    return make_game(game._kind, game.players, None, game._definition.rules_to_fit())


def fitted_weights(order: Order, threads: int, on_played: Callable[[int], None] | None) -> Weights:
    require_fit_to_play(order.game)
    key = order.key()
    kept = _kept_for(json.dumps(key, sort_keys=True))
    if not kept and (stored := cache.read(*key)):
        kept.append(Weights.from_document(json.loads(stored)))
    if not kept:
        kept.append(_fit(order, threads, on_played or (lambda _: None)))
        cache.write(kept[0].to_text().encode(), *key)
    elif on_played:
        on_played(order.plan().games)
    return kept[0]


@functools.lru_cache(maxsize=32)
def _kept_for(key: str) -> list[Weights]:
    """Room for one, so that a script fits only once even if the folder is read-only."""
    return []


def _fit(order: Order, threads: int, on_played: Callable[[int], None]) -> Weights:
    game, plan = order.game, order.plan()
    if isinstance(plan, Plan):
        from boardsim.fitting.training import train

        return train(game, plan, order.seed, threads, on_played)
    from boardsim.fitting.own_training import train_own

    if (seconds := order.seconds_on(threads)) > _LONG_WAIT:
        warning = "%s. That takes about %s, and is done once."
        logging.getLogger("boardsim").warning(warning, order.task(), duration(seconds))
    rival = order.rival() if order.is_challenger else None
    return train_own(game, plan, order.seed, threads, on_played, order.start, rival)


def ready(game: Game, agents: Sequence[AgentT]) -> list[AgentT]:
    """For play outside a run: the game is checked, and the agents have their weights."""
    require_fit_to_play(game)
    return with_fitted_weights(game, agents)


def with_fitted_weights(game: Game, agents: Sequence[AgentT]) -> list[AgentT]:
    """The agents with the weights that a simulation would fit for them, where they need any."""
    if game._training or not any(map(lacks_weights, agents)):
        return list(agents)
    weights = fitted_weights(Order(as_fitted(game), "standard"), check_threads(None), None)
    return [with_weights(each, weights) for each in agents]
