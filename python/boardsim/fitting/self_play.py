"""The games that the weights are fitted to. The core plays them, a chunk to a thread."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace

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

    def play(self, generation: Generation, weights: Weights | None) -> _core.Examples:
        """The chunks are joined in their order, so that the number of threads changes nothing."""
        examples = _core.Examples()
        pending: deque[Future[_core.Examples]] = deque()

        def take_oldest() -> None:
            examples.extend(pending.popleft().result())
            self.on_played(generation.chunk)

        with ThreadPoolExecutor(self.threads) as pool:
            try:
                for _ in range(generation.chunks):
                    pending.append(self._submit(pool, generation, weights))
                    # Few are played ahead, which bounds the wait after Ctrl-C.
                    if len(pending) > self.threads:
                        take_oldest()
                while pending:
                    take_oldest()
            finally:
                pool.shutdown(cancel_futures=True)
        return examples

    def _submit(
        self, pool: ThreadPoolExecutor, generation: Generation, weights: Weights | None
    ) -> Future[_core.Examples]:
        number, self.chunks_played = self.chunks_played, self.chunks_played + 1
        table = self.training.policy_table if generation.for_policy else self.training.table
        game = vary(self.game, table(number)) if table and self.is_general else self.game
        first = self.seed * _SEED_STRIDE % _FIRST_DEALS + number * _DEALS_PER_CHUNK
        agent = replace(parse_spec(generation.agent, game), weights=weights).spec(game)
        order = SEED, first, generation.chunk, self.training.slips, generation.for_policy
        return pool.submit(_core.self_play, game._native, agent, *order)
