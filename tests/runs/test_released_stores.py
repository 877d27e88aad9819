"""Files of each released format open in every later release."""

import json
import shutil
from pathlib import Path

import pytest

import boardsim

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1"
EXPECTED = json.loads((FORMAT_1 / "expected.json").read_text())


@pytest.mark.parametrize("name", EXPECTED)
def test_a_stored_run_opens_whole(name, cli, tmp_path, played):
    folder = FORMAT_1 / name
    found = cli("show", folder, "--json").json()
    assert {key: found[key] for key in EXPECTED[name]} == EXPECTED[name]
    report = ["--out", tmp_path / "report.html"] * ("findings" in found)
    assert cli("show", folder, *report).status == 0
    assert played == []


@pytest.mark.parametrize("name", ["azul", "pergola"])
def test_a_stored_simulation_has_its_rows_and_goes_on(name, tmp_path, played):
    folder = shutil.copytree(FORMAT_1 / f"simulate-{name}", tmp_path / "run")
    assert boardsim.load(folder).to_arrow()["index"].to_pylist() == list(range(20))
    extended = boardsim.simulate(name, games=30, per_game=True, store=folder)
    assert played == [range(20, 30)]
    assert extended.digest == boardsim.simulate(name, games=30).digest


@pytest.mark.parametrize("name", ["azul", "pergola"])
def test_a_record_replays(name, engine):
    record = json.loads((FORMAT_1 / f"{name}.jsonl").read_text())
    state = boardsim.replay(record, engine=engine)
    assert (state.is_over, state.scores) == (True, record["scores"])


def test_a_rule_file_and_an_edition_file_open():
    assert boardsim.game("azul", rules=FORMAT_1 / "azul.toml") == boardsim.game("azul", wall="gray")
    assert boardsim.game("pergola", rules=FORMAT_1 / "pergola.toml") == boardsim.game(
        "pergola", edition_seed=1
    )


# The stores of the fixtures, each with the command that made it.
COMMANDS = {
    "own-agent/simulate": "simulate azul --agents bot.py@choose,random --records games --games 4",
    "own-agent/match": "match azul bot.py@choose greedy --games 4",
}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_stored_run_goes_on_with_the_games_that_it_has(name, cli, tmp_path, monkeypatch, played):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(FORMAT_1 / name, "run")
    shutil.copy(FORMAT_1 / "own-agent" / "bot.py", ".")
    digest = cli(*COMMANDS[name].split(), "--store", "run", "--json").json().get("digest")
    # A user's agent plays its first chunk again, as a check.
    assert len(played) == name.startswith("own-agent")
    assert digest == cli(*COMMANDS[name].split(), "--json").json().get("digest")


def test_a_run_of_the_first_expert_opens_and_is_never_mixed_with_later_games(cli, tmp_path):
    folder = shutil.copytree(FORMAT_1 / "first-expert" / "simulate", tmp_path / "run")
    assert cli("show", folder, "--json").json()["games"] > 0
    more = ("--agents", "expert:nodes=50", "--games", 8, "--store", folder)
    assert "how expert plays is different" in cli("simulate", "azul", *more).refusal()


STUDIES = {
    "first-expert/balance": "balance azul --effort quick --only seats",
    "compare": "compare azul --set column_bonus=9 --games 40",
    "sweep": "sweep azul row_bonus=1..2 column_bonus=7..8 --games 20",
    "tune": "tune azul seat_bonus[1]=0,9 --games 256",
}


@pytest.mark.parametrize("name", STUDIES)
def test_a_study_opens_and_says_how_to_start_again(name, cli, tmp_path):
    folder = shutil.copytree(FORMAT_1 / name, tmp_path / "run")
    assert "with a new folder" in cli(*STUDIES[name].split(), "--store", folder).refusal()
    assert cli("show", folder, "--json").json()["findings"]
    (folder / "result.json").unlink()
    assert "with a new folder" in cli("show", folder).refusal()
