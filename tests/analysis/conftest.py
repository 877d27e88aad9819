import pytest

from boardsim.analysis import effort

SMALL = effort.Effort(
    searchers={"expert:nodes=1": 32},
    cheap_games=320,
    mcts="mcts:iterations=2",
    budgets=(1, 300),
    duel_games=8,
    luck_games=1,
    stylist="greedy",
    style_games=1,
    editions=1,
    variant_games=320,
)


@pytest.fixture
def small_effort(monkeypatch):
    """Makes `quick` take a second or two."""
    monkeypatch.setitem(effort.EFFORTS, "quick", SMALL)
