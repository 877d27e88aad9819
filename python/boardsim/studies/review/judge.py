"""What is to be said of one move, from what its player could see."""

from dataclasses import dataclass, replace
from statistics import fmean

from boardsim.agents.seating import with_weights
from boardsim.agents.specs import NativeAgent, parse_spec
from boardsim.model.game import Game
from boardsim.model.sides import Aim
from boardsim.model.state import State
from boardsim.play.chunks import play_whole
from boardsim.play.jobs import Job
from boardsim.play.setups import make_setup
from boardsim.records.course import Move
from boardsim.stats.estimate import Estimate
from boardsim.stats.intervals import share
from boardsim.studies.advise import ranking

_PLAYOUTS = range(300, 2001)
_CORE_SECONDS_OF_WHOLE_GAMES = 0.12


@dataclass(frozen=True)
class Chances:
    by_agent: list[list[Estimate]]
    """Each seat's win share, in the playouts of each agent."""

    @property
    def estimates(self) -> list[Estimate]:
        """By seat: the agents' mean, in an interval that covers each of theirs."""
        return [
            Estimate(fmean(e.value for e in own), min(e.low for e in own), max(e.high for e in own))
            for own in zip(*self.by_agent, strict=True)
        ]

    @property
    def values(self) -> list[float]:
        return [each.value for each in self.estimates]

    def changes_to(self, later: "Chances", seat: int) -> list[float]:
        pairs = zip(self.by_agent, later.by_agent, strict=True)
        return [after[seat].value - before[seat].value for before, after in pairs]


@dataclass(frozen=True)
class Judgement:
    move: Move
    best: int
    loss: float
    before: Chances
    after: Chances
    """Before the draws that followed the move."""


def always_wins(game: Game) -> bool:
    return not game._sides.has_rivals and game._sides.aim != Aim.SUCCESS


class Judge:
    def __init__(self, game: Game, adviser: NativeAgent, seed: int, threads: int) -> None:
        self._adviser, self._seed, self._threads = adviser, seed, threads
        players = (parse_spec(spec, game) for spec in game._definition.review_players)
        fitted = (with_weights(each, adviser.weights) for each in players)
        self._setups = [make_setup(game, [each] * game.players, "scalar") for each in fitted]
        affordable = round(_CORE_SECONDS_OF_WHOLE_GAMES / self._setups[0].core_seconds(), -2)
        self.playouts = min(max(int(affordable), _PLAYOUTS[0]), _PLAYOUTS[-1])
        """Of each agent, for each chance of winning."""
        self.games = 0

    def judge(self, move: Move, earlier: Judgement | None) -> Judgement:
        state = move.before
        is_known = earlier and not earlier.move.draws and not state.game._hides
        before = earlier.after if earlier and is_known else self.chances(state)
        return Judgement(move, *self._best(move), before, self.chances(state, move.action))

    def chances(self, state: State, action: int | None = None) -> Chances:
        """Every position meets the same deals, so that little of a swing is the sample's luck."""
        if always_wins(state.game):
            return Chances([[Estimate(1.0, 1.0, 1.0)] * state.game.players])
        here = [replace(s, game=state.game, start=state, first_action=action) for s in self._setups]
        job, seats = Job(here, range(self.playouts)), range(state.game.players)
        sums = play_whole(job, self._seed, self._threads)
        self.games += sums.games
        return Chances([[share(t.wins(s), sums.whole_win) for s in seats] for t in sums.tallies])

    def _best(self, move: Move) -> tuple[int, float]:
        """The best action, and what the move lost against it."""
        if len(move.before.legal_actions()) == 1:
            return move.action, 0.0
        values = dict(ranking(move.before, self._adviser, self._seed))
        best = next(iter(values))
        # The favorite may be worth fewer points, if it is the surer way to win.
        loss = round(values[best] - values[move.action], 2)
        return best if loss else move.action, max(0.0, loss)
