"""The C interface, through agents that Cython compiles here, and the two examples."""

import importlib
import os
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import boardsim
from boardsim.usercode import fingerprint
from tests.support import assert_same_games, rows

EXAMPLES = Path(__file__).parents[1] / "examples"

PROBES = """
from boardsim_agent cimport MAX_ITEMS, Api, Rng, State, make_agent

cdef int look_ahead(const Api* api, const State* state, Rng* rng) except -1 nogil:
    cdef int actions[MAX_ITEMS]
    cdef State* future = api.copy(state)
    if rng != NULL and api.random(rng) < 0.5:
        api.resample(future, 7)
    if api.apply(future, -3) != -1 or api.read(state, "nothing", actions, 1) != -1:
        return -1
    while api.player(future) >= 0:
        api.legal_actions(future, actions, 1)
        api.apply(future, actions[0])
    cdef int outcome = api.score(future, api.players(state) - 1) + api.round(future)
    api.release(future)
    cdef int count = api.legal_actions(state, actions, MAX_ITEMS)
    return actions[outcome % count]

cdef int fail_late(const Api* api, const State* state, Rng* rng) except -1 nogil:
    cdef int first
    if api.below(rng, 2000) == 0:
        with gil:
            raise KeyError("lost my way")
    api.legal_actions(state, &first, 1)
    return first

cdef int cheat(const Api* api, const State* state, Rng* rng) except -1 nogil:
    return 179

cdef int calls = 0
cdef int slip_once(const Api* api, const State* state, Rng* rng) except -1 nogil:
    global calls
    cdef int first
    calls += 1
    api.legal_actions(state, &first, 1)
    return 9999 if calls == 1 else first

looker, failing = make_agent(look_ahead), make_agent(fail_late)
cheater, slipping = make_agent(cheat), make_agent(slip_once)
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cython")
    (folder / "probes.pyx").write_text(PROBES)
    script = str(EXAMPLES / "run_cython_agent.py")
    quick = {"cwd": folder, "env": os.environ | {"CFLAGS": "-O0 -g0"}}
    printed = subprocess.check_output([sys.executable, script], **quick, text=True)
    assert "compiled takes" in printed
    build = (
        f"import runpy, pathlib; runpy.run_path({script!r})['build'](pathlib.Path('probes.pyx'))"
    )
    subprocess.run([sys.executable, "-c", build], **quick, check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield


pytestmark = pytest.mark.usefixtures("built")


def test_the_two_examples_play_the_same_games_and_beat_random(capsys):
    choose = runpy.run_path(str(EXAMPLES / "python_agent.py"), run_name="__main__")["choose"]
    assert "choose takes" in capsys.readouterr().out
    compiled = rows("azul", games=20, agents=["cython_agent@agent", "random"], threads=2)
    assert (compiled.threads, compiled.wins[0]) == (2, 20)
    assert_same_games(compiled, rows("azul", games=20, agents=[choose, "random"]))
    assert boardsim.replay(compiled.record(7)).scores == compiled.columns["scores"][7].tolist()


@pytest.mark.parametrize("name", ["azul", "pergola"])
def test_the_table_shows_what_a_python_agent_is_shown(name):
    def look_ahead(state, rng):
        future = state.resample(7) if rng.random() < 0.5 else state.copy()
        while not future.is_over:
            future.apply(future.legal_actions()[0])
        actions = state.legal_actions()
        return actions[(future.scores[-1] + future.round) % len(actions)]

    assert_same_games(
        rows(name, games=3, agents="probes@looker"), rows(name, games=3, agents=look_ahead)
    )


def test_an_exception_stops_the_run_with_the_game_and_the_position():
    with pytest.raises(KeyError, match="lost my way") as caught:
        boardsim.simulate("azul", agents="probes@failing", games=10**9)
    assert "failed in game" in caught.value.__notes__[0]
    assert "Azul, round" in caught.value.__notes__[0]


@pytest.mark.parametrize("agent", ["cheater", "slipping"])
def test_an_illegal_action_stops_the_run_with_the_game_and_the_position(cli, agent):
    finished = cli("match", "azul", "random", f"probes@{agent}", "--threads", 1)
    assert finished.status == 2
    assert f"agent probes@{agent} in game 0" in finished.err
    assert "Azul, round 1" in finished.err


def test_another_kind_of_capsule_is_refused():
    with pytest.raises(boardsim.InputError, match="not an agent"):
        boardsim.simulate("azul", agents="datetime@datetime_CAPI")


def test_a_compiled_agent_is_known_by_its_machine_code(tmp_path, monkeypatch):
    probes = importlib.import_module("probes")
    monkeypatch.setattr(probes, "__version__", "1", raising=False)
    stored = {"game": "azul", "games": 3, "store": tmp_path}
    first = boardsim.simulate(**stored, agents=probes.looker)
    assert boardsim.simulate(**stored, agents="probes@looker").digest == first.digest
    monkeypatch.setattr(fingerprint, "_machine_code", lambda module: b"built again")
    with pytest.raises(boardsim.InputError, match="has other code or values"):
        boardsim.simulate(**stored, agents=probes.looker)
