"""What differs between Linux, macOS and Windows. It all runs on each of them."""

import ctypes
import json
import multiprocessing
import os
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

import boardsim
from boardsim.support import files
from boardsim.support.shell import command_line
from tests.kit.support import EXAMPLES, example
from tests.runs.support import COMMAND, chunks, comparable, finish, start, wait_until

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks open files")

# Those of Linux on x86-64. They change with the agents, but never with the system.
OWN_DIGESTS = {
    ("pig", "random"): "9a60a33319027089",
    ("pig", "skilled"): "43f29f0a4cd68c87",
    ("market", "greedy"): "333194846f44b44b",
    ("market", "expert:nodes=50"): "73fa72bd033835c0",
    ("bluff", "mcts:iterations=20"): "5cd0cb149596865f",
    ("bluff", "skilled"): "2dcffd3306c0d0cd",
    ("tic_tac_toe", "expert"): "f90c73d9ecbf96f9",
}


@pytest.mark.parametrize(("name", "agent"), OWN_DIGESTS)
def test_a_compiled_game_is_fitted_and_played_alike(name, agent, cpu_level):
    played = boardsim.simulate(EXAMPLES / f"{name}.py", agents=agent, games=40)
    assert (played.engine, played.digest) == ("scalar", OWN_DIGESTS[name, agent])


@pytest.mark.usefixtures("small_effort")
@pytest.mark.parametrize(
    ("name", "digest"), [("azul", "1bbddb950c60fc53"), ("pergola", "e7364a10aa85f0cf")]
)
def test_a_built_in_game_is_fitted_alike(name, digest, cli, tmp_path):
    # On Windows this path has a drive, whose colon is no part of the spec.
    cli("fit", name, "--effort", "quick", "--out", path := tmp_path / "fit.json", "--json").json()
    agents = [f"skilled:weights={path}", f"expert:weights={path}:nodes=100"]
    assert boardsim.simulate(name, agents=agents, games=20).digest == digest


def test_a_game_compiles_where_llvm_cannot_list_the_cpus_features(monkeypatch):
    def refuse():
        raise RuntimeError("failed to get host cpu features")

    monkeypatch.setattr("llvmlite.binding.get_host_cpu_features", refuse)
    monkeypatch.setattr("boardsim.kit.jit._engines", {})
    played = boardsim.simulate(EXAMPLES / "pig.py", games=40)
    assert played.digest == OWN_DIGESTS["pig", "random"]


def test_it_finds_the_levels_that_numpy_does():
    has = np._core._multiarray_umath.__cpu_features__
    levels = ["portable", "avx2", "avx512"][: 1 + has["AVX2"] + has["AVX512_SKX"]]
    assert boardsim._core.cpu_levels() == levels


def test_a_killed_run_frees_its_folder_and_goes_on(cli, tmp_path):
    def arguments(games):
        return ("simulate", "azul", "--games", games, "--store", tmp_path, "--json")

    process = start(*arguments("1e12"))
    try:
        wait_until(lambda: len(chunks(tmp_path)) > 1, process)
        assert "another run is using it" in cli(*arguments("1e12")).refusal()
    finally:
        process.kill()
        finish(process)
    games = boardsim.load(tmp_path).games + 1000
    assert cli(*arguments(games)).json()["digest"] == boardsim.simulate("azul", games=games).digest


PRESSES_CTRL_C = """
import ctypes, os, signal, sys, threading, time
from boardsim.cli import main
def press():
    while not os.path.exists("run/chunks"):
        time.sleep(0.01)
    time.sleep(0.1)
    if sys.platform == "win32":
        os.kill(0, signal.CTRL_C_EVENT)
    else:
        os.kill(os.getpid(), signal.SIGINT)
if sys.platform == "win32":
    ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)  # A parent may have turned it off.
threading.Thread(target=press, daemon=True).start()
main()
"""


def test_ctrl_c_gives_what_was_finished(tmp_path):
    arguments = ["simulate", "azul", "--games", "1e12", "--store", "run", "--json"]
    done = subprocess.run(
        [sys.executable, "-c", PRESSES_CTRL_C, *arguments],
        cwd=tmp_path,
        capture_output=True,
        timeout=120,
        # Windows sends it to all that share a console.
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    printed = json.loads(done.stdout)
    assert (done.returncode, printed["partial"]) == (130, True)
    assert printed["digest"] == boardsim.simulate("azul", games=printed["games"]).digest


def test_workers_that_start_afresh_play_the_same_games():
    asked = {"game": example("draft"), "agents": "greedy", "games": 500}
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        shared = boardsim.simulate(**asked, executor=pool)
    assert comparable(shared) == comparable(boardsim.simulate(**asked))


def test_a_draft_goes_only_once_its_process_has(tmp_path):
    ended = subprocess.Popen([sys.executable, "-c", ""])
    ended.wait()
    dead, live = (tmp_path / f".out.{pid}.part" for pid in (ended.pid, os.getppid()))
    dead.touch()
    live.touch()
    with files.open_output(tmp_path / "out"):
        assert (dead.exists(), live.exists()) == (False, True)


def test_names_in_any_script_pass_through_a_pipe(tmp_path):
    folder = tmp_path / "Spiele für 緑"
    folder.mkdir()
    (folder / "market.py").write_bytes(
        (EXAMPLES / "market.py").read_bytes().replace(b"\n", b"\r\n")
    )
    (folder / "market.csv").write_bytes((EXAMPLES / "market.csv").read_bytes())
    printed = subprocess.check_output(
        [*COMMAND, "simulate", folder / "market.py", "--games", "9", "--json"]
    )
    assert json.loads(printed)["digest"] == boardsim.simulate(example("market"), games=9).digest
    wrote = subprocess.check_output([*COMMAND, "new", folder / "dice.py", "--like", "pig"])
    assert b"dice.py" in wrote


def test_a_printed_command_gives_the_shell_its_words():
    words = ["cost[1]=4", 'name="a b"', "wall=[1, 2]", "a&b", "plain"]
    line = command_line([sys.executable, "-c", "import sys; print(sys.argv[1:])", *words])
    assert subprocess.check_output(line, shell=True, text=True).strip() == str(words)


@contextmanager
def open_as_in_a_spreadsheet(path):
    """To read and write, while others may only read."""
    kernel = ctypes.windll.kernel32
    kernel.CreateFileW.restype = ctypes.c_void_p
    handle = ctypes.c_void_p(kernel.CreateFileW(str(path), 0xC000_0000, 1, None, 3, 0, None))
    try:
        yield
    finally:
        kernel.CloseHandle(handle)


@on_windows
def test_a_sheet_that_is_open_can_be_read_and_is_not_written_over(cli, tmp_path):
    cli("new", game := tmp_path / "shop.py", "--like", "market")
    (table := tmp_path / "table.csv").write_text("older")
    with open_as_in_a_spreadsheet(tmp_path / "shop.csv"), open_as_in_a_spreadsheet(table):
        assert cli("simulate", game, "--games", 9, "--json").json()["games"] == 9
        sweep = ("sweep", "azul", "row_bonus=1..2", "--games", "1e11", "--csv", table)
        assert "another program has it open" in cli(*sweep).refusal()
    assert table.read_text() == "older"


@on_windows
def test_a_write_waits_for_a_reader(tmp_path):
    (path := tmp_path / "manifest").write_text("older")
    threading.Timer(0.3, path.open().close).start()
    with files.replacing(path, tmp_path) as file:
        file.write(b"newer")
    assert path.read_text() == "newer"


@on_windows
def test_a_result_outlives_a_file_that_was_opened_meanwhile(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_PATIENCE_SECONDS", 0)
    (path := tmp_path / "table.csv").write_text("older")
    with path.open(), pytest.raises(PermissionError) as refusal, files.open_output(path) as file:
        file.write(b"newer")
    kept = Path(refusal.value.strerror.rpartition(" is in ")[2])
    assert (path.read_text(), kept.read_text()) == ("older", "newer")
