"""Executors, and a real Dask scheduler with two workers on loopback."""

import json
import multiprocessing
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack

import distributed
import pytest

import boardsim
from boardsim.play import runner, task, workers
from tests.runs.support import chunks, comparable, contents, finish, start, wait_until
from tests.support import assert_same_games

LONG_RUN = ("simulate", "azul", "--games", 800_000, "--engine", "scalar", "--json")


@pytest.mark.usefixtures("small_chunks")
def test_an_executor_changes_no_result(call, tmp_path):
    with ThreadPoolExecutor(3) as pool:
        assert comparable(call(executor=pool, store=tmp_path)) == comparable(call())
        assert pool.submit(int).result() == 0


def test_tasks_take_one_thread_and_few_are_in_flight(monkeypatch):
    futures, flying, threads, play_chunk = [], [], set(), task.play_apart

    class Counting(ThreadPoolExecutor):
        def submit(self, *arguments):
            futures.append(super().submit(*arguments))
            flying.append(sum(not future.done() for future in futures))
            return futures[-1]

    monkeypatch.setattr(task, "play_apart", lambda *a: threads.add(a[3]) or play_chunk(*a))
    monkeypatch.setattr(runner, "_LONGEST_CHUNK", 0)
    with Counting(2) as pool:
        boardsim.simulate("pergola", games=600, executor=pool, threads=8)
    assert (len(futures) > 10, max(flying) <= 4, threads) == (True, True, {1})


@pytest.mark.usefixtures("small_chunks")
def test_other_processes_send_back_rows_and_records_and_load_agents_by_name(tmp_path):
    (bot := tmp_path / "bot.py").write_text(
        "choose = lambda state, rng: state.legal_actions()[0]\nfail = lambda state, rng: 1 // 0\n"
    )
    usual = {"game": "azul", "games": 40, "agents": f"{bot}@choose,greedy", "per_game": True}
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        spread = boardsim.simulate(**usual, executor=pool, records=tmp_path / "spread")
        with pytest.raises(boardsim.InputError, match="cannot be sent to the workers"):
            boardsim.simulate("azul", games=1, agents=lambda state, rng: 0, executor=pool)
        with pytest.raises(ZeroDivisionError, match="failed in game 0"):
            boardsim.simulate("azul", games=1, agents=f"{bot}@fail", executor=pool)
        here = boardsim.simulate(**usual, records=tmp_path / "here")
        bot.write_text("choose = lambda state, rng: state.legal_actions()[-1]\n")
        edited = boardsim.simulate(**usual, executor=pool).digest
    assert_same_games(spread, here)
    assert edited == boardsim.simulate(**usual).digest != here.digest
    with pytest.raises(boardsim.InputError, match="takes no tasks"):
        boardsim.simulate("azul", executor=pool)
    assert (tmp_path / "spread").read_bytes() == (tmp_path / "here").read_bytes()


@pytest.mark.parametrize("size", [1, 6])
def test_an_executor_that_does_not_tell_its_size_is_taken_to_have_threads(size, monkeypatch):
    futures, flying, play_chunk = [], [], task.play_apart

    class Own(Executor):
        def submit(self, *arguments):
            futures.append(pool.submit(*arguments))
            flying.append(sum(not future.done() for future in futures))
            return futures[-1]

    def slowly(*arguments):
        began, sums = time.perf_counter(), play_chunk(*arguments)
        time.sleep(0.05)
        sums.seconds = time.perf_counter() - began
        return sums

    monkeypatch.setattr(task, "play_apart", slowly)
    monkeypatch.setattr(runner, "_LONGEST_CHUNK", 0)
    with ThreadPoolExecutor(size) as pool:
        boardsim.simulate("azul", games=50 * size, executor=Own(), threads=size)
    assert size <= max(flying) <= 2 * (size + 1)


def test_a_cluster_or_its_executor_plays_and_is_left_open():
    expected, local = (
        boardsim.simulate("azul", games=100).digest,
        {"protocol": "tcp", "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"},
    )
    with distributed.LocalCluster(n_workers=1, processes=False, **local) as cluster:
        assert boardsim.simulate("azul", games=100, executor=cluster).digest == expected
        with distributed.Client(cluster) as client:
            spread = boardsim.simulate("azul", games=100, executor=client.get_executor())
        assert spread.digest == expected
    with pytest.raises(boardsim.InputError, match="is not running"):
        boardsim.simulate("azul", executor=cluster)


def test_a_task_checks_the_release_before_it_opens_its_job():
    answer = task.play_task("boardsim 0.0.1", "azul", b"not a job", 0, 0, 1)
    assert "a worker has boardsim" in str(answer)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def test_a_scheduler_that_is_not_there(cli, monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.5)
    address = f"tcp://127.0.0.1:{free_port()}"
    assert (
        f"cannot reach a Dask scheduler at {address}"
        in cli("simulate", "azul", "--cluster", address).refusal()
    )
    assert "cannot reach" in cli("simulate", "azul", "--cluster", "no://127.0.0.1:1").refusal()
    with pytest.raises(boardsim.InputError, match="executor should be"):
        boardsim.simulate("azul", executor=4)


@pytest.fixture
def cluster(tmp_path):
    """The address, the scheduler's process and the workers'."""
    port, local = (
        free_port(),
        ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"),
    )
    address = f"tcp://127.0.0.1:{port}"
    with ExitStack() as stack:

        def dask(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, *local]
            process = stack.enter_context(
                subprocess.Popen(command, stderr=subprocess.DEVNULL, cwd=tmp_path)
            )
            stack.callback(process.kill)
            return process

        scheduler = dask("scheduler", "--port", str(port))
        both = [dask("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        with distributed.Client(address, timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, scheduler, both


def test_a_cluster_from_its_start_to_its_loss(cluster, cli, tmp_path, monkeypatch):
    """It takes seconds to start, so one serves for all, with the harm that lasts done last."""
    a_client_plays_studies_and_lambdas_and_refuses_another_release(cluster)
    a_silent_scheduler(cluster, monkeypatch)
    a_killed_worker_and_then_a_lost_scheduler(cluster, cli, tmp_path)


def a_client_plays_studies_and_lambdas_and_refuses_another_release(cluster):
    def first(state, rng):
        return state.legal_actions()[0]

    def set_version(number):
        from boardsim.support import version

        version.__version__ = number

    changed, agents = boardsim.game("pergola", frogs_block=True), [first, "greedy"]
    with distributed.Client(cluster[0]) as client:
        spread = boardsim.compare(changed, games=100, agents=agents, executor=client)
        assert comparable(spread) == comparable(boardsim.compare(changed, games=100, agents=agents))
        old = next(iter(client.nthreads()))
        client.run(set_version, "0.0.1", workers=[old])
        with pytest.raises(boardsim.InputError, match=f"the worker at {old} has boardsim 0.0.1"):
            boardsim.simulate("azul", executor=client)
        client.run(set_version, boardsim.__version__)


def a_silent_scheduler(cluster, monkeypatch):
    address, scheduler, _ = cluster
    monkeypatch.setattr(workers, "SILENCE_SECONDS", 1.5)
    with pytest.raises(boardsim.InputError, match="connection to the scheduler was lost"):
        boardsim.simulate(
            "azul",
            games=10**12,
            executor=address,
            progress=lambda *_: scheduler.send_signal(signal.SIGSTOP),
        )
    scheduler.send_signal(signal.SIGCONT)


def a_killed_worker_and_then_a_lost_scheduler(cluster, cli, tmp_path):
    address, scheduler, (worker, _) = cluster
    expected = boardsim.simulate("azul", games=LONG_RUN[3]).digest
    for victim, folder in ((worker, tmp_path / "a"), (scheduler, tmp_path / "b")):
        process = start(*LONG_RUN, "--cluster", address, "--store", folder)
        wait_until(lambda: chunks(folder), process)  # noqa: B023
        victim.kill()
        status, out, err = finish(process)
        if victim is worker:
            assert (status, json.loads(out)["digest"]) == (0, expected)
    assert (status, out, err.count("\n")) == (2, "", 1), err
    assert "the connection to the scheduler was lost" in err
    kept = contents(folder / "chunks")
    assert (
        cli("simulate", "azul", "--games", LONG_RUN[3], "--store", folder, "--json").json()[
            "digest"
        ]
        == expected
    )
    assert kept.items() < contents(folder / "chunks").items()
