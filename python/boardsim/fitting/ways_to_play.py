"""Finds out whether `skilled` does best to mix its moves, to keep to one, or to look ahead."""

from contextlib import suppress
from dataclasses import replace

from boardsim.agents.own_weights import VALUE_UNIT
from boardsim.agents.specs import NativeAgent, parse_spec
from boardsim.agents.weights import Weights
from boardsim.fitting.own_network import OwnNetwork
from boardsim.fitting.own_plan import OwnPlan
from boardsim.fitting.self_play import SEED
from boardsim.model.game import Game
from boardsim.model.sides import Aim
from boardsim.play.chunks import play_whole
from boardsim.play.jobs import Job
from boardsim.play.setups import make_setup
from boardsim.support.errors import GameError

_SHARP = _BREADTH = 4
# In spreads of the value. A sharp policy always gains a little, but a rival could read it.
_GAIN_OVER_MIXING = 0.07
_PULLS = (2, 15)
# Of the fit's own time, for each way.
_SHARE = 0.03
_LEAST_DEALS, _MOST_DEALS = 8, 50_000


def with_best_way(network: OwnNetwork, plan: OwnPlan, threads: int, is_challenger: bool) -> Weights:
    game, plain = network.game, parse_spec("skilled", network.game)

    def playing(sharpness: int, breadth: int = 0, pull: int = 0) -> NativeAgent:
        settings = network.settings._replace(sharpness=sharpness, breadth=breadth, pull=pull)
        arrays = replace(network, settings=settings).arrays()
        return replace(plain, weights=Weights.from_arrays(arrays, game, is_general=False))

    # A look ahead cannot bluff. Without chance, a sharp policy would play few different games.
    if game._definition.keeps_secrets:
        usual, others, needed = playing(1), [playing(_SHARP)], _GAIN_OVER_MIXING
        needed = 0 if is_challenger or not game._sides.has_rivals else needed
    else:
        usual, needed = playing(_SHARP if game._costs.chance_events else 2), 0
        others = [playing(1, _BREADTH, pull) for pull in _PULLS]
    seconds = game._sides.count * make_setup(game, [others[0]] * game.players).core_seconds()
    deals = range(min(max(int(_SHARE * plan.seconds / seconds), _LEAST_DEALS), _MOST_DEALS))
    best, spread = usual, network.settings.spread / VALUE_UNIT
    with suppress(GameError):  # The run will meet the fault itself, and name its own game.
        worths = {way: _worth(game, way, usual, deals, threads) for way in (usual, *others)}
        worths[usual] += needed * spread
        best = max(worths, key=worths.__getitem__)
    assert best.weights
    return best.weights


def _worth(game: Game, agent: NativeAgent, rival: NativeAgent, deals: range, threads: int) -> float:
    """What the agent gets on each side in turn, in points or in percent of a win."""
    sides = game._sides
    seatings = (
        [agent if side == own else rival for side in sides.side_of] for own in range(sides.count)
    )
    sums = play_whole(
        Job([make_setup(game, list(each)) for each in seatings], deals), SEED, threads
    )
    total = 0.0
    for tally, seats in zip(sums.tallies, sides.seats, strict=True):
        points = (
            score * times for seat in seats for score, times in tally.score_counts(seat).items()
        )
        wins = 100 * tally.wins(seats[0]).total / sides.whole_win
        total += sum(points) / len(seats) if sides.aim == Aim.POINTS else wins
    return total / sums.games
