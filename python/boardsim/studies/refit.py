"""Fits a study's agents to each set of rules that they play, or advises it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeGuard

from boardsim.agents.seating import Agent
from boardsim.agents.specs import OPTIONS, NativeAgent
from boardsim.agents.weights import Weights
from boardsim.games.registry import vary
from boardsim.model.game import Game
from boardsim.play.runner import Runner
from boardsim.report.wording import listed
from boardsim.store.manifest import fingerprint
from boardsim.studies.fit import plan_for
from boardsim.support.errors import brief, require


def _has_shipped_weights(agent: Agent) -> TypeGuard[NativeAgent]:
    return isinstance(agent, NativeAgent) and "weights" in OPTIONS[agent.name] and not agent.weights


def _changes(game: Game) -> dict[str, Any]:
    """The evaluation adds a seat's bonus by itself, so that rule needs no weights of its own."""
    return {name: value for name, value in game.changed_rules.items() if name != "seat_bonus"}


def check_refit(refit: object, agents: Sequence[Agent]) -> bool | None:
    """As a stored run has it among its options."""
    require(isinstance(refit, bool), f"refit should be True or False, not {brief(refit)}")
    can_fit = any(map(_has_shipped_weights, agents))
    require(can_fit or not refit, "refit needs skilled or expert, without weights of your own")
    return True if refit else None


class Fitter:
    def __init__(self, runner: Runner, effort: str, sets: int) -> None:
        """`sets` is about how many sets of rules will be played, for the progress bar."""
        self._runner, self._effort, self._sets = runner, effort, sets
        self._is_on = bool(runner.run.options["refit"])
        self._fitted: dict[Game, Weights] = {}

    def fitted(self, game: Game, agents: Sequence[Agent]) -> list[Agent]:
        """The agents as they are to play this game."""
        if not self._is_on:
            return list(agents)
        return [
            replace(agent, weights=self._weights(game)) if _has_shipped_weights(agent) else agent
            for agent in agents
        ]

    def notes(self, games: Sequence[Game], agents: Sequence[Agent]) -> list[str]:
        if self._fitted:
            return [f"The agents were first fitted to the changed rules, at {self._effort} effort."]
        if self._is_on:
            return ["The agents needed no new fit: their weights were fitted to these rules."]
        unseen = dict.fromkeys(
            name
            for game in games
            for name, value in _changes(game).items()
            if game._training and not game._training.has_seen(name, value)
        )
        advice = (
            f"The agents' weights have not seen such a change to {listed(list(unseen))}, so they "
            "may play these rules poorly. Add --refit, or refit=True, to fit them first."
        )
        return [advice] * (bool(unseen) and any(map(_has_shipped_weights, agents)))

    def _weights(self, game: Game) -> Weights | None:
        if not (_changes(game) and game._training):
            return None
        if (plain := vary(game, {"seat_bonus": []})) not in self._fitted:
            self._fitted[plain] = self._stored_or_new(plain)
        return self._fitted[plain]

    def _stored_or_new(self, game: Game) -> Weights:
        """Another CPU may fit other weights, so a store keeps those that its games had."""
        store, key = self._runner.store, fingerprint([game.players, game.changed_rules])
        if store and (weights := store.weights(key)):
            return weights
        weights = self._fit(game)
        if store:
            store.keep_weights(key, weights)
        return weights

    def _fit(self, game: Game) -> Weights:
        from boardsim.fitting.training import train  # with SciPy, which most studies do without

        assert game._training
        runner, plan = self._runner, plan_for(game, game._training, self._effort)
        advance = runner.meter_aside(plan.games * (1 + max(1, self._sets - len(self._fitted))))
        return train(game, game._training, plan, runner.run.seed, runner.threads, advance)
