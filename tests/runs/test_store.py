import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

import boardsim
from boardsim.games.azul.definition import Azul
from tests.runs.support import chunks, comparable, contents
from tests.support import after_actions


def stop_at(share):
    def progress(finished, total):
        if finished >= share * total:
            raise KeyboardInterrupt

    return progress


@pytest.mark.usefixtures("small_chunks")
def test_a_stopped_run_goes_on_and_then_opens_without_playing(call, played, tmp_path, cli):
    expected = call()
    in_all = sum(map(len, played))
    played.clear()
    with pytest.raises(boardsim.Interrupted):
        call(store=tmp_path, threads=1, progress=stop_at(0.3))
    first_part = sum(map(len, played))
    played.clear()
    assert comparable(call(store=tmp_path)) == comparable(expected)
    assert 0 < sum(map(len, played)) < in_all
    assert first_part > 0

    played.clear()
    again, loaded = call(store=tmp_path), boardsim.load(tmp_path)
    assert comparable(again) == comparable(loaded) == comparable(expected)
    assert type(loaded) is type(expected)
    assert getattr(loaded, "_sections", None) == getattr(expected, "_sections", None)
    assert cli("show", tmp_path, "--json").json()["games"] == expected.games
    assert f"{expected.games:,} games" in cli("show", tmp_path).out
    assert played == []


@pytest.mark.parametrize("call", ["simulate", "match", "compare", "sweep"], indirect=True)
def test_more_games_extend_a_run(call, played, tmp_path):
    expected = call(games=700)
    whole = [span.stop - span.start for span in played]
    call(games=300, store=tmp_path)
    played.clear()
    assert comparable(call(games=700, store=tmp_path)) == comparable(expected)
    assert 7 * sum(map(len, played)) == 4 * sum(whole)
    with pytest.raises(boardsim.InputError, match="a run of 700 games"):
        call(games=500, store=tmp_path)


def test_show_rebuilds_the_report_and_the_spreadsheet(cli, tmp_path):
    def files(name):
        return "--out", tmp_path / f"{name}.html", "--csv", tmp_path / f"{name}.csv"

    cli("sweep", "azul", "row_bonus=1..2", "--games", 50, "--store", tmp_path / "run", *files("a"))
    assert cli("show", tmp_path / "run", *files("b")).status == 0
    for kind in ("html", "csv"):
        assert (tmp_path / f"a.{kind}").read_bytes() == (tmp_path / f"b.{kind}").read_bytes()
    assert "only a simulation" in cli("show", tmp_path / "run", "--record", 0).refusal()


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"seed": 1}, "seed 0 and not 1"),
        ({"game": boardsim.game("azul", row_bonus=3)}, "row_bonus 2 and not 3"),
        ({"game": boardsim.game("azul", 3)}, "players 2 and not 3"),
        ({"game": "pergola"}, "game 'azul' and not 'pergola'"),
        ({"agents": "greedy:noise=0.1"}, "agents"),
        ({"per_game": True}, "per_game False and not True"),
        ({"start": after_actions(boardsim.game("azul"), 3)}, "start None"),
    ],
)
def test_another_run_is_refused_and_the_folder_left_alone(tmp_path, change, complaint):
    usual = {"game": "azul", "games": 10, "agents": "greedy", "store": tmp_path}
    boardsim.simulate(**usual)
    before = contents(tmp_path)
    with pytest.raises(boardsim.InputError, match=f"a different run, with {complaint}"):
        boardsim.simulate(**usual | change)
    assert contents(tmp_path) == before


def test_what_changes_no_game_may_change(tmp_path):
    first = boardsim.simulate("azul", games=2, agents="expert:nodes=1k", store=tmp_path, threads=2)
    second = boardsim.simulate(
        "azul", games=2, agents="EXPERT:nodes=1000", store=tmp_path, engine="scalar"
    )
    assert first.digest == second.digest


def test_folders_that_hold_no_run(cli, tmp_path):
    (tmp_path / "mine.txt").write_text("mine")
    before = contents(tmp_path)
    assert "holds other files" in cli("simulate", "azul", "--store", tmp_path).refusal()
    assert "Not a directory" in cli("simulate", "azul", "--store", tmp_path / "mine.txt").refusal()
    assert "holds no stored run" in cli("show", tmp_path).refusal()
    assert "no such folder" in cli("show", tmp_path / "nowhere").refusal()
    assert cli("simulate", "azul", "--agents", "nobody", "--store", tmp_path / "new").status == 2
    assert (contents(tmp_path), (tmp_path / "new").exists()) == (before, False)


def test_a_second_thread_is_refused(tmp_path):
    refusals = []

    def intrude(*_):
        with ThreadPoolExecutor() as pool:
            refusals.append(
                pool.submit(boardsim.simulate, "azul", games=9, store=tmp_path).exception()
            )

    boardsim.simulate("azul", games=9, store=tmp_path, progress=intrude)
    assert "another run is using it" in str(refusals[0])


def test_the_manifest_has_the_whole_edition(tmp_path):
    boardsim.simulate("pergola", games=1, agents="mcts:iterations=1", seed=4, store=tmp_path)
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    assert len(manifest["rules"]["edition"]["tools"]["hoes"]) == 18
    assert (manifest["format"], manifest["seed"], manifest["boardsim"]) == (
        1,
        4,
        boardsim.__version__,
    )
    assert manifest["agents"][0]["spec"] == "mcts:iterations=1"


def test_after_an_agent_has_changed_a_run_opens_but_does_not_go_on(tmp_path, monkeypatch):
    greedy = boardsim.simulate("azul", games=10, agents="greedy", store=tmp_path / "greedy")
    boardsim.simulate("azul", games=10, store=tmp_path / "random")
    monkeypatch.setattr(Azul, "revisions", Azul.revisions | {"greedy": 99})
    loaded = boardsim.load(tmp_path / "greedy")
    assert comparable(loaded) == comparable(greedy)
    with pytest.raises(boardsim.InputError, match="how greedy plays is different"):
        boardsim.simulate("azul", games=20, agents="greedy", store=tmp_path / "greedy")
    with pytest.raises(boardsim.InputError, match="how greedy plays is different"):
        loaded.record(0)
    assert boardsim.simulate("azul", games=20, store=tmp_path / "random").games == 20


def test_an_own_agent_needs_a_version_and_is_never_loaded_from_a_folder(cli, tmp_path):
    bot, run, trace = tmp_path / "bot.py", tmp_path / "run", tmp_path / "loaded"
    source = (
        f"open({str(trace)!r}, 'w').close()\nchoose = lambda state, rng: state.legal_actions()[0]\n"
    )
    arguments = (
        "simulate",
        "azul",
        "--games",
        3,
        "--agents",
        f"{bot}@choose",
        "--store",
        run,
        "--json",
    )
    bot.write_text(source)
    assert "needs a name and a version" in cli(*arguments).refusal()
    assert not run.exists()
    bot.write_text(source + "choose.version = 1\n")
    digest = cli(*arguments).json()["digest"]

    trace.unlink()
    assert cli("show", run, "--json").json()["digest"] == digest
    assert "pass the run's agents again" in cli("show", run, "--record", 1).refusal()
    assert not trace.exists()
    assert cli("show", run, "--record", 1, "--agents", f"{bot}@choose").json()["index"] == 1
    bot.write_text(source + "__version__ = '2.0.0'\n")
    assert "bot.choose version 1" in cli(*arguments).refusal()


def cut_off(path):
    path.write_bytes(path.read_bytes()[:-40])


def alter(path):
    path.write_text(path.read_text().replace('"rounds": ', '"rounds": 1'))


def replace_by_its_neighbor(path):
    path.write_bytes(chunks(path.parents[1])[0].read_bytes())


def spoil_its_rows(path):
    cut_off(path.parents[1] / "games" / path.with_suffix(".parquet").name)


@pytest.mark.parametrize("damage", [cut_off, alter, replace_by_its_neighbor, spoil_its_rows])
def test_a_damaged_chunk_alone_is_played_again(damage, played, tmp_path, caplog):
    for games in (100, 200, 300):
        expected = boardsim.simulate("azul", games=games, per_game=True, store=tmp_path)
    rows = expected.to_arrow()
    damage(damaged := chunks(tmp_path)[1])
    assert boardsim.load(tmp_path).games == (300 if damage is spoil_its_rows else 100)
    played.clear()
    caplog.clear()
    mended = boardsim.simulate("azul", games=300, per_game=True, store=tmp_path)
    assert (comparable(mended), mended.to_arrow()) == (comparable(expected), rows)
    assert played == [range(100, 200)]
    assert damaged.stem in caplog.text
    assert "played again" in caplog.text


def test_a_damaged_result_or_manifest_is_named(cli, tmp_path, played):
    arguments = ("match", "azul", "greedy", "random", "--store", tmp_path)
    cli(*arguments)
    cut_off(tmp_path / "result.json")
    assert "result.json is cut off or altered; run the same" in cli("show", tmp_path).refusal()
    played.clear()
    assert (cli(*arguments).status, cli("show", tmp_path).status, played) == (0, 0, [])
    cut_off(tmp_path / "manifest.json")
    before = contents(tmp_path)
    assert "manifest.json is cut off" in cli(*arguments).refusal()
    assert contents(tmp_path) == before


def test_agents_in_two_files_are_two_agents(cli, tmp_path):
    for name, place in (("first", 0), ("last", -1), ("old/first", 1)):
        (path := tmp_path / f"{name}.py").parent.mkdir(exist_ok=True)
        path.write_text(f"__version__ = 1\nchoose = lambda s, rng: s.legal_actions()[{place}]\n")

    def match(*names):
        agents = (f"{tmp_path / name}.py@choose" for name in names)
        return cli("match", "azul", *agents, "--games", 2, "--store", tmp_path / "run")

    assert match("first", "last").status == 0
    assert "a different run, with agents" in match("last", "first").refusal()
    assert "a different run, with agents" in match("first", "old/first").refusal()


def test_an_edited_edition_or_target_function_is_another_run(cli, tmp_path):
    (path := tmp_path / "own.toml").write_text(text := cli("rules", "pergola", "--edition").out)
    sweep = {"over": {"edition": [path]}, "games": 2, "store": tmp_path / "sweep", "refit": False}
    boardsim.sweep("pergola", **sweep)
    path.write_text(text.replace('"bee"]', '"ladybug"]', 1))
    with pytest.raises(boardsim.InputError, match="another set of rules"):
        boardsim.sweep("pergola", **sweep)
    tune = {"over": {"row_bonus": [1, 2]}, "games": 256, "store": tmp_path / "tune"}
    tune["confirm"] = "skilled"
    boardsim.tune("azul", target=lambda result: result.mean_rounds - 5, **tune)
    with pytest.raises(boardsim.InputError, match="another target"):
        boardsim.tune("azul", target=lambda result: result.mean_rounds - 6, **tune)


def test_a_stored_tune_follows_the_values_that_its_target_reads(tmp_path):
    def tuned(score, **store):
        def gap(result):
            return result.mean_score[0] - score

        over = {"seat_bonus[0]": [0, 40]}
        return boardsim.tune(
            "azul", over=over, target=gap, games=256, agents="greedy", confirm="greedy", **store
        )

    low = tuned(0, store=tmp_path)
    high = tuned(200, store=tmp_path)
    assert (low.best, high.best) == ({"seat_bonus[0]": 0}, {"seat_bonus[0]": 40})
    assert high.miss == tuned(200).miss


def test_merged_copies_of_a_folder_hold_no_row_twice(tmp_path):
    one, other = tmp_path / "index=1", tmp_path / "other"
    for folder, games in ((one, 100), (other, 100), (one, 200), (other, 300)):
        boardsim.simulate("azul", games=games, per_game=True, store=folder)
    shutil.copytree(other, one, dirs_exist_ok=True)
    rows = boardsim.simulate("azul", games=300, per_game=True, store=one).to_arrow()
    assert rows["index"].to_pylist() == list(range(300))
    assert len(list((one / "games").iterdir())) == 2
