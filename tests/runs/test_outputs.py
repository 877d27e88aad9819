"""No output replaces an input, another output or a file of a store."""

import json
import os
import shlex
import stat
from pathlib import Path

import pytest

import boardsim
from tests.runs.support import contents

SWEEP = "sweep azul row_bonus=1..2 --games 20"


@pytest.fixture
def folder(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "house.toml": "column_bonus = 5",
        "edition.toml": cli("rules", "pergola", "--edition").out,
        "garden.toml": 'edition = "edition.toml"',
        "start.json": json.dumps(boardsim.game("azul").new_state().to_dict()),
        "bot.py": "import aid\nchoose = lambda state, rng: state.legal_actions()[aid.PLACE]",
        "aid.py": "PLACE = 0\ndef unused():\n import late",
        "late.py": "",
        "games.jsonl": cli("record", "azul").out,
    }
    for name, text in files.items():
        Path(name).write_text(text)
    assert cli(*SWEEP.split(), "--store", "run").status == 0
    Path("link").symlink_to("house.toml")
    Path("hard").hardlink_to("house.toml")
    Path("here").symlink_to(".")
    Path("dangling").symlink_to("new.html")
    return tmp_path


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("simulate azul --rules house.toml --records house.toml", "an input"),
        ("simulate azul --rules house.toml --records link", "an input"),
        ("simulate azul --rules link --records here/hard", "an input"),
        ("simulate azul --start start.json --records start.json", "an input"),
        ("simulate azul --agents bot.py@choose --records bot.py", "an input"),
        ("balance azul --agents bot.py@choose --out aid.py", "an input"),
        ("simulate azul --agents bot.py@choose --records late.py", "an input"),
        ("balance pergola --rules garden.toml --out edition.toml", "an input"),
        ("compare azul --baseline house.toml --out house.toml", "an input"),
        ("tune azul row_bonus=1..2 --rules house.toml --out house.toml", "an input"),
        ("sweep pergola edition=edition.toml,stand-in-1 --csv edition.toml", "an input"),
        ("replay games.jsonl --html here/games.jsonl", "an input"),
        (f"{SWEEP} --out new.html --csv dangling", "another output"),
        ("tune azul row_bonus=1..2 --out new --report ./new", "another output"),
        ("show run --out run/manifest.json", "a file of the store"),
        ("show run --csv here/run/result.json", "a file of the store"),
        ("balance azul --out run/chunks/page.html", "a file of the store"),
        ("simulate azul --records run/lock", "a file of the store"),
        ("replay games.jsonl --html run/games", "a file of the store"),
        (f"{SWEEP} --store new --out new/manifest.json", "a file of the store"),
        (f"{SWEEP} --store new --out new", "needed for the store"),
        (f"{SWEEP} --store new/run --out new", "needed for the store"),
    ],
)
def test_it_is_refused_before_any_game(cli, folder, played, command, complaint):
    before = contents(folder)
    played.clear()
    assert complaint in cli(*shlex.split(command)).refusal()
    assert (contents(folder), played) == (before, [])


def test_python_is_held_to_the_same(folder):
    game, before = boardsim.game("azul", rules="house.toml"), contents(folder)
    tuned = boardsim.tune(game, over={"row_bonus": [1]}, games=256, confirm="skilled")
    for write in (tuned.save_rules, tuned.save_html, lambda p: boardsim.simulate(game, records=p)):
        for path in ("link", "run/manifest.json"):
            with pytest.raises(boardsim.InputError, match="choose another name"):
                write(path)
    assert contents(folder) == before


def test_a_report_may_go_into_the_store_that_the_command_creates(cli, folder):
    for _ in range(2):
        assert cli(*SWEEP.split(), "--store", "a/new", "--out", "a/new/page.html").status == 0
    assert "Azul over row_bonus" in Path("a/new/page.html").read_text()
    assert boardsim.load("a/new").games == 40


def test_another_programs_manifest_makes_no_store(cli, folder):
    Path("manifest.json").write_text('{"name": "an app"}')
    assert cli(*SWEEP.split(), "--csv", "result.json").status == 0


@pytest.mark.parametrize("command", [f"{SWEEP} --csv", "simulate azul --games 1 --records"])
def test_a_replaced_file_keeps_its_mode(cli, folder, command):
    Path("house.toml").chmod(0o640)
    assert cli(*command.split(), "link").status == 0
    assert "column_bonus = 5" not in Path("house.toml").read_text()
    assert stat.S_IMODE(Path("house.toml").stat().st_mode) == 0o640


def test_a_chunk_is_on_the_disk_with_its_name_before_the_run_goes_on(tmp_path, monkeypatch):
    synced, fsync = [], os.fsync

    def watch(descriptor):
        is_folder = stat.S_ISDIR(os.fstat(descriptor).st_mode)
        names = [entry.name for entry in os.scandir(descriptor)] if is_folder else []
        synced.append((os.fstat(descriptor).st_ino, names))
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", watch)
    boardsim.simulate("azul", games=5, per_game=True, store=tmp_path / "a" / "run")
    for path in (path for path in tmp_path.rglob("*") if path.name != "lock"):
        assert any(at == path.parent.stat().st_ino and path.name in names for at, names in synced)
        assert path.is_dir() or path.stat().st_ino in dict(synced)


@pytest.mark.usefixtures("small_chunks")
@pytest.mark.parametrize("call", ["simulate", "match", "sweep"], indirect=True)
def test_a_refused_or_stopped_extension_leaves_the_store_usable(call, tmp_path):
    def stop(finished, total):
        stop.calls += 1
        if stop.calls > 6:
            raise KeyboardInterrupt

    stop.calls = 0
    call(games=100, store=tmp_path)
    with pytest.raises(boardsim.InputError):
        call(games=1e15, store=tmp_path)
    with pytest.raises(boardsim.Interrupted):
        call(games=1e14, store=tmp_path, progress=stop)
    for games in (100, 102, 3000):
        expected = call(games=games).to_dict() | {"seconds": 0, "threads": 0}
        for result in (call(games=games, store=tmp_path), boardsim.load(tmp_path)):
            assert result.to_dict() | {"seconds": 0, "threads": 0} == expected


def test_a_run_that_kept_no_game_claims_no_folder(tmp_path):
    def broken(state, rng):
        raise KeyError

    broken.version = 1
    with pytest.raises(KeyError):
        boardsim.simulate("azul", agents=broken, store=tmp_path)
    assert boardsim.simulate("azul", games=5, store=tmp_path).games == 5
