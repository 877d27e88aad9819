"""The games that the weights are fitted to. The core plays them, a chunk to a thread."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any

from numpy.typing import NDArray

from boardsim import _core
from boardsim.agents.specs import parse_spec
from boardsim.agents.weights import Weights
from boardsim.games.registry import vary
from boardsim.model.definition import Generation, Training
from boardsim.model.game import Game

# No match or benchmark uses this seed, so none is played on the deals of a fit. A fit's own seed
# picks where among this one's deals it starts.
SEED = 2**63
_SEED_STRIDE, _FIRST_DEALS = 0x9E3779B97F4A7C15, 2**63 - 25
_DEALS_PER_CHUNK = 2**20

Examples = dict[str, NDArray[Any]]
"""Flat arrays, by the names that cpp/engine/self_play.hpp gives them."""


@dataclass
class SelfPlay:
    game: Game
    training: Training
    seed: int
    threads: int
    is_general: bool
    """Over the game's mix of tables, and not at the one that is given."""
    on_played: Callable[[int], None]
    """Is told the games of each chunk that has been handed out."""
    chunks_played: int = 0

    def shapes(self) -> list[tuple[str, list[int]]]:
        """For each network of the evaluation, the prefix of its arrays and its sizes."""
        sizes = self._play(self.game, "random", None, range(0), False)["shape"].reshape(-1, 4)
        return list(zip(("", "large_"), sizes.tolist(), strict=False))

    def policy_size(self) -> int:
        return int(self._play(self.game, "random", None, range(0), True)["shape"][0])

    def play(self, generation: Generation, weights: Weights) -> Iterator[Examples]:
        """The chunks in their order, so that the number of threads changes nothing."""
        pending: deque[Future[Examples]] = deque()
        size = generation.chunk
        with ThreadPoolExecutor(self.threads) as pool:
            try:
                for _ in range(generation.chunks):
                    pending.append(self._submit(pool, generation, weights))
                    # Few are played ahead, which bounds the memory and the wait after Ctrl-C.
                    if len(pending) > self.threads:
                        yield pending.popleft().result()
                        self.on_played(size)
                while pending:
                    yield pending.popleft().result()
                    self.on_played(size)
            finally:
                pool.shutdown(cancel_futures=True)

    def _submit(
        self, pool: ThreadPoolExecutor, generation: Generation, weights: Weights
    ) -> Future[Examples]:
        number, self.chunks_played = self.chunks_played, self.chunks_played + 1
        table = self.training.policy_table if generation.for_policy else self.training.table
        game = vary(self.game, table(number)) if table and self.is_general else self.game
        first = self.seed * _SEED_STRIDE % _FIRST_DEALS + number * _DEALS_PER_CHUNK
        deals = range(first, first + generation.chunk)
        return pool.submit(
            self._play, game, generation.agent, weights, deals, generation.for_policy
        )

    def _play(
        self, game: Game, spec: str, weights: Weights | None, deals: range, for_policy: bool
    ) -> Examples:
        agent = replace(parse_spec(spec, game), weights=weights).spec(game)
        return _core.self_play(
            game._native, agent, SEED, deals.start, len(deals), self.training.slips, for_policy
        )
