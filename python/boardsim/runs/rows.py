"""One row per game, in the memory layout of cpp/core/outcome.hpp."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardsim import _core
from boardsim.arguments import check_room
from boardsim.games.game import Game
from boardsim.games.state import State

_OUTCOME = np.dtype(
    [("scores", "i4", 4), ("moves", "u4"), ("rounds", "u2"), ("winners", "u1"), ("cut_short", "?")]
)


class Rows:
    def __init__(self, game: Game, games: int, probe_width: int = 0, logged: bool = False) -> None:
        shape = (games, game.players, len(game.score_parts))
        self._outcomes = np.zeros(games, _OUTCOME)
        self._parts = np.zeros(shape, np.int32)
        self.measurements = np.zeros((games, probe_width), np.int64)
        self.logs = _core.Logs() if logged else None

    def buffers(self, start: int = 0, stop: int | None = None) -> tuple[Any, Any, Any]:
        arrays = (self._outcomes, self._parts, self.measurements)
        outcomes, parts, measurements = (a[start:stop].reshape(-1).view(np.uint8) for a in arrays)
        return outcomes, parts, measurements

    def write(self, row: int, state: State, actions: int) -> None:
        parts = state._parts()
        scores = [sum(own) for own in parts] + [0] * (4 - len(parts))
        winners = sum(1 << seat for seat in state.winners)
        self._outcomes[row] = (scores, actions, state.round, winners, state.cut_short)
        self._parts[row] = parts

    def columns(self, first_index: int, games: int) -> dict[str, NDArray[Any]]:
        outcomes, players = self._outcomes[:games], self._parts.shape[1]
        seat_bits = 1 << np.arange(players, dtype=np.uint8)
        return {
            "index": np.arange(first_index, first_index + games, dtype=np.int64),
            "scores": np.ascontiguousarray(outcomes["scores"][:, :players]),
            "score_parts": self._parts[:games],
            "winners": outcomes["winners"][:, np.newaxis] & seat_bits != 0,
            "rounds": outcomes["rounds"].astype(np.int32),
            "moves": outcomes["moves"].astype(np.int32),
            "cut_short": np.ascontiguousarray(outcomes["cut_short"]),
        }


def check_room_for(game: Game, games: int) -> None:
    # The columns are copied out of the outcomes, so those count twice.
    row = 2 * _OUTCOME.itemsize + 8 + 4 * game.players * len(game.score_parts)
    check_room(f"a row for each of {games:,} games", games * row)
