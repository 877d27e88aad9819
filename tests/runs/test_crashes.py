"""Stored runs in real processes, which are killed or cannot write."""

import json
import multiprocessing
import os
import random
import signal
import time

import numpy as np
import pyarrow.parquet as pq
import pytest

import boardsim
from tests.kit.support import EXAMPLES
from tests.runs import victim
from tests.runs.support import chunks, comparable, contents, finish, start, wait_until
from tests.test_fuzz import TRIES

# Root may write anywhere, unless it gives that right up.
AS_A_USER = ("setpriv", "--bounding-set", "-dac_override") if os.getuid() == 0 else ()
KILLS = TRIES // 70 + 1


def forkserver():
    """Its processes are forked from one that has imported everything, which is most of a start."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(
        ["boardsim.cli.app", "filelock", "loky", "pandas", "pyarrow.parquet"]
    )
    return context


def test_twenty_kills_lose_and_repeat_no_game(cli, tmp_path, caplog):
    def arguments(games):
        return f"simulate azul --games {games} --per-game --store {tmp_path} --json".split()

    def stored():
        return max((int(path.stem.split("-")[2]) for path in chunks(tmp_path)), default=0)

    rng, games = random.Random(0), 0
    for kill in range(20):
        # However fast the machine is, there is always more to play than it gets time for.
        before, games = stored(), max(games, stored() + 300_000)
        process = forkserver().Process(target=victim.run_in_short_chunks, args=[arguments(games)])
        process.start()
        if kill % 3 == 0:
            time.sleep(rng.uniform(0, 0.05))
        elif kill % 3 == 1:
            # While a chunk is being written, unless that is missed.
            drafts = f".games*.{process.pid}.part"
            wait_until(lambda: any(tmp_path.glob(drafts)) or stored() > before)  # noqa: B023
            time.sleep(rng.uniform(0, 0.003))
        else:
            wait_until(lambda: stored() > before)  # noqa: B023
            time.sleep(rng.uniform(0, 0.03))
        process.kill()
        process.join()
        assert process.exitcode == -signal.SIGKILL
    assert 0 < stored() < games

    finished = cli(*arguments(games))
    assert (finished.err, caplog.text) == ("", "")
    assert comparable(finished.json()) == comparable(boardsim.simulate("azul", games=games))
    indices = pq.read_table(tmp_path / "games", columns=["index"])["index"].to_numpy()
    np.testing.assert_array_equal(np.sort(indices), np.arange(games))
    assert not any(tmp_path.glob(".*"))


@pytest.mark.parametrize(
    "command",
    [
        "tune azul seat_bonus[1]=0..5 --agents greedy --confirm skilled --games 20000",
        "balance azul --set max_rounds=1 --refit --only seats --agents skilled --effort quick",
    ],
    ids=lambda command: command.split()[0],
)
def test_a_study_killed_at_random_ends_as_an_unbroken_one(cli, tmp_path, command, monkeypatch):
    """Both stop when they are sure, and the second begins with a fit."""
    monkeypatch.setattr("boardsim.support.cache.write", lambda *_: None)
    out = ["--out", str(tmp_path / "report.html"), "--json"]
    began = time.perf_counter()
    unbroken = cli(*command.split(), *out).json()
    seconds, rng, kills = time.perf_counter() - began, random.Random(0), 0
    arguments = [*command.split(), *out, "--store", str(tmp_path / "run")]
    for attempt in range(1, 6):
        process = forkserver().Process(target=victim.run_in_short_chunks, args=[arguments])
        process.start()
        process.join(rng.uniform(0, seconds * attempt / 5))
        process.kill()
        process.join()
        kills += process.exitcode == -signal.SIGKILL
    assert kills > 0
    assert comparable(cli(*arguments).json()) == comparable(unbroken)


@pytest.mark.parametrize(
    "command",
    [
        "fit {examples}/draft.py --effort quick --out {folder}/out",
        "solve {examples}/pig.py --set goal=40",
        "balance {examples}/market.py --only cards --effort quick --out {folder}/out"
        " --store {folder}/run",
    ],
    ids=lambda command: command.split()[0],
)
def test_work_on_a_designers_game_is_killed_with_the_cache_in_use(tmp_path, command):
    def attempt(folder, seconds=None):
        folder.mkdir(exist_ok=True)
        words = [word.format(examples=EXAMPLES, folder=folder) for word in command.split()]
        given = [[*words, "--json"], folder / "cache", folder / "printed"]
        process = forkserver().Process(target=victim.run_in_brief, args=given)
        process.start()
        process.join(seconds)
        process.kill()
        process.join()
        return process.exitcode

    def outcome(folder):
        assert attempt(folder) == 0
        printed = (folder / "printed").read_text().replace(str(folder), "")
        weights = (folder / "out").read_text() if command.startswith("fit") else ""
        return comparable(json.loads(printed)), weights

    began = time.perf_counter()
    unbroken = outcome(tmp_path / "unbroken")
    seconds, rng = time.perf_counter() - began, random.Random(0)
    moments = sorted(rng.uniform(0, seconds / 2) for _ in range(KILLS))
    assert -signal.SIGKILL in [attempt(tmp_path / "killed", moment) for moment in moments]
    assert outcome(tmp_path / "killed") == unbroken


def test_a_folder_in_use_is_refused_and_ctrl_c_keeps_what_was_finished(cli, tmp_path):
    arguments = ("simulate", "azul", "--games", "1e12", "--store", tmp_path, "--json")
    process = start(*arguments)
    try:
        wait_until(lambda: len(chunks(tmp_path)) > 1, process)
        assert "another run is using it" in cli(*arguments).refusal()
        assert boardsim.load(tmp_path).partial
    finally:
        process.send_signal(signal.SIGINT)
    status, out, _ = finish(process)
    printed = json.loads(out)
    assert (status, printed["partial"]) == (130, True)
    assert printed["digest"] == boardsim.simulate("azul", games=printed["games"]).digest
    # Ctrl-C may come after a chunk is stored and before it is counted.
    assert boardsim.load(tmp_path).games >= printed["games"]


def fails_and_loses_nothing(folder, prefix, cause):
    arguments = ("simulate", "azul", "--games", 20_000, "--per-game", "--store", folder, "--json")
    before = {path: held for path, held in contents(folder).items() if path.name != "manifest.json"}
    status, out, err = finish(start(*arguments, prefix=prefix))
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert f"{cause}. What is stored is safe" in err
    assert before.items() <= contents(folder).items()
    assert len(contents(folder)) == len(before) + 1
    assert boardsim.load(folder).games == 100


def test_a_full_disk(tmp_path):
    boardsim.simulate("azul", games=100, per_game=True, store=tmp_path)
    # A limit on the size of files makes a write fail halfway, as a full disk does.
    fails_and_loses_nothing(tmp_path, ("prlimit", "--fsize=20000"), "File too large")
    resumed = boardsim.simulate("azul", games=20_000, per_game=True, store=tmp_path)
    assert resumed.digest == boardsim.simulate("azul", games=20_000).digest


def test_a_read_only_folder_still_opens(tmp_path):
    boardsim.simulate("azul", games=100, per_game=True, store=tmp_path)
    for path in (tmp_path, *tmp_path.rglob("*")):
        path.chmod(0o555)
    fails_and_loses_nothing(tmp_path, AS_A_USER, "Permission denied")
    assert finish(start("show", tmp_path, prefix=AS_A_USER))[0] == 0
    for path in (tmp_path, *tmp_path.rglob("*")):
        path.chmod(0o755)
