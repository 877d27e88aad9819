import pytest

import boardsim
from boardsim.play import chunks, repeats, runner
from boardsim.play.chunks import play_chunk


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(runner, "_SHORTEST_CHUNK", 0.002)
    monkeypatch.setattr(runner, "_LONGEST_CHUNK", 0.002)


@pytest.fixture
def played(monkeypatch):
    """The chunks that this process plays."""
    deals = []

    def counting(job, seed, chunk, *rest):
        deals.append(chunk)
        return play_chunk(job, seed, chunk, *rest)

    for module in (chunks, runner, repeats):
        monkeypatch.setattr(module, "play_chunk", counting)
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
        "azul",
        over={"seat_bonus[1]": range(4)},
        **{"games": 1024, "confirm": "expert:nodes=1"} | more,
    ),
}


@pytest.fixture(params=CALLS)
def call(request, small_effort):
    """Each function that can be stored or spread, with small arguments."""
    return CALLS[request.param]
