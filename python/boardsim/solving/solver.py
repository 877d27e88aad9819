"""The one way to get a game's solution. cpp/solve/ finds it, and the user's cache keeps it."""

import functools
import json
import logging
import threading
from dataclasses import dataclass

from boardsim import _core
from boardsim.model.game import Game
from boardsim.support import cache

# The moves that a solver may play. An interpreted game is hundreds of times as slow.
MOST_MOVES, _MOST_INTERPRETED = 400_000_000, 200_000
# Raise it with any change to what the solvers find.
_REVISION = 1
_QUIET_SECONDS = 3
# In the order of cpp/solve/solution.hpp.
_OBSTACLES = (
    "it is too large",
    "with more than two sides, there is no one result under best play",
    "its sides play for points, and one's gain is not always the other's loss",
    "it has partners with secrets from each other",
    "under best play it may never end",
    "its code fails in a position that play can reach; `boardsim check` may find it",
    "it is too large",
)


@dataclass(frozen=True)
class Solved:
    method: str
    win_share: list[float]
    mean_score: list[float]
    error: float
    positions: int
    book: _core.Book


def solved(game: Game) -> Solved | None:
    return found if isinstance(found := solution_or_obstacle(game), Solved) else None


def solution_or_obstacle(game: Game) -> Solved | str:
    if not game._definition.may_be_solved:
        return " ".join(game.notes) if game._code else _OBSTACLES[0]
    return _attempt(game, _MOST_INTERPRETED if game._interprets else MOST_MOVES)


@functools.lru_cache(maxsize=8)
def _attempt(game: Game, most_moves: int) -> Solved | str:
    key = "solution", _REVISION, game._code, game.players, game._rules.to_data(), most_moves
    if (stored := cache.read(*key)) is None:
        cache.write(stored := _solve(game, most_moves), *key)
    heading, _, book = stored.partition(b"\n")
    if isinstance(found := json.loads(heading), int):
        return _OBSTACLES[found]
    return Solved(book=_core.Book(book, found.pop("has_proofs")), **found)


def _solve(game: Game, most_moves: int) -> bytes:
    """A line of JSON, and then the book."""
    warning = f"Trying to solve {game.title}. That takes up to about a minute, and is done once."
    timer = threading.Timer(_QUIET_SECONDS, logging.getLogger("boardsim").warning, ["%s", warning])
    timer.start()
    try:
        found = _core.solve(game._native, most_moves)
    finally:
        timer.cancel()
    book: bytes = b"" if isinstance(found, int) else found.pop("book")
    return json.dumps(found).encode() + b"\n" + book
