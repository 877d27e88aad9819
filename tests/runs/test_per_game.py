import gzip
import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pytest

import boardsim
from boardsim.agents.seating import seat_agents
from boardsim.play.chunks import _run
from boardsim.play.jobs import Job
from boardsim.play.setups import make_setup
from tests.support import TABLES, after_actions, assert_same_games


@pytest.mark.usefixtures("small_chunks")
@pytest.mark.parametrize(("name", "players"), TABLES)
def test_stored_rows_are_those_in_memory_and_the_features(name, players, tmp_path):
    game = boardsim.game(name, players)
    in_memory = boardsim.simulate(game, games=300, per_game=True)
    assert_same_games(boardsim.simulate(game, games=300, per_game=True, store=tmp_path), in_memory)
    table = boardsim.load(tmp_path).to_arrow()
    assert table.select(in_memory.to_arrow().column_names) == in_memory.to_arrow()

    row = table.slice(7, 1).to_pylist()[0]
    state, seat = boardsim.replay(boardsim.load(tmp_path).record(row["index"])), players - 1
    assert (row[f"score_{seat}"], row[f"winner_{seat}"]) == (
        state.scores[seat],
        seat in state.winners,
    )
    assert {part: row[f"part_{part}_{seat}"] for part in game.score_parts} == state.score_parts[
        seat
    ]
    if name == "azul":
        wall = [row[f"wall_row_{r}_column_{c}_{seat}"] for r in range(1, 6) for c in range(1, 6)]
        assert wall == [letter != "." for letter in "".join(state.position.boards[seat].wall)]
    elif name == "pergola":
        garden = state.position.gardens[seat]
        assert row[f"insects_ladybugs_{seat}"] == sum(garden.ladybugs) + garden.flying["ladybugs"]
        assert row[f"item_red_hollyhock_{seat}"] == garden.hollyhocks[2]
        assert row[f"action_frog_offered_{seat}"] == 15


@pytest.mark.native
@pytest.mark.parametrize(
    ("game", "agents"),
    [
        *((boardsim.game(name, players), "random") for name, players in TABLES),
        (boardsim.game("azul", 3, tiles_per_factory=5, starter="rotate"), "greedy:noise=0.3"),
        (boardsim.game("azul", wall="gray", max_rounds=1), "random"),
        (boardsim.game("pergola", 3, edition_seed=4, turns=7), "random"),
    ],
    ids=lambda each: repr(each)[:50],
)
def test_the_kernels_count_the_features_of_the_scalar_engine(game, agents, cpu_level):
    def features(engine):
        setup = make_setup(game, seat_agents(game, agents), engine, probe="features")
        return _run(Job([setup], range(500), keeps=["rows"]), 3, range(500), 2, None)[1][0]

    np.testing.assert_array_equal(features("simd")["features"], features("scalar")["features"])


def test_three_libraries_read_the_folder_and_an_odd_row_leads_to_its_game(cli, tmp_path):
    for games in (400, 1000):
        printed = cli(
            "simulate", "azul", "--games", games, "--per-game", "--store", tmp_path, "--json"
        )
    mean, files = printed.json()["mean_score"][0], tmp_path / "games"
    assert pd.read_parquet(files)["score_0"].mean() == pytest.approx(mean)
    assert pl.read_parquet(files)["score_0"].mean() == pytest.approx(mean)
    query = f"select index, score_0 from '{files}/*.parquet' order by score_0 desc"
    index, best = duckdb.sql(query).fetchall()[0]
    assert cli("show", tmp_path, "--record", index).json()["scores"][0] == best
    assert boardsim.load(tmp_path).to_pandas().equals(pd.read_parquet(files))


def test_refusals(cli, tmp_path, monkeypatch):
    stored = ("simulate", "azul", "--per-game", "--store", tmp_path / "run")
    assert "needs --store" in cli("simulate", "azul", "--per-game").refusal()
    assert "keeps no features" in cli(*stored, "--engine", "reference").refusal()
    with pytest.raises(boardsim.InputError, match="per_game=True"):
        boardsim.simulate("azul", games=1).to_arrow(per_game=True)
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert 'pip install ".[parquet]"' in cli(*stored).refusal()
    assert not (tmp_path / "run").exists()


@pytest.mark.native
@pytest.mark.parametrize("name", ["azul", "pergola"])
def test_records_stream_in_order_from_any_agent_and_position(name, tmp_path):
    def last(state, rng):
        return state.legal_actions()[-1]

    game, path = boardsim.game(name), tmp_path / "games.jsonl.gz"
    for more in ({}, {"agents": ["greedy", last], "start": after_actions(game, 9)}):
        result = boardsim.simulate(game, games=5, records=path, **more)
        lines = gzip.decompress(path.read_bytes()).splitlines()
        assert list(map(json.loads, lines)) == [result.record(index) for index in range(5)]
        assert result.digest == boardsim.simulate(game, games=5, **more).digest


def test_a_resumed_run_writes_every_record_once(cli, tmp_path, played):
    path = tmp_path / "games.jsonl"
    for games in (20, 4200):
        cli("simulate", "azul", "--games", games, "--records", path, "--store", tmp_path / "run")
    assert sum(map(len, played)) == 4200
    indices = [json.loads(line)["index"] for line in path.read_text().splitlines()]
    np.testing.assert_array_equal(indices, np.arange(4200))


def test_a_failed_run_leaves_older_records(tmp_path):
    (path := tmp_path / "games.jsonl").write_text("older")
    with pytest.raises(ZeroDivisionError):
        boardsim.simulate("azul", agents=lambda state, rng: 1 // 0, records=path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("older", [path])


def test_records_stay_out_of_the_store_and_a_bad_name_claims_no_folder(cli, tmp_path):
    stored = ("simulate", "azul", "--games", 2, "--store", tmp_path / "run", "--records")
    assert "outside the store" in cli(*stored, tmp_path / "run" / "manifest.json").refusal()
    assert "No such file" in cli(*stored, tmp_path / "nowhere" / "games").refusal()
    assert list(tmp_path.iterdir()) == []
    (tmp_path / f".games.{2**22 + 1}.part").write_text("left by a killed run")
    assert cli(*stored, tmp_path / "games").status == 0
    assert {path.name for path in tmp_path.iterdir()} == {"run", "games"}


def test_links_pipes_and_open_files_are_written_to_and_not_replaced(cli, tmp_path):
    (link := tmp_path / "link").symlink_to(records := tmp_path / "records")
    with (log := tmp_path / "log").open("a") as opened:
        print("older", file=opened, flush=True)
        for path in (link, f"/dev/fd/{opened.fileno()}"):
            cli("simulate", "azul", "--games", 1, "--records", path)
    assert log.read_text() == "older\n" + records.read_text()
    assert "would overwrite" in cli("replay", records, "--html", link).refusal()
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as pool:
        page = pool.submit(pipe.read_text)
        cli("replay", records, "--html", pipe)
    assert ("A game of Azul" in page.result(), pipe.is_fifo(), link.is_symlink()) == (True,) * 3
