"""The process as a whole: its streams, its threads and its end."""

import json
import os
import subprocess
import sys
import threading
import tomllib

import pytest

import boardsim
from boardsim.support.arguments import check_threads
from tests.runs.support import COMMAND

NOISY_BOT = """
import atexit, ctypes, os, subprocess, sys
print("loading", file=sys.__stdout__)
atexit.register(lambda: os.write(1, b"leaving"))
subprocess.run(["echo", "a child"])
def choose(state, rng):
    os.write(1, b"raw")
    ctypes.CDLL(None).printf(b"from C")
    if not sys.stdout.closed:
        print("thinking")
        sys.stdout.close()
    return state.legal_actions()[0]
"""


def run(*arguments, prefix=(), stdout=subprocess.PIPE, **environment):
    command = [*prefix, *COMMAND, *map(str, arguments)]
    return subprocess.run(
        command, stdout=stdout, stderr=subprocess.PIPE, env=os.environ | environment
    )


@pytest.mark.parametrize("command", ["simulate azul --games 1 --json", "record azul"])
def test_json_is_alone_on_standard_output(command, tmp_path):
    (tmp_path / "bot.py").write_text(NOISY_BOT)
    done = run(*command.split(), "--agents", f"{tmp_path}/bot.py@choose", PYTHONUNBUFFERED="")
    assert (done.returncode, json.loads(done.stdout)["game"]) == (0, "azul")
    for noise in (b"loading", b"leaving", b"a child", b"raw", b"from C", b"thinking"):
        assert noise in done.stderr


def test_no_file_shares_or_replaces_standard_output(tmp_path):
    with (tmp_path / "out").open("w") as out:
        simulate = ("simulate", "azul", "--games", 1, "--records")
        for flags in (["/dev/fd/1", "--json"], [tmp_path / "out"]):
            assert b"is standard output" in run(*simulate, *flags, stdout=out).stderr


def test_no_message_fails_on_the_terminals_encoding(tmp_path):
    name = "\u5831\u544a \xe9"
    sweep = ("sweep", "pergola", "turns=1..2", "--games", 2, "--set", f"edition.name={name}")
    done = run(*sweep, "--csv", tmp_path / name, PYTHONIOENCODING="ascii", PYTHONUTF8="1")
    assert (done.returncode, done.stdout.count(rb"\u5831\u544a \xe9")) == (0, 2)
    printed = run("rules", "pergola", *sweep[-2:], PYTHONIOENCODING="cp1252", PYTHONUTF8="1").stdout
    assert tomllib.loads(printed.decode())["edition"]["name"].startswith(name)


def test_a_state_shows_in_any_encoding(tmp_path, monkeypatch):
    leaves = [{"color": "\u7dd1", "insect": "bee"}] * 6
    with (tmp_path / "out").open("w", encoding="ascii") as out:
        monkeypatch.setattr(sys, "stdout", out)
        boardsim.game("pergola", **{"edition.leaves": leaves}).new_state().show()
    assert "? with a bee" in (tmp_path / "out").read_text()


@pytest.mark.parametrize("stop", ["sys.exit()", "sys.exit(0)", "raise GeneratorExit"])
def test_an_agent_that_exits_ends_the_run_and_not_the_program(cli, tmp_path, stop):
    (tmp_path / "bot.py").write_text(f"import sys\ndef choose(state, rng):\n    {stop}\n")
    with pytest.raises(boardsim.InputError, match=r"bot\.py, line 3"):
        boardsim.simulate("azul", agents=f"{tmp_path}/bot.py@choose", engine="reference")
    done = cli("match", "azul", f"{tmp_path}/bot.py@choose", "random")
    assert (done.status, done.out) == (2, "")
    assert "failed in game 0" in done.err


@pytest.mark.usefixtures("small_effort")
def test_an_agent_runs_on_the_callers_thread_in_every_study(tmp_path):
    threads = set()

    def choose(state, rng):
        threads.add(threading.get_ident())
        return state.legal_actions()[0]

    game, own = boardsim.game("azul", factories=1, max_rounds=2), {"agents": choose, "threads": 1}
    studies = [
        lambda: boardsim.simulate(game, games=3, records=tmp_path / "games", **own),
        lambda: boardsim.match(game, games=4, agents=[choose, "greedy"], threads=1),
        lambda: boardsim.compare(game, games=3, **own),
        lambda: boardsim.sweep(game, over={"row_bonus": [1]}, games=3, **own),
        lambda: boardsim.tune(game, over={"row_bonus": [1]}, games=256, **own),
        *(
            lambda only=only: boardsim.balance(game, effort="quick", only=only, **own)
            for only in ("seats", "skill", "luck")
        ),
    ]
    for study in studies:
        threads.clear()
        study()
        assert threads == {threading.get_ident()}


def test_threads_that_cannot_start_give_fewer():
    arguments = ("simulate", "azul", "--games", 200_000, "--threads", 1024, "--json")
    limits = ("prlimit", f"--as={2**30}", f"--stack={2**23}")
    printed = json.loads(run(*arguments, prefix=limits, OPENBLAS_NUM_THREADS="1").stdout)
    assert 1 <= printed["threads"] < 1024
    assert printed["digest"] == boardsim.simulate("azul", games=200_000).digest


def test_the_default_threads_respect_a_containers_limit(monkeypatch):
    monkeypatch.setattr("loky.backend.context._cpu_count_cgroup", lambda cores: 1)
    assert check_threads(None) == boardsim.simulate("azul", games=100).threads == 1


def test_the_interpreter_exits_cleanly_while_threads_play():
    script = """
import atexit, os, threading, time
atexit.register(lambda: print(len(os.listdir("/proc/self/task")) - threading.active_count()))
import boardsim
started = threading.Semaphore(0)
def play(agents):
    told = lambda *_: started.release()
    boardsim.simulate("azul", games=1e12, agents=agents, threads=3, progress=told)
for agents in ("random", "expert:nodes=1e9", lambda state, rng: state.legal_actions()[0]):
    threading.Thread(target=play, args=[agents], daemon=True).start()
for _ in range(12):
    started.acquire()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")
    # Threads that Python does not know are native. The three of its own may be on their way out.
    assert int(done.stdout) <= 3
