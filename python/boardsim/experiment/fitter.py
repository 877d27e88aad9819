"""Fits a study's agents to each set of rules that they play, where the shipped weights fail."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Any

from boardsim.agents.seating import Agent, lacks_weights, with_weights
from boardsim.agents.specs import NativeAgent, parse_spec
from boardsim.agents.weights import Weights
from boardsim.experiment.duels import Band, duel_job, edge_in
from boardsim.fitting.cache import CONTINUED, Order, as_fitted, fitted_weights
from boardsim.model.game import Game
from boardsim.play.chunks import play_whole
from boardsim.play.runner import Runner
from boardsim.report.wording import listed, plural
from boardsim.solving.solver import solved
from boardsim.stats.estimate import Estimate
from boardsim.store.folder import log
from boardsim.support.errors import brief, require

FIT_FIRST = "Run `boardsim fit`, and name its file as in skilled:weights=FILE."
_AS_NEEDED = "as needed"
_ONE_FIT = (
    "The agents skilled and expert were first fitted to this game. `boardsim balance` tests how "
    "well they play it."
)


@dataclass(frozen=True)
class Tryout:
    """How an agent with new weights did against itself with the shipped ones, or against greedy."""

    games: int
    edge: dict[str, Estimate]
    above_even: Estimate

    @property
    def is_loss(self) -> bool:
        return self.above_even.high < 0


def gain_of(game: Game, fitted: NativeAgent, deals: range, seed: int, threads: int) -> Tryout:
    rival = parse_spec(fitted.label if game._training else "greedy", game)
    sums = play_whole(duel_job(game, fitted, rival, deals), seed, threads)
    edge, even = edge_in(sums), Band.of(game, 0).center
    # The shipped weights are fitted to the margin.
    deciding, even = (edge["margin"], 0) if game._training else (next(iter(edge.values())), even)
    return Tryout(sums.games, edge, Estimate(*(end - even for end in deciding.values())))


def check_refit(refit: object, games: Sequence[Game], agents: Sequence[Agent]) -> bool | str | None:
    """Whether the study fits, as a stored run has it among its options."""
    is_valid = refit is None or isinstance(refit, bool)
    require(is_valid, f"refit should be True, False or None, not {brief(refit)}")
    can_fit = any(map(lacks_weights, agents))
    require(can_fit or not refit, "refit needs skilled or expert, without weights of your own")
    if refit is None and can_fit and _unseen(games):
        return _AS_NEEDED
    return True if refit else None


def count_fits(game: Game, agents: Sequence[Agent]) -> int:
    """How many independent fits a verdict needs. Nobody has vouched for a designer's game's."""
    return 2 if not game._training and any(map(lacks_weights, agents)) else 1


def notes_on_unseen(games: Sequence[Game], agents: Sequence[Agent], remedy: str) -> list[str]:
    if not ((unseen := _unseen(games)) and any(map(lacks_weights, agents))):
        return []
    return [
        f"The agents' weights have not seen such a change to {listed(unseen)}, so they may play "
        f"these rules poorly. {remedy}"
    ]


def notes_on_fit(game: Game, agents: Sequence[Agent]) -> list[str]:
    """For a simulation, which gives no verdict, and so does not try how well they play."""
    if not game._training and any(map(lacks_weights, agents)):
        return ["The agents skilled and expert were first fitted to this game, at standard effort."]
    return notes_on_unseen([game], agents, FIT_FIRST)


def _unseen(games: Sequence[Game]) -> list[str]:
    names = (
        name
        for game in games
        for name, value in game._definition.rules_to_fit().items()
        if game._training and not game._training.has_seen(name, value)
    )
    return list(dict.fromkeys(names))


class Fitter:
    """If any set of rules is fitted, all are.

    A fit makes an agent a little stronger under any rules, and that must not pass for the effect of
    a change. A game that ships no weights is always fitted: its first set of rules from nothing,
    and each later one from the nearest so far. Its fits with different numbers are independent.
    """

    def __init__(self, runner: Runner, effort: str, games: Sequence[Game] = ()) -> None:
        """`games` size the progress bar. Without them, a fit is kept off the bar and the clock."""
        self._runner, self._sets = runner, len(set(map(as_fitted, games)))
        self._is_shipped = bool(runner.run.game._training)
        # Only a quick balance study skimps. Other commands share the standard fit by the cache.
        self._effort = effort if self._is_shipped or runner.run.command == "balance" else "standard"
        self._refit = runner.run.options.get("refit")
        has_changes = any(game._definition.rules_to_fit() for game in games)
        self._is_on = not self._is_shipped or bool(self._refit and has_changes)
        self._fitted: dict[tuple[Game, int], Weights] = {}
        self._roots: dict[tuple[object, int], Weights] = {}
        if self._refit == _AS_NEEDED:
            log.warning(
                "The agents have not seen such a change to %s, so they are first fitted to %s of "
                "rules. --no-refit, or refit=False, leaves that out.",
                listed(_unseen(games)),
                plural(self._sets, "set"),
            )

    def fitted(
        self, game: Game, agents: Sequence[Agent], fit: int = 0, is_proposal: bool = False
    ) -> list[Agent]:
        """The agents as they are to play this game. A proposal's rules are the study's own idea."""
        is_on = self._is_on or (is_proposal and bool(_unseen([game])))
        with nullcontext() if self._sets else self._runner.off_the_clock():
            if any(isinstance(each, NativeAgent) and each.plays_solution for each in agents):
                solved(game)
            if not (is_on and any(map(lacks_weights, agents))):
                return list(agents)
            if (key := (as_fitted(game), fit)) not in self._fitted:
                self._fitted[key] = self._stored_or_new(*key)
        return [with_weights(each, self._fitted[key]) for each in agents]

    def will_fit(self, agents: Sequence[Agent]) -> bool:
        return self._is_on and any(map(lacks_weights, agents))

    def seconds_to_fit(self, game: Game) -> float:
        """For all its sets of rules. Only a designer's game has a forecast."""
        first = Order(as_fitted(game), self._effort).seconds_on(self._runner.threads)
        return first * (1 + CONTINUED * (self._sets - 1))

    def challenger(
        self, game: Game, weights: Weights, style: tuple[str, str] | None = None, effort: str = ""
    ) -> Weights:
        """What these weights become by more training, against themselves as they were."""
        return self._fit(Order(as_fitted(game), effort or self._effort, 2, weights, True, style))

    def notes(self, games: Sequence[Game], agents: Sequence[Agent]) -> list[str]:
        if self._fitted and not self._is_shipped:
            return [_ONE_FIT] if self._runner.run.command == "sweep" else []
        if self._fitted:
            return [f"The agents were first fitted to each set of rules, at {self._effort} effort."]
        if self._refit:
            return ["The agents needed no new fit: their weights were fitted to these rules."]
        is_study = "refit" in self._runner.run.options
        remedy = "Without --no-refit, they are fitted first." if is_study else FIT_FIRST
        return notes_on_unseen(games, agents, remedy)

    def _stored_or_new(self, game: Game, fit: int) -> Weights:
        """Another release may fit other weights, so a store keeps those that its games had."""
        store = self._runner.store
        if store and (weights := store.weights(game, fit)):
            return weights
        weights = self._fit(self._order(game, fit))
        if store:
            store.keep_weights(game, weights, fit)
        return weights

    def _order(self, game: Game, fit: int) -> Order:
        if self._is_shipped:
            return Order(game, self._effort, self._runner.run.seed)
        anew = Order(game, self._effort, fit)
        if self._runner.run.command == "compare" and self._sets > 1:
            # The baseline too trains on, or it would have had less practice than its changes.
            if (key := (_inputs(game), fit)) not in self._roots:
                self._roots[key] = self._fit(anew)
            return replace(anew, start=self._roots[key])
        known = [
            each
            for each, number in self._fitted
            if number == fit and _inputs(each) == _inputs(game)
        ]
        nearest = min(known, key=lambda each: _distance(each, game), default=None)
        return replace(anew, start=self._fitted[nearest, fit]) if nearest else anew

    def _fit(self, order: Order) -> Weights:
        advance: Callable[[int], None] | None = None
        if self._sets and self._runner.shows_progress:
            fits_left = 1 + max(1, self._sets - len(self._fitted))
            advance = self._runner.meter_aside(order.plan().games * fits_left)
        return fitted_weights(order, self._runner.threads, advance)


def _inputs(game: Game) -> object:
    """Weights serve as a start only where these are the same."""
    return game.players, repr(game._outline.observation_parts)


def _distance(one: Game, other: Game) -> float:
    """Between the rules of a designer's game. Each number counts by its relative change."""
    own, theirs = (dict(_numbers_in(game.rules)) for game in (one, other))
    pairs = ((own.get(key, 0), theirs.get(key, 0)) for key in {**own, **theirs})
    return sum(abs(a - b) / (abs(a) + abs(b) + 1) for a, b in pairs)


def _numbers_in(rules: Any, path: tuple[object, ...] = ()) -> Iterator[tuple[object, int]]:
    if isinstance(rules, dict | list):
        for key, value in rules.items() if isinstance(rules, dict) else enumerate(rules):
            yield from _numbers_in(value, (*path, key))
    else:
        yield (path, rules) if isinstance(rules, int) else ((*path, rules), 1)
