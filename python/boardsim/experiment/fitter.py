"""Fits a study's agents to each set of rules that they play, where the shipped weights fail."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass

from boardsim.agents.seating import Agent, lacks_weights, with_weights
from boardsim.agents.specs import NativeAgent, parse_spec
from boardsim.agents.weights import Weights
from boardsim.experiment.duels import Band, duel_job, edge_in, edge_text
from boardsim.fitting.cache import as_fitted, fitted_weights, plan_for
from boardsim.model.game import Game
from boardsim.play.chunks import play_whole
from boardsim.play.runner import Runner
from boardsim.report.wording import listed, plural
from boardsim.stats.estimate import Estimate
from boardsim.store.folder import log
from boardsim.support.errors import brief, require

FIT_FIRST = "Run `boardsim fit`, and name its file as in skilled:weights=FILE."
_AS_NEEDED = "as needed"
_TRIAL_DEALS = range(300)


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
    """A game that ships no weights is always fitted.

    If any set of rules is fitted, all are. A fit makes an agent a little stronger under any rules,
    and that must not pass for the effect of a change.
    """

    def __init__(self, runner: Runner, effort: str, games: Sequence[Game] = ()) -> None:
        """`games` size the progress bar. Without them, a fit is kept off the bar and the clock."""
        self._runner, self._effort, self._sets = runner, effort, len(set(map(as_fitted, games)))
        self._is_shipped = bool(runner.run.game._training)
        self._refit = runner.run.options.get("refit")
        has_changes = any(game._definition.rules_to_fit() for game in games)
        self._is_on = not self._is_shipped or bool(self._refit and has_changes)
        self._fitted: dict[Game, Weights] = {}
        if self._refit == _AS_NEEDED:
            log.warning(
                "The agents have not seen such a change to %s, so they are first fitted to %s of "
                "rules. --no-refit, or refit=False, leaves that out.",
                listed(_unseen(games)),
                plural(self._sets, "set"),
            )

    def fitted(self, game: Game, agents: Sequence[Agent]) -> list[Agent]:
        """The agents as they are to play this game."""
        if not (self._is_on and any(map(lacks_weights, agents))):
            return list(agents)
        if (plain := as_fitted(game)) not in self._fitted:
            with nullcontext() if self._sets else self._runner.off_the_clock():
                self._fitted[plain] = self._stored_or_new(plain)
        return [with_weights(each, self._fitted[plain]) for each in agents]

    def notes(self, games: Sequence[Game], agents: Sequence[Agent]) -> list[str]:
        if self._fitted and not self._is_shipped:
            return [self._note_on_play()]
        if self._fitted:
            return [f"The agents were first fitted to each set of rules, at {self._effort} effort."]
        if self._refit:
            return ["The agents needed no new fit: their weights were fitted to these rules."]
        is_study = "refit" in self._runner.run.options
        remedy = "Without --no-refit, they are fitted first." if is_study else FIT_FIRST
        return notes_on_unseen(games, agents, remedy)

    def _note_on_play(self) -> str:
        """Nobody has vouched for these weights, so the reader is told how well they play."""
        gains = {}
        for game, weights in self._fitted.items():
            skilled = with_weights(parse_spec("skilled", game), weights)
            gains[game] = gain_of(game, skilled, _TRIAL_DEALS, 0, self._runner.threads)
        game = min(gains, key=lambda each: gains[each].above_even.value)
        outcome = f"skilled {edge_text(gains[game].edge)} against greedy"
        if game._sides.is_contest:
            outcome += f", where {100 * game._sides.even_share:.3g}% is even"
        which, then = f"each of {len(gains)} sets of rules", "At worst"
        if len(gains) == 1:
            which, then = "this game", "Then"
        warning = " That is weak play, so trust no verdict from it." if gains[game].is_loss else ""
        return (
            f"The agents skilled and expert were first fitted to {which}, at {self._effort} "
            f"effort. {then}, {outcome}.{warning}"
        )

    def _stored_or_new(self, game: Game) -> Weights:
        """Another CPU may fit other weights, so a store keeps those that its games had."""
        runner, store = self._runner, self._runner.store
        if store and (weights := store.weights(game)):
            return weights
        advance: Callable[[int], None] | None = None
        if self._sets:
            fits_left = 1 + max(1, self._sets - len(self._fitted))
            advance = runner.meter_aside(plan_for(game, self._effort).games * fits_left)
        seed = runner.run.seed if self._is_shipped else 0
        weights = fitted_weights(game, self._effort, seed, runner.threads, advance)
        if store:
            store.keep_weights(game, weights)
        return weights
