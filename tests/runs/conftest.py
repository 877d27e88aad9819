import pytest

import boardsim
from boardsim.runs import chunks, runner


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(runner, "_SHORTEST_CHUNK", 0.002)
    monkeypatch.setattr(runner, "_LONGEST_CHUNK", 0.002)


@pytest.fixture
def played(monkeypatch):
    """The deals of each batch that this process plays."""
    deals, play_batch = [], chunks.play_batch

    def counting(arms, seed, span, *rest):
        deals.append(span)
        return play_batch(arms, seed, span, *rest)

    monkeypatch.setattr(chunks, "play_batch", counting)
    return deals


CALLS = {
    "simulate": lambda **more: boardsim.simulate(
        boardsim.game("pergola", 3, edition_seed=2), **{"games": 3000} | more
    ),
    "match": lambda **more: boardsim.match(
        "azul", agents="greedy,random,greedy:noise=0.5", **{"games": 3000} | more
    ),
    "balance": lambda **more: boardsim.balance("azul", effort="quick", **more),
    "compare": lambda **more: boardsim.compare(
        boardsim.game("azul", column_bonus=12), **{"games": 500} | more
    ),
    "sweep": lambda **more: boardsim.sweep(
        "azul", over={"players": [2, 3], "row_bonus": [0, 9]}, **{"games": 2000} | more
    ),
    "tune": lambda **more: boardsim.tune(
        "azul", over={"seat_bonus[1]": range(4)}, **{"games": 4000} | more
    ),
}


@pytest.fixture(params=CALLS)
def call(request, small_effort):
    """Each function that can be stored or spread, with small arguments."""
    return CALLS[request.param]
