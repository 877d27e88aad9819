"""How much a balance study plays. docs/balance.md has the same table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Effort:
    """Counts are for two players. They shrink in proportion with more, whose games take longer."""

    searchers: dict[str, int]
    """Agents for `seats`, each with its games. The last also serves the questions that trace."""
    cheap_games: int
    """For `seats` with random and with greedy. Where the SIMD engine serves, 20 times as many."""
    mcts: str
    budgets: tuple[int, ...]
    """The expert's nodes on the skill ladder."""
    duel_games: int
    luck_games: int
    stylist: str
    style_games: int
    """Shared among all options."""
    editions: int
    variant_games: int


EFFORTS = {
    "quick": Effort(
        searchers={"expert:nodes=200": 1280},
        cheap_games=20_000,
        mcts="mcts:iterations=16",
        budgets=(200, 800),
        duel_games=80,
        luck_games=40,
        stylist="greedy",
        style_games=50_000,
        editions=2,
        variant_games=3200,
    ),
    "standard": Effort(
        searchers={"expert:nodes=200": 9600},
        cheap_games=100_000,
        mcts="mcts:iterations=16",
        budgets=(200, 800, 3200),
        duel_games=300,
        luck_games=200,
        stylist="greedy",
        style_games=300_000,
        editions=4,
        variant_games=16_000,
    ),
    "deep": Effort(
        searchers={"expert:nodes=200": 20_000, "expert": 6400},
        cheap_games=500_000,
        mcts="mcts:iterations=64",
        budgets=(200, 800, 3200, 20_000),
        duel_games=600,
        luck_games=1000,
        stylist="greedy",
        style_games=2_000_000,
        editions=8,
        variant_games=48_000,
    ),
}
