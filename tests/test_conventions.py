"""What Python's own tools may do with our values, and what we need of a library."""

import copy
import dataclasses
import itertools
import json
import pickle
import subprocess
import sys
import threading

import numpy as np
import pandas as pd
import pytest

import boardsim
from boardsim import Estimate
from boardsim.envs import VectorEnv

CALLS = {
    "simulate": lambda agents: boardsim.simulate("azul", games=20, agents=agents),
    "match": lambda agents: boardsim.match("azul", games=20, agents=agents),
    "balance": lambda agents: boardsim.balance("azul", effort="quick", only="seats", agents=agents),
    "compare": lambda agents: boardsim.compare(
        boardsim.game("azul", row_bonus=5), games=64, agents=agents
    ),
    "sweep": lambda agents: boardsim.sweep(
        "azul", over={"row_bonus": [1, 2]}, games=64, agents=agents
    ),
    "tune": lambda agents: boardsim.tune(
        "azul", over={"row_bonus": [1, 2]}, games=640, agents=agents
    ),
}
AGENTS = ["greedy", "random"]


def test_an_estimate_is_a_dict_that_can_be_rebuilt():
    estimate, plain = Estimate(0, low=0, high=2), {"value": 0, "low": 0, "high": 2}
    pickled = pickle.loads(pickle.dumps(estimate))
    for twin in (Estimate(plain), Estimate(plain.items()), copy.deepcopy(estimate), pickled):
        assert (twin, twin.high) == (plain, 2)
    assert json.loads(json.dumps(estimate)) == plain
    assert pd.DataFrame([estimate]).to_dict("records") == [plain]


@pytest.mark.usefixtures("small_effort")
@pytest.mark.parametrize("name", CALLS)
def test_every_call_takes_a_generator_and_its_result_becomes_plain_data(name):
    result = CALLS[name](agent for agent in AGENTS)
    printed, listed = result.to_dict(), CALLS[name](AGENTS).to_dict()
    assert printed | {"seconds": 0} == listed | {"seconds": 0}
    assert copy.deepcopy(result).to_dict() == printed
    assert pd.DataFrame([result])["games"].tolist() == [result.games]
    plain = dataclasses.asdict(result)
    shared = [key for key in printed if key in plain]
    assert json.dumps([plain[key] for key in shared]) == json.dumps([printed[k] for k in shared])
    if findings := getattr(result, "findings", None):
        assert pd.DataFrame(findings)["estimates"].tolist() == [f.estimates for f in findings]


class Layers(list):
    """Like a network, it can be called and iterated. Like many an agent, it cannot be copied."""

    def __call__(self, state, rng):
        return state.legal_actions()[0]


def test_a_callable_is_one_agent_and_asdict_does_not_copy_it():
    result = boardsim.simulate("azul", games=1, agents=Layers([threading.Lock()] * 3))
    assert len(dataclasses.asdict(result)["agents"]) == 2
    assert dataclasses.replace(result).record(0) == result.record(0)


@pytest.mark.parametrize(
    "form", [tuple, np.array, pd.Series, lambda agents: dict.fromkeys(agents).keys()]
)
def test_agents_keep_their_order(form):
    assert CALLS["simulate"](form(AGENTS)).agents == AGENTS


@pytest.mark.parametrize("call", [*CALLS.values(), lambda a: VectorEnv("azul", 1, agents=a)])
@pytest.mark.parametrize(
    ("agents", "complaint"),
    [
        (set(AGENTS), "in their order, not a set"),
        ({"greedy": print, "random": print}, "not a dict"),
        (itertools.cycle(AGENTS), "more than 1,000 agents"),
    ],
)
def test_agents_without_an_order_or_an_end_are_refused(call, agents, complaint):
    with pytest.raises(boardsim.InputError, match=complaint):
        call(agents)


FORKING_RUN = """
import os, sys, boardsim

def fork(*_):
    if not os.fork():
        print("forked", flush=True)
    sys.stdin.read()
    os._exit(0)

boardsim.simulate("azul", games=10, store=sys.argv[1], progress=fork)
"""


def test_a_forked_child_does_not_keep_the_lock_of_a_killed_run(tmp_path):
    command = [sys.executable, "-c", FORKING_RUN, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as run:
        assert run.stdout.readline() == b"forked\n"
        with pytest.raises(boardsim.InputError, match="another run is using it"):
            boardsim.simulate("azul", games=10, store=tmp_path)
        run.kill()
        run.wait()
        assert boardsim.simulate("azul", games=10, store=tmp_path).games == 10
