"""Fits the network of a designer's game by self-play. The core plays, and the core learns.

The method is proximal policy optimization. While one thread learns from a drill, another plays the
next with the weights from before, so the number of threads changes nothing.
"""

import math
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

import numpy as np

from boardsim import _core
from boardsim.agents.specs import NativeAgent
from boardsim.agents.weights import Weights, arrays_for
from boardsim.fitting.own_network import OwnNetwork
from boardsim.fitting.own_plan import OwnPlan, is_of_dice, survey_moves, surveyed
from boardsim.fitting.stopped import FitStopped
from boardsim.fitting.ways_to_play import with_best_way
from boardsim.model.game import Game
from boardsim.model.sides import Aim

# A short fit has smaller drills, as it gains more from many steps than from exact ones.
_DRILL_MOVES, _USUAL_DRILLS, _LEAST_DRILLS = range(512, 8193), 1500, 4
_MOVES_AT_A_TABLE = 32
# In actions.
_SHORT_GAME, _LONG_GAME = 6, 30
_SPARRING_TIME, _MOST_SPARRING = 0.7, 0.05
# At these shares of a fit, the network is laid out again for what better play has reached.
_STAGES = (0, 0.03, 0.12, 0.4, 1)


@dataclass(frozen=True)
class Method:
    """Of a pair, the first holds at the start and the second at the end."""

    rate: float = 4e-3
    entropy: tuple[float, float] = (0.04, 0.005)
    margin_weight: tuple[float, float] = (0.8, 0.3)
    """A lead in points shows progress long before the wins do."""
    trace: float = 0.88
    value_weight: float = 1.2
    least_spread: float = 0.02
    restarts: int = 0
    removes_luck: bool = False
    sparring: float = 0
    """The share of the tables at which it meets `greedy`, and `random` as often.

    In a long game, a player that has met only itself is lost where a beginner leads it.
    """
    pull: float = 0
    """Toward an earlier policy. It keeps rivals who bluff from chasing each other round."""
    anchors: int = 12
    """How often that earlier policy is brought up to date."""

    def at(self, done: float) -> tuple[float, float, float]:
        """The rate, the entropy and the margin's weight."""
        entropy, margin = (_between(*ends, done) for ends in (self.entropy, self.margin_weight))
        return self.rate * min(1, 2 * (1 - done) + 0.02), entropy, margin


def method_for(game: Game, is_continued: bool, has_rival: bool) -> Method:
    method, sides = Method(), game._sides
    if sides.aim == Aim.POINTS:
        method = replace(method, margin_weight=(0, 0))
    if is_of_dice(game):
        ends = method.margin_weight[0], 0
        method = replace(method, removes_luck=True, margin_weight=ends)
    if is_continued:
        method = replace(method, rate=method.rate / 2, entropy=(0.02, method.entropy[1]))
    if has_rival:
        return method
    if not sides.has_rivals:
        # Until a rare win is found, all that tells moves apart is noise.
        floor = 0.05 if sides.aim == Aim.SUCCESS else method.least_spread
        return replace(method, restarts=50, least_spread=floor, entropy=(0.25, 0.02))
    costs, keeps_secrets = game._costs, game._definition.keeps_secrets
    if is_of_dice(game):
        return replace(method, restarts=10, entropy=(0.1, 0.04))
    if not (keeps_secrets or costs.chance_events):
        return replace(method, restarts=80, entropy=(0.1, 0.05), trace=0.8)
    if costs.usual_actions > _LONG_GAME:
        affordable = _SPARRING_TIME * costs.skilled / costs.greedy
        method = replace(method, sparring=min(affordable, _MOST_SPARRING))
    if not keeps_secrets:
        return method
    # Restarts would skew what a player infers of a rival's secrets. The longer a game, the less one
    # choice stands out from the luck, and the gentler must be all that holds the policy back.
    scale = min(1, math.sqrt(_SHORT_GAME / costs.usual_actions))
    first = (0.08 if is_continued else 0.2) * scale
    return replace(method, pull=0.3 * scale, entropy=(first, 0.05 * scale))


def train_own(
    game: Game,
    plan: OwnPlan,
    seed: int,
    threads: int,
    on_played: Callable[[int], None],
    start: Weights | None = None,
    challenged: NativeAgent | None = None,
) -> Weights:
    """A challenger learns to beat one agent, in place of itself."""
    network = OwnNetwork.of(game, arrays_for(game, start)) if start else OwnNetwork.empty(game)
    rival = challenged.spec(game) if challenged and game._sides.has_rivals else None
    method = method_for(game, bool(start), bool(rival))
    fit = _Fit(network, plan, method, np.random.default_rng(seed), rival, on_played)
    try:
        with ThreadPoolExecutor(1) as player:
            fit.run(player, is_parallel=threads > 1)
        return with_best_way(fit.network, plan, threads, is_challenger=bool(challenged))
    except KeyboardInterrupt:
        if not fit.games:
            raise
        raise FitStopped(
            Weights.from_arrays(fit.learned().arrays(), game, False), fit.games
        ) from None


@dataclass
class _Fit:
    network: OwnNetwork
    plan: OwnPlan
    method: Method
    random: np.random.Generator
    rival: _core.AgentSpec | None
    on_played: Callable[[int], None]
    games: int = 0
    weights: _core.Weights | None = None
    """What the stage has learned so far."""

    def learned(self) -> OwnNetwork:
        return (
            OwnNetwork.of_native(self.network.game, self.weights) if self.weights else self.network
        )

    def run(self, player: Executor, is_parallel: bool) -> None:
        size = min(max(self.plan.moves // _USUAL_DRILLS, _DRILL_MOVES[0]), _DRILL_MOVES[-1])
        drills = max(_LEAST_DRILLS, self.plan.moves // size)
        practice = surveyed(self.network, self._seed(), survey_moves(self.plan.seconds))
        leads = (0.0, 1.0)
        for first, end in pairwise(sorted({round(share * drills) for share in _STAGES})):
            lows, highs, games, sums = practice.survey()
            self.network = self.network.covering(np.array(lows), np.array(highs), self.random)
            if count := games * self.network.game.players:
                self.network = self.network.scaled_to(*_mean_and_spread(count, *sums[:2]))
                center, spread = _mean_and_spread(count, *sums[2:])
                leads = (0 if self.network.game._sides.has_rivals else center), 2 * spread + 1
            tables = max(1, self.plan.moves // drills // _MOVES_AT_A_TABLE)
            practice = _core.Practice(self.network.game._native, self._seed(), tables)
            self._stage(practice, range(first, end), drills, leads, player, is_parallel)
            self.network, self.weights = self.learned(), None

    def _stage(
        self,
        practice: _core.Practice,
        numbers: range,
        drills: int,
        leads: tuple[float, float],
        player: Executor,
        is_parallel: bool,
    ) -> None:
        method, moves = self.method, max(1, self.plan.moves // drills)
        batch, sparring = (
            max(256, moves // 8),
            math.ceil(method.sparring * moves / _MOVES_AT_A_TABLE),
        )
        weights = anchor = self.network.native()
        trainer = self.network.trainer(weights)

        def begin(number: int) -> Callable[[], _core.Examples]:
            margin = method.at(number / drills)[2]
            drill = partial(practice.play, weights, anchor if method.pull else None, self.rival)
            drill = partial(
                drill,
                moves,
                method.trace,
                margin,
                *leads,
                method.restarts,
                method.removes_luck,
                sparring,
            )
            return player.submit(drill).result if is_parallel else drill

        next_examples = begin(numbers[0])
        for number in numbers:
            examples = next_examples()
            if number % max(1, drills // method.anchors) == 0:
                anchor = weights
            if number + 1 in numbers:
                next_examples = begin(number + 1)
            rate, entropy, _ = method.at(number / drills)
            trainer.learn(
                examples,
                rate,
                entropy=entropy,
                pull=method.pull,
                value_weight=method.value_weight,
                least_spread=method.least_spread,
                batch=batch,
            )
            weights = self.weights = trainer.weights()
            games = self.plan.games * (number + 1) // drills
            self.on_played(games - self.games)
            self.games = games

    def _seed(self) -> int:
        return int(self.random.integers(2**63)) + 2**63


def _between(first: float, last: float, done: float) -> float:
    """Powers would be smoother, but their last bit can differ from one machine to another."""
    return last + (first - last) * (1 - done) * (1 - done) * (1 - done)


def _mean_and_spread(count: int, total: float, squares: float) -> tuple[float, float]:
    mean = total / count
    return mean, math.sqrt(max(0, squares / count - mean * mean))
