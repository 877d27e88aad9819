"""The games that the weights are fitted to. The core plays them, a chunk to a thread."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any

from boardsim import _core
from boardsim.agents.specs import parse_spec
from boardsim.agents.weights import Weights
from boardsim.fitting.adam import Array
from boardsim.games.registry import vary
from boardsim.model.definition import Generation
from boardsim.model.game import Game

Examples = dict[str, Array]
"""Flat arrays, by the names that cpp/engine/self_play.hpp gives them."""


@dataclass
class SelfPlay:
    game: Game
    seed: int
    threads: int
    slips: int
    for_policy: bool
    table: Callable[[int], dict[str, Any]] | None
    """The changes to the game for each chunk, by its number."""
    on_played: Callable[[int], None]
    """Is told the games of each chunk that has been handed out."""
    chunks_played: int = 0

    def shape(self) -> list[int]:
        """The sizes of the network that the examples are for."""
        shape: list[int] = self._play(self.game, "random", None, range(0))["shape"].tolist()
        return shape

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
        game = vary(self.game, self.table(number)) if self.table else self.game
        deals = range(number << 20, (number << 20) + generation.chunk)
        return pool.submit(self._play, game, generation.agent, weights, deals)

    def _play(self, game: Game, spec: str, weights: Weights | None, deals: range) -> Examples:
        agent = replace(parse_spec(spec, game), weights=weights).spec(game)
        # The top bit keeps these deals apart from those of the closing match.
        seed = self.seed ^ 2**63
        return _core.self_play(
            game._native, agent, seed, deals.start, len(deals), self.slips, self.for_policy
        )
