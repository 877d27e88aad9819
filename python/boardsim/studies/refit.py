"""Fits a study's agents to each set of rules that they play, or advises it."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext

from boardsim.agents.seating import Agent, lacks_weights, with_weights
from boardsim.agents.specs import parse_spec
from boardsim.agents.weights import Weights, changes_to_fit
from boardsim.games.registry import without_bonus
from boardsim.model.game import Game
from boardsim.play.runner import Runner
from boardsim.report.wording import listed, percent, plural, signed
from boardsim.studies.gains import edge_of, gain_of, is_loss
from boardsim.studies.readiness import fitted_weights, plan_for
from boardsim.support.errors import brief, require

_TRIAL_DEALS = range(300)


def check_refit(refit: object, agents: Sequence[Agent]) -> bool | None:
    """As a stored run has it among its options."""
    require(isinstance(refit, bool), f"refit should be True or False, not {brief(refit)}")
    can_fit = any(map(lacks_weights, agents))
    require(can_fit or not refit, "refit needs skilled or expert, without weights of your own")
    return True if refit else None


def note_on_fit(game: Game, agents: Sequence[Agent]) -> list[str]:
    """For a simulation, which gives no verdict, and so does not try how well they play."""
    note = "The agents skilled and expert were first fitted to this game, at standard effort."
    return [note] * (bool(game._source) and any(map(lacks_weights, agents)))


def note_on_unseen(games: Sequence[Game], agents: Sequence[Agent], remedy: str) -> list[str]:
    unseen = dict.fromkeys(
        name
        for game in games
        for name, value in changes_to_fit(game).items()
        if game._training and not game._training.has_seen(name, value)
    )
    advice = (
        f"The agents' weights have not seen such a change to {listed(list(unseen))}, so they "
        f"may play these rules poorly. {remedy}"
    )
    return [advice] * (bool(unseen) and any(map(lacks_weights, agents)))


class Fitter:
    """A designer's game ships no weights, so it is fitted whether or not the user asks."""

    def __init__(self, runner: Runner, effort: str, sets: int | None) -> None:
        """`sets` is about how many sets of rules will be played, for the progress bar.

        It is `None` where the bar counts games and a rate is told, as the fit is part of neither.
        """
        self._runner, self._effort, self._sets = runner, effort, sets
        self._is_own = bool(runner.run.game._source)
        self._is_on = bool(runner.run.options.get("refit")) or self._is_own
        self._fitted: dict[Game, Weights] = {}

    def fitted(self, game: Game, agents: Sequence[Agent]) -> list[Agent]:
        """The agents as they are to play this game."""
        needs_weights = self._is_on and any(map(lacks_weights, agents))
        weights = self._weights(game) if needs_weights else None
        return [with_weights(each, weights) for each in agents]

    def notes(self, games: Sequence[Game], agents: Sequence[Agent]) -> list[str]:
        if self._is_own:
            return self.notes_on_own()
        if self._fitted:
            return [f"The agents were first fitted to the changed rules, at {self._effort} effort."]
        if self._is_on:
            return ["The agents needed no new fit: their weights were fitted to these rules."]
        return note_on_unseen(games, agents, "Add --refit, or refit=True, to fit them first.")

    def notes_on_own(self) -> list[str]:
        """Nobody has vouched for these weights, so the reader is told how well they play."""
        if not self._fitted:
            return []
        trials = {}
        for game, weights in self._fitted.items():
            skilled = with_weights(parse_spec("skilled", game), weights)
            trials[game] = gain_of(game, skilled, _TRIAL_DEALS, 0, self._runner.threads)
        game = min(trials, key=lambda each: edge_of(trials[each], each))
        gain, rivals = trials[game], "greedy" if game.players < 3 else "a table of greedy"
        outcome = f"scores {signed(gain.margin)} points against greedy"
        if gain.win_share:
            even = f"{100 / game.players:.3g}%"
            outcome = f"wins {percent(gain.win_share)} against {rivals}, where {even} is even"
        which = f"each of {plural(len(trials), 'set')} of rules" if trials.keys() - {game} else ""
        note = (
            f"The agents skilled and expert were first fitted to {which or 'this game'}, at "
            f"{self._effort} effort. {'At worst' if which else 'Then'}, skilled {outcome}."
        )
        return [note + " That is weak play, so trust no verdict from it." * is_loss(gain, game)]

    def _weights(self, game: Game) -> Weights | None:
        if not (self._is_own or (changes_to_fit(game) and game._training)):
            return None
        if (plain := without_bonus(game)) not in self._fitted:
            with self._runner.off_the_clock() if self._sets is None else nullcontext():
                self._fitted[plain] = self._stored_or_new(plain)
        return self._fitted[plain]

    def _stored_or_new(self, game: Game) -> Weights:
        """Another CPU may fit other weights, so a store keeps those that its games had."""
        runner, store = self._runner, self._runner.store
        if store and (weights := store.weights(game)):
            return weights
        advance: Callable[[int], None] | None = None
        if self._sets is not None:
            fits_left = 1 + max(1, self._sets - len(self._fitted))
            advance = runner.meter_aside(plan_for(game, self._effort).games * fits_left)
        seed = 0 if self._is_own else runner.run.seed
        weights = fitted_weights(game, self._effort, seed, runner.threads, advance)
        if store:
            store.keep_weights(game, weights)
        return weights
