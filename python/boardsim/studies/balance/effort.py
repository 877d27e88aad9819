"""How much a balance study plays. docs/spec/methods.md has the same table."""

from dataclasses import dataclass

from boardsim.experiment.experiment import CHECKER, JUDGE


@dataclass(frozen=True)
class Effort:
    """Counts of games are those of a first look, for two players. More players get fewer."""

    looks: int
    """The most that an open question gets. Each doubles its games."""
    patience: float
    """The seconds of one core that an open question may take after its first look."""
    skilled_games: int
    checker: str
    check_games: int
    cheap_games: int
    """For random and greedy. Where the SIMD engine serves, 20 times as many."""
    searchers: dict[str, int]
    """The games of these agents if a user names them. Others get the time of the last."""
    budgets: tuple[int, ...]
    """The expert's nodes on the skill ladder."""
    duel_games: int
    luck_games: int
    """For greedy, as are the next two. A slower agent gets fewer."""
    style_games: int
    """Shared among all options."""
    variant_games: int
    editions: int
    judge: str = ""
    """For a built-in game: a stronger agent than the checker, for the seats and their remedy."""
    deciding: float = 0
    """For a built-in game: the seconds of one core that the strongest agent has for the seats."""
    fit: str = "standard"
    own_fit: str = "quick"
    """For a designer's game, as is the next. Its games may take any time."""
    slowest_job: float = 30
    """The seconds of one core that the first look at a job may take."""


EFFORTS = {
    "quick": Effort(
        looks=3,
        patience=2,
        skilled_games=3200,
        checker=CHECKER,
        check_games=320,
        cheap_games=20_000,
        searchers={"expert:nodes=200": 1280},
        budgets=(200, 800),
        duel_games=80,
        luck_games=40,
        style_games=50_000,
        variant_games=3200,
        editions=2,
        deciding=6,
        fit="quick",
        slowest_job=1.5,
    ),
    "standard": Effort(
        looks=5,
        patience=14,
        skilled_games=9600,
        checker=CHECKER,
        check_games=1280,
        cheap_games=100_000,
        searchers={"expert:nodes=200": 9600},
        budgets=(200, 800, 3200),
        duel_games=300,
        luck_games=200,
        style_games=300_000,
        variant_games=16_000,
        editions=4,
        judge=JUDGE,
        deciding=40,
        own_fit="standard",
        slowest_job=5,
    ),
    "deep": Effort(
        looks=5,
        patience=150,
        skilled_games=64_000,
        checker="expert:nodes=1000",
        check_games=6400,
        cheap_games=500_000,
        searchers={"expert:nodes=200": 20_000, "expert": 6400},
        budgets=(200, 800, 3200, 20_000),
        duel_games=600,
        luck_games=1000,
        style_games=2_000_000,
        variant_games=48_000,
        editions=8,
        judge="expert:nodes=4000",
        deciding=400,
        own_fit="full",
        slowest_job=60,
    ),
}
