"""The user's cache folder saves time, and can do no harm."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import boardsim
from boardsim.fitting import cache as fits
from boardsim.support import cache
from tests.kit import games
from tests.kit.support import written


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDSIM_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_game_is_fitted_once_for_each_version_of_its_code(tmp_path, monkeypatch):
    fitted, fit = [], fits._fit
    monkeypatch.setattr(
        fits, "_fit", lambda order, *rest: fitted.append(order) or fit(order, *rest)
    )

    def digest(body):
        fits._kept_for.cache_clear()
        return boardsim.simulate(written(tmp_path, body), agents="skilled", games=50).digest

    first = digest(games.COUNTERS)
    assert (digest(f"# A remark.{games.COUNTERS}"), len(fitted)) == (first, 1)
    for entry in cache.entries():
        entry.write_bytes(entry.read_bytes()[:-9])
    assert (digest(games.COUNTERS), len(fitted)) == (first, 2)
    digest(games.COUNTERS.replace("== self.size\n    self", "!= self.size\n    self"))
    assert len(fitted) == 3


def test_commands_at_once_and_after_give_one_answer(tmp_path):
    command = [sys.executable, "-m", "boardsim", "solve", written(tmp_path, games.SHOTS), "--json"]

    def share(_):
        return json.loads(subprocess.check_output(command))["win_share"][0]

    with ThreadPoolExecutor(2) as pool:
        shares = [*pool.map(share, range(2))]
    kept = {entry: entry.stat().st_ino for entry in cache.entries()}
    assert [*shares, share(2)] == pytest.approx([0.75] * 3)
    assert kept == {entry: entry.stat().st_ino for entry in cache.entries()} != {}


def test_a_folder_that_cannot_be_written_is_done_without(folder):
    folder.write_text("A file is in the way.")
    cache.write(b"content", "key")
    assert (cache.read("key"), cache.entries()) == (None, {})


def test_an_entry_is_never_taken_for_another():
    cache.write(b"content", "one")
    (one,) = cache.entries()
    cache.write(b"other content", "two")
    (two,) = cache.entries().keys() - {one}
    two.write_bytes(one.read_bytes())
    assert (cache.read("one"), cache.read("two")) == (b"content", None)


def test_it_keeps_to_its_size_and_spares_other_files(cli, folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 2500)
    for number in range(2):
        cache.write(bytes(1000), number)
    (folder / "notes.txt").write_bytes(bytes(5000))
    for entry in cache.entries():
        os.utime(entry, (0, 0))
    cache.read(0)
    cache.write(bytes(1000), 2)
    assert [bool(cache.read(number)) for number in range(3)] == [True, False, True]
    assert str(folder) in cli("cache", "--clear").out
    assert [path.name for path in folder.iterdir()] == ["notes.txt"]
