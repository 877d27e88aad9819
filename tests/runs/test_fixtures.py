"""Files of each released format open in every later release, and seeds keep their games."""

import json
import shutil
from pathlib import Path

import pytest

import boardsim
from boardsim.games.registry import find_definition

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


# By game, agent and revision. If one fails, play has changed: raise the revision and add a digest.
DIGESTS = {
    ("azul", "random", 1): "d6b129 7c4a89 3a03b8",
    ("azul", "greedy", 1): "4ae383 bebbb3 ebeda8",
    ("azul", "mcts", 1): "a8ce24 891bb9 25fdb4",
    ("azul", "expert", 1): "9c098a accc8b 32d16e",
    ("pergola", "random", 1): "bcb8af 2a8c6b 4f40c7 6719e5",
    ("pergola", "greedy", 1): "e7f0bf d313bf 49f6e1 5556eb",
    ("pergola", "mcts", 1): "7b2b12 f28744 819460 b16b1c",
    ("pergola", "expert", 1): "dc1c6c 88c2b4 4eb38b 403f8f",
}
BUDGETS = {"mcts": ":iterations=8", "expert": ":nodes=600"}


@pytest.mark.parametrize(("name", "agent"), sorted({key[:2] for key in DIGESTS}))
def test_an_agent_plays_as_its_revision_did(name, agent, cpu_level):
    definition, spec = find_definition(name), agent + BUDGETS.get(agent, "")
    tables = [boardsim.game(name, players) for players in definition.player_counts]
    digests = [boardsim.simulate(table, agents=spec, games=2).digest[:6] for table in tables]
    assert " ".join(digests) == DIGESTS[name, agent, definition.revisions[agent]]
