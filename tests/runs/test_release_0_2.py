"""All that version 0.2 stored opens whole, and still belongs to a game file that is unchanged."""

import json
import pickle
import shutil
import sys
from pathlib import Path

import pytest

import boardsim

RELEASE = Path(__file__).parents[1] / "fixtures" / "release-0.2"
# A fingerprint and a pickled class hold that Python's bytecode.
same_python = pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="made by Python 3.11")


def listed(name):
    found = {each: json.loads((RELEASE / each / name).read_text()) for each in ("own", "built-in")}
    return {(folder, key): own for folder, table in found.items() for key, own in table.items()}


RUNS, PICKLES = listed("runs.json"), listed("pickles.json")


@pytest.fixture
def own(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASE / "own", tmp_path / "own"))


def holds(now, then):
    """Whether all that was there still is."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    # Releases of SciPy differ in the last digits of a quantile.
    return now == (pytest.approx(then, rel=1e-7) if isinstance(then, float) else then)


@pytest.mark.parametrize(("folder", "name"), RUNS)
def test_a_run_opens_whole(folder, name, cli, tmp_path, played):
    path = RELEASE / folder / "runs" / name
    shown = cli("show", path, "--json").json()
    assert holds(shown, RUNS[folder, name]["shown"])
    report = ["--out", tmp_path / "report.html"] * ("findings" in shown)
    assert (cli("show", path, *report).status, played) == (0, [])


@same_python
@pytest.mark.usefixtures("own")
@pytest.mark.parametrize("name", ["match", "compare", "sweep", "tune", "secret-random"])
def test_a_run_goes_on(name, cli):
    command = RUNS["own", name]["command"].replace("bids.py", "bids.py@LongBids").split()
    stored, fresh = (cli(*command, *f, "--json").json() for f in (["--store", f"runs/{name}"], []))
    assert stored | {"seconds": 0, "threads": 0} == fresh | {"seconds": 0, "threads": 0}


@same_python
@pytest.mark.usefixtures("own")
@pytest.mark.parametrize(
    ("name", "cause"),
    [("secret", "how greedy plays is different"), ("simulate", "another set of columns")],
)
def test_what_was_wrong_is_not_mixed_with_later_games(name, cause, cli):
    command = RUNS["own", name]["command"].replace("bids.py", "bids.py@LongBids").split()
    assert cause in cli(*command, "--store", f"runs/{name}").refusal()


@same_python
@pytest.mark.usefixtures("own")
@pytest.mark.parametrize("agent", ["skilled", "expert:nodes=100"])
def test_weights_still_play_their_game_well(agent):
    match = boardsim.match("orchard.py", agents=[f"{agent}:weights=orchard.weights", "greedy"])
    assert match.win_share.low > 0.55


@pytest.mark.parametrize(
    ("file", "then"), json.loads((RELEASE / "built-in" / "weights.json").read_text()).items()
)
def test_the_networks_of_a_built_in_game_value_positions_as_they_did(file, then, cpu_level):
    game, path = boardsim.game(then["game"], 3), RELEASE / "built-in" / file
    for agent, digest in then["digests"].items():
        assert boardsim.simulate(game, agents=f"{agent}:weights={path}", games=4).digest == digest


@pytest.mark.usefixtures("own")
@pytest.mark.parametrize("path", sorted(RELEASE.glob("*/*.jsonl")), ids=lambda path: path.stem)
def test_records_replay(path, engine):
    game = "orchard.py" if path.stem == "orchard" else None
    for record in map(json.loads, path.read_text().splitlines()):
        assert boardsim.replay(record, game=game, engine=engine).scores == record["scores"]


@pytest.mark.usefixtures("own")
def test_a_rule_file_opens():
    assert boardsim.game("orchard.py", rules="orchard.toml").rules.keys() >= {"days", "prices"}


@pytest.mark.usefixtures("own")
@pytest.mark.parametrize(
    ("folder", "name"),
    [pytest.param(*key, marks=[same_python] * (key[1] == "class")) for key in PICKLES],
)
def test_pickles_go_on_as_they_did(folder, name):
    game, state, env = pickle.loads((RELEASE / folder / f"{name}.pickle").read_bytes())
    then = PICKLES[folder, name]
    assert (state.game, state.to_dict()) == (game, then["position"])
    while not state.is_over:
        state.apply(state.legal_actions()[0])
    assert state.to_dict() == then["ending"]
    assert env.step(then["actions"]).observations.tolist() == then["observations"]
