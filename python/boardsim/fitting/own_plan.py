"""How much a designer's game is practiced. It is sized by counting, and never by the clock."""

import functools
from dataclasses import dataclass

import numpy as np

from boardsim import _core
from boardsim.fitting.own_network import OwnNetwork
from boardsim.model.game import Game

# To play a move and learn from it takes so many microseconds, and more for each input that varies.
_MOVE, _INPUT, _SECRET_INPUT = 2.0, 0.016, 0.028
# So many times as fast, as one thread plays and another learns.
_SECOND_CORE = 1.7
# So many times as slow, as the playing thread weighs every roll and the other mostly waits.
_OF_DICE = 2
# A small game needs less. These are moves, for each second that is allowed.
_LEAST, _FOR_A_VIEW, _FOR_AN_INPUT = 13_000, 20, 16_000
_SURVEY_MOVES, _SURVEY_TABLES = 30_000, 4


@dataclass(frozen=True)
class OwnPlan:
    moves: int
    move_seconds: float
    usual_moves: int
    """Of one game."""

    @property
    def games(self) -> int:
        return max(1, self.moves // self.usual_moves)

    @property
    def seconds(self) -> float:
        return self.moves * self.move_seconds

    def seconds_on(self, threads: int) -> float:
        return self.seconds / min(threads, _SECOND_CORE)


def own_plan(game: Game, seconds: float, rival_seconds: float = 0, need: float = 1) -> OwnPlan:
    """`rival_seconds` are what a rival adds to each game. `need` raises a small game's moves."""
    costs, (views, inputs) = game._costs, _variety(game, survey_moves(seconds))
    of_game = costs.random * game.players / 1e6 + rival_seconds
    of_game += costs.look_ahead * game.players / 2e6 if is_of_dice(game) else 0
    of_input = _SECRET_INPUT if game._definition.keeps_secrets else _INPUT
    move = (_MOVE + of_input * inputs) / 1e6 + of_game / costs.usual_actions
    move *= _OF_DICE if is_of_dice(game) else 1
    needed = max(_LEAST, min(_FOR_A_VIEW * views, _FOR_AN_INPUT * inputs))
    moves = min(seconds / move, need * needed * seconds)
    return OwnPlan(max(1, int(moves)), move, costs.usual_actions)


def is_of_dice(game: Game) -> bool:
    """Whether most of its actions draw something, for all to see."""
    costs = game._costs
    return not game._definition.keeps_secrets and 5 * costs.chance_events > 2 * costs.usual_actions


def survey_moves(seconds: float) -> int:
    return min(_SURVEY_MOVES, 100 + int(3000 * seconds))


def surveyed(network: OwnNetwork, seed: int, moves: int) -> _core.Practice:
    """Some play by this network, for what it has seen."""
    practice = _core.Practice(network.game._native, seed, _SURVEY_TABLES)
    _watch(practice, network, moves)
    return practice


def _watch(practice: _core.Practice, network: OwnNetwork, moves: int) -> _core.Examples:
    return practice.play(network.native(), None, None, moves, 0, 0, 0, 1, 0, False, 0)


@functools.lru_cache(maxsize=64)
def _variety(game: Game, moves: int) -> tuple[int, int]:
    """In random games: the different views that players had of a choice, and the inputs."""
    network = OwnNetwork.empty(game)
    practice = surveyed(network, 0, moves)
    lows, highs, *_ = practice.survey()
    network = network.covering(np.array(lows), np.array(highs), np.random.default_rng(0))
    views = _watch(practice, network, moves).count_views()
    return views, int(np.count_nonzero(network.steps[:, 2]))
