"""What is to be said of one move, from what its player could see."""

from dataclasses import dataclass, replace

from boardsim.agents.specs import NativeAgent, parse_spec
from boardsim.model.game import Game
from boardsim.model.state import State
from boardsim.play.chunks import play_chunk
from boardsim.play.jobs import Job
from boardsim.play.setups import Setup, make_setup
from boardsim.records.course import Move
from boardsim.stats.estimate import Estimate
from boardsim.stats.intervals import share
from boardsim.studies.advice import ranking

# Without slips, every playout of a last round would be the same, and each chance 0 or 100%. A seat
# has less say at a larger table. `bench/test_review.py` measures how well the chances come true.
_DUELIST, _AMONG_MORE = "skilled:noise=0.12", "skilled:noise=0.25"
_PLAYOUTS = range(400, 2001)
_CORE_SECONDS_OF_WHOLE_GAMES = 0.15

Chances = list[Estimate]
"""Each seat's win share."""


@dataclass(frozen=True)
class Judgement:
    move: Move
    best: int
    loss: float
    before: Chances
    after: Chances
    """Before the draws that followed the move."""


class Judge:
    def __init__(self, game: Game, adviser: NativeAgent, seed: int, threads: int) -> None:
        self._adviser, self._seed, self._threads = adviser, seed, threads
        spec = _AMONG_MORE if game.players > 2 else _DUELIST
        player = replace(parse_spec(spec, game), weights=adviser.weights)
        self._setup: Setup = make_setup(game, [player] * game.players, "scalar")
        affordable = round(_CORE_SECONDS_OF_WHOLE_GAMES / self._setup.core_seconds(), -2)
        self.playouts = min(max(int(affordable), _PLAYOUTS[0]), _PLAYOUTS[-1])
        """For each chance of winning."""
        self.games = 0

    def judge(self, move: Move, earlier: Judgement | None) -> Judgement:
        state = move.before
        is_known = earlier and not earlier.move.draws and not state.game._hides
        before = earlier.after if earlier and is_known else self.chances(state)
        return Judgement(move, *self._best(move), before, self.chances(state, move.action))

    def chances(self, state: State, action: int | None = None) -> Chances:
        """Every position meets the same deals, so that little of a swing is the sample's luck."""
        if state.game.players == 1:
            return [Estimate(1.0, 1.0, 1.0)]
        setup = replace(self._setup, game=state.game, start=state, first_action=action)
        job = Job([setup], range(self.playouts))
        sums = play_chunk(job, self._seed, job.deals, self._threads, None)
        if sums.is_partial:
            raise KeyboardInterrupt
        self.games += sums.games
        (tally,) = sums.tallies
        return [share(tally.wins(seat), sums.whole_win) for seat in range(state.game.players)]

    def _best(self, move: Move) -> tuple[int, float]:
        """The best action, and what the move lost against it."""
        if len(move.before.legal_actions()) == 1:
            return move.action, 0.0
        values = dict(ranking(move.before, self._adviser, self._seed))
        best = next(iter(values))
        # The favorite may be worth fewer points, if it is the surer way to win.
        loss = round(values[best] - values[move.action], 2)
        return best if loss else move.action, max(0.0, loss)
