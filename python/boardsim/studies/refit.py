"""Fits a study's agents to each set of rules that they play, where the shipped weights fail."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext

from boardsim.agents.seating import Agent, lacks_weights, with_weights
from boardsim.agents.specs import parse_spec
from boardsim.agents.weights import Weights, changes_to_fit
from boardsim.games.registry import without_bonus
from boardsim.model.game import Game
from boardsim.play.runner import Runner
from boardsim.report.wording import listed, percent, plural, signed
from boardsim.store.folder import log
from boardsim.studies.gains import edge_of, gain_of, is_loss
from boardsim.studies.readiness import fitted_weights, plan_for
from boardsim.support.errors import brief, require

AS_NEEDED = "as needed"
FIT_FIRST = "Run `boardsim fit`, and name its file as in skilled:weights=FILE."
_TRIAL_DEALS = range(300)


def check_refit(refit: object, games: Sequence[Game], agents: Sequence[Agent]) -> bool | str | None:
    """Whether the study fits, as a stored run has it among its options."""
    is_valid = refit is None or isinstance(refit, bool)
    require(is_valid, f"refit should be True, False or None, not {brief(refit)}")
    can_fit = any(map(lacks_weights, agents))
    require(can_fit or not refit, "refit needs skilled or expert, without weights of your own")
    if refit is None and can_fit and _unseen(games):
        return AS_NEEDED
    return True if refit else None


def refit_flags(refit: bool | None) -> dict[str, bool]:
    return {"refit": refit is True, "no-refit": refit is False}


def _unseen(games: Sequence[Game]) -> list[str]:
    names = (
        name
        for game in games
        for name, value in changes_to_fit(game).items()
        if game._training and not game._training.has_seen(name, value)
    )
    return list(dict.fromkeys(names))


def note_on_fit(game: Game, agents: Sequence[Agent]) -> list[str]:
    """For a simulation, which gives no verdict, and so does not try how well they play."""
    if game._source and any(map(lacks_weights, agents)):
        return ["The agents skilled and expert were first fitted to this game, at standard effort."]
    return note_on_unseen([game], agents, FIT_FIRST)


def note_on_unseen(games: Sequence[Game], agents: Sequence[Agent], remedy: str) -> list[str]:
    if not ((unseen := _unseen(games)) and any(map(lacks_weights, agents))):
        return []
    return [
        f"The agents' weights have not seen such a change to {listed(unseen)}, so they may play "
        f"these rules poorly. {remedy}"
    ]


class Fitter:
    """A designer's game ships no weights, so it is fitted whether or not the user asks.

    If any set of rules is fitted, all are. A fit makes an agent a little stronger under any rules,
    and that must not pass for the effect of a change.
    """

    def __init__(self, runner: Runner, effort: str, games: Sequence[Game] = ()) -> None:
        """`games` are about the sets of rules that will be played, for the progress bar.

        There are none where the bar counts games and a rate is told, as a fit is part of neither.
        """
        self._runner, self._effort, self._sets = runner, effort, len({*map(without_bonus, games)})
        self._is_own, self._refit = bool(runner.run.game._source), runner.run.options.get("refit")
        self._is_on = self._is_own or bool(self._refit and any(map(changes_to_fit, games)))
        self._fitted: dict[Game, Weights] = {}
        if self._refit == AS_NEEDED:
            log.warning(
                "The agents have not seen such a change to %s, so they are first fitted to %s of "
                "rules. --no-refit, or refit=False, leaves that out.",
                listed(_unseen(games)),
                plural(self._sets, "set"),
            )

    def fitted(self, game: Game, agents: Sequence[Agent]) -> list[Agent]:
        """The agents as they are to play this game."""
        needs_weights = self._is_on and any(map(lacks_weights, agents))
        weights = self._weights(game) if needs_weights else None
        return [with_weights(each, weights) for each in agents]

    def notes(self, games: Sequence[Game], agents: Sequence[Agent]) -> list[str]:
        if self._is_own:
            return self.notes_on_own()
        if self._fitted:
            return [f"The agents were first fitted to each set of rules, at {self._effort} effort."]
        if self._refit:
            return ["The agents needed no new fit: their weights were fitted to these rules."]
        return note_on_unseen(games, agents, "Without --no-refit, they are fitted first.")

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

    def _weights(self, game: Game) -> Weights:
        if (plain := without_bonus(game)) not in self._fitted:
            with self._runner.off_the_clock() if not self._sets else nullcontext():
                self._fitted[plain] = self._stored_or_new(plain)
        return self._fitted[plain]

    def _stored_or_new(self, game: Game) -> Weights:
        """Another CPU may fit other weights, so a store keeps those that its games had."""
        runner, store = self._runner, self._runner.store
        if store and (weights := store.weights(game)):
            return weights
        advance: Callable[[int], None] | None = None
        if self._sets:
            fits_left = 1 + max(1, self._sets - len(self._fitted))
            advance = runner.meter_aside(plan_for(game, self._effort).games * fits_left)
        seed = 0 if self._is_own else runner.run.seed
        weights = fitted_weights(game, self._effort, seed, runner.threads, advance)
        if store:
            store.keep_weights(game, weights)
        return weights
